#include "app/settings/auto_quality.hpp"

#include <algorithm>
#include <array>

#include "support/check.hpp"

namespace quadrel::test {
namespace {

using app::AutoQuality;

/// Milliseconds for a frame, by `Quality`.
using DeviceFrameTimes = std::array<double, 3>;

/// Feeds `search` until it ends. Returns the highest level that it drew.
Quality runQualitySearch(AutoQuality& search, const DeviceFrameTimes& frameTimes) {
  Quality highestLevel = search.getLevel();
  for (int frameIndex = 0; frameIndex < 200 && search.isMeasuring(); ++frameIndex) {
    highestLevel = std::max(highestLevel, search.getLevel());
    search.addFrameTime(frameTimes[static_cast<int>(search.getLevel())]);
  }
  CHECK(!search.isMeasuring());
  return highestLevel;
}

TEST_CASE("automatic quality settles on the highest level within the frame budget") {
  struct Device {
    DeviceFrameTimes frameTimes;
    Quality expectedLevel;
    Quality expectedHighestLevel;
  };
  for (const Device& device : std::array<Device, 4>{{
           {{5, 9, 15}, Quality::High, Quality::High},
           {{9, 16, 40}, Quality::Medium, Quality::High},
           {{18, 30, 70}, Quality::Low, Quality::Medium},
           {{900, 1500, 4000}, Quality::Low, Quality::Low},
       }}) {
    AutoQuality search;
    CHECK(runQualitySearch(search, device.frameTimes) == device.expectedHighestLevel);
    CHECK(search.getLevel() == device.expectedLevel);
  }
}

TEST_CASE("automatic quality ignores the slow frames that link programs and fill pages") {
  AutoQuality search;
  for (const double milliseconds : {6000., 45., 30.}) search.addFrameTime(milliseconds);
  runQualitySearch(search, {1, 2, 3});
  CHECK(search.getLevel() == Quality::High);
}

TEST_CASE("automatic quality follows a change of workload in both directions") {
  AutoQuality search;
  runQualitySearch(search, {1, 2, 3});
  search.restartSearch();
  runQualitySearch(search, {10, 30, 60});
  CHECK(search.getLevel() == Quality::Low);
  search.restartSearch();
  runQualitySearch(search, {3, 6, 12});
  CHECK(search.getLevel() == Quality::High);
}

}  // namespace
}  // namespace quadrel::test
