// A frame: place its nodes, upload their data, fill the pages that are missing, and draw.
#include "quadrel/render/tile_renderer.hpp"

#include "quadrel/base/error.hpp"
#include "quadrel/base/stopwatch.hpp"
#include "quadrel/render/drawing/frame_block.hpp"
#include "quadrel/render/gl/stats.hpp"
#include "quadrel/render/residency/art_textures.hpp"
#include "quadrel/render/residency/draw_list.hpp"
#include "quadrel/render/residency/noise_textures.hpp"

namespace quadrel {

void loadOpenGl(void* (*findFunction)(const char*)) {
  const auto find = reinterpret_cast<GLADloadfunc>(findFunction);
  QUADREL_GL_ES_VERSION_3_0 = 0;
  const int version = quadrelLoadGL(find);
  const auto* name =
      version == 0 ? nullptr : reinterpret_cast<const char*>(glGetString(GL_VERSION));
  const bool embedded = name != nullptr && std::string_view(name).starts_with("OpenGL ES");
  if (embedded ? quadrelLoadGLES2(find) < GLAD_MAKE_VERSION(3, 0)
               : version < GLAD_MAKE_VERSION(3, 3))
    throw Error(Cause::Unsupported, "Quadrel needs OpenGL 3.3, which this driver does not offer");
}

struct TileRenderer::State {
  State(const World& source, gl::ProgramSet& programSet) : world(source), programs(programSet) {
    programs.setDefines(worldDefines);
  }

  /// Selects the variants of the programs for `lighting` and `settings`. Returns whether they
  /// changed.
  bool selectPrograms(const Lighting& lighting, const RenderSettings& settings) {
    gl::Defines defines;
    appendLightingDefines(lighting, defines);
    if (settings.filtering >= Filtering::Trilinear) defines.emplace_back("ANISOTROPIC");
    if (isDisplaced(world, settings)) defines.emplace_back("DISPLACEMENT");
    if (settings.detail && !art.bank->asStored && !art.bank->isPixelArt()) {
      defines.emplace_back("DETAIL");
      if (!detail) detail = makeDetailTexture();
      detail.bind();
    }
    if (std::exchange(litDefines, defines) == defines) return false;
    defines.insert(defines.end(), worldDefines.begin(), worldDefines.end());
    programs.setDefines(defines);
    return true;
  }

  /// Uploads what was placed and fills the new pages, leaving all else that shaders read bound.
  int complete(FrameBlock& block, gl::DataBuffer& buffer, Filtering filtering,
               const Lighting* lighting, double seconds) {
    block.pageTexelSize = 1.F / static_cast<float>(std::max(drawList.pages.places.side(), 1));
    block.send(buffer);
    drawList.cells.upload();
    autotiles.bind(filtering, seconds);
    glDisable(GL_BLEND);
    bank.bind(filtering, lighting);
    return drawList.pages.fill(pageQuads, programs);
  }

  void bindShadowMaps(const Lighting& lighting) {
    if (!noShadows) {
      noShadows = gl::makeTexture(gl::Slot::Shadows, gl::kDepth, Grid<float>(1, 1, 1));
      glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
    noShadows.bind();
    if (lighting.shadows != nullptr) glBindTexture(GL_TEXTURE_2D, lighting.shadows->texture);
  }

  void drawGrids(const Grids& grids, const View& view, GLenum culled) {
    drawList.positions.upload();
    drawList.lodBias.bind();
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glDepthMask(GL_TRUE);
    glEnable(GL_CULL_FACE);
    glCullFace(culled);
    glFrontFace(view.projection[1][1] > 0 ? GL_CCW : GL_CW);
    grids.draw(programs);
  }

  const World& world;
  Art art = world.art;  ///< Kept alive for the textures.
  BankTextures bank{*art.bank, world.geometry.cellSize};
  AutotileTextures autotiles{*art.autotiles};
  gl::Defines worldDefines = autotiles.appendDefines(bank.appendDefines(getWorldDefines(world)));
  gl::Defines litDefines;
  gl::ProgramSet& programs;
  DrawList drawList{world};
  gl::Texture detail;
  gl::Texture noShadows;

  Grids viewGrids;
  Grids casterGrids;
  Quads pageQuads;
  Quads viewQuads;
  gl::DataBuffer viewBlock;
  gl::DataBuffer casterBlock;
  gl::DataBuffer flatBlock;
};

/// Outlives `State`, so that a change of art links only the programs whose defines change.
struct TileRenderer::Programs : gl::ProgramSet {
  Programs() : ProgramSet(getPassSources()) {}

  bool linksAll = false;
};

TileRenderer::TileRenderer(const World& world) : programs_(std::make_unique<Programs>()) {
  gl::forgetErrors();
  state_ = std::make_unique<State>(world, *programs_);
}

TileRenderer::~TileRenderer() = default;

void TileRenderer::linkPrograms() {
  programs_->linksAll = true;
  if (state_->litDefines.empty()) state_->selectPrograms({}, settings);
  for (size_t index = 0; index < programs_->getCount(); ++index) programs_->link(index);
}

FrameStats TileRenderer::draw(const View& view, const Lighting* lighting, double seconds) {
  State& state = *state_;
  const Stopwatch watch;
  const gl::Traffic start = gl::traffic();
  if (settings.checkErrors) gl::forgetErrors();
  if (lighting != nullptr && state.selectPrograms(*lighting, settings) && programs_->linksAll)
    linkPrograms();
  if (lighting != nullptr && settings.pageBudget > 0) {
    // An interactive frame links all that a flight can need, so that no later frame waits.
    for (const Pass pass : {Pass::CellsPlain, Pass::Cells, Pass::CellsGeneral, Pass::Paged,
                            Pass::PagedGeneral, Pass::PagePlain, Pass::PageBlended, Pass::Page})
      programs_->link(static_cast<size_t>(pass));
    if (isDisplaced(state.world, settings))
      programs_->link(static_cast<size_t>(Pass::CellsDistant));
  }
  state.drawList.beginFrame(settings, lighting, seconds, view.size);
  const Detail detail = state.drawList.place(view, lighting, settings);
  FrameStats stats{.nodes = static_cast<int>(state.drawList.instances.size()),
                   .pagesWaiting = state.drawList.pagesWaiting};
  FrameBlock block;
  block.setTiles(state.world, settings, lighting != nullptr);
  block.setView(state.world, view, detail);
  if (lighting != nullptr) {
    block.setLighting(state.world, view, *lighting, seconds);
    state.bindShadowMaps(*lighting);
  }
  stats.pagesBuilt = state.complete(block, state.viewBlock, settings.filtering, lighting, seconds);
  state.drawList.pages.bind(settings.filtering);
  state.viewGrids.set(state.drawList.instances);
  stats.cpuMilliseconds = watch.milliseconds();
  state.drawGrids(state.viewGrids, view, GL_BACK);
  if (settings.checkErrors) gl::requireNoError("drawing the ground");
  return withTrafficSince(start, stats);
}

FrameStats TileRenderer::draw(const FlatView& view, double seconds, bool upsideDown) {
  State& state = *state_;
  const Stopwatch watch;
  const gl::Traffic start = gl::traffic();
  if (settings.checkErrors) gl::forgetErrors();
  state.drawList.beginFrame(settings, nullptr, seconds, view.size);
  state.drawList.place(view, settings);
  FrameBlock block;
  block.setTiles(state.world, settings, false);
  FrameStats stats{.nodes = static_cast<int>(state.drawList.flatQuads.size())};
  stats.pagesBuilt = state.complete(block, state.flatBlock, settings.filtering, nullptr, seconds);
  state.drawList.pages.bind(state.drawList.flatPagesShrink ? Filtering::Bilinear
                                                           : Filtering::Nearest);
  state.viewQuads.set(state.drawList.flatQuads, view.size, upsideDown);
  stats.cpuMilliseconds = watch.milliseconds();
  state.viewQuads.draw(state.programs);
  if (settings.checkErrors) gl::requireNoError("drawing the ground");
  return withTrafficSince(start, stats);
}

void TileRenderer::drawShadowCasters(const View& light, float quadMetres) {
  State& state = *state_;
  FrameBlock block;
  block.setView(state.world, light, state.drawList.placeCasters(light, quadMetres));
  block.send(state.casterBlock);
  state.casterGrids.set(state.drawList.instances);
  // Lit ground is then never in the map, so it cannot shadow itself.
  state.drawGrids(state.casterGrids, light, GL_FRONT);
  glCullFace(GL_BACK);
}

void TileRenderer::findRegions(float width, const std::function<bool(const Bounds&)>& wanted,
                               const RegionVisitor& visit) {
  quadrel::findRegions(state_->drawList.tree, width, wanted, visit);
}

Bounds TileRenderer::bounds() const {
  return state_->drawList.tree.getPatchTree().getGroup(0).bounds;
}

void TileRenderer::update(const ChangeSet& changes) {
  if (changes.needsRebuild()) {
    state_ = std::make_unique<State>(state_->world, *programs_);
    if (programs_->linksAll) linkPrograms();
    return;
  }
  State& state = *state_;
  const bool moved = !changes.heights.empty();
  const bool pointsChanged = moved || !changes.tints.empty() || !changes.water.empty();
  // A page's border reaches eight texels beyond its node, and a point's shape a few samples.
  constexpr int kReach = 8 + kPointReach;
  for (const CellRect& rect : changes.rectangles(state.world.surface)) {
    if (moved) state.drawList.lodBias.update(rect);
    state.drawList.tree.update(rect, moved, kReach, [&](Node& node) {
      state.drawList.cells.update(node, rect, pointsChanged);
      for (Node::Page& page : node.pages) page.look = 0;
      if (moved) node.grids = {};
    });
  }
}

}  // namespace quadrel
