// Changed copies of a bank.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "quadrel/art/bank.hpp"

namespace quadrel {

std::vector<std::string> materialNames(const Bank& bank);
/// In any letter case, if none matches exactly.
std::optional<int> findName(std::span<const std::string> names, std::string_view name);
inline std::optional<int> findMaterial(const Bank& bank, std::string_view name) {
  return findName(materialNames(bank), name);
}

/// By its name, by that of its folder, which may start with a number, or by its index. Throws if
/// there is none.
int materialNamed(const Bank& bank, std::string_view word);

/// Returns `material`, which uses the masks of `donor`, at the tile size of `bank`. Adds any masks
/// that `bank` lacks, but not the material itself.
Material transplantMaterial(Bank& bank, const Bank& donor, Material material);

/// Puts material `taken` of `donor` on top, with a number after its name if that is in use. Throws
/// past the limits.
Bank withMaterialAdded(Bank bank, const Bank& donor, int taken);

/// Gives a material the pictures and edges of another. It keeps its name, and its plants and scale
/// if the other has none.
Bank withMaterialReplaced(Bank bank, int material, const Bank& donor, int taken);

/// Throws if the name is blank, or another material's.
Bank withMaterialRenamed(Bank bank, int material, std::string_view name);

/// See `Material::metres`.
Bank withMaterialRescaled(Bank bank, int material, float metres);

}  // namespace quadrel
