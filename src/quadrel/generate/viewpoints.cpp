#include <bitset>
#include <cmath>

#include "quadrel/base/parallel.hpp"
#include "quadrel/generate/stages.hpp"

namespace quadrel::generation {
namespace {

constexpr float kHalfHeight = 0.466F;  ///< Of the picture at distance 1: 50 degrees in all.
constexpr float kHalfWidth = kHalfHeight * 16 / 9;

constexpr float kTextured = 30;  ///< How far away a material still shows its grain.
constexpr glm::vec2 kSunward{-0.6F, -0.8F};

struct Pose {
  glm::vec3 eye{0};
  glm::vec3 target{0};
};

/// What a part of a picture shows.
enum Subject : uint8_t {
  Sky,
  Sea,
  Beach,
  Green,
  Woods,
  Crags,
  Summit,
  River,
  Way,
  Fields,
  Subjects
};

/// The share of a picture that each subject should have, and how much that matters.
struct Wish {
  float share;
  float weight;

  float worth(float found) const { return weight * std::sqrt(std::min(found / share, 1.F)); }
};
using Wishes = std::array<Wish, Subjects>;

// clang-format off
//                             Sky         Sea         Beach       Green       Woods
//                             Crags       Summit      River       Way         Fields
constexpr Wishes kPanorama{{  {0.25F, 2}, {0.08F, 7}, {0.01F, 1}, {0.1F, 1},  {0.07F, 2},
                              {0.1F, 2},  {0.03F, 4}, {5e-3F, 1}, {3e-3F, 1}, {0.02F, 1}}};
constexpr Wishes kFromAbove{{ {0.2F, 2},  {0.1F, 2},  {0.02F, 1}, {0.2F, 1},  {0.1F, 1},
                              {0.1F, 1},  {0.01F, 1}, {5e-3F, 1}, {4e-3F, 1}, {0.02F, 2}}};
constexpr Wishes kForeground{{{1, 0},     {1, 0},     {0.03F, 1}, {0.14F, 4}, {0.04F, 2},
                              {0.05F, 2}, {1, 0},     {1, 0},     {0.04F, 1}, {1, 0}}};
// clang-format on

/// From -1 to 1.
float spread(uint32_t seed, int draw) { return 2 * unitFloat(hashOf(seed, draw)) - 1; }

/// Judges views of a flat map by drawing a few columns of each.
class Critic {
 public:
  Critic(const WorldBuilder& land, glm::vec3 summit)
      : land_(land),
        summit_(summit),
        size_(land.surface().patch(0).width),
        width_(size_ * WorldBuilder::kCellSize) {
    while (depths_.back() < width_) depths_.push_back(depths_.back() * 1.07F);
  }

  CellRef cellUnder(glm::vec2 place) const {
    const glm::ivec2 cell(glm::vec2(place.x, -place.y) / WorldBuilder::kCellSize);
    return {0, std::clamp(cell.x, 0, size_ - 1), std::clamp(cell.y, 0, size_ - 1)};
  }

  /// A position `clearance` above the water and the points round a place.
  glm::vec3 above(glm::vec2 place, float clearance) const {
    const CellRef cell = cellUnder(place);
    float top = std::max(land_.world.waterLevelAt(cell), 0.F);
    for (const Vertex vertex : Vertex::all())
      top = std::max(top, land_.heights[land_.surface().pointIndexOf(cell, vertex)]);
    return {place, top + clearance};
  }

  bool isAshore(glm::vec2 place) const {
    return land_.altitudeOf(cellUnder(place)) > land_.world.waterLevelAt(cellUnder(place));
  }

  /// How well a view from a person's height shows a river or a road, both near and winding away.
  float scoreCloseUp(const Pose& pose, Subject subject) const {
    const Sketch sketch = sketchOf(pose);
    const auto seen = [&](Subject part, float share, float weight) {
      return Wish{share, weight}.worth(sketch.beyond[part]);
    };
    const glm::vec2 ahead = glm::normalize(glm::vec2(pose.target - pose.eye));
    return Wish{0.22F, 8}.worth(sketch.close[subject]) + Wish{0.1F, 3}.worth(sketch.close[Green]) +
           seen(subject, subject == River ? 0.03F : 0.012F, 6) + seen(Woods, 0.04F, 2) +
           seen(Crags, 0.06F, 1.5F) + seen(Summit, 0.02F, 2.5F) + seen(Sky, 0.25F, 3) -
           8 * sketch.shaded -
           30 * (sketch.close[Sea] + sketch.close[Beach] + sketch.close[Woods]) -
           2 * square(glm::dot(ahead, -kSunward) - 0.4F);
  }

  float score(const Pose& pose, const Wishes& wishes) const {
    const glm::vec3 way = pose.target - pose.eye;
    const glm::vec2 ahead = glm::normalize(glm::vec2(way));
    const float pitch = way.z / glm::length(glm::vec2(way));
    const Sketch sketch = sketchOf(pose);
    float total = 10 * std::min(sketch.distant, 0.4F) - 12 * (sketch.spoilt + sketch.close[Sea]);
    for (int subject = 0; subject < Subjects; ++subject) {
      total += wishes[subject].worth(sketch.beyond[subject]) +
               kForeground[subject].worth(sketch.close[subject]);
    }
    // The summit belongs well inside the picture, and far enough away to be seen whole.
    const glm::vec2 toSummit = summit_ - pose.eye;
    const float range = glm::length(toSummit) + 1;
    const float depth = std::max(glm::dot(toSummit, ahead), 1.F);
    const float headroom = kHalfHeight - (summit_.z - pose.eye.z) / depth + pitch;
    total += wishes[Summit].weight * ramp(0.8F, 0.9F, depth / range) *
             ramp(0.15F, 0.3F, range / width_) * ramp(0.03F, 0.1F, headroom);
    // A camera on a rise sees the land laid out, and light from the side shows its relief.
    return total + 3 * ramp(0.002F, 0.02F, pose.eye.z / width_) -
           3.5F * square(glm::dot(ahead, -kSunward) - 0.3F);
  }

  /// The best of `count` poses, each made from a seed.
  Viewpoint findBest(const char* name, int count, const Wishes& wishes,
                     const std::function<Pose(uint32_t)>& propose) const {
    std::vector<std::pair<float, Pose>> tried(count);
    parallelFor(count, [&](int i) {
      const Pose pose = propose(hashOf(land_.options.seed, i));
      tried[i] = {isAshore(pose.eye) ? score(pose, wishes) : -1e30F, pose};
    });
    // The most promising are each nudged for as long as that helps.
    constexpr int kFinalists = 12;
    const auto scoreOf = &std::pair<float, Pose>::first;
    std::ranges::stable_sort(tried, std::greater(), scoreOf);
    parallelFor(kFinalists, [&](int i) {
      for (int attempt = 0; attempt < count / 30; ++attempt) {
        const Pose pose = nudged(tried[i].second, hashOf(i, attempt));
        if (const float value = score(pose, wishes); value > tried[i].first && isAshore(pose.eye))
          tried[i] = {value, pose};
      }
    });
    const Pose& best = std::ranges::max_element(tried, {}, scoreOf)->second;
    return {name, best.eye, best.target};
  }

 private:
  static constexpr int kColumns = 14;

  /// Shares of a picture.
  struct Sketch {
    std::array<float, Subjects> close{};
    std::array<float, Subjects> beyond{};
    float distant = 0;
    float spoilt = 0;
    float shaded = 0;
  };

  Sketch sketchOf(const Pose& pose) const {
    const glm::vec3 way = pose.target - pose.eye;
    const glm::vec2 ahead = glm::normalize(glm::vec2(way));
    Sketch sketch;
    for (int column = 0; column < kColumns; ++column) {
      const float aside = ((column + 0.5F) / kColumns * 2 - 1) * kHalfWidth;
      drawColumn(pose.eye, ahead + glm::vec2(ahead.y, -ahead.x) * aside,
                 way.z / glm::length(glm::vec2(way)), sketch);
    }
    return sketch;
  }

  void drawColumn(glm::vec3 eye, glm::vec2 ray, float pitch, Sketch& sketch) const {
    float covered = 0;
    for (const float depth : depths_) {
      const CellRef cell = cellUnder(glm::vec2(eye) + ray * depth);
      const float rise =
          (std::max(land_.altitudeOf(cell), land_.world.waterLevelAt(cell)) - eye.z) / depth;
      const float row = std::min(0.5F + (rise - pitch) / (2 * kHalfHeight), 1.F);
      if (row <= covered) continue;
      const float share = (row - covered) / kColumns;
      const Subject subject = subjectAt(cell);
      (depth < kTextured ? sketch.close : sketch.beyond)[subject] += share;
      sketch.distant += share * ramp(0.02F, 0.15F, depth / width_);
      // Materials blur at arm's length, and stretch on steep ground.
      const bool blurred = depth < 6.5F || (depth < 15 && land_.slopeAt(cell) > 0.7F);
      const bool shaded = isShaded(cell);
      sketch.spoilt += share * (blurred ? 2.5F : shaded ? 0.6F : 0);
      sketch.shaded += shaded ? share : 0;
      covered = row;
    }
    sketch.beyond[Sky] += (1 - covered) / kColumns;
    sketch.spoilt += 1.5F * ramp(0.86F, 1, covered) / kColumns;
  }

  Pose nudged(const Pose& pose, uint32_t seed) const {
    const float clearance = pose.eye.z - above(pose.eye, 0).z;
    const glm::vec3 eye =
        above(glm::vec2(pose.eye) + glm::vec2(spread(seed, 0), spread(seed, 1)) * 14.F, clearance);
    return {eye, pose.target + eye - pose.eye +
                     glm::vec3(spread(seed, 2), spread(seed, 3), 0.2F * spread(seed, 4)) * 5.F};
  }

  bool isShaded(CellRef cell) const {
    const glm::vec3 place = land_.placeOf(cell);
    return std::ranges::any_of(std::array{6.F, 40.F, 150.F}, [&](float reach) {
      return land_.altitudeOf(cellUnder(glm::vec2(place) + kSunward * reach)) >
             std::max(land_.altitudeOf(cell), 0.F) + 0.4F * reach;
    });
  }

  Subject subjectAt(CellRef cell) const {
    constexpr std::array kBySoil{Beach, Beach, Green, Fields, Crags, Green,
                                 Green, Woods, Crags, Summit, Way,   Way};
    constexpr std::array kByKind{Green, Way, River, Fields, Fields};
    const size_t point = land_.surface().pointIndexOf(cell);
    const uint8_t kind = land_.kinds[land_.surface().indexOf(cell)];
    if (land_.heights[point] < 0) return Sea;
    if (land_.heights[point] < land_.world.waterLevelAt(cell)) return River;
    return kind != Bare ? kByKind[kind] : kBySoil[land_.corners[point].material()];
  }

  const WorldBuilder& land_;
  glm::vec3 summit_;
  int size_;
  float width_;
  std::vector<float> depths_{3};  ///< Where each column is sampled.
};

/// Looks from `eye` to one side or the other of `sight`.
Pose glance(glm::vec3 eye, glm::vec2 sight, float aside, float pitch) {
  const glm::vec2 way = glm::normalize(sight - glm::vec2(eye) + glm::vec2(0, 1e-3F));
  return {eye,
          eye + glm::vec3(glm::normalize(way + glm::vec2(way.y, -way.x) * aside), pitch) * 60.F};
}

/// The best view along a river or a road from its edge or its middle, if there is any.
void addCloseUp(const Critic& critic, std::span<const Polyline> courses, Subject subject,
                std::vector<Viewpoint>& views) {
  constexpr int kAhead = 7;
  size_t stations = 0;
  for (const Polyline& course : courses) stations += course.size();
  const int stride = static_cast<int>(stations / 250) + 1;
  std::vector<Pose> poses;
  for (const Polyline& course : courses) {
    for (int i = kAhead; i + kAhead < std::ssize(course); i += stride) {
      for (const int ahead : {i - kAhead, i + kAhead}) {
        const glm::vec2 way =
            glm::normalize(glm::vec2(course[ahead].place - course[i].place) + 1e-3F);
        const float aside =
            subject == River ? (course[i].halfWidth + 1.2F) * (i / stride % 2 == 0 ? 1 : -1) : 0;
        const glm::vec2 place = glm::vec2(course[i].place) + glm::vec2(way.y, -way.x) * aside;
        if (critic.isAshore(place))
          poses.push_back(glance(critic.above(place, kEyeHeight), course[ahead].place, 0, -0.06F));
      }
    }
  }
  if (poses.empty()) return;
  std::vector<float> scores(poses.size());
  parallelFor(static_cast<int>(poses.size()),
              [&](int i) { scores[i] = critic.scoreCloseUp(poses[i], subject); });
  const Pose& best = poses[std::ranges::max_element(scores) - scores.begin()];
  views.push_back({subject == River ? "River" : "Road", best.eye, best.target});
}

int soilsRound(const WorldBuilder& land, CellRef cell) {
  constexpr int kReach = 5;
  const auto [width, height] = land.surface().patch(cell.patch);
  std::bitset<Track + 1> soils;
  forEachCell(
      {cell.patch, std::max(cell.x - kReach, 0), std::max(cell.y - kReach, 0),
       std::min(cell.x + kReach, width), std::min(cell.y + kReach, height)},
      [&](CellRef at) { soils.set(land.corners[land.surface().pointIndexOf(at)].material()); });
  return static_cast<int>(soils.count());
}

}  // namespace

Viewpoint standOnRoad(const WorldBuilder& land, std::span<const Polyline> roads, glm::vec3 sight,
                      float distance, CellRef otherwise) {
  constexpr int kAhead = 6;
  const auto eyeAt = [&](CellRef point) {
    const glm::vec3 feet = land.positionOf(point);
    return feet + land.world.geometry.upAt(feet) * kEyeHeight;
  };
  Viewpoint best{"Ground", eyeAt(otherwise), sight};
  float most = -1e30F;
  for (const Polyline& road : roads) {
    for (int i = kAhead; i + kAhead < std::ssize(road); i += 2) {
      const size_t point = land.surface().pointIndexOf(road[i].cell);
      if (land.corners[point].material() != Track || land.uses[point] == Use::River) continue;
      const glm::vec3 eye = eyeAt(road[i].cell);
      for (const int ahead : {i - kAhead, i + kAhead}) {
        const glm::vec3 target =
            glm::mix(land.positionOf(road[ahead].cell), eyeAt(road[ahead].cell), 0.7F);
        const float score =
            4 * glm::dot(glm::normalize(target - eye), glm::normalize(sight - eye)) +
            0.55F * soilsRound(land, road[(i + ahead) / 2].cell) -
            std::abs(road[ahead].level - road[i].level) -
            std::abs(glm::distance(sight, eye) / distance - 1) * 2;
        if (score <= most) continue;
        most = score;
        best = {"Ground", eye, target};
      }
    }
  }
  return best;
}

std::vector<Viewpoint> findIslandViewpoints(const WorldBuilder& land,
                                            std::span<const Polyline> rivers,
                                            std::span<const Polyline> roads) {
  land.progress.report("Finding viewpoints", 0.88F);

  const float width = land.surface().patch(0).width * WorldBuilder::kCellSize;
  const glm::vec2 middle = glm::vec2(width, -width) / 2.F;
  const CellRef top =
      land.surface().pointAt(std::ranges::max_element(land.heights) - land.heights.begin());
  const glm::vec3 summit = land.positionOf(top);
  const Critic critic(land, summit);
  const auto anywhere = [&](uint32_t seed) {
    return middle + glm::vec2(spread(seed, 0), spread(seed, 1)) * (0.43F * width);
  };

  const Viewpoint opening = critic.findBest("Opening", 2400, kPanorama, [&](uint32_t seed) {
    const glm::vec3 eye = critic.above(anywhere(seed), 4);
    return glance(eye, summit, 0.6F * spread(seed, 3), -0.08F + 0.06F * spread(seed, 4));
  });
  const Viewpoint hillside = critic.findBest("Hillside", 600, kFromAbove, [&](uint32_t seed) {
    const glm::vec2 position = glm::mix(glm::vec2(summit), anywhere(seed), 0.55F);
    return glance(critic.above(position, 6), anywhere(hashOf(seed, 2)), 0, -0.2F);
  });
  const auto fromSouth = [&](float east, float south, float up) {
    return glm::vec3(middle + glm::vec2(east, -south) * width, up * width + 4);
  };
  std::vector<Viewpoint> views{
      opening,
      standOnRoad(land, roads, summit, 0.45F * width, critic.cellUnder(opening.eye)),
      hillside,
      {"Air", fromSouth(-0.1F, 0.56F, 0.15F), fromSouth(0.02F, 0.1F, 0.02F)},
      {"Whole", fromSouth(0.13F, 0.74F, 0.52F), fromSouth(0.016F, 0.1F, 0)}};
  addCloseUp(critic, rivers, River, views);
  addCloseUp(critic, roads, Way, views);
  return views;
}

}  // namespace quadrel::generation
