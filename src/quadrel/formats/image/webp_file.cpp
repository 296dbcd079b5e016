#if QUADREL_WITH_WEBP
#include <webp/decode.h>
#endif

#include <memory>

#include "quadrel/formats/image/codecs.hpp"

namespace quadrel {

#if QUADREL_WITH_WEBP
ImageInfo decodeWebpInfo(std::span<const uint8_t> bytes, const Path& path) {
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(bytes.data(), bytes.size(), &features) != VP8_STATUS_OK)
    throw fileError(Cause::Malformed, path, "the WebP header is truncated or corrupt");
  if (features.has_animation != 0)
    throw fileError(Cause::Unsupported, path, "the WebP image is animated; save a single frame");
  return {{features.width, features.height}, features.has_alpha != 0 ? 4 : 3};
}

Image decodeWebp(std::span<const uint8_t> bytes, const Path& path) {
  glm::ivec2 size = decodeWebpInfo(bytes, path).size;
  // libwebp's own buffer is committed only as far as the data is valid.
  const std::unique_ptr<void, decltype(&WebPFree)> pixels(
      WebPDecodeRGBA(bytes.data(), bytes.size(), &size.x, &size.y), WebPFree);
  if (!pixels) throw fileError(Cause::Malformed, path, "the WebP image is truncated or corrupt");
  Image image(size.x, size.y);
  std::copy_n(static_cast<const Rgba*>(pixels.get()), image.values.size(), image.values.begin());
  return image;
}
#else
ImageInfo decodeWebpInfo(std::span<const uint8_t> /*bytes*/, const Path& path) {
  throw fileError(Cause::Unsupported, path,
                  "this build of Quadrel omits the WebP decoder to save size; convert the image to "
                  "PNG or JPEG");
}

Image decodeWebp(std::span<const uint8_t> bytes, const Path& path) {
  decodeWebpInfo(bytes, path);
  return {};
}
#endif

}  // namespace quadrel
