#pragma once

#include <string>
#include <vector>

#include "quadrel/base/error.hpp"
#include "quadrel/world/geometry/polygon_mesh.hpp"

namespace quadrel {

/// Polygons as they were modelled, with z up.
struct InputMesh {
  std::string name;                        ///< Starts every message about the mesh.
  PolygonMesh mesh;                        ///< No edges are joined.
  std::vector<std::string> materials{""};  ///< By a label's material. The first is for none.
  /// Each object's first triangle and its name. If there are none, a label's origin is a line
  /// number.
  std::vector<std::pair<int, std::string>> objects;

  /// Tells the user where to find the face whose label has `origin`.
  std::string describeOrigin(int origin) const;
  Error makeError(Cause cause, std::string_view message) const {
    return {cause, name + ": " + std::string(message)};
  }
};

}  // namespace quadrel
