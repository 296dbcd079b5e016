#include "quadrel/render/residency/page_cache.hpp"

#include <climits>

#include "quadrel/base/hash.hpp"

namespace quadrel {
namespace {

/// Texels round a page, so that no mipmap level or anisotropic sample reads its neighbour.
constexpr int kPageBorder = 8;
/// A page stands in for nodes up to this many levels below it.
constexpr int kMostLevelsCoarser = 3;
/// Animation does not show in pages with fewer texels a cell than those of this level.
constexpr int kCoarsestAnimatedLevel = 5;

float cellTexelsOf(const Node& node) {
  return static_cast<float>(kPageTexels) / static_cast<float>(node.span());
}

/// With its border. There are few sizes, so that freed places find a use.
glm::ivec2 pageSizeOf(const Node& node) {
  const glm::ivec2 inner = glm::ceil(glm::vec2(node.extent()) * cellTexelsOf(node));
  return (inner + 15) / 16 * 16 + 2 * kPageBorder;
}

}  // namespace

void PageCache::beginFrame(const RenderSettings& settings, const Lighting* lighting, double seconds,
                           glm::ivec2 viewSize) {
  places.beginFrame();
  lit_ = lighting != nullptr;
  // About what a view takes, so that the atlas seldom has to grow.
  const double texels = (lit_ ? 30 / (settings.farTexelPixels * settings.farTexelPixels) : 2.5) *
                        viewSize.x * viewSize.y;
  places.startAt(
      std::clamp(static_cast<int>(std::sqrt(texels)) / 16 * 16, lit_ ? 2560 : 1024, 5120));
  const Look look{
      settings.softness,
      settings.heightBlend,
      settings.normalMapping,
      settings.rotations,
      settings.variants,
      settings.filtering,
      lit_ ? lighting->canopy : 0,
      lit_ ? glm::vec4(0) : settings.background,
      lit_ ? PointOptions{lighting->macroVariation, lighting->ambientOcclusion, world_.seaLevel}
           : PointOptions()};
  if (std::exchange(looks_[lit_ ? 1 : 0], look) != look) ++lookNumbers_[lit_ ? 1 : 0];
  animation_ = 0;
  for (const Autotile& kind : *world_.art.autotiles)
    animation_ = hashOf(animation_, kind.frameAt(seconds));
}

bool PageCache::isUsable(Node& node) {
  return pageOf(node).look == lookNumbers_[lit_ ? 1 : 0] &&
         places.find(pageOf(node).slot) != nullptr;
}

bool PageCache::isCurrent(Node& node) {
  const bool animated =
      (node.needs & NeedAnimation) != 0 && (!lit_ || node.level <= kCoarsestAnimatedLevel);
  return isUsable(node) && (!animated || pageOf(node).animation == animation_);
}

void PageCache::order(Node& node) {
  if (isCurrent(node)) return;
  const float cellTexels = cellTexelsOf(node);
  const glm::ivec2 size = pageSizeOf(node);
  Node::Page& page = pageOf(node);
  const AtlasWindow window = cells_.require(node, lit_);
  const glm::ivec2* kept = places.find(page.slot);
  const glm::ivec2 at =
      kept != nullptr ? *kept : places.place(page.slot, {lit_ ? size.x * 3 / 2 : size.x, size.y});
  page.look = lookNumbers_[lit_ ? 1 : 0];
  page.animation = animation_;
  ordered_.push_back(&node);

  const int skipped = lit_ ? 0 : kPageBorder - 1;
  const glm::vec4 texels(glm::ivec4(glm::ivec2(skipped), size - skipped));
  // The tile shader draws each level itself, so a page's second is just like its parent's first.
  for (int level = 0; level < (lit_ ? 3 : 1); ++level) {
    const glm::vec2 corner(at + glm::ivec2(level > 0 ? size.x : 0, level > 1 ? size.y / 2 : 0));
    jobs_.push_back(
        CellQuad::of(glm::vec4(corner, corner) + texels / static_cast<float>(1 << level),
                     (texels - float{kPageBorder}) / cellTexels, window,
                     lit_ ? selectPagePass(node.needs) : selectFlatPass(node.needs, false)));
  }
}

AtlasWindow PageCache::windowOf(const Node& node, Node& owner) {
  const float cellTexels = cellTexelsOf(owner);
  return {{*places.find(pageOf(owner).slot), pageSizeOf(owner)},
          glm::vec2(node.origin() - owner.origin()) * cellTexels + float{kPageBorder},
          cellTexels};
}

int PageCache::require(std::span<Node* const> nodes, int budget,
                       std::vector<AtlasWindow>& windows) {
  windows.resize(nodes.size());
  wanted_.clear();
  bool anyUsable = false;
  for (size_t index = 0; index < nodes.size(); ++index) {
    Node& node = *nodes[index];
    int coarser = 0;
    Node* owner = &node;
    for (; owner != nullptr && coarser <= kMostLevelsCoarser && !isUsable(*owner);
         owner = owner->parent)
      ++coarser;
    if (owner == nullptr || coarser > kMostLevelsCoarser) {
      coarser = kMostLevelsCoarser + 1;
    } else {
      windows[index] = windowOf(node, *owner);
      anyUsable = true;
    }
    if (coarser > 0 || !isCurrent(node)) wanted_.emplace_back(-coarser, index);
  }
  std::ranges::sort(wanted_);

  // Bringing cells and points to the GPU costs as much as many pages, so it has a count of its own.
  int pages = budget > 0 && anyUsable ? budget : INT_MAX;
  int sources = std::max(pages / 16, 1);
  int waiting = 0;
  for (const auto& [urgency, index] : wanted_) {
    Node* owner = nodes[index];
    // An edit shows at once.
    const bool edited = pageOf(*owner).look == 0 && places.find(pageOf(*owner).slot) != nullptr;
    const bool atHand = cells_.holds(*owner, lit_);
    if (edited || (pages > 0 && (atHand || sources > 0))) {
      --pages;
      sources -= atHand ? 0 : 1;
    } else {
      ++waiting;
      if (-urgency <= kMostLevelsCoarser) continue;
      // It has nothing to show. One page two levels up serves it and fifteen others.
      for (int level = 0; level < 2 && owner->parent != nullptr; ++level) owner = owner->parent;
    }
    order(*owner);
    windows[index] = windowOf(*nodes[index], *owner);
  }
  return waiting;
}

int PageCache::fill(Quads& quads, gl::ProgramSet& programs) {
  if (jobs_.empty()) return 0;
  const gl::StateGuard guard;
  const glm::ivec2 size(places.side());
  if (textures_[0].size() != size) {
    textures_ = {gl::Texture({.slot = gl::Slot::PageColours, .size = size}),
                 gl::Texture({.slot = gl::Slot::PageNormals, .size = size})};
    target_ = gl::Framebuffer(textures_, nullptr);
  }
  quads.set(jobs_, size, true);
  target_.bind();
  quads.draw(programs);
  jobs_.clear();
  return static_cast<int>(std::exchange(ordered_, {}).size());
}

void PageCache::abandon() {
  for (Node* node : std::exchange(ordered_, {})) pageOf(*node).look = 0;
  jobs_.clear();
}

void PageCache::bind(Filtering filtering) const {
  if (!textures_[0]) return;
  const GLenum colours = filtering == Filtering::Nearest ? GL_NEAREST : GL_LINEAR;
  textures_[0].filter(colours, colours);
  textures_[1].filter(GL_LINEAR, GL_LINEAR);
}

}  // namespace quadrel
