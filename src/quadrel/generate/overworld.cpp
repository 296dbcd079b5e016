// A map in the manner of a 16-bit role-playing game. Its features have one size on any size of map.
#include "quadrel/generate/feature_map.hpp"

namespace quadrel::generation {
namespace {

/// What decides the look of a place. Each is about 1 at its strongest.
struct Climate {
  float height = 0;  ///< Negative at sea.
  float range = 0;
  float woods = 0;
  float heat = 0;  ///< Desert when high, and snow when low.
  float grain = 0;
};

/// A map opens on its middle, so a coast, a wood, a range and a desert are brought there.
Climate withShowpiece(Climate climate, glm::vec2 fromMiddle) {
  const float weight = ramp(48, 20, glm::length(fromMiddle));
  if (weight == 0) return climate;
  const auto spot = [&](glm::vec2 centre, glm::vec2 radii) {
    return ramp(1.6F, 0, glm::length((fromMiddle - centre) / radii));
  };
  const float valley =
      ramp(3.5F, 0, std::abs(fromMiddle.x + 7.5F + 1.3F * std::sin(0.7F * fromMiddle.y)));
  const float height = 0.19F - 0.027F * fromMiddle.y - 0.17F * spot({6, 8}, {5, 5}) -
                       0.07F * valley + 0.16F * spot({-14, 9}, {6, 6}) +
                       0.09F * climate.grain * (1 - valley);
  const float range =
      spot({3, -10}, {8, 3.5F}) + spot({13, -8}, {7, 3.5F}) + 0.7F * spot({-19, -9}, {6, 4});
  const float woods = spot({-12, -6}, {6, 4}) + 0.8F * spot({-14, 7}, {4, 3}) +
                      0.7F * spot({7, -3}, {3, 3}) - 0.25F;
  return {glm::mix(climate.height, height, weight), glm::mix(climate.range, range, weight),
          glm::mix(climate.woods, woods, weight),
          glm::mix(climate.heat, 1.3F * spot({16, 0}, {8, 6}), weight), climate.grain};
}

std::pair<Feature, Soil> featureAndSoilOf(const Climate& climate, const PresetOptions& options,
                                          float chance) {
  using enum Feature;
  const float heat = climate.heat + 0.15F * climate.grain - 0.2F * (options.moisture - 1);
  const bool desert = heat > 0.55F;
  const bool frozen = heat < -0.7F;
  const Soil plain = desert ? Dunes : frozen ? Snow : climate.grain < -0.3F ? Meadow : Grass;
  const Soil shore =
      climate.height < 0.015F + 0.07F * climate.grain && !frozen && !desert ? Sand : plain;
  if (climate.height < 0)
    return {climate.height < -0.085F ? Deep : Sea,
            climate.height < -0.05F && !frozen ? Sand : shore};
  if (shore == Sand) return {chance < 0.06F && heat > -0.1F ? Palms : Open, Sand};
  const float range = (climate.range + 0.2F * climate.grain) * std::sqrt(options.mountains);
  if (range > 0.5F) return {range > 0.85F || frozen ? Peak : Mountain, frozen ? Snow : Rock};
  if (desert) return {climate.height < 0.12F && chance < 0.09F ? Palms : Open, plain};
  if (range > 0.36F && !frozen && chance < 0.75F) return {Hills, plain};
  const float woods = climate.woods + 0.3F * climate.grain + 0.4F * (options.moisture - 1);
  if (woods > 0.22F && climate.height > 0.025F)
    return {heat < -0.35F || range > 0.25F ? Pines : Oaks, frozen ? Snow : Forest};
  return {chance < 0.012F && !frozen ? Oaks : Open, plain};
}

void drawCountry(FeatureMap& map, const Batch& batch) {
  WorldBuilder& land = map.land;
  const auto size = static_cast<float>(map.size());
  const auto noise = [&](const char* purpose, float cells, int octaves, bool ridged = false) {
    return Noise{land.seedFor(purpose), cells * WorldBuilder::kCellSize, octaves, 0.5F,
                 ridged}(batch.places);
  };
  const std::vector<float> heights = noise("continents", 80, 4);
  const std::vector<float> ranges = noise("ranges", 60, 2, true);
  const std::vector<float> woods = noise("woods", 19, 1);
  const std::vector<float> heat = noise("heat", 75, 2);
  const std::vector<float> grain = noise("grain", 8, 2);
  const uint32_t seed = land.seedFor("scatter");
  for (int i = 0; i < batch.places.size(); ++i) {
    const glm::ivec2 cell(batch.points[i].x, batch.points[i].y);
    const glm::vec2 fromMiddle(cell - map.middle());
    const float height = 0.15F + 0.6F * heights[i] + 0.07F * grain[i];
    Climate climate = withShowpiece({height, ranges[i] * ramp(0.05F, 0.4F, height), woods[i],
                                     0.8F * heat[i] + 0.3F * fromMiddle.y / size -
                                         1.1F * ramp(-0.15F, -0.4F, fromMiddle.y / size),
                                     grain[i]},
                                    fromMiddle);
    // The sea goes all the way round.
    const float inset = 0.5F - std::max(std::abs(fromMiddle.x), std::abs(fromMiddle.y)) / size;
    climate.height -=
        square(ramp(0.12F, 0, inset)) + 0.75F * ramp(0.27F, 0.62F, glm::length(fromMiddle) / size);
    const auto [feature, soil] =
        featureAndSoilOf(climate, land.options, unitFloat(hashOf(seed, cell.x, cell.y)));
    land.heights[batch.first + i] = climate.height;
    land.lay(batch.first + i, soil);
    if (map.holds(cell)) map.at(cell) = feature;
  }
}

/// Goes downhill from a spring, never beside itself, until it meets water or ends in a pool.
void runRiver(FeatureMap& map, glm::ivec2 spring) {
  constexpr size_t kLongest = 90;
  constexpr float kWhim = 0.025F;  // Of height. It makes bends, and gets over small banks.
  constexpr std::array<glm::ivec2, 4> kSteps{{{0, 1}, {1, 0}, {-1, 0}, {0, -1}}};
  const auto heightAt = [&](glm::ivec2 cell) { return map.land.heights[map.pointOf(cell)]; };
  if (!map.holds(spring, 2) || heightAt(spring) < 0.18F) return;
  std::vector<glm::ivec2> course{spring};
  float bed = heightAt(spring);
  while (course.size() < kLongest && !map.isWater(course.back())) {
    std::optional<glm::ivec2> best;
    bed = std::min(bed, heightAt(course.back()));
    float lowest = bed + kWhim;
    for (const glm::ivec2 step : kSteps) {
      const glm::ivec2 next = course.back() + step;
      const auto touches = [&](glm::ivec2 cell) {
        return std::abs(cell.x - next.x) + std::abs(cell.y - next.y) < 2;
      };
      if (!map.holds(next, 2) || std::any_of(course.begin(), course.end() - 1, touches)) continue;
      const float height =
          map.isWater(next)
              ? -1
              : heightAt(next) + kWhim * (unitFloat(hashOf(1, next.x, next.y)) - 0.3F);
      if (height < lowest) best = next;
      lowest = std::min(lowest, height);
    }
    if (!best) break;
    course.push_back(*best);
  }
  const glm::ivec2 end = course.back();
  if (!map.isWater(end)) {
    if (course.size() < 14) return;
    forEachCell({0, end.x - 1, end.y - 1, end.x + 2, end.y + 2},
                [&](CellRef cell) { course.emplace_back(cell.x, cell.y); });
  }
  for (const glm::ivec2 cell : course) {
    if (!map.isWater(cell)) map.at(cell) = Feature::Sea;
  }
}

void runRivers(FeatureMap& map) {
  constexpr int kApart = 22;
  const uint32_t seed = map.land.seedFor("springs");
  const float moisture = map.land.options.moisture;
  if (moisture > 0) runRiver(map, map.middle() + glm::ivec2(-7, -15));
  forEachCell({0, 0, 0, map.size() / kApart, map.size() / kApart}, [&](CellRef square) {
    const uint32_t hash = hashOf(seed, square.x, square.y);
    const glm::ivec2 spring =
        glm::ivec2(square.x, square.y) * kApart + glm::ivec2(hash % kApart, hash / kApart % kApart);
    if (unitFloat(scramble(hash)) < 0.7F * moisture &&
        glm::length(glm::vec2(spring - map.middle())) > 40)
      runRiver(map, spring);
  });
}

/// The kind that draws each feature, or 0. Other art gives road, water, field and wall, in order.
std::array<uint8_t, 16> kindsFor(const Autotiles& kinds) {
  using enum Feature;
  const auto index = [](Feature feature) { return static_cast<uint8_t>(feature); };
  const bool own = kinds.size() >= index(Bridge) && kinds[index(Bridge) - 1].name == "bridge";
  std::array<uint8_t, 16> drawn{};
  for (uint8_t kind = 1; kind <= std::min<size_t>(index(own ? Bridge : Rampart), kinds.size());
       ++kind)
    drawn[kind] = kinds[kind - 1].outsideOf == 0 ? kind : 0;
  if (own) return drawn;
  drawn[index(Deep)] = drawn[index(Sea)];
  for (const Feature building : {Cottage, Inn, Castle})
    drawn[index(building)] = drawn[index(Rampart)];
  return drawn;
}

}  // namespace

Generated overworld(const PresetOptions& options, const Art& art, const Progress& progress) {
  WorldBuilder land(Surface(options.size, options.size), {}, art, options, progress);
  land.tints = std::vector<Tint>();
  land.world.seaLevel.reset();
  FeatureMap map{land, {options.size, options.size}};
  land.forEachBatch("Drawing the map", 0.1F, 0.6F, [&](const Batch& b) { drawCountry(map, b); });
  progress.report("Running rivers", 0.6F);
  runRivers(map);
  land.heights = std::vector<float>();
  addSettlements(map);

  const std::array<uint8_t, 16> kinds = kindsFor(*art.autotiles);
  const auto kindOf = [&](Feature feature) { return kinds[static_cast<int>(feature)]; };
  std::ranges::transform(map.features.values, land.kinds.begin(), kindOf);
  const auto indexOf = [&](glm::ivec2 cell) { return cell.y * options.size + cell.x; };
  const uint8_t bridge = kindOf(Feature::Bridge);
  // Art without a bridge gets a causeway.
  for (size_t i = 0; bridge == 0 && i < map.bridges.size(); ++i)
    land.kinds[indexOf(map.bridges[i])] = kindOf(Feature::Track);
  Generated generated = land.finish();
  if (bridge != 0) {
    std::vector<uint8_t> decks(map.features.values.size());
    for (const glm::ivec2 cell : map.bridges) decks[indexOf(cell)] = bridge;
    generated.world.addOverlay(decks);
  }
  return generated;
}

}  // namespace quadrel::generation
