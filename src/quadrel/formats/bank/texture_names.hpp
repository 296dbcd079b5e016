// What a picture's name says about it.
#pragma once

#include <optional>

#include "quadrel/formats/file.hpp"

namespace quadrel {

struct TextureName {
  enum class Role : uint8_t { Unnamed, Colour, Height, Normal, Other };

  std::string set;  ///< What is left without the role, and without words such as "2k".
  Role role = Role::Unnamed;
  bool directX = false;        ///< Of a normal map.
  bool isDepth = false;        ///< Of a height map.
  bool heightInAlpha = false;  ///< Of a colour map.
  bool hasResolution = false;  ///< It has a word such as "2k".
  // The channels that hold these maps, from 0 for red to 3 for alpha.
  std::optional<int> roughnessChannel;
  std::optional<int> occlusionChannel;
  bool isSmoothness = false;  ///< `roughnessChannel` holds one minus the roughness.
};

/// The role is the last word that names one, if only numbers and qualifiers follow it. A packed
/// picture has two such words.
TextureName parseTextureName(const Path& file);

/// Also takes endings such as "_D", "_metal" and "_depth" for roles. They can as well be part of a
/// material's name, so the files beside it must bear this out.
TextureName guessTextureName(const Path& file);

}  // namespace quadrel
