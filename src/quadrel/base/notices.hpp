#pragma once

#include <string>
#include <vector>

namespace quadrel {

/// Choices and warnings that the user should see, a line each.
using Notices = std::vector<std::string>;

}  // namespace quadrel
