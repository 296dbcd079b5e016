// The lit passes against values that follow from the physics.
#include "support/frames.hpp"

namespace quadrel::test {
namespace {

/// A level world of one material, whose texels all have the sRGB value `grey` and the full height.
World makeUniformWorld(uint8_t grey, Rgba surface = kUnknownSurface) {
  needContext();
  auto bank = std::make_shared<Bank>(Bank{.tileSize = 64});
  const std::array tiles{TileArt{.colour = Image(64, 64, Rgba(grey, grey, grey, 255)),
                                 .surface = Image(64, 64, surface)}};
  bank->materials.push_back(Material::fromTiles("uniform", 64, tiles, {}));
  bank->index();
  World world(Surface(16, 16), {.bank = bank});
  CornerField corners(world.surface.pointCount(), Corner(0));
  world.solve(corners);
  return world;
}

Grid<glm::vec4> readFloatPixels(glm::ivec2 size) {
  Grid<glm::vec4> pixels(size.x, size.y);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_FLOAT, pixels.values.data());
  return pixels;
}

/// The green radiance at the middle of `world`, seen from `elevationDegrees` above its south.
float measureRadiance(const World& world, Lighting lighting, float elevationDegrees) {
  const float elevation = glm::radians(elevationDegrees);
  const glm::dvec3 middle(16, -16, 0);
  const View view =
      View::lookingAt(middle + 5. * glm::dvec3(0, -std::cos(elevation), std::sin(elevation)),
                      middle, {0, 0, 1}, {33, 33}, 0.1F, 100);
  const gl::RenderTarget target(gl::Slot::SceneColour, gl::kRgba16Float, view.size);
  lighting.hdr = true;
  TileRenderer(world).draw(view, &lighting);
  return readFloatPixels(view.size).at(16, 16).g;
}

TEST_CASE("white furnace: a white surface under a uniform sky has the sky's radiance") {
  const World world = makeUniformWorld(255);
  for (const bool specular : {false, true}) {
    const Lighting furnace{
        .sunColour = glm::vec3(0), .skyColour = glm::vec3(2), .specular = specular};
    for (const float elevation : {3.F, 30.F, 85.F})
      CHECK(measureRadiance(world, furnace, elevation) == doctest::Approx(2).epsilon(0.01));
  }
}

TEST_CASE("grey card: sRGB 118 reflects 18% of the light, times the cosine of incidence") {
  const World world = makeUniformWorld(118);
  for (const float cosine : {1.F, 0.5F, 0.1F}) {
    const Lighting sun{.sunDirection = {std::sqrt(1 - cosine * cosine), 0, cosine},
                       .sunColour = glm::vec3(10),
                       .skyColour = glm::vec3(0)};
    CHECK(measureRadiance(world, sun, 60) / (10 * cosine) ==
          doctest::Approx(0.181).scale(0).epsilon(0.025));
  }
}

TEST_CASE("a black surface has a highlight in the mirror direction only") {
  const World world = makeUniformWorld(0);
  const auto measureWithSunAt = [&](float sunY) {
    return measureRadiance(world,
                           {.sunDirection = glm::normalize(glm::vec3(0, sunY, 0.2F)),
                            .sunColour = glm::vec3(1),
                            .skyColour = glm::vec3(0),
                            .specular = true},
                           11);
  };
  CHECK(measureWithSunAt(-1) > 0);
  CHECK(measureWithSunAt(1) > 8 * measureWithSunAt(-1));
}

TEST_CASE("an occlusion map scales the sky's light, and a roughness map the highlight") {
  const Lighting furnace{.sunColour = glm::vec3(0), .skyColour = glm::vec3(1)};
  CHECK(measureRadiance(makeUniformWorld(255, {0, 102, 0, 255}), furnace, 60) ==
        doctest::Approx(0.4).epsilon(0.01));
  // In the mirror direction from above, GGX gives F / (4 roughness^4).
  const Lighting sun{.sunDirection = {0, 0, 1},
                     .sunColour = glm::vec3(1),
                     .skyColour = glm::vec3(0),
                     .specular = true};
  for (const int level : {128, 204}) {
    const double expected = 0.03 / (4 * std::pow(level / 255., 4));
    CHECK(measureRadiance(makeUniformWorld(0, {level, 255, 0, 255}), sun, 89.5F) ==
          doctest::Approx(expected).scale(0).epsilon(0.05));
  }
}

TEST_CASE("no pixel is negative or non-finite, before tone mapping or after") {
  for (const Preset which : {Preset::Island, Preset::Planet}) {
    const World world = preset(which, 128);
    Scene scene(world);
    scene.settings = makeAliasedSettings(Quality::High);
    scene.settings.bloom = scene.settings.autoExposure = true;
    const glm::ivec2 size(96, 54);
    const gl::RenderTarget target(gl::Slot::Exposure, gl::kRgba16Float, size);
    std::string passName;
    int checkedPassCount = 0;
    scene.onPass = [&](std::string_view nextName) {
      const std::string endedName = std::exchange(passName, nextName);
      if (endedName != "sky" && endedName != "water" && endedName != "tone_mapping") return;
      // The dither of the display colours can be half a level below 0.
      const float minimum = endedName == "tone_mapping" ? -0.002F : 0;
      const auto isValid = [&](glm::vec4 pixel) {
        return glm::all(glm::greaterThanEqual(pixel, glm::vec4(minimum))) &&
               glm::all(glm::lessThan(pixel, glm::vec4(6e4F)));
      };
      CHECK_MESSAGE(std::ranges::all_of(readFloatPixels(size).values, isValid), endedName);
      ++checkedPassCount;
    };
    for (const char* viewpoint : {"ground", "air"}) {
      for (const float hour : {0.F, 5.8F, 6.F, 12.F, 17.9F, 18.4F}) {
        INFO(std::string(viewpoint), " at ", hour, " h");
        scene.settings.hour = hour;
        scene.settings.heightFog = hour < 12 ? 0 : 8;
        scene.draw(viewOf(world, viewpoint, size), 0, target.framebuffer.name());
      }
    }
    CHECK(checkedPassCount == 3 * 12);
  }
}

TEST_CASE("the sky is blue overhead at noon, and red towards a setting sun") {
  const World world = plain(16, 16, 6);
  Scene scene(world);
  const auto getSkyColour = [&](float hour, glm::dvec3 direction) {
    scene.settings.hour = hour;
    const glm::dvec3 eye(16, -16, 50);
    return drawn(scene, View::lookingAt(eye, eye + direction, {0, 0, 1}, {33, 33}, 1, 500))
        .at(16, 16);
  };
  const Rgba overhead = getSkyColour(12, {0, 0.5, 1});
  CHECK((overhead.b > overhead.g + 20 && overhead.g > overhead.r + 10));
  const Rgba sunset = getSkyColour(18, {-1, 0.3, 0.03});
  CHECK((sunset.r > sunset.g && sunset.g > sunset.b + 20));
}

}  // namespace
}  // namespace quadrel::test
