#include "quadrel/scenery/background_terrain.hpp"

#include <numbers>

namespace quadrel {
namespace {

constexpr int kSpokesPerSide = 64;
constexpr int kSpokesPerCorner = 6;
constexpr int kSpokes = 4 * (kSpokesPerSide + kSpokesPerCorner);
/// The first is tucked under the map, and the second lies on its border.
constexpr int kBackgroundRings = 11;
/// How far into the map the mirror reaches, as a share of its shorter side.
constexpr float kMirrored = 0.25F;
constexpr float kFullTurn = 2 * std::numbers::pi_v<float>;

struct BackgroundVertex {
  glm::vec3 position{0};
  float lift = 0;
  glm::vec3 normal{0, 0, 1};
  float mist = 0;
  Rgba colour{0};
};

/// A place on the border, and the level way out from it. Spokes go round counter-clockwise.
struct Spoke {
  int patch = 0;
  glm::vec2 at{0};
  glm::vec2 outward{0};  ///< East and north.
};

glm::vec2 vectorOf(Offset offset) { return {offset.x, offset.y}; }

/// They are square to each side, and fan out at each corner.
std::vector<Spoke> spokesOfPlane(PatchSize size) {
  std::vector<Spoke> spokes;
  for (const Edge edge : Edge::all()) {
    for (int along = 0; along < kSpokes / 4; ++along) {
      const float part = std::min(static_cast<float>(along) / kSpokesPerSide, 1.F);
      const float turn = std::max(along - kSpokesPerSide, 0) * kFullTurn / 4 / kSpokesPerCorner;
      const glm::vec2 out = vectorOf(stepAcross(edge)) * std::cos(turn) +
                            vectorOf(stepAcross(edge + kQuarterTurn)) * std::sin(turn);
      spokes.push_back(
          {0,
           glm::mix(vectorOf(offsetOf(startOf(edge))), vectorOf(offsetOf(endOf(edge))), part) *
               glm::vec2(size.width, size.height),
           {out.x, -out.y}});
    }
  }
  return spokes;
}

/// Each runs from the middle through the last open edge on its way. There are none unless the
/// patches are a landscape: much wider than they are high, and open all round.
std::vector<Spoke> spokesOfPatches(const World& world, const Bounds& bounds) {
  const glm::vec3 size = bounds.high - bounds.low;
  if (size.z > 0.4F * std::max(size.x, size.y)) return {};
  std::vector<Spoke> spokes(kSpokes);
  std::vector<float> reaches(kSpokes);
  const auto cross = [](glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; };
  const auto offer = [&](CellRef cell, Edge edge) {
    const glm::vec2 from = glm::vec2(cell.x, cell.y) + vectorOf(offsetOf(startOf(edge)));
    const glm::vec2 to = glm::vec2(cell.x, cell.y) + vectorOf(offsetOf(endOf(edge)));
    const glm::vec2 a =
        world.geometry.positionAt(world.surface, cell.patch, from) - bounds.centre();
    const glm::vec2 b = world.geometry.positionAt(world.surface, cell.patch, to) - bounds.centre();
    if (cross(a, b) <= 0) return;
    const float start = std::atan2(a.y, a.x) / kFullTurn * kSpokes + kSpokes;
    const float sweep = std::atan2(cross(a, b), glm::dot(a, b)) / kFullTurn * kSpokes;
    for (auto i = static_cast<int>(std::ceil(start - 0.01F)); i <= start + sweep + 0.01F; ++i) {
      const glm::vec2 way(std::cos(i * kFullTurn / kSpokes), std::sin(i * kFullTurn / kSpokes));
      const float part = std::clamp(cross(a, way) / (cross(a - b, way) + 1e-9F), 0.F, 1.F);
      const float reach = glm::length(glm::mix(a, b, part));
      if (reach <= reaches[i % kSpokes]) continue;
      reaches[i % kSpokes] = reach;
      spokes[i % kSpokes] = {cell.patch, glm::mix(from, to, part), way};
    }
  };
  for (int patch = 0; patch < world.surface.patchCount(); ++patch) {
    for (const Edge edge : Edge::all()) {
      for (int along = 0; along < world.surface.patch(patch).along(edge); ++along) {
        const CellRef cell = world.surface.cellAlong(patch, edge, along);
        if (!world.surface.across(cell, edge)) offer(cell, edge);
      }
    }
  }
  return std::ranges::min(reaches) > 0 ? spokes : std::vector<Spoke>();
}

/// The map's colours and heights, from afar.
class Survey {
 public:
  struct Sample {
    glm::vec3 colour{0};
    float height = 0;
    float filled = 0;
  };

  explicit Survey(const World& world) : world_(world) {
    constexpr int kSurrounded = 0xFF;
    for (const Autotile& kind : *world.art.autotiles) {
      glm::vec4 sum(0);
      const Image piece = kind.piece(0, kind.palette[kSurrounded][0]);
      for (const Rgba texel : piece.values)
        sum += glm::vec4(glm::vec3(texel), 1) * (texel.a / 255.F);
      kinds_.push_back(sum / static_cast<float>(piece.values.size()));
    }
  }

  Sample at(int patch, glm::vec2 place) const {
    const glm::vec2 size(world_.surface.patch(patch).width, world_.surface.patch(patch).height);
    place = glm::clamp(place, glm::vec2(0), size);
    const glm::ivec2 within = glm::min(place, size - 1.F);
    const CellRef cell{patch, within.x, within.y};
    glm::vec4 colour(0);
    if (const std::optional<int> material = world_.materialAt(patch, place))
      colour = {glm::vec3(world_.art.bank->materials[*material].mapColour), 1};
    for (const CellChannel<OverlayCell>& overlay : world_.overlays) {
      if (const int kind = overlay.get(cell).kind; kind != 0)
        colour = kinds_[kind - 1] + colour * (1 - kinds_[kind - 1].a);
    }
    const glm::vec3 tint = glm::vec3(world_.getTint(cell)) / 255.F;
    return {glm::vec3(colour) * tint, world_.geometry.positionAt(world_.surface, patch, place).z,
            colour.a};
  }

  /// The mean of five samples within `radius` cells.
  Sample round(int patch, glm::vec2 place, float radius) const {
    Sample mean;
    for (const glm::vec2 way : {glm::vec2(0), {1, 0.4F}, {-0.4F, 1}, {-1, -0.4F}, {0.4F, -1}}) {
      const Sample sample = at(patch, place + way * radius);
      mean = {mean.colour + sample.colour / 5.F, mean.height + sample.height / 5,
              mean.filled + sample.filled / 5};
    }
    return mean;
  }

 private:
  const World& world_;
  std::vector<glm::vec4> kinds_;  ///< Each autotile's mean colour, with premultiplied alpha.
};

/// Blurs a ring along itself, since the outer rings are far enough apart to draw streaks.
void soften(Grid<BackgroundVertex>& vertices, int ring, int reach) {
  std::array<glm::vec4, kSpokes> sharp;
  for (int spoke = 0; spoke < kSpokes; ++spoke)
    sharp[spoke] = {glm::vec3(vertices.at(spoke, ring).colour),
                    vertices.at(spoke, ring).position.z};
  for (int spoke = 0; spoke < kSpokes; ++spoke) {
    glm::vec4 sum(0);
    for (int aside = -reach; aside <= reach; ++aside)
      sum += sharp[(spoke + aside + kSpokes) % kSpokes] *
             static_cast<float>(reach + 1 - std::abs(aside));
    sum /= (reach + 1) * (reach + 1);
    vertices.at(spoke, ring).colour = Rgba(glm::vec3(sum), 255);
    vertices.at(spoke, ring).position.z = sum.w;
  }
}

/// A row for each ring. It is empty if the border is mostly bare, or lies wholly in deep water.
Grid<BackgroundVertex> buildBackgroundMesh(const World& world, const Bounds& bounds) {
  const bool plane = world.geometry.isPlane();
  const std::vector<Spoke> spokes =
      plane ? spokesOfPlane(world.surface.patch(0)) : spokesOfPatches(world, bounds);
  const Survey survey(world);
  Survey::Sample border;
  glm::vec2 range(1e30F, -1e30F);
  for (const Spoke& spoke : spokes) {
    const Survey::Sample sample = survey.at(spoke.patch, spoke.at);
    border.colour += sample.colour;
    border.filled += sample.filled;
    range = {std::min(range.x, sample.height), std::max(range.y, sample.height)};
  }
  const float seaBed = world.seaLevel.value_or(kNoWater) - kOpaqueDepth;
  if (border.filled < kSpokes / 2.F || range.y < seaBed) return {};

  const glm::vec2 size = bounds.high - bounds.low;
  const float longer = std::max(size.x, size.y);
  const float band = kMirrored * std::min(size.x, size.y);
  const float floor = world.seaLevel ? std::min(seaBed - 1, range.x) : range.x;
  const float reach =
      world.seaLevel ? std::max(0.12F * longer, 2.5F * (range.y - floor)) : 1.4F * longer;
  Grid<BackgroundVertex> vertices(kSpokes, kBackgroundRings);
  forEachCell({0, 0, 0, kSpokes, kBackgroundRings}, [&](CellRef at) {
    const Spoke& spoke = spokes[at.x];
    const float step = static_cast<float>(std::max(at.y - 1, 0)) / (kBackgroundRings - 2);
    const float out = step * (0.08F + 0.92F * step * step);
    const float mirrored =
        plane ? band * std::tanh(out * reach / band) / world.geometry.cellSize : 0;
    const Survey::Sample sample = survey.round(
        spoke.patch, spoke.at - spoke.outward * glm::vec2(mirrored, -mirrored), 0.3F * mirrored);
    const float tuck = at.y > 0 ? 0 : (plane ? 0.01F : 0.1F) * band;
    const glm::vec2 place =
        glm::vec2(world.geometry.positionAt(world.surface, spoke.patch, spoke.at)) +
        spoke.outward * (out * reach - tuck);
    // Where there is nothing to mirror, the border's mean colour soon takes over.
    const float own = plane ? 1 : std::max(1 - 4 * step, 0.F);
    const glm::vec3 colour =
        sample.colour * own + border.colour / border.filled * (1 - sample.filled * own);
    // The map's own border strays as it is coarsened. A lip, a few pixels high, closes the gap.
    const float lip = range.y > range.x ? 0.004F : 0;
    vertices.at(at.x, at.y) = {
        .position = {place, glm::mix(sample.height, floor, out * (2 - out) * step) - tuck},
        .lift = at.y == 0   ? -3 * lip
                : at.y == 1 ? lip
                            : 0,
        .mist = 1 - std::pow(1 - out, 4.F),
        .colour = Rgba(glm::min(colour, 255.F), 255)};
  });
  for (int ring = 2; ring < kBackgroundRings; ++ring)
    soften(vertices, ring, (ring - 1) * (ring - 1) / 3);
  forEachCell({0, 0, 1, kSpokes, kBackgroundRings}, [&](CellRef at) {
    const int ring = std::clamp(at.y, 2, kBackgroundRings - 2);
    const glm::vec3 normal = glm::cross(
        vertices.at(at.x, ring + 1).position - vertices.at(at.x, ring - 1).position,
        vertices.wrapped(at.x + 1, ring).position - vertices.wrapped(at.x - 1, ring).position);
    vertices.at(at.x, at.y).normal = glm::normalize(normal + glm::vec3(0, 0, 1e-9F));
    if (at.y == 1) vertices.at(at.x, 0).normal = vertices.at(at.x, 1).normal;
  });
  return vertices;
}

}  // namespace

BackgroundTerrain::BackgroundTerrain(const World& world)
    : world_(world),
      mesh_({sizeof(BackgroundVertex),
             {{4},
              {4, GL_FLOAT, offsetof(BackgroundVertex, normal)},
              {4, GL_UNSIGNED_BYTE, offsetof(BackgroundVertex, colour)}}}) {
  if (world.geometry.isPlanet()) return;
  std::vector<uint16_t> indices;
  forEachCell({0, 0, 0, kSpokes, kBackgroundRings - 1}, [&](CellRef at) {
    const int a = at.y * kSpokes + at.x;
    const int b = at.y * kSpokes + (at.x + 1) % kSpokes;
    for (const int index : {a, a + kSpokes, b + kSpokes, a, b + kSpokes, b})
      indices.push_back(index);
  });
  mesh_.setIndices(indices);
}

void BackgroundTerrain::draw(ScenePrograms& programs, const Lighting& lighting,
                             const Bounds& bounds) {
  if (world_.geometry.isPlanet()) return;
  if (!indices_) {
    const Grid<BackgroundVertex> vertices = buildBackgroundMesh(world_, bounds);
    mesh_.vertices.set<BackgroundVertex>(vertices.values);
    indices_ = vertices.values.empty() ? 0 : 6 * kSpokes * (kBackgroundRings - 1);
  }
  if (*indices_ == 0) return;
  programs.use(lighting.sea && world_.seaLevel ? SceneProgram::WetBackground
                                               : SceneProgram::DryBackground);
  mesh_.draw(GL_TRIANGLES, *indices_);
}

void BackgroundTerrain::update(const ChangeSet& changes) {
  if (!indices_) return;
  if (changes.seaLevelChanged) return indices_.reset();
  const PatchSize size = world_.surface.patch(0);
  const float band =
      *indices_ == 0
          ? 1
          : 1.35F * kMirrored * static_cast<float>(std::min(size.width, size.height)) + 1;
  for (const CellRect& rect : changes.rectangles(world_.surface)) {
    const auto isOpen = [&](Edge edge) { return !world_.surface.hasLinks(rect.patch, edge); };
    if (!world_.geometry.isPlane()
            ? *indices_ > 0 && std::ranges::any_of(Edge::all(), isOpen)
            : std::min({rect.x0, rect.y0, size.width - rect.x1, size.height - rect.y1}) <= band)
      indices_.reset();
  }
}

}  // namespace quadrel
