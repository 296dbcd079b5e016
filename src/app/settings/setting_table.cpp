// To add a setting, add a member to `Settings`, `SceneSettings` or `RenderSettings`, and a row
// here.
#include "app/settings/settings.hpp"
#include "quadrel/scenery/scene.hpp"

namespace quadrel::app {
namespace {

template <typename Value, typename Owner>
auto& selectMember(auto& settings, Value Owner::*member) {
  if constexpr (std::is_same_v<Owner, RenderSettings>) {
    return settings.scene.tiles.*member;
  } else if constexpr (std::is_same_v<Owner, SceneSettings>) {
    return settings.scene.*member;
  } else {
    return settings.*member;
  }
}

template <auto Member>
constexpr SettingField bindField() {
  using Value = std::remove_cvref_t<decltype(selectMember(std::declval<Settings&>(), Member))>;
  using Scalar = std::conditional_t<std::is_same_v<Value, float>, float, int>;
  return {
      std::is_same_v<Value, bool>  ? SettingType::Boolean
      : std::is_same_v<Value, int> ? SettingType::Integer
      : std::is_enum_v<Value>      ? SettingType::Choice
                                   : SettingType::Number,
      [](const Settings& settings) { return static_cast<float>(selectMember(settings, Member)); },
      [](Settings& settings, float value) {
        selectMember(settings, Member) = static_cast<Value>(static_cast<Scalar>(value));
      }};
}

void setQualityPreset(Settings& settings, float index) {
  settings.quality = static_cast<QualityPreset>(static_cast<int>(index));
  if (settings.quality == QualityPreset::Auto) return;
  settings.scene.setQuality(static_cast<Quality>(settings.quality));
}

constexpr std::array<std::string_view, 4> kPresetChoices{"low", "medium", "high", "auto"};
constexpr std::array<std::string_view, 4> kFilteringChoices{"nearest", "bilinear", "trilinear",
                                                            "anisotropic"};

// clang-format off
constexpr Setting kSettingTable[]{
    {.name = "quality", .label = "Quality", .group = SettingGroup::Quality,
     .field = {SettingType::Choice, bindField<&Settings::quality>().getValue, setQualityPreset},
     .help = "A preset for the effects and the level of detail", .choices = kPresetChoices},

    {.name = "hour", .label = "Hour", .group = SettingGroup::Rendering,
     .field = bindField<&SceneSettings::hour>(),
     .help = "The time of day, which moves the sun and the moon", .max = kHoursInDay, .unit = "h"},
    {.name = "day_cycle", .label = "Day cycle", .group = SettingGroup::Rendering,
     .field = bindField<&Settings::dayCycle>(),
     .help = "Advances the hour continuously in the explorer"},
    {.name = "day_seconds", .label = "Day length", .group = SettingGroup::Rendering,
     .field = bindField<&Settings::daySeconds>(),
     .help = "The duration of one day cycle", .min = 5, .max = 600, .unit = "s"},
    {.name = "cloud_cover", .label = "Cloud cover", .group = SettingGroup::Rendering,
     .field = bindField<&SceneSettings::cloudCover>(),
     .help = "From a clear sky to an overcast one"},
    {.name = "wind", .label = "Wind", .group = SettingGroup::Rendering,
     .field = bindField<&SceneSettings::wind>(),
     .help = "How far plants bend", .max = 3},
    {.name = "softness", .label = "Softness", .group = SettingGroup::Rendering,
     .field = bindField<&RenderSettings::softness>(),
     .help = "The width of transitions between materials", .min = 0.02F},
    {.name = "geometry_error", .label = "Mesh error", .group = SettingGroup::Rendering,
     .field = bindField<&RenderSettings::geometryError>(),
     .help = "The terrain mesh's approximate screen-space error",
     .min = 0.5F, .max = 12, .unit = "pixels"},

    {.name = "shadows", .label = "Shadows", .group = SettingGroup::Effects,
     .field = bindField<&SceneSettings::shadows>(),
     .help = "Cascaded shadow maps for the terrain and the plants"},
    {.name = "soft_shadows", .label = "Soft shadows", .group = SettingGroup::Effects,
     .field = bindField<&SceneSettings::softShadows>(),
     .help = "Filters the shadow maps, and shadows each pixel of a plant"},
    {.name = "vegetation", .label = "Plant density", .group = SettingGroup::Effects,
     .field = bindField<&SceneSettings::vegetation>(),
     .help = "Multiplies the density of every plant", .max = 2, .toggleLabel = "Vegetation"},
    {.name = "ambient_occlusion", .label = "Ambient occlusion", .group = SettingGroup::Effects,
     .field = bindField<&SceneSettings::ambientOcclusion>(),
     .help = "Reduces the sky light in concave terrain", .legacyName = "occlusion"},
    {.name = "ssao", .label = "SSAO", .group = SettingGroup::Effects,
     .field = bindField<&SceneSettings::screenSpaceOcclusion>(),
     .help = "Screen-space ambient occlusion, between plants and stones"},
    {.name = "specular", .label = "Specular", .group = SettingGroup::Effects,
     .field = bindField<&SceneSettings::specular>(),
     .help = "GGX highlights and the sky's reflection on the ground"},
    {.name = "displacement", .label = "Displacement scale", .group = SettingGroup::Effects,
     .field = bindField<&RenderSettings::displacement>(),
     .help = "Multiplies the materials' relief, by which near ground is displaced",
     .max = 3, .toggleLabel = "Displacement"},
    {.name = "detail", .label = "Detail", .group = SettingGroup::Effects,
     .field = bindField<&RenderSettings::detail>(),
     .help = "Generated grain on near ground, with near_from_cells"},
    {.name = "macro_variation", .label = "Macro variation", .group = SettingGroup::Effects,
     .field = bindField<&SceneSettings::macroVariation>(),
     .help = "Large-scale colour noise that hides the repetition of tiles", .legacyName = "mottle"},
    {.name = "normal_maps", .label = "Normal maps", .group = SettingGroup::Effects,
     .field = bindField<&RenderSettings::normalMapping>(),
     .help = "Lights the ground with its materials' normal maps", .legacyName = "relief"},
    {.name = "height_blend", .label = "Blend depth", .group = SettingGroup::Effects,
     .field = bindField<&RenderSettings::heightBlend>(),
     .help = "How far the materials' height maps move a transition",
     .max = 1.5F, .toggleLabel = "Height blend"},
    {.name = "height_fog", .label = "Fog density", .group = SettingGroup::Effects,
     .field = bindField<&SceneSettings::heightFog>(),
     .help = "Multiplies the fog density that suits the world's size",
     .max = 8, .toggleLabel = "Height fog", .legacyName = "haze"},
    {.name = "filtering", .label = "Filtering", .group = SettingGroup::Effects,
     .field = bindField<&RenderSettings::filtering>(),
     .help = "The texture filter. Anisotropic keeps ground sharp at a low angle",
     .choices = kFilteringChoices, .toggleLabel = "Anisotropic",
     .offValue = static_cast<float>(Filtering::Trilinear)},
    {.name = "water", .label = "Water", .group = SettingGroup::Effects,
     .field = bindField<&SceneSettings::sea>(),
     .help = "The sea, lakes and rivers", .legacyName = "sea"},
    {.name = "waves", .label = "Waves", .group = SettingGroup::Effects,
     .field = bindField<&SceneSettings::waves>(),
     .help = "Moving waves, currents, surf, refraction and caustics"},
    {.name = "reflections", .label = "Reflections", .group = SettingGroup::Effects,
     .field = bindField<&SceneSettings::reflections>(),
     .help = "Screen-space reflections of the land in the water"},
    {.name = "clouds", .label = "Clouds", .group = SettingGroup::Effects,
     .field = bindField<&SceneSettings::clouds>(),
     .help = "Clouds and their shadows, except on a planet"},
    {.name = "bloom", .label = "Bloom", .group = SettingGroup::Effects,
     .field = bindField<&SceneSettings::bloom>(),
     .help = "Spreads a little of the light round bright areas"},
    {.name = "auto_exposure", .label = "Auto exposure", .group = SettingGroup::Effects,
     .field = bindField<&SceneSettings::autoExposure>(),
     .help = "Corrects the hour's exposure by metering the frame"},
    {.name = "taa", .label = "TAA", .group = SettingGroup::Effects,
     .field = bindField<&SceneSettings::temporalAntiAliasing>(),
     .help = "Temporal anti-aliasing. A rendered image averages eight samples"},
    {.name = "msaa", .label = "MSAA", .group = SettingGroup::Effects,
     .field = bindField<&SceneSettings::multisampling>(),
     .help = "Multisample anti-aliasing at low quality, with four samples a pixel",
     .legacyName = "smooth_edges"},
    {.name = "tile_rotations", .label = "Tile rotations", .group = SettingGroup::Effects,
     .field = bindField<&RenderSettings::rotations>(),
     .help = "Off draws every tile at rotation 0. The world is not changed", .persistent = false},
    {.name = "tile_variants", .label = "Tile variants", .group = SettingGroup::Effects,
     .field = bindField<&RenderSettings::variants>(),
     .help = "Off draws each material with its first tile. The world is not changed",
     .persistent = false},

    {.name = "shadow_map_size", .label = "Shadow map size", .group = SettingGroup::Performance,
     .field = bindField<&SceneSettings::shadowMapSize>(),
     .help = "The resolution of each shadow cascade",
     .min = 256, .max = 2048, .unit = "texels", .legacyName = "shadow_side"},
    {.name = "cloud_steps", .label = "Cloud steps", .group = SettingGroup::Performance,
     .field = bindField<&SceneSettings::cloudStepCount>(),
     .help = "The number of samples along each ray through the clouds", .min = 1, .max = 32},
    {.name = "plant_range", .label = "Plant range", .group = SettingGroup::Performance,
     .field = bindField<&SceneSettings::plantRange>(),
     .help = "The draw distance of a tree, in multiples of its size", .min = 10, .max = 400},
    {.name = "mesh_range", .label = "Plant mesh range", .group = SettingGroup::Performance,
     .field = bindField<&SceneSettings::meshRange>(),
     .help = "The distance at which a plant becomes an impostor, in multiples of its size",
     .min = 0.5F, .max = 20},
    {.name = "far_texel_pixels", .label = "Page texel size", .group = SettingGroup::Performance,
     .field = bindField<&RenderSettings::farTexelPixels>(),
     .help = "The maximum screen size of a texel of cached ground",
     .min = 1, .max = 6, .unit = "pixels"},
    {.name = "near_from_cells", .label = "Uncached near ground", .group = SettingGroup::Performance,
     .field = bindField<&RenderSettings::nearFromCells>(),
     .help = "Draws near ground directly from its tiles, which is sharper and slower"},
    {.name = "vsync", .label = "Vsync", .group = SettingGroup::Performance,
     .field = bindField<&Settings::vsync>(),
     .help = "Synchronises the explorer's frames with the display"},
};
// clang-format on

}  // namespace

std::span<const Setting> getSettingTable() { return kSettingTable; }

}  // namespace quadrel::app
