#include "quadrel/scenery/vegetation/plant_art.hpp"

#include <bit>
#include <numeric>

#include "quadrel/base/parallel.hpp"

namespace quadrel {
namespace {

/// So that filtering gives no fringe.
Image premultiplied(const Image& picture) {
  return picture.converted([](Rgba pixel) {
    return Rgba(glm::ivec3(pixel) * static_cast<int>(pixel.a) / 255, pixel.a);
  });
}

}  // namespace

PlantArt::PlantArt(std::vector<const PlantModel*> models, const gl::Program& baker)
    : models_(std::move(models)) {
  using Point = PlantModel::Point;
  const gl::Layout vertexLayout{sizeof(Point),
                                {{3},
                                 {3, GL_FLOAT, offsetof(Point, normal)},
                                 {2, GL_FLOAT, offsetof(Point, uv)},
                                 {4, GL_UNSIGNED_BYTE, offsetof(Point, colour)}}};
  std::vector<Image> pictures;
  int side = 1;
  for (const PlantModel* model : models_) {
    gl::Mesh& mesh = meshes_.emplace_back(vertexLayout, gl::Layout{sizeof(float), {{1}}});
    std::vector<Point> points = model->points;
    for (Point& point : points) point.colour.a += static_cast<int>(pictures.size());
    mesh.vertices.set<Point>(points);
    mesh.setIndices(model->indices);
    for (const Image& picture : model->pictures) {
      pictures.push_back(picture);
      side = std::max({side, picture.width, picture.height});
    }
  }
  side = static_cast<int>(std::bit_ceil<unsigned>(side));
  const int count = static_cast<int>(pictures.size());
  parallelFor(count, [&](int i) { pictures[i] = resized(premultiplied(pictures[i]), side, side); });
  pictures_ = gl::Texture({.slot = gl::Slot::Foliage,
                           .size = glm::ivec2(side),
                           .layers = count,
                           .levels = static_cast<int>(std::bit_width<unsigned>(side)),
                           .wrap = GL_REPEAT});
  for (int layer = 0; layer < count; ++layer) pictures_.writeLevels(pictures[layer], layer);
  bakeImpostors(baker);
}

void PlantArt::bakeImpostors(const gl::Program& baker) {
  // A model of many triangles is a tree, which is seen large. Rows stay on whole texels at every
  // level.
  constexpr int kLevels = 6;
  constexpr int kTallestAtlas = 4096;
  std::vector<int> sides(models_.size());
  std::ranges::transform(models_, sides.begin(), [](const PlantModel* model) {
    return model->indices.size() > 900 ? 256 : 128;
  });
  const auto total = [&] { return std::accumulate(sides.begin(), sides.end(), 0); };
  while (total() > kTallestAtlas) *std::ranges::max_element(sides) /= 2;
  const glm::ivec2 size(kImpostorFrames * std::ranges::max(sides), total());
  impostors_ = gl::Texture({.slot = gl::Slot::Impostors, .size = size, .levels = kLevels});
  const gl::Texture depths({.slot = gl::Slot::Impostors, .format = gl::kDepth, .size = size});
  const gl::Framebuffer target({&impostors_, 1}, &depths);
  constexpr std::array<float, 4> kClear{};
  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT);
  glClearBufferfv(GL_COLOR, 0, kClear.data());
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LESS);
  glDisable(GL_CULL_FACE);
  glDisable(GL_BLEND);
  pictures_.filter(GL_LINEAR_MIPMAP_NEAREST, GL_LINEAR);
  baker.use();
  std::array<float, kImpostorFrames> frames{};
  std::iota(frames.begin(), frames.end(), 0.F);
  for (int index = 0, top = 0; index < std::ssize(models_); top += sides[index++]) {
    const PlantModel& model = *models_[index];
    const glm::vec2 frame = static_cast<float>(sides[index]) / glm::vec2(size);
    table_.emplace_back(model.radius, model.extent, model.roundness, sides[index]);
    table_.emplace_back(frame, static_cast<float>(top) / static_cast<float>(size.y), 0);
    baker.set("uShape", glm::vec2(model.radius, model.extent));
    glViewport(0, top, kImpostorFrames * sides[index], sides[index]);
    drawMeshes(index, frames);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  impostors_.bind();
  glGenerateMipmap(GL_TEXTURE_2D);
}

void PlantArt::bind(bool trilinear) const {
  const GLenum minifying = trilinear ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST;
  pictures_.filter(minifying, GL_LINEAR);
  impostors_.filter(minifying, GL_LINEAR);
}

void PlantArt::drawMeshes(int model, std::span<const float> plants) {
  if (plants.empty()) return;
  meshes_[model].instances.set(plants);
  meshes_[model].drawInstances(0, static_cast<int>(models_[model]->indices.size()), 0,
                               static_cast<int>(plants.size()));
}

}  // namespace quadrel
