#include "quadrel/formats/bank/bank_directory.hpp"

#include <fmt/core.h>

#include "quadrel/formats/bank/texture_set.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "support/images.hpp"

namespace quadrel::test {
namespace {

Bank read(const Path& folder, Notices* notices = nullptr) {
  return readBankFolder(folder, builtIn().maskFolder(), std::nullopt, notices);
}

Image plain(int side, int level) { return {side, side, Rgba(level, level, level, 255)}; }

TEST_CASE("the built-in bank is complete, and its masks match") {
  Notices notices;
  const Bank bank = read(QUADREL_SOURCE_DIR "/assets/bank", &notices);
  CHECK(bank.materials.size() >= 8);
  CHECK(bank.tiles.complete());
  CHECK(notices.empty());
}

TEST_CASE("files are sorted into texture sets by their names") {
  const std::vector<Path> files{"Ground037.png",
                                "Ground037_1K-JPG_AmbientOcclusion.jpg",
                                "Ground037_1K-JPG_Color.jpg",
                                "Ground037_2K-PNG_Displacement.png",
                                "Ground037_1K-JPG_NormalDX.jpg",
                                "Ground037_1K-JPG_NormalGL.jpg",
                                "Ground037_1K-JPG_Roughness.jpg",
                                "Ground037_PREVIEW.jpg",
                                "lonely_normal.png",
                                "notes.txt",
                                "rough_rock_02_arm_4k.jpg",
                                "rough_rock_02_diff_4k.jpg",
                                "rough_rock_02_disp_4k.exr",
                                "rough_rock_02_nor_dx_2k.png",
                                "rough_rock_02_rough_4k.jpg"};
  Notices notices;
  const std::vector<TextureSet> sets = findTextureSets(files, notices);
  REQUIRE(sets.size() == 2);
  CHECK((sets[0].colour == files[2] && sets[0].height == files[3] && sets[0].normal == files[5]));
  CHECK(!sets[0].directX);
  CHECK(sets[1].name == "rough rock 02");
  CHECK((sets[1].colour == files[11] && sets[1].normal == files[13] && sets[1].directX));
  CHECK(sets[1].height == files[12]);
  REQUIRE(notices.size() == 2);
  CHECK(notices[0].starts_with("Ground037.png: skipped, as a preview"));
  CHECK(notices[1].starts_with("lonely_normal.png"));

  const Scratch scratch;
  const std::vector<Path> bare{"Height.png", saved(scratch / "moss.png", plain(4, 90)),
                               "roughness.png"};
  CHECK(findTextureSets(bare, notices).at(0).height == bare[0]);
}

TEST_CASE("folders and loose sets are materials in natural order, and tiles are kept as drawn") {
  const Scratch scratch;
  const Image tile = noisePicture(128, 128);
  saved(scratch / "10-snow/a.png", tile);
  saved(scratch / "10-snow/b.png", plain(256, 9));
  saved(scratch / "2-mud_diff.png", plain(128, 50));
  saved(scratch / "2-mud_disp.png", plain(32, 70));
  saved(scratch / "2-mud_nor_dx.png", plain(64, 100));
  saved(scratch / "3 草/textures/photo.png", noisePicture(200, 300));
  const Bank bank = read(scratch.folder());
  REQUIRE(bank.materials.size() == 3);
  CHECK(bank.materials[0].name == "mud");
  CHECK(bank.materials[0].blocks[0].colour.at(5, 5) == Rgba(50, 50, 50, 70));
  CHECK(bank.materials[0].blocks[0].normal.at(5, 5) == Rgba(100, 155, 100, 255));
  CHECK(bank.materials[1].name == "草");
  CHECK(bank.materials[1].tiles.large > 4);
  CHECK(bank.materials[2].tiles.large == 1);
  CHECK(bank.imageAt(bank.tiles.firstImage(2)).at(17, 90) == tile.at(17, 90) - Rgba(0, 0, 0, 127));
  CHECK(read(scratch / "2-mud_diff.png").materials.at(0).blocks[0].colour.at(0, 0).a == 70);
}

TEST_CASE("bank.toml orders and describes materials, and its mistakes have a line") {
  const Scratch scratch;
  saved(scratch / "a/tile.png", plain(16, 1));
  saved(scratch / "b/tile.png", plain(16, 2));
  scratch.write("bank.toml",
                "tile_size = 32\n[[material]]\nfolder = 'b/'\nname = 'Bog'\ncolour = '#102030'\n"
                "relief = 0.5\nedge = 'soft'\n");
  const Bank bank = read(scratch.folder());
  REQUIRE(bank.materials.size() == 2);
  CHECK(bank.tileSize == 32);
  CHECK(bank.materials[0].name == "Bog");
  CHECK(bank.materials[0].mapColour == Rgba(16, 32, 48, 255));
  CHECK(bank.materials[0].relief == 0.5F);
  CHECK(bank.masks.size() == 2 * 4 * kBaseShapeCount);

  for (const auto& [text, expected] :
       {std::pair{"\ntile_size = 100", "line 2: tile_size"},
        {"[[material]]\nfolder = 'a'\nrelif = 1", "line 3: relif"},
        {"[[material]]\nfolder = 'a'\nscale = nan", "line 3: scale"},
        {"[[material]]\nfolder = 'a'\ncolour = 'green'", "line 3: colour"},
        {"[[material]]\nfolder = 'gone'", "gone"},
        {"edge = 'fuzzy'", "fuzzy"},
        {"[[material]\n", "line 1, column"}}) {
    scratch.write("bank.toml", text);
    const Failure failure = failureOf([&] { read(scratch.folder()); });
    CHECK_MESSAGE(failure.mentions(expected), failure.message);
  }
}

TEST_CASE("an artist's 12 or 48 masks are used, and one that does not match is named") {
  const Scratch scratch;
  saved(scratch / "moss/tile.png", plain(16, 1));
  int count = 0;
  SUBCASE("the base shapes") { count = kBaseShapeCount; }
  SUBCASE("all shapes") { count = kShapeCount; }
  const auto fileOf = [&](int index) {
    return scratch / "masks" / fmt::format("m64_{}.png", index);
  };
  for (int index = 0; index < count; ++index) {
    const Shape& shape = kShapes[count == kShapeCount ? index : kBaseShapes[index].number];
    const Image base =
        readImage(builtIn().maskFolder() /
                  fmt::format("soft/mask-{:02}-0.png", kBaseShapes[shape.base].number));
    saved(fileOf(index), drawn(base.width, base.width, [&](int x, int y) {
            const Offset at = sourceTexel({x, y}, shape.turn, base.width);
            return base.at(at.x, at.y);
          }));
  }
  Notices notices;
  const Bank bank = read(scratch.folder(), &notices);
  CHECK(bank.materials.size() == 1);
  CHECK(std::ssize(bank.masks) == count);
  CHECK(bank.tiles.complete());
  CHECK(notices.empty());

  Image spoiled = readImage(fileOf(7));
  spoiled.paste(plain(20, 128), 22, 0);
  saved(fileOf(7), spoiled);
  read(scratch.folder(), &notices);
  REQUIRE(notices.size() == 1);
  CHECK(notices[0].starts_with(fileOf(7).string()));
  CHECK(notices[0].ends_with("at the top"));

  std::filesystem::remove(fileOf(7));
  CHECK(failureOf([&] { read(scratch.folder()); }).mentions("12 or 48"));
}

TEST_CASE("a bank with nothing to read says where") {
  const Scratch scratch;
  CHECK(failureOf([&] { read(scratch.folder()); }).mentions("no pictures"));
  CHECK(failureOf([&] { read(scratch / "gone"); }).cause == Cause::Unreadable);
  scratch.write("rock/broken.png", "not a picture");
  CHECK(failureOf([&] { read(scratch.folder()); }).mentions("broken.png"));
}

}  // namespace
}  // namespace quadrel::test
