#include "quadrel/mesh/input_mesh.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace quadrel {

std::string InputMesh::describeOrigin(int origin) const {
  if (objects.empty()) return fmt::format("line {}", origin);
  const auto& [first, objectName] =
      *(std::ranges::upper_bound(objects, origin, {}, &std::pair<int, std::string>::first) - 1);
  return fmt::format("triangle {}{}{}", origin - first + 1, objectName.empty() ? "" : " of ",
                     objectName);
}

}  // namespace quadrel
