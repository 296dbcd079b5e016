// The real inputs, which are outside the repository.
#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <set>
#include <string>
#include <vector>

namespace quadrel::test {

inline std::filesystem::path getDataPath(const std::string& name) {
  const char* directory = std::getenv("QUADREL_TEST_DATA");
  return std::filesystem::path(directory != nullptr ? directory
                                                    : QUADREL_SOURCE_DIR "/../shared/data") /
         name;
}

/// The paths that some test requires and that do not exist.
inline std::set<std::string>& getMissingDataPaths() {
  static std::set<std::string> paths;
  return paths;
}

/// A doctest decorator. It puts a test in the `data` suite, and skips it unless all `names` exist.
struct RequiresData {
  explicit RequiresData(std::initializer_list<const char*> required)
      : names(required.begin(), required.end()) {}

  void fill(doctest::detail::TestCase& test) const {
    test.m_test_suite = "data";
    for (const std::string& name : names) {
      if (exists(getDataPath(name))) continue;
      test.m_skip = true;
      getMissingDataPaths().insert(getDataPath(name).string());
    }
  }

  std::vector<std::string> names;
};

}  // namespace quadrel::test
