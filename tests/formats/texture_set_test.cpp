#include "quadrel/formats/bank/texture_set.hpp"

#include <fmt/core.h>

#include "quadrel/formats/bank/bank_directory.hpp"
#include "support/images.hpp"

namespace quadrel::test {
namespace {

/// The maps of one analytic surface, in every convention.
struct TextureFixture : Scratch {
  static constexpr int kSize = 64;

  /// In [-1, 1]. `y` is the row, so it runs down the image.
  static float getHeight(float x, float y) {
    constexpr float kFrequency = 6.2831853F / kSize;
    return 0.5F * std::sin(kFrequency * (3 * x + 2 * y)) +
           0.5F * std::sin(kFrequency * (2 * x - 5 * y) + 1);
  }
  static Image makeHeightMap(float sign) {
    return drawn(kSize, kSize, [&](float x, float y) {
      return Rgba(glm::vec3(127.5F + sign * 120 * getHeight(x, y)), 255);
    });
  }
  static Image makeNormalMap(float greenSign) {
    return drawn(kSize, kSize, [&](float x, float y) {
      const glm::vec3 normal(getHeight(x - 1, y) - getHeight(x + 1, y),
                             greenSign * (getHeight(x, y + 1) - getHeight(x, y - 1)), 1);
      return Rgba(glm::normalize(normal) * 127.F + 128.F, 255);
    });
  }

  const Image colour = noisePicture(kSize, kSize);
  const Image height = makeHeightMap(1);
  const Image depth = makeHeightMap(-1);
  const Image openGl = makeNormalMap(1);
  const Image directX = makeNormalMap(-1);
  Notices notices;

  using Files = std::vector<std::pair<std::string, Image>>;

  /// Reads a new bank of `files`.
  Bank readBank(const Files& files, const std::string& settings = "") {
    const Path directory = *this / "bank";
    remove_all(directory);
    for (const auto& [name, image] : files) saved(directory / name, image);
    write("bank/bank.toml", settings);
    notices.clear();
    return readBankFolder(directory, builtIn().maskFolder(), kSize, &notices);
  }

  /// Checks that `bank` is one material, with the surface's heights and OpenGL normals.
  void checkSurface(const Bank& bank, bool hasHeights = true, bool hasNormals = true) const {
    REQUIRE(bank.materials.size() == 1);
    const TileArt& art = bank.materials[0].blocks->at(0);
    REQUIRE(art.normal.empty() != hasNormals);
    int maxError = 0;
    for (int i = 0; i < kSize * kSize; ++i) {
      const int x = i % kSize;
      const int y = i / kSize;
      const Rgba expectedColour(glm::u8vec3(colour.at(x, y)), hasHeights ? height.at(x, y).r : 128);
      glm::ivec4 error = glm::abs(glm::ivec4(art.colour.at(x, y)) - glm::ivec4(expectedColour));
      if (hasNormals)
        error = glm::max(error,
                         glm::abs(glm::ivec4(art.normal.at(x, y)) - glm::ivec4(openGl.at(x, y))));
      maxError = std::max({maxError, error.r, error.g, error.b, error.a});
    }
    CHECK(maxError <= 1);
  }
};

TEST_CASE_FIXTURE(TextureFixture,
                  "height and normal maps show their conventions, whatever their names") {
  for (const char* heightName : {"rock_height.png", "rock_depth.png"}) {
    for (const char* normalName : {"rock_normal.png", "rock_nor_dx.png"}) {
      for (int variant = 0; variant < 4; ++variant) {
        INFO(std::string(heightName), " ", std::string(normalName), " ", variant);
        checkSurface(readBank({{"rock_albedo.png", colour},
                               {heightName, variant % 2 == 0 ? height : depth},
                               {normalName, variant / 2 == 0 ? openGl : directX}}));
      }
    }
  }
}

TEST_CASE_FIXTURE(TextureFixture, "a DirectX normal map is recognised without a height map") {
  checkSurface(readBank({{"rock.png", colour}, {"rock_normal.png", directX}}), false);
  CHECK(notices.at(0).ends_with("DirectX convention"));
  checkSurface(readBank({{"rock.png", colour}, {"rock_normal.png", openGl}}), false);
  CHECK(notices.empty());
}

TEST_CASE_FIXTURE(TextureFixture, "a normal map is recognised under any name") {
  for (const char* name : {"rock_bump.png", "rock_spec.png", "rock_2.png", "IMG_0042.png"}) {
    INFO(std::string(name));
    checkSurface(readBank({{"rock.png", colour}, {name, openGl}}), false);
  }
  const Bank bank = readBank({{"rock_x.png", colour},
                              {"sand_x.png", noisePicture(kSize, kSize, 2)},
                              {"sand_y.png", openGl}});
  REQUIRE(bank.materials.size() == 2);
  CHECK(bank.materials[0].blocks[0].normal.empty());
  CHECK(!bank.materials[1].blocks[0].normal.empty());
  CHECK(failureOf([&] { readBank({{"rock_color.png", openGl}}); }).mentions("is a normal map"));
}

TEST_CASE_FIXTURE(TextureFixture, "Unity's and Unreal's texture names make one material") {
  const Image packed = noisePicture(kSize, kSize, 2);
  for (const Files& files : std::vector<Files>{{{"Rock_BaseMap.png", colour},
                                                {"Rock_Normal.png", openGl},
                                                {"Rock_HeightMap.png", height},
                                                {"Rock_MaskMap.png", packed}},
                                               {{"Rock_AlbedoTransparency.png", colour},
                                                {"Rock_BumpMap.png", openGl},
                                                {"Rock_ParallaxMap.png", height},
                                                {"Rock_MetallicSmoothness.png", packed}},
                                               {{"T_Rock_2K_B.png", colour},
                                                {"T_Rock_2K_N.png", directX},
                                                {"T_Rock_2K_H.png", height},
                                                {"T_Rock_2K_ORM.png", packed}},
                                               {{"rock.png", colour},
                                                {"rock_normal.png", openGl},
                                                {"rock_h.png", height},
                                                {"rock_metal.png", depth}}}) {
    INFO(files[0].first);
    checkSurface(readBank(files));
  }
}

TEST_CASE_FIXTURE(TextureFixture,
                  "roughness and occlusion are read from the channels that their names imply") {
  const auto fill = [](Rgba pixel) { return Image(kSize, kSize, pixel); };
  const auto fillGrey = [&](int level) { return fill({level, level, level, 255}); };
  for (Files files : std::vector<Files>{
           {{"rock_Roughness.png", fillGrey(60)}, {"rock_AmbientOcclusion.png", fillGrey(200)}},
           {{"rock_gloss.png", fillGrey(195)}, {"rock_ao.png", fillGrey(200)}},
           {{"rock_arm.png", fill({200, 60, 0, 255})}},
           {{"rock_MaskMap.png", fill({0, 200, 0, 195})}},
           {{"rock_nrm_rgh.png", fill({128, 128, 255, 60})},
            {"rock_occlusion.png", fillGrey(200)}}}) {
    INFO(files[0].first);
    files.emplace_back("rock_albedo.png", colour);
    const Bank bank = readBank(files);
    REQUIRE(bank.materials.size() == 1);
    REQUIRE(!bank.materials[0].blocks[0].surface.empty());
    const Rgba texel = bank.materials[0].blocks[0].surface.at(5, 5);
    CHECK((texel.r == 60 && texel.g == 200));
  }
  CHECK(readBank({{"rock.png", colour}}).materials[0].blocks[0].surface.empty());
}

TEST_CASE_FIXTURE(TextureFixture, "an ambiguous suffix stays in the name of a material") {
  const Image other = noisePicture(kSize, kSize, 2);
  for (const Files& files : std::vector<Files>{
           {{"rusty.png", colour}, {"rusty_metal.png", other}},
           {{"ocean.png", colour}, {"ocean_depth.png", other}},
           {{"rusty.png", colour}, {"rusty_metal.png", depth}, {"rusty_metal_normal.png", openGl}},
           {{"T_Rock_A.png", colour}, {"T_Rock_B.png", other}, {"T_Rock_B_N.png", openGl}}}) {
    INFO(files[1].first);
    const Bank bank = readBank(files);
    REQUIRE(bank.materials.size() == 2);
    CHECK(bank.materials[1].blocks[0].normal.empty() == (files.size() == 2));
  }
}

TEST_CASE_FIXTURE(TextureFixture,
                  "bank.toml names a material's maps and states their conventions") {
  const std::string material = "[[material]]\nfile = 'rock.png'\n";
  const Files withDepth{{"rock.png", colour}, {"rock_depth.png", depth}};
  readBank(withDepth);
  CHECK(notices.at(0).find("invert_height") != std::string::npos);
  checkSurface(readBank(withDepth, material + "invert_height = true"), true, false);
  CHECK(notices.empty());

  checkSurface(readBank({{"rock.png", colour}, {"scan.png", height}, {"maps/bake.png", directX}},
                        material + "height_map = 'scan.png'\nnormal_map = 'maps/bake.png'"));
  CHECK(notices.size() == 1);  // It reports the convention, and no skipped file.
  const Bank overridden = readBank({{"rock.png", colour}, {"rock_normal.png", directX}},
                                   material + "normal_format = 'OpenGL'");
  CHECK(overridden.materials.at(0).blocks[0].normal.crop(0, 0, kSize, kSize) == directX);
  CHECK(failureOf([&] {
          readBank(withDepth, material + "normal_format = 'dx'");
        }).mentions("line 3"));
  CHECK(failureOf([&] {
          readBank(withDepth, material + "normal_map = 'lost.png'");
        }).mentions("lost.png"));
}

TEST_CASE_FIXTURE(TextureFixture, "deeply nested bank.toml keys and values are refused") {
  std::string dottedKey = "a";
  for (int i = 0; i < 200'000; ++i) dottedKey += ".a";
  for (const std::string& text :
       {dottedKey + " = 1", fmt::format("[{}]", dottedKey), "a = " + std::string(200'000, '[')})
    CHECK(failureOf([&] { readBank({{"rock.png", colour}}, text); }).mentions("line 1"));
}

TEST_CASE("real texture sets are one material each, in the conventions that they show" *
          RequiresData({"cases"})) {
  const Path cases = getDataPath("cases");
  const auto readOnlySet = [&](const Path& directory, Notices& notices) {
    const std::vector<TextureSet> sets = findTextureSets(listFolder(cases / directory), notices);
    REQUIRE(sets.size() == 1);
    return readTextureSet(sets[0], {}, notices);
  };
  Notices notices;
  for (const char* name : {"packed", "../materials/1-grass", "../materials/2-rock"})
    CHECK(!readOnlySet(name, notices).normal.empty());
  CHECK(readOnlySet("textures/webp", notices).colour.width == 288);
  CHECK(notices.empty());

  const TileArt expected = readOnlySet("textures/depth", notices);
  for (const std::string name : {"directx", "unreal-b", "metal", "unity"}) {
    CAPTURE(name);
    const TileArt art = readOnlySet("textures/" + name, notices);
    const auto isClose = [](Rgba a, Rgba b) {
      return glm::distance(glm::vec4(a), glm::vec4(b)) < 2;
    };
    CHECK(std::ranges::equal(art.normal.values, expected.normal.values, isClose));
    if (name == "directx" || name == "unreal-b")
      CHECK(std::ranges::equal(art.colour.values, expected.colour.values, isClose));
  }
}

}  // namespace
}  // namespace quadrel::test
