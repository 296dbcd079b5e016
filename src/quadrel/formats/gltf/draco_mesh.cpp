#include "quadrel/formats/gltf/gltf_geometry.hpp"

#if QUADREL_WITH_DRACO
#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <fmt/core.h>
#endif

namespace quadrel::gltf {

#if QUADREL_WITH_DRACO
namespace {

/// Draco allocates for the counts in the header before it reads the data, so they are checked
/// first. The layout is that of bitstream 2.2, which the glTF extension specifies.
void validateDracoHeader(const File& file, draco::DecoderBuffer buffer, size_t maxTriangleCount) {
  draco::DracoHeader header{};
  bool isValid = draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok();
  if (isValid && (header.version_major != 2 || header.version_minor != 2)) {
    file.fail(fmt::format("the Draco bitstream has version {}.{}; expected 2.2",
                          header.version_major, header.version_minor),
              Cause::Unsupported);
  }
  if (isValid && (header.flags & METADATA_FLAG_MASK) != 0) {
    draco::GeometryMetadata metadata;
    isValid = draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata);
  }
  uint32_t vertexCount = 0;
  uint32_t triangleCount = 0;
  const auto read = [&](uint32_t& count) { return draco::DecodeVarint(&count, &buffer); };
  if (uint8_t traversal = 0; header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) {
    isValid = isValid && buffer.Decode(&traversal) && read(vertexCount) && read(triangleCount);
  } else {
    isValid = isValid && read(triangleCount) && read(vertexCount);
  }
  if (!isValid) file.fail("a Draco mesh has an invalid header");
  if (std::max(triangleCount, vertexCount / 3) > maxTriangleCount) {
    file.fail(fmt::format("a Draco mesh has {} triangles and {} vertices; the limit leaves "
                          "room for {} triangles",
                          triangleCount, vertexCount, maxTriangleCount),
              Cause::TooLarge);
  }
}

}  // namespace

DracoMesh decodeDracoMesh(const File& file, ByteSpan bytes, size_t maxTriangleCount) {
  draco::DecoderBuffer buffer;
  buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  validateDracoHeader(file, buffer, maxTriangleCount);
  const auto result = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!result.ok())
    file.fail(fmt::format("a Draco mesh is corrupt ({})", result.status().error_msg()));
  const draco::Mesh& source = *result.value();

  DracoMesh mesh{.vertexCount = source.num_points()};
  for (draco::FaceIndex face(0); face < source.num_faces(); ++face)
    for (const draco::PointIndex& point : source.face(face)) mesh.indices.push_back(point.value());

  static const std::map<draco::DataType, uint32_t> kComponentTypes{
      {draco::DT_INT8, 5120},   {draco::DT_UINT8, 5121},  {draco::DT_INT16, 5122},
      {draco::DT_UINT16, 5123}, {draco::DT_UINT32, 5125}, {draco::DT_FLOAT32, 5126}};
  for (int index = 0; index < source.num_attributes(); ++index) {
    const draco::PointAttribute& attribute = *source.attribute(index);
    if (!kComponentTypes.contains(attribute.data_type()) || attribute.num_components() > 4)
      continue;
    const auto stride = static_cast<size_t>(attribute.byte_stride());
    Bytes values(mesh.vertexCount * stride);
    for (draco::PointIndex point(0); point < source.num_points(); ++point)
      attribute.GetMappedValue(point, &values[point.value() * stride]);
    mesh.attributesById[attribute.unique_id()] = {
        std::move(values), kComponentTypes.at(attribute.data_type()), attribute.num_components()};
  }
  return mesh;
}
#else
DracoMesh decodeDracoMesh(const File& file, ByteSpan /*bytes*/, size_t /*maxTriangleCount*/) {
  file.fail(
      "it requires KHR_draco_mesh_compression, and this build of Quadrel omits the "
      "Draco decoder to save size; export it uncompressed or with meshopt compression",
      Cause::Unsupported);
}
#endif

}  // namespace quadrel::gltf
