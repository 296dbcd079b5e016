// Lit views against the images in tests/render/references. After an intended change of the image,
// run the test with QUADREL_UPDATE_REFERENCES=1, and look at what it writes.
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/image/png_writer.hpp"
#include "support/frames.hpp"

namespace quadrel::test {
namespace {

struct ReferenceView {
  const char* name = "";
  Preset preset = Preset::Island;
  const char* viewpoint = "";
  Quality quality = Quality::High;
  float hour = 0;
};

TEST_CASE("lit views match their reference images") {
  for (const ReferenceView& reference :
       {ReferenceView{"island-low", Preset::Island, "opening", Quality::Low, 10},
        {"island-high", Preset::Island, "ground", Quality::High, 15},
        {"sunset", Preset::Island, "air", Quality::High, 17.8F},
        {"night", Preset::Island, "hillside", Quality::High, 1},
        {"planet", Preset::Planet, "whole", Quality::Low, 15}}) {
    const World world = preset(reference.preset, 128);
    Scene scene(world);
    scene.settings.setQuality(reference.quality);
    scene.settings.hour = reference.hour;
    const Image image = halved(drawn(scene, viewOf(world, reference.viewpoint, {192, 108})));
    const Path path = Path(QUADREL_SOURCE_DIR) / "tests/render/references" /
                      (std::string(reference.name) + ".png");
    if (std::getenv("QUADREL_UPDATE_REFERENCES") != nullptr) writePng(path, image);
    // Drivers differ in how they round and filter.
    CHECK_MESSAGE(meanError(image, readImage(path)) < 2, path.filename().string());
  }
}

}  // namespace
}  // namespace quadrel::test
