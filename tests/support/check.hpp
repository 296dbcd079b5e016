// Helpers that every test file may use.
#pragma once

#include <doctest/doctest.h>

#include <optional>
#include <string>

#include "quadrel/base/error.hpp"
#include "quadrel/base/hash.hpp"

namespace quadrel::test {

/// A seeded generator that gives the same numbers with any standard library.
class Random {
 public:
  explicit Random(uint32_t seed) : seed_(seed) {}
  int below(int count) { return static_cast<int>(hashOf(seed_, calls_++) % count); }
  int between(int least, int most) { return least + below(most - least + 1); }

 private:
  uint32_t seed_;
  uint32_t calls_ = 0;
};

struct Failure {
  std::optional<Cause> cause;
  std::string message;

  bool mentions(const std::string& text) const { return message.find(text) != std::string::npos; }
};

/// What `work` throws. The cause is empty if it succeeds.
template <typename Work>
Failure failureOf(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return {error.cause(), error.what()};
  }
  return {};
}

}  // namespace quadrel::test
