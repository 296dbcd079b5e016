// Pictures of any format, turned upright as their Exif or TIFF tags say.
#pragma once

#include "quadrel/formats/image/raster.hpp"

namespace quadrel {

inline constexpr std::string_view kImageFormats = "PNG, JPEG, WebP, TGA, BMP, TIFF or EXR";

inline constexpr std::array kImageExtensions{".png",  ".jpg", ".jpeg", ".tga", ".bmp",
                                             ".webp", ".tif", ".tiff", ".exr"};

/// Whether the extension is one of `kImageExtensions`.
bool isImageFile(const Path& path);
/// The signature decides. The extension does so only for a file without a known one.
bool isTiffFile(const Path& path);
bool isExrFile(const Path& path);

/// Decodes no pixels, and gives the size as stored. Throws past `limits::kImageSide`.
ImageInfo infoOfImage(const Path& path);

/// For an image inside another file, which `path` names in errors. Any format but TIFF and EXR is
/// decoded, and an orientation tag is ignored.
ImageInfo decodeImageInfo(std::span<const uint8_t> bytes, const Path& path);
Image decodeImage(std::span<const uint8_t> bytes, const Path& path);

/// The samples of a TIFF or EXR file, as they are stored.
Raster readRaster(const Path& path);

/// With `firstColourIsClear`, index 0 of a palette PNG is transparent, as RPG Maker 2000 has it.
Image readImage(const Path& path, bool firstColourIsClear = false);
/// For normals and weights, whose floats are not light.
Image readDataImage(const Path& path);

/// Grey levels at full precision. 8-bit files are stretched to 16 bits.
Grid<uint16_t> readGreyImage(const Path& path);
/// The red channel, in the same way.
Grid<uint16_t> readRedImage(const Path& path);
/// Grey levels at 8 bits.
GreyImage readGreyBytes(const Path& path);

}  // namespace quadrel
