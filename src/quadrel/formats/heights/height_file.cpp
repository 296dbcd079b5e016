#include "quadrel/formats/heights/height_file.hpp"

#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/image/codecs.hpp"
#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/image/tiff_file.hpp"

namespace quadrel {
namespace {

HeightRaster readStoredHeights(const Path& path, const HeightFileOptions& options,
                               bool isGeoreferenced) {
  sizeOfFile(path);  // Throws if the file is missing or empty.
  HeightFormat format = detectHeightFormat(path);
  if (format == HeightFormat::Unknown && options.hasRawLayout()) format = HeightFormat::Raw;
  if (format != HeightFormat::Raw && options.hasRawLayout())
    throw fileError(Cause::Malformed, path, "--raw-size and a byte order apply only to a raw file");
  if (format != HeightFormat::Exr && !options.channelName.empty())
    throw fileError(Cause::Malformed, path, "--height-channel applies only to an EXR file");
  switch (format) {
    case HeightFormat::Tiff:
      return readTiffHeights(path, isGeoreferenced);
    case HeightFormat::EsriAscii:
      return readEsriAscii(path);
    case HeightFormat::Xyz:
      return readXyz(path);
    case HeightFormat::Srtm:
      return readSrtm(path);
    case HeightFormat::Raw:
      return readRawHeights(path, options);
    case HeightFormat::Image:
      return readImageHeights(path, isGeoreferenced);
    case HeightFormat::Exr:
      return extractHeights(path, readExrHeights(path, options.channelName));
    case HeightFormat::Unknown:
      break;
  }
  throw fileError(
      Cause::Unsupported, path,
      "this is not an image, a GeoTIFF, an Esri ASCII grid, an XYZ grid or an SRTM tile; "
      "convert it with gdal_translate, or for raw samples give --raw-size WxH");
}

void applyMaskFile(const Path& path, Grid<float>& samples) {
  const TiffFile file(path);
  if (const glm::ivec2 size = file.info().size; size != glm::ivec2(samples.width, samples.height)) {
    throwFileError(Cause::Malformed, path,
                   "the mask has {}x{} pixels, but the height map has {}x{}", size.x, size.y,
                   samples.width, samples.height);
  }
  applyMask(file.readSamples().channels[0], samples);
}

/// Marks the voids of `raster`, and applies its scale, offset and unit.
void applyBandMetadata(const Path& path, const HeightFileOptions& options, HeightRaster& raster) {
  HeightMetadata& metadata = raster.metadata;
  const float noData = saturateToFloat(metadata.noData.value_or(NAN));
  const double scale = metadata.scale.value_or(1);
  const double offset = metadata.offset.value_or(0);
  if (!std::isfinite(scale + offset)) {
    throwFileError(Cause::Malformed, path, "the scale ({}) and the offset ({}) must be finite",
                   scale, offset);
  }
  const bool isScaled = scale != 1 || offset != 0;
  if (isScaled || metadata.noData || !raster.white) {
    for (float& sample : raster.samples.values)
      sample =
          sample == noData || isVoidMarker(sample) ? NAN : saturateToFloat(sample * scale + offset);
  }

  const std::string unitName = lowerCase(metadata.unitName);
  const bool hasUnit = !unitName.empty() && unitName != "unknown" && unitName != "unspecified";
  raster.isElevation = raster.isElevation || isScaled || hasUnit;
  if (!hasUnit || options.heightUnit) return;
  const std::optional<double> unit = findLengthUnit(unitName);
  if (!unit) {
    throwFileError(Cause::Unsupported, path,
                   "the unit of the heights, \"{:.40}\", is not recognised; give "
                   "--height-unit metres or feet",
                   metadata.unitName);
  }
  metadata.crs.verticalUnit = std::copysign(*unit, metadata.crs.verticalUnit.value_or(1));
}

}  // namespace

HeightFormat detectHeightFormat(const Path& path) {
  constexpr size_t kHeaderByteCount = 4096;
  const std::string header = startOfFile(path, kHeaderByteCount);
  const ImageSignature signature = detectImageSignature(header);
  if (signature == ImageSignature::Tiff) return HeightFormat::Tiff;
  if (signature == ImageSignature::Exr) return HeightFormat::Exr;
  if (signature == ImageSignature::Png || signature == ImageSignature::Webp)
    return HeightFormat::Image;
  if (isEsriAsciiHeader(header)) return HeightFormat::EsriAscii;
  // The remaining signatures are so short that samples can match them by chance.
  if (hasRawExtension(path)) return HeightFormat::Raw;
  if (extensionOf(path) == ".hgt") return HeightFormat::Srtm;
  if (isXyzHeader(header)) return HeightFormat::Xyz;
  const bool hasImageSignature = signature == ImageSignature::Jpeg || header.starts_with("BM");
  return hasImageSignature || isImageFile(path) ? HeightFormat::Image : HeightFormat::Unknown;
}

HeightRaster readHeightFile(const Path& path, const HeightFileOptions& options) {
  const SidecarPaths sidecars = findSidecars(path);
  HeightMetadata auxiliary;
  if (!sidecars.auxiliary.empty()) readAuxiliaryFile(sidecars.auxiliary, auxiliary);
  HeightRaster raster =
      readStoredHeights(path, options, auxiliary.transform || !sidecars.worldFile.empty());

  HeightMetadata& metadata = raster.metadata;
  if (!sidecars.auxiliary.empty()) readAuxiliaryFile(sidecars.auxiliary, metadata);
  if (!metadata.transform && !sidecars.worldFile.empty())
    metadata.transform = readWorldFileTransform(sidecars.worldFile);
  if (metadata.transform && metadata.crs.type == CrsType::Unstated &&
      !sidecars.projection.empty()) {
    constexpr size_t kMaxProjectionByteCount = 1 << 16;
    metadata.crs = parseCrs(startOfFile(sidecars.projection, kMaxProjectionByteCount));
  }
  if (!sidecars.mask.empty()) applyMaskFile(sidecars.mask, raster.samples);
  applyBandMetadata(path, options, raster);
  if (metadata.transform && !metadata.transform->isValid()) {
    metadata.transform.reset();
    metadata.transformError = "the sample spacing is zero or not finite; correct it";
  }
  if (metadata.transform) orientNorthUp(raster.samples, *metadata.transform);
  return raster;
}

std::vector<Path> listHeightDependencies(const Path& path) {
  if (path.empty()) return {};
  if (isFolder(path)) return listFolder(path);
  const SidecarPaths sidecars = findSidecars(path);
  std::vector<Path> paths{sidecars.worldFile, sidecars.projection, sidecars.auxiliary,
                          sidecars.mask};
  std::erase(paths, Path());
  return paths;
}

}  // namespace quadrel
