#include "quadrel/generate/stages.hpp"

namespace quadrel::generation {
namespace {

enum class Husbandry : uint8_t { Wheat, Plough, Hay, Pasture };

/// A rectangle in a farm's own frame, in cells from its site.
struct Parcel {
  glm::ivec2 low;
  glm::ivec2 high;
  uint32_t seed;
};

/// Overlays step on diagonals, so only a farm that lines up with the cells has walls and wheat.
/// The others lie at any angle, and have hedges.
class Farm {
 public:
  Farm(WorldBuilder& land, CellRef site, int reach, bool walled, uint32_t seed)
      : land_(land), site_(site), reach_(reach), walled_(walled) {
    const glm::vec2 east = glm::normalize(glm::vec2(1, walled ? 0 : 0.3F + 2.5F * unitFloat(seed)));
    toPatch_ = glm::mat2(east.x, east.y, -east.y, east.x);
    divide({glm::ivec2(-reach), glm::ivec2(reach), seed});
  }

 private:
  void divide(const Parcel& parcel) {
    const glm::ivec2 size = parcel.high - parcel.low;
    const int axis = size.x > size.y ? 0 : 1;
    if (size[axis] < (reach_ / 4.F + 3) * (1 + 0.7F * unitFloat(hashOf(parcel.seed, 6)))) {
      if (isWorthFarming(parcel)) cultivate(parcel);
      return;
    }
    Parcel first{parcel.low, parcel.high, hashOf(parcel.seed, 0)};
    Parcel second{parcel.low, parcel.high, hashOf(parcel.seed, 1)};
    first.high[axis] = second.low[axis] =
        parcel.low[axis] + static_cast<int>(size[axis] * (0.35F + 0.3F * unitFloat(parcel.seed)));
    divide(first);
    divide(second);
  }

  /// Visits the points in a parcel with how far inside it they are, or on its border about 0.
  template <typename Visit>
  void forEachPoint(const Parcel& parcel, const Visit& visit) const {
    const glm::vec2 middle = glm::vec2(parcel.low + parcel.high) / 2.F;
    const glm::vec2 half = glm::vec2(parcel.high - parcel.low) / 2.F;
    const glm::vec2 origin(site_.x, site_.y);
    const glm::vec2 extent = glm::abs(toPatch_[0]) * half.x + glm::abs(toPatch_[1]) * half.y + 2.F;
    const PatchSize size = land_.surface().patch(site_.patch);
    const glm::ivec2 low = glm::max(glm::ivec2(origin + toPatch_ * middle - extent), 0);
    const glm::ivec2 high = glm::min(glm::ivec2(origin + toPatch_ * middle + extent),
                                     glm::ivec2(size.width, size.height));
    forEachCell({site_.patch, low.x, low.y, high.x, high.y}, [&](CellRef point) {
      const glm::vec2 own = (glm::vec2(point.x, point.y) - origin) * toPatch_;
      const glm::vec2 inside = half - glm::abs(own - middle);
      if (const float depth = std::min(inside.x, inside.y); depth > -0.7F) visit(point, depth);
    });
  }

  bool isFree(size_t point) const {
    const int soil = land_.corners[point].material();
    return land_.uses[point] == Use::Farm ||
           (land_.uses[point] == Use::Wild && soil >= Meadow && soil <= Forest);
  }

  bool isWorthFarming(const Parcel& parcel) const {
    const float away = glm::length(glm::vec2(parcel.low + parcel.high)) / 2;
    if (away > reach_ * (0.55F + 0.45F * unitFloat(hashOf(parcel.seed, 2)))) return false;
    int good = 0;
    bool taken = false;
    forEachPoint(parcel, [&](CellRef point, float depth) {
      if (depth < 1.5F) return;
      const size_t index = land_.surface().pointIndexOf(point);
      taken |= land_.uses[index] == Use::Farm;
      good += isFree(index) && land_.slopeAt(point) < 0.28F ? 1 : 0;
    });
    const glm::ivec2 inner = parcel.high - parcel.low - 3;
    return !taken && std::min(inner.x, inner.y) > 1 && good > inner.x * inner.y * 3 / 4;
  }

  void cultivate(const Parcel& parcel) {
    constexpr std::array kMix{Husbandry::Wheat, Husbandry::Wheat, Husbandry::Plough, Husbandry::Hay,
                              Husbandry::Pasture};
    const Husbandry husbandry = kMix[hashOf(parcel.seed, 3) % kMix.size()];
    const Soil soil = husbandry == Husbandry::Plough    ? Furrows
                      : husbandry == Husbandry::Pasture ? Grass
                                                        : Meadow;
    const float ripeness = unitFloat(hashOf(parcel.seed, 4));
    const glm::vec3 tint = husbandry == Husbandry::Wheat
                               ? glm::vec3(255, 232 + 20 * ripeness, 215)
                               : glm::vec3(212 + 43 * ripeness, 250, 215 + 30 * ripeness);
    const Rotation turn(soil == Furrows ? static_cast<int>(hashOf(parcel.seed, 5) % 4) : 0);

    forEachPoint(parcel, [&](CellRef point, float depth) {
      const size_t index = land_.surface().pointIndexOf(point);
      if (!isFree(index)) return;
      const Kind kind = depth < 0.5F                                    ? Wall
                        : husbandry == Husbandry::Wheat && depth > 1.5F ? Crop
                                                                        : Bare;
      if (walled_) land_.kinds[land_.surface().indexOf(point)] = kind;
      if (land_.uses[index] == Use::Farm) return;
      land_.uses[index] = Use::Farm;
      if (depth < 0.7F && !walled_) {
        land_.lay(index, Forest);
        land_.heights[index] += 0.3F + 0.6F * unitFloat(hashOf(parcel.seed, index));
      } else if (depth < 1.5F) {
        land_.lay(index, Grass);
      } else {
        land_.lay(index, soil, turn);
        land_.stain(index, tint, 0.8F);
      }
    });
  }

  WorldBuilder& land_;
  CellRef site_;
  int reach_;
  bool walled_;
  glm::mat2 toPatch_{1};
};

}  // namespace

void layFarms(WorldBuilder& land, std::span<const CellRef> sites, int reach) {
  land.progress.report("Laying out farms", 0.87F);
  for (size_t i = 0; i < sites.size(); ++i)
    Farm(land, sites[i], reach, i % 2 == 0, hashOf(land.seedFor("farms"), i));
}

}  // namespace quadrel::generation
