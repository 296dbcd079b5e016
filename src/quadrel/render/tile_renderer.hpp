// Draws a world's tiles into the caller's OpenGL 3.3 context and framebuffer.
#pragma once

#include <functional>
#include <memory>

#include "quadrel/render/settings.hpp"
#include "quadrel/world/geometry/view.hpp"
#include "quadrel/world/storage/change_set.hpp"

namespace quadrel {

/// Call once with a context current, passing for example `SDL_GL_GetProcAddress`. Quadrel keeps its
/// own function pointers, so the caller may use any loader. Throws without OpenGL 3.3.
void loadOpenGl(void* (*findFunction)(const char*));

struct FrameStats {
  int nodes = 0;
  int triangles = 0;
  int drawCalls = 0;
  int64_t uploadedBytes = 0;
  int pagesBuilt = 0;
  int pagesWaiting = 0;        ///< Left for later frames by `RenderSettings::pageBudget`.
  double cpuMilliseconds = 0;  ///< Choosing nodes, and bringing their data to the GPU.
};

/// Holds on the GPU only what recent frames needed, so its memory and time follow pixels, not
/// cells.
///
/// It draws into the bound framebuffer and the current viewport, and clears nothing.
/// docs/embedding.md lists the state that it leaves changed. With `checkErrors`, a draw throws if
/// OpenGL reports an error, and drops any that were waiting before it.
class TileRenderer {
 public:
  /// The world must outlive this, and keep its surface. Its art changes only through `update`.
  explicit TileRenderer(const World& world);
  TileRenderer(const TileRenderer&) = delete;
  TileRenderer& operator=(const TileRenderer&) = delete;
  ~TileRenderer();

  /// Links every program now, so that no frame waits for one. Otherwise each is linked when needed.
  void linkPrograms();

  /// Draws with depth. Without `lighting`, the art is shown as it is. `seconds` drives animation.
  /// It leaves the uniform block of `frame.glsl` and any shadow maps bound, for the caller's own
  /// shaders.
  FrameStats draw(const View& view, const Lighting* lighting, double seconds = 0);
  /// Draws one patch square on, unlit and without depth, with straight alpha. `upsideDown` puts the
  /// picture's top row first in the framebuffer.
  FrameStats draw(const FlatView& view, double seconds = 0, bool upsideDown = false);
  /// Draws the depth of the ground that faces away from an orthographic view, for a shadow map. Its
  /// quads are about `quadMetres` wide near the view's eye, and grow with distance from that.
  void drawShadowCasters(const View& light, float quadMetres);

  using RegionVisitor = std::function<void(std::span<const CellRect>)>;
  /// Cuts the ground into regions of at most about `width` metres, or of one cell, and visits those
  /// whose boxes are `wanted`. A region is a square of one patch, or several small patches. It is
  /// the same in every call. This is for what stands on the ground.
  void findRegions(float width, const std::function<bool(const Bounds&)>& wanted,
                   const RegionVisitor& visit);
  /// Round all the ground, as of the last `update`.
  Bounds bounds() const;

  /// Follows an edit.
  void update(const ChangeSet& changes);

  RenderSettings settings;

 private:
  struct Programs;
  struct State;
  std::unique_ptr<Programs> programs_;
  std::unique_ptr<State> state_;
};

}  // namespace quadrel
