// One height file of any format, together with its sidecar files.
#pragma once

#include "quadrel/formats/heights/readers.hpp"

namespace quadrel {

enum class HeightFormat : uint8_t { Unknown, Tiff, Exr, EsriAscii, Xyz, Srtm, Raw, Image };

/// Identifies a format by its header. Only SRTM and raw files, which have none, need an extension.
HeightFormat detectHeightFormat(const Path& path);

/// Reads a file and applies its metadata: voids become NaN, the scale and offset are applied, north
/// is up, and a named unit becomes the vertical unit of the `Crs`.
HeightRaster readHeightFile(const Path& path, const HeightFileOptions& options);

/// The files that GIS programs write beside a raster. A path is empty if there is no such file.
struct SidecarPaths {
  Path worldFile;   ///< Such as `.tfw`: the transform.
  Path projection;  ///< `.prj`: the coordinate system.
  Path auxiliary;   ///< GDAL's `.aux.xml`: both of those, and the properties of bands.
  Path mask;        ///< GDAL's `.msk`: a TIFF in which 0 marks a void.
};

SidecarPaths findSidecars(const Path& raster);

/// Reads an `.aux.xml` file over `metadata`. As in GDAL, its values replace the raster's own.
void readAuxiliaryFile(const Path& path, HeightMetadata& metadata);
GeoTransform readWorldFileTransform(const Path& path);

/// Returns the sidecars of the file `path`, or the contents of the directory `path`.
std::vector<Path> listHeightDependencies(const Path& path);

}  // namespace quadrel
