#include "quadrel/tiling/channel.hpp"

#include <numeric>
#include <thread>

#include "support/check.hpp"

namespace quadrel::test {
namespace {

/// Patches that are smaller than a chunk, an exact multiple of it, and more than a page of chunks.
Surface createMixedSurface() { return {{{3, 2}, {128, 64}, {700, 450}, {1, 65}}, {}}; }

TEST_CASE("a channel and its snapshots match plain vectors under random writes") {
  const Surface surface = createMixedSurface();
  Random random(1);
  std::vector<int> expected(surface.pointCount());
  std::iota(expected.begin(), expected.end(), 0);
  PointChannel<int> channel(surface, expected);
  std::vector<std::pair<PointChannel<int>, std::vector<int>>> snapshots;
  for (int step = 0; step < 2000; ++step) {
    if (step % 200 == 0) snapshots.emplace_back(channel, expected);
    const int patch = random.below(surface.patchCount());
    const auto [width, height] = surface.patch(patch);
    const int x = random.below(width + 1);
    const CellRef first{patch, x, random.below(height + 1)};
    const std::vector<int> row(random.between(1, width + 1 - x), -step);
    channel.writeRow(first, row);
    std::ranges::copy(row, &expected[surface.pointIndexOf(first)]);
    REQUIRE(channel.get(first) == -step);
    if (step % 300 == 0) REQUIRE(std::ranges::equal(channel, expected));
  }
  CHECK(channel.toVector() == expected);
  for (auto& [snapshot, values] : snapshots) {
    CHECK(snapshot.toVector() == values);
    std::vector<int> patched = values;
    channel.forEachChange(snapshot, [&](CellRef first, auto oldValues, auto newValues) {
      for (size_t i = 0; i < newValues.size(); ++i) REQUIRE(oldValues[i] != newValues[i]);
      std::ranges::copy(newValues, &patched[surface.pointIndexOf(first)]);
    });
    CHECK(patched == expected);
  }
  channel = snapshots[1].first;
  CHECK(std::ranges::equal(channel, snapshots[1].second));
}

TEST_CASE("a write after a snapshot copies one chunk, and an equal value copies none") {
  const Surface surface(4096, 4096);
  CellChannel<uint8_t> channel(surface, std::vector<uint8_t>(surface.cellCount(), 7));
  const CellChannel<uint8_t> snapshot = channel;
  channel.set({0, 5, 5}, 7);
  channel.set({0, 130, 70}, 9);
  std::vector<CellRect> unshared;
  channel.forEachUnsharedChunk(snapshot, [&](const CellRect& chunk) { unshared.push_back(chunk); });
  CHECK(unshared == std::vector<CellRect>{{0, 128, 64, 192, 80}});
  CHECK(channel.countUnsharedBytes(snapshot) < 6000);
  CHECK(snapshot.get({0, 130, 70}) == 7);
}

TEST_CASE("an absent chunk reads as the fill value until it is loaded or written") {
  CellChannel<int> channel(Surface(100, 22), -1);
  const CellChannel<int> snapshot = channel;
  CHECK(channel.getLayout().getChunkCount() == 4);
  CHECK(!channel.anyOf([](int value) { return value != -1; }));

  std::vector<int> values(size_t{36} * 6);
  std::iota(values.begin(), values.end(), 0);
  channel.loadChunk(3, values);
  channel.set({0, 64, 0}, 5);
  CHECK(channel.get({0, 65, 18}) == 73);
  CHECK((channel.get({0, 64, 0}) == 5 && channel.get({0, 64, 1}) == -1));
  for (unsigned chunk = 0; chunk < 4; ++chunk) {
    CHECK(channel.isResident(chunk) == (chunk % 2 == 1));
    CHECK(!snapshot.isResident(chunk));
  }
}

TEST_CASE("another thread reads and releases a snapshot while the channel is written") {
  const Surface surface(200, 100);
  CellChannel<int> channel(surface);
  for (int round = 0; round < 20; ++round) {
    bool isUnchanged = false;
    std::thread reader([&isUnchanged, round, snapshot = channel]() mutable {
      isUnchanged = !snapshot.anyOf([&](int value) { return value != round; });
      snapshot = {};
    });
    forEachCell(surface.wholePatch(0), [&](CellRef cell) { channel.set(cell, round + 1); });
    reader.join();
    CHECK(isUnchanged);
  }
}

}  // namespace
}  // namespace quadrel::test
