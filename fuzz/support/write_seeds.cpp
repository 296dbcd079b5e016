// Writes good inputs for the fuzzers to start from, each in a folder named after its fuzzer.
#include <iostream>

#include "quadrel/formats/built_in.hpp"
#include "quadrel/formats/native/block_file.hpp"
#include "quadrel/formats/output.hpp"
#include "quadrel/formats/terrain/terrain_export.hpp"
#include "quadrel/world/presets.hpp"
#include "support/nel_files.hpp"

namespace quadrel::test {
namespace {

/// Three patches round a point, and a fourth and fifth along one edge of the first.
nel::ZoneRecord linkedZone() {
  nel::ZoneRecord zone;
  for (uint16_t i = 0; i < 3; ++i) {
    nel::PatchRecord& patch = zone.patches.emplace_back(levelPatch(4 * i, 0, {4, 4}, i * 26));
    patch.links[0] = {1, 0, {static_cast<uint16_t>((i + 1) % 3)}, {3}};
    patch.links[3] = {1, 0, {static_cast<uint16_t>((i + 2) % 3)}, {0}};
    patch.cells[5].tiles = {0, static_cast<uint16_t>(60 + i), 90};
  }
  zone.patches[0].links[1] = {2, 0, {3, 4}, {3, 3}};
  for (int i = 0; i < 2; ++i)
    zone.patches.emplace_back(levelPatch(2 * i, 4, {2, 2}, 2)).links[3] = {5, 0, {0}, {1}};
  zone.patches[3].tints.resize(9);
  zone.patches[3].shadows.resize(4);
  return zone;
}

void writeSeeds(const Path& folder) {
  int count = 0;
  const auto write = [&](const char* fuzzer, const Bytes& bytes) {
    create_directories(folder / fuzzer);
    AtomicFile file(folder / fuzzer / ("seed-" + std::to_string(count++)));
    file.write(bytes);
    file.commit();
  };
  for (const Path& kept : listFolder(QUADREL_SOURCE_DIR "/tests/formats/kept")) {
    ByteWriter seed;
    for (BlockReader blocks(kept, UINT32_MAX); !blocks.atEnd();) {
      const Bytes block = blocks.read();
      seed.write<uint16_t>(block.size());
      seed.append(block);
    }
    write("world_file", seed.bytes);
  }
  write("grid_csv", Bytes{'0', ',', '1', '\n', '2', ',', '3'});
  const auto writeText = [&](const char* fuzzer, std::string_view text) {
    write(fuzzer, {text.begin(), text.end()});
  };
  using namespace std::literals;
  writeText(
      "heights",
      "\0ncols 3\nnrows 2\nxllcorner 7\nyllcorner 46\ncellsize 0.001\nNODATA_value -9\n1 2 3\n4 -9 6\n"sv);
  for (const char sort : {1, 2, 3, 4})
    writeText("heights", sort + std::string(sort <= 2 ? 32 : 64, 'A'));
  writeText("mesh",
            "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nv 0.5 1 0.5\nusemtl Rock\nf 1 2 3 4\nf 2 1 5\nf 3 "
            "2 5\nf 4 3 5\nf 1 4 5\n");
  writeText(
      "mesh",
      R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "scale": [1, 2, 1]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "mode": 4}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 36, "componentType": 5121, "count": 3, "type": "SCALAR"}],
    "bufferViews": [{"buffer": 0, "byteLength": 39}], "buffers": [{"byteLength": 39, "uri":
      "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAAAAAAIA/AAIB"}]})");
  writeText("descriptions",
            "e\xFF\xD8\xFF\xE1\0\x22"
            "Exif\0\0II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0\6\0\0\0\0\0\0\0"sv);
  writeText("descriptions", "b" + readText(QUADREL_SOURCE_DIR "/assets/bank/bank.toml"));
  writeText("tsx", R"(<tileset tilewidth="4" tileheight="4" margin="1" spacing="1" columns="6">
    <transformations hflip="1" rotate="1"/><image source="a.png" trans="000000"/>
    <terraintypes><terrain name="A"/></terraintypes>
    <tile id="13" terrain="0,,0,0" probability="2"><animation><frame tileid="14" duration="100"/>
      <frame tileid="15" duration="50"/></animation></tile>
    <wangsets><wangset type="corner"><wangcolor name="A"/><wangcolor name="B"/>
      <wangtile tileid="12" wangid="1,1,1,1,1,1,1,1"/><wangtile tileid="13" wangid="2,2,1,1,1,2,2,2"/>
    </wangset></wangsets></tileset>)");
  writeText("descriptions", "nrock_2k_nor_gl.png");
  writeTerrain(
      generate({Preset::Blank, 4}, BuiltInArt(QUADREL_SOURCE_DIR "/assets").overworld()).world,
      folder / "terrain", {});
  writeText("descriptions", "t" + readText(folder / "terrain/terrain.json"));
  remove_all(folder / "terrain");
  for (int set = 1; set <= 5; ++set) write("nel_bank", bankBytes(sampleBank(), 3 + set % 2, set));
  for (int patch = 2; patch <= 7; ++patch)
    write("nel_zone", zoneBytes(linkedZone(), {3 + patch % 3, patch, patch % 2}));
  for (const char* code : {"DXT1", "DXT3", "DXT5"})
    write("dds", ddsBytes(code, 9, 6, Bytes(16, 77)));
}

}  // namespace
}  // namespace quadrel::test

int main(int count, char** arguments) try {
  if (count != 2) throw std::runtime_error("usage: write_seeds FOLDER");
  quadrel::test::writeSeeds(arguments[1]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
