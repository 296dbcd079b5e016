// The positions of nodes' grids, which the vertex shader reads.
#pragma once

#include "quadrel/render/gl/gl.hpp"
#include "quadrel/render/selection/node.hpp"

namespace quadrel {

class GridAtlas {
 public:
  explicit GridAtlas(const World& world) : world_(world) {}

  /// The place of a grid with quads of 2^`quadBits` cells. It is filled by the next `upload`.
  glm::ivec2 require(const Node& node, Atlas::Handle& handle, int quadBits) {
    if (const glm::ivec2* position = places.find(handle)) return *position;
    jobs_.push_back({&node, &handle, quadBits, places.place(handle, node.stepsOf(quadBits) + 1)});
    return jobs_.back().at;
  }
  /// Sends the grids that are new, and binds the texture.
  void upload();
  /// Forgets them instead.
  void abandon();

  Atlas places{512};

 private:
  struct Job {
    const Node* node;
    Atlas::Handle* handle;
    int quadBits;
    glm::ivec2 at;
  };

  const World& world_;
  gl::Texture positions_;
  std::vector<Job> jobs_;
};

}  // namespace quadrel
