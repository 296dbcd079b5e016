#include "quadrel/base/parallel.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "support/images.hpp"

namespace quadrel::test {
namespace {

TEST_CASE("a PNG reads back exactly, whatever its content and its strips") {
  const Scratch scratch;
  const Image noise = noisePicture(700, 900);
  const Image tiles = drawn(700, 900, [&](int x, int y) { return noise.at(x % 32, y % 32); });
  const Image columns = drawn(700, 900, [&](int x, int y) { return noise.at(x, y / 8); });
  const Image smooth = drawn(700, 900, [&](int x, int y) {
    return Rgba(x / 3 + noise.at(x, y).r % 3, (x + y) / 7, y / 4, 200);
  });
  for (const Image* image : {&noise, &tiles, &columns, &smooth}) {
    for (const int rows : {7, 900}) {
      writePng(scratch / "a.png", 700, 900,
               [&](int y) { return image->crop(0, y, 700, std::min(rows, 900 - y)); });
      CHECK(readImage(scratch / "a.png") == *image);
    }
  }
  CHECK(encodePng(tiles).size() < tiles.values.size() / 3);
  CHECK(readImage(saved(scratch / "b.png", noisePicture(1, 1))) == noisePicture(1, 1));
}

TEST_CASE("a picture gives the same PNG each time, on any number of threads") {
  const Image noise = noisePicture(40, 40);
  const Image tiles =
      drawn(900, 700, [&](int x, int y) { return noise.at(x / 3 % 37, (x + y) % 31); });
  const std::vector<uint8_t> first = encodePng(tiles);
  std::vector<std::vector<uint8_t>> moved;  // Each shifts the memory that the next encoder gets.
  for (const int threads : {1, 2, 1, 3})
    withThreads(threads, [&] { CHECK(moved.emplace_back(encodePng(tiles)) == first); });
}

TEST_CASE("a cancelled PNG leaves no file") {
  const Scratch scratch;
  const StripSource failing = [](int y) {
    return y == 0 ? Image(4, 1) : throw Error(Cause::Cancelled, "cancelled");
  };
  CHECK(failureOf([&] { writePng(scratch / "a.png", 4, 4, failing); }).cause == Cause::Cancelled);
  CHECK(listFolder(scratch.folder()).empty());
}

}  // namespace
}  // namespace quadrel::test
