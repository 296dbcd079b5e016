#include <fmt/core.h>

#include <map>
#include <numbers>

#include "quadrel/formats/gltf/glb_scene.hpp"
#include "quadrel/world/vegetation/plant_list.hpp"

namespace quadrel {
namespace {

GlbPlace placeOfPlant(const Geometry& geometry, const Plant& plant) {
  const glm::vec3 vertical(0, 1, 0);
  const glm::quat lean(vertical, toYUp(geometry.upAt(plant.position)));
  return {
      toYUp(plant.position),
      glm::normalize(lean * glm::angleAxis(2 * std::numbers::pi_v<float> * plant.turn, vertical)),
      plant.height};
}

/// Engines turn a normal round on the back of a leaf. One that pointed along its card, as those of
/// grass point to the sky, would then face the ground and be black. So each card is wound to face
/// the way of its normals, and they lean towards its own.
void suitBothSides(GlbMesh& mesh) {
  std::vector<glm::vec3> faces(mesh.positions.size(), glm::vec3(0));
  for (size_t first = 0; first < mesh.indices.size(); first += 3) {
    const std::span corners(&mesh.indices[first], 3);
    const glm::vec3 start = mesh.positions[corners[0]];
    glm::vec3 face =
        glm::cross(mesh.positions[corners[1]] - start, mesh.positions[corners[2]] - start);
    // A triangle follows those that it touches.
    glm::vec3 lead(0);
    for (const uint32_t corner : corners) lead += faces[corner];
    if (lead == glm::vec3(0))
      lead = mesh.normals[corners[0]] + mesh.normals[corners[1]] + mesh.normals[corners[2]];
    if (glm::dot(face, lead) < 0) {
      std::swap(corners[1], corners[2]);
      face = -face;
    }
    for (const uint32_t corner : corners) faces[corner] += face;
  }
  for (size_t i = 0; i < faces.size(); ++i)
    if (glm::length(faces[i]) > 0)
      mesh.normals[i] = glm::normalize(mesh.normals[i] + 2.F * glm::normalize(faces[i]));
}

}  // namespace

int addPlantModel(GlbDocument& document, const PlantModel& model) {
  const std::string name = shortNameOf(model);
  std::vector<GlbPart> parts(model.pictures.size());
  for (size_t index = 0; index < parts.size(); ++index) {
    parts[index].material =
        document.addMaterial({.name = fmt::format("{} {}", name, index + 1),
                              .colours = GlbPicture::ofColours(model.pictures[index], true),
                              .repeats = true,
                              .foliage = true});
  }
  std::vector<uint32_t> places;
  places.reserve(model.points.size());
  for (const PlantModel::Point& point : model.points) {
    GlbMesh& mesh = parts[point.colour.a].mesh;
    places.push_back(mesh.positions.size());
    mesh.positions.push_back(toYUp(point.position));
    mesh.normals.push_back(toYUp(point.normal));
    mesh.uvs.push_back(point.uv);
    mesh.colours.push_back(linearTint(point.colour));
  }
  for (size_t first = 0; first < model.indices.size(); first += 3) {
    const std::span corners(&model.indices[first], 3);
    const int picture = model.points[corners[0]].colour.a;
    if (std::ranges::any_of(corners, [&](int i) { return model.points[i].colour.a != picture; }))
      continue;
    for (const int corner : corners) parts[picture].mesh.indices.push_back(places[corner]);
  }
  for (size_t index = 0; index < parts.size(); ++index)
    if (std::ranges::any_of(model.pictures[index].values, [](Rgba pixel) { return pixel.a < 128; }))
      suitBothSides(parts[index].mesh);
  return document.addMesh(name, parts);
}

void addPlants(GlbDocument& document, const World& world, std::span<const Plant> plants) {
  if (plants.empty()) return;
  struct Kind {
    int mesh = 0;
    int group = 0;
    int count = 0;
  };
  const int root = document.addNode(kGlbPlantsNode);
  std::map<const PlantModel*, Kind> kinds;
  for (const Plant& plant : plants) {
    const PlantModel& model = *plant.growth->model;
    const std::string name = shortNameOf(model);
    Kind& kind = kinds[&model];
    if (kind.count == 0) kind = {addPlantModel(document, model), document.addNode(name, root)};
    document.addNode(fmt::format("{} {}", name, ++kind.count), kind.group, kind.mesh,
                     placeOfPlant(world.geometry, plant));
  }
}

}  // namespace quadrel
