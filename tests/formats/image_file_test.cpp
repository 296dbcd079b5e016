#include "quadrel/formats/image/image_file.hpp"

#include <stb_image_write.h>

#include "support/images.hpp"

namespace quadrel::test {
namespace {

TEST_CASE("a picture that is cut short is refused, in every format") {
  const Scratch scratch;
  const Image image = noisePicture(24, 16);
  const Rgba* pixels = image.values.data();
  saved(scratch / "a.png", image);
  stbi_write_jpg((scratch / "a.jpg").string().c_str(), 24, 16, 4, pixels, 90);
  stbi_write_tga((scratch / "a.tga").string().c_str(), 24, 16, 4, pixels);
  stbi_write_bmp((scratch / "a.bmp").string().c_str(), 24, 16, 4, pixels);
  for (const Path& file : listFolder(scratch.folder())) {
    CAPTURE(file);
    CHECK(readImage(file).values.size() == image.values.size());
    const std::string bytes = textOf(file);
    for (size_t length = 0; length < bytes.size(); length += 37)
      CHECK(failureOf([&] { readImage(scratch.write("cut", bytes.substr(0, length))); }).cause);
  }
}

TEST_CASE("an image header that claims more pixels than the file can hold is refused unread") {
  const Scratch scratch;
  const Image image = noisePicture(8, 8);
  const Path jpeg = scratch / "a.jpg";
  const Path tga = scratch / "a.tga";
  stbi_write_jpg(jpeg.string().c_str(), 8, 8, 4, image.values.data(), 90);
  stbi_write_tga(tga.string().c_str(), 8, 8, 4, image.values.data());
  const size_t jpegSizeOffset = textOf(jpeg).find("\xFF\xC0") + 5;
  scratch.write(jpeg, textOf(jpeg).replace(jpegSizeOffset, 4, 4, 0x3F));
  scratch.write(tga, textOf(tga).replace(12, 4, 4, 0x3F));
  for (const Path& file : {jpeg, tga})
    CHECK(failureOf([&] { readImage(file); }).mentions("cannot encode 16191x16191 pixels"));
}

TEST_CASE("an image's signature decides its format, whatever its extension") {
  const Scratch scratch;
  const Image image = noisePicture(5, 3);
  for (const char* name : {"a.tif", "a.exr", "a.webp"})
    CHECK(readImage(saved(scratch / name, image)) == image);
}

TEST_CASE("every image reader takes WebP" * doctest::skip(kOnWindows)) {
  const Scratch scratch;
  Image image = noisePicture(24, 16);
  image.at(3, 2).a = 40;
  const Path png = saved(scratch / "a.png", image);
  const Path webp = scratch / "a.webp";
  runIn(scratch, "cwebp -lossless a.png -o a.webp");
  CHECK(isImageFile(webp));
  CHECK(infoOfImage(webp).size == glm::ivec2(24, 16));
  CHECK(infoOfImage(webp).channels == 4);
  CHECK(readImage(webp) == image);
  CHECK(readGreyBytes(webp) == readGreyBytes(png));
  CHECK(readGreyImage(webp) == readGreyImage(png));
  CHECK(readRedImage(webp) == readRedImage(png));
  CHECK(failureOf([&] {
          readImage(scratch.write("cut.webp", textOf(webp).substr(0, 200)));
        }).mentions("truncated"));

  // A TIFF directory whose only tag is orientation 6.
  scratch.write("exif", {"II*\0\x08\0\0\0\1\0\x12\1\3\0\1\0\0\0\6\0\0\0\0\0\0\0", 26});
  runIn(scratch, "webpmux -set exif exif a.webp -o rotated.webp");
  CHECK(readImage(scratch / "rotated.webp") == upright(image, 6));
}

}  // namespace
}  // namespace quadrel::test
