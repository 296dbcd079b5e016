#pragma once

#include <memory>

#include "quadrel/art/autotile.hpp"
#include "quadrel/art/bank.hpp"

namespace quadrel {

/// All that a world is drawn with. Worlds share it, and replace it rather than change it.
struct Art {
  std::shared_ptr<const Bank> bank = std::make_shared<Bank>();
  std::shared_ptr<const Autotiles> autotiles = std::make_shared<Autotiles>();

  bool operator==(const Art&) const = default;
};

}  // namespace quadrel
