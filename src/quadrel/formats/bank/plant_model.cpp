// Converts a glTF model to a `PlantModel`.
#include "quadrel/base/limits.hpp"
#include "quadrel/formats/bank/bank_plants.hpp"
#include "quadrel/formats/diagnostics.hpp"
#include "quadrel/formats/gltf/gltf_model.hpp"
#include "quadrel/world/geometry/geometry.hpp"

namespace quadrel {
namespace {

/// With the material's cut-off moved to a half.
Image cutOutOf(const GltfMaterial& material) {
  Image picture = material.picture ? *material.picture : Image(1, 1, Rgba(255));
  const float cutoff = material.alpha == GltfMaterial::Alpha::Mask ? material.alphaCutoff : 0.5F;
  const float scale = 0.5F / std::max(cutoff, 1e-3F);
  for (Rgba& pixel : picture.values) {
    pixel.a = material.alpha == GltfMaterial::Alpha::Opaque
                  ? 255
                  : static_cast<uint8_t>(std::min(static_cast<float>(pixel.a) * scale, 255.F));
  }
  const auto fitted = [](int side) { return std::min(side, limits::kPlantPicturePixels); };
  while (std::min(picture.width, picture.height) >= 2 * limits::kPlantPicturePixels)
    picture = halved(picture, true);
  return resized(picture, fitted(picture.width), fitted(picture.height));
}

std::vector<glm::vec3> smoothNormalsOf(const GltfPrimitive& primitive) {
  std::vector<glm::vec3> normals(primitive.positions.size(), glm::vec3(0, 0, 1e-18F));
  for (size_t first = 0; first < primitive.indices.size(); first += 3) {
    const auto corner = [&](int i) { return primitive.positions[primitive.indices[first + i]]; };
    for (int i = 0; i < 3; ++i)
      normals[primitive.indices[first + i]] +=
          glm::cross(corner(1) - corner(0), corner(2) - corner(0));
  }
  for (glm::vec3& normal : normals)
    normal = glm::dot(normal, normal) > 0 ? glm::normalize(normal) : glm::vec3(0, 0, 1);
  return normals;
}

/// Moves and scales the points to stand one unit tall on the origin. Returns how tall they were.
float standUp(std::vector<PlantModel::Point>& points, const Path& path) {
  Bounds bounds;
  for (const PlantModel::Point& point : points) bounds.add(point.position);
  const glm::vec3 size = bounds.high - bounds.low;
  if (!(size.z > 0.02F * std::max(size.x, size.y)) || !std::isfinite(size.z))
    throwFileError(Cause::Malformed, path, "it has next to no height; glTF models have y up");
  glm::vec3 foot(glm::vec2(bounds.centre()), bounds.low.z);
  if (std::abs(foot.x) < 0.3F * size.x && std::abs(foot.y) < 0.3F * size.y) foot.x = foot.y = 0;
  if (foot.z < 0 && foot.z > -0.3F * size.z) foot.z = 0;  // It has roots.
  const float height = bounds.high.z - foot.z;
  for (PlantModel::Point& point : points) point.position = (point.position - foot) / height;
  return height;
}

}  // namespace

PlantFile readPlantModel(const Path& path) {
  if (!isGltfFile(path))
    throwFileError(Cause::Unsupported, path, "a plant's model must be a .glb or .gltf file");
  GltfModel file =
      readGltfModel(path, {.pictures = true, .mostTriangles = 2 * size_t{limits::kPlantVertices}});
  auto model = std::make_shared<PlantModel>();
  model->name = path.filename().string();
  std::map<size_t, size_t> pictureOf;
  for (GltfPrimitive& primitive : file.primitives) {
    const size_t first = model->points.size();
    if (first + primitive.positions.size() > limits::kPlantVertices) {
      throwFileError(Cause::TooLarge, path, "a plant may have {} vertices at most",
                     limits::kPlantVertices);
    }
    const GltfMaterial& material = file.materials[primitive.material];
    const auto [picture, isNew] = pictureOf.try_emplace(primitive.material, pictureOf.size());
    if (isNew) model->pictures.push_back(cutOutOf(material));
    if (pictureOf.size() > limits::kPlantPictures) {
      throwFileError(Cause::TooLarge, path, "a plant may have {} materials at most",
                     limits::kPlantPictures);
    }
    if (primitive.normals.empty()) primitive.normals = smoothNormalsOf(primitive);
    for (size_t i = 0; i < primitive.positions.size(); ++i) {
      const glm::vec3 linear =
          material.baseColour * (primitive.colours.empty() ? glm::vec4(1) : primitive.colours[i]);
      model->points.push_back(
          {primitive.positions[i], primitive.normals[i],
           primitive.uvs.empty() ? glm::vec2(0) : primitive.uvs[i],
           Rgba(glm::sqrt(glm::clamp(linear, 0.F, 1.F)) * 255.F + 0.5F, picture->second)});
    }
    for (const uint32_t index : primitive.indices) model->indices.push_back(first + index);
  }
  const float height = standUp(model->points, path);
  model->measure();
  return {std::move(model), height, std::move(file.sideFiles)};
}

}  // namespace quadrel
