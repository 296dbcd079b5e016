#include "quadrel/scenery/scene.hpp"

namespace quadrel {

void SceneSettings::setQuality(Quality quality) {
  const auto select = [&](auto low, auto medium, auto high) {
    return quality == Quality::Low ? low : quality == Quality::Medium ? medium : high;
  };
  tiles.filtering = select(Filtering::Bilinear, Filtering::Trilinear, Filtering::Anisotropic);
  tiles.geometryError = select(8.F, 4.F, 3.F);
  tiles.farTexelPixels = select(2.F, 1.8F, 1.5F);
  tiles.displacement = select(0.F, 0.F, 1.F);
  shadowMapSize = select(512, 1024, 1024);
  cloudStepCount = select(1, 6, 12);
  plantRange = select(60.F, 90.F, 140.F);
  meshRange = select(1.8F, 3.F, 5.F);
  tiles.normalMapping = shadows = macroVariation = sea = clouds = true;
  ambientOcclusion = specular = waves = temporalAntiAliasing = bloom = autoExposure =
      quality >= Quality::Medium;
  tiles.nearFromCells = tiles.detail = softShadows = screenSpaceOcclusion = reflections =
      quality == Quality::High;
}

bool SceneSettings::needsFloatTargets() const {
  return waves || reflections || screenSpaceOcclusion || temporalAntiAliasing || bloom ||
         autoExposure;
}

}  // namespace quadrel
