#include "tile.hpp"

namespace quadrel::art {

Field Tile::noise(ivec2 frequency, int octaves, float gain) {
  float power = 0;
  for (int octave = 0; octave < octaves; ++octave) power = 1 + power * gain * gain;

  Field field(side(), side());
  float amplitude = 1 / std::sqrt(power);
  for (int octave = 0; octave < octaves; ++octave) {
    addOctave(field, frequency, amplitude);
    frequency = 2 * frequency + 1;  // Odd steps keep the lattices out of register.
    amplitude *= gain;
  }
  return field;
}

// Each lattice node holds a value and a slope, in a ratio that keeps the variance even between
// nodes. Only the nodes on the border affect the border, so only those are shared.
void Tile::addOctave(Field& field, ivec2 frequency, float amplitude) {
  const uint32_t shared = nextSharedSeed();
  const ivec2 last = frequency * cells_;
  Image<vec3> nodes(last.x + 1, last.y + 1);
  for (int y = 0; y <= last.y; ++y) {
    for (int x = 0; x <= last.x; ++x) {
      const bool onBorder = x % last.x == 0 || y % last.y == 0;
      Random random(onBorder ? hashOf(shared, x % frequency.x, y % frequency.y)
                             : hashOf(ownSeed(shared), x, y));
      nodes(x, y) = amplitude * vec3{random.spread(3.8F), random.spread(3.8F), random.spread(1.7F)};
    }
  }

  const vec2 step = vec2(frequency) / static_cast<float>(samplesPerCell_);
  std::vector<vec2> row(nodes.width);  // Value and slope along x, interpolated to this row.
  for (int y = 0; y < field.height; ++y) {
    const int j = static_cast<int>((y + 0.5F) * step.y);
    const float v = (y + 0.5F) * step.y - j;
    for (int i = 0; i < nodes.width; ++i) {
      const vec3 above = nodes(i, j);
      const vec3 below = nodes(i, j + 1);
      row[i] = mix(vec2(above.z + above.y * v, above.x), vec2(below.z + below.y * (v - 1), below.x),
                   v * v * (3 - 2 * v));
    }
    for (int x = 0; x < field.width; ++x) {
      const int i = static_cast<int>((x + 0.5F) * step.x);
      const float u = (x + 0.5F) * step.x - i;
      field(x, y) +=
          mix(row[i].x + row[i].y * u, row[i + 1].x + row[i + 1].y * (u - 1), u * u * (3 - 2 * u));
    }
  }
}

void Tile::scatter(const Crowd& crowd, const std::function<void(Spot, Random&)>& draw) {
  // One thing to each square of a grid, which leaves no hole or heap for the eye to find again.
  const auto perSide = static_cast<int>(std::lround(std::sqrt(crowd.perCell)));
  const auto place = [&](Random& random, int square, int columns) {
    const vec2 corner = ivec2(square % columns, square / columns);
    const vec2 centre = (corner + vec2{random.unit(), random.unit()}) / static_cast<float>(perSide);
    const float size = random.unit();
    return Spot{centre, mix(crowd.minRadius, crowd.maxRadius, size * size)};
  };
  // How far a point lies inside the tile. Negative outside.
  const auto depthOf = [&](vec2 point) {
    const vec2 depth = glm::min(point, static_cast<float>(cells_) - point);
    return std::min(depth.x, depth.y);
  };

  const uint32_t shared = nextSharedSeed();
  for (int index = 0; index < perSide * perSide; ++index) {
    Random random(hashOf(shared, index));
    const Spot spot = place(random, index, perSide);
    for (int y = -1; y <= cells_; ++y) {
      for (int x = -1; x <= cells_; ++x) {
        const Spot copy{spot.centre + vec2(x, y), spot.radius};
        Random replay = random;
        if (std::abs(depthOf(copy.centre)) < copy.radius) draw(copy, replay);
      }
    }
  }
  const int columns = perSide * cells_;
  for (int index = 0; index < columns * columns; ++index) {
    Random random(hashOf(ownSeed(shared), index));
    const Spot spot = place(random, index, columns);
    if (depthOf(spot.centre) >= spot.radius) draw(spot, random);
  }
}

}  // namespace quadrel::art
