#pragma once

#include <functional>
#include <string_view>

#include "quadrel/base/error.hpp"

namespace quadrel {

/// Lets long work say how far it is, and lets the caller stop it.
struct Progress {
  /// Called on the thread that started the work. Returning false cancels it.
  std::function<bool(std::string_view stage, float fraction)> listener;

  /// Throws `Cause::Cancelled` when the listener asks to stop.
  void report(std::string_view stage, float fraction) const {
    if (listener && !listener(stage, fraction)) throw Error(Cause::Cancelled, "cancelled");
  }
};

}  // namespace quadrel
