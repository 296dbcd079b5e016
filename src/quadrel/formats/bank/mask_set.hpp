// Folders of transition masks.
#pragma once

#include "quadrel/art/image.hpp"
#include "quadrel/base/notices.hpp"
#include "quadrel/formats/file.hpp"

namespace quadrel {

struct MaskSet {
  std::vector<GreyImage> masks;  ///< Variant after variant, each with a mask for every shape.
  int variants = 1;
  bool perShape = false;  ///< It has all 48 shapes rather than the 12 base shapes.
};

/// The first number in which the files' names differ orders the shapes, and files with the same
/// number are variants. A notice names each mask whose border differs from those that it can meet.
MaskSet readMaskSet(const Path& folder, Notices& notices);

}  // namespace quadrel
