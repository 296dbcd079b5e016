// A small game: hold the mouse button to dig through grass, soil and gravel down to rock.
// With --check it needs no display: it digs by itself, and tests the ground and the picture.
#include <SDL.h>
#include <SDL_opengl.h>
#include <glm/ext/matrix_clip_space.hpp>
#include <quadrel/formats/built_in.hpp>
#include <quadrel/render/tile_renderer.hpp>
#include <quadrel/world/editor.hpp>
#include <quadrel/world/picker.hpp>
#include <quadrel/world/regions.hpp>

#include <cstdio>

using namespace quadrel;

namespace {

constexpr int kSoil = 2, kGravel = 4, kGrass = 6, kRock = 8;  // In the built-in bank.

World makeLawn() {
  World world(Surface(64, 64), BuiltInArt(ASSET_DIR).all());
  CornerField corners(world.surface.pointCount(), Corner(kGrass));
  world.solve(corners);
  return world;
}

View viewOf(SDL_Window* window) {
  View view;
  SDL_GL_GetDrawableSize(window, &view.size.x, &view.size.y);
  view.view = glm::lookAt(glm::dvec3(64, -84, 26), glm::dvec3(64, -64, 0), glm::dvec3(0, 0, 1));
  view.projection = glm::perspectiveFov<float>(0.8F, view.size.x, view.size.y, 0.5F, 500);
  return view;
}

void dig(const World& world, Editor& editor, const Hit& hit) {
  if (world.materialAt(hit.cell.patch, hit.at) == kRock) return;
  editor.sculpt(hit.at, 3.5F, Sculpt::Lower, 0.2F);
  const float depth = -hit.position.z;
  const int material = depth < 1 ? kSoil : depth < 2 ? kGravel : kRock;
  const int radius = depth < 1 ? 2 : depth < 2 ? 1 : 0;
  editor.paint(brushAt(world.surface, {hit.cell, {}}, radius, BrushShape::Round),
               {.corner = Corner(material)});
  editor.endStroke();
}

bool play(SDL_Window* window, bool check) {
  World world = makeLawn();
  TileRenderer renderer(world);
  Picker picker(world);
  Editor editor(world, [&](const ChangeSet& changes) {
    renderer.update(changes);
    for (const CellRect& cells : changes.rectangles(world.surface)) picker.update(cells);
  });
  const Lighting lighting;
  const View view = viewOf(window);
  glm::ivec2 mouse = view.size / 2;
  std::vector<Rgba> seen;  // The pixel under the mouse in each frame of the check.

  for (int frame = 0; !check || frame < 30; ++frame) {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
      if (event.type == SDL_QUIT) return !check;
    }
    const bool digging = check ? frame > 0 : SDL_GetMouseState(&mouse.x, &mouse.y) != 0;
    const std::optional<Hit> hit = picker.cast(view.rayThrough(mouse));
    if (hit && digging) dig(world, editor, *hit);

    glViewport(0, 0, view.size.x, view.size.y);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    renderer.draw(view, &lighting);
    if (check)
      glReadPixels(mouse.x, mouse.y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &seen.emplace_back());
    SDL_GL_SwapWindow(window);
  }

  const Hit bottom = picker.cast(view.rayThrough(mouse)).value();
  const auto isGreen = [](Rgba pixel) { return pixel.y > pixel.x + 10 && pixel.y > pixel.z + 10; };
  const bool dug = bottom.position.z < -2 && world.materialAt(0, bottom.at) == kRock;
  const bool drawn = isGreen(seen.front()) && !isGreen(seen.back()) && seen.back().x > 20;
  std::printf("%.1f m deep. Rock reached: %d. Drawn: %d.\n", -bottom.position.z, dug, drawn);
  return dug && drawn;
}

}  // namespace

int main(int argc, char** argv) try {
  const bool check = argc > 1 && std::string_view(argv[1]) == "--check";
  if (check) SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
  if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
  SDL_Window* window = SDL_CreateWindow("Dig", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 800,
                                        500, SDL_WINDOW_OPENGL);
  if (window == nullptr || SDL_GL_CreateContext(window) == nullptr)
    throw std::runtime_error(SDL_GetError());
  SDL_GL_SetSwapInterval(1);
  loadOpenGl(SDL_GL_GetProcAddress);
  const bool passed = play(window, check);
  SDL_Quit();
  return passed ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "dig: %s\n", error.what());
  return 2;
}
