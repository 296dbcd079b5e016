#include "app/explorer/dialogs/export_form.hpp"

#include "app/explorer/widgets/widgets.hpp"
#include "quadrel/art/texture_scale.hpp"
#include "quadrel/formats/gltf/glb_export.hpp"
#include "quadrel/formats/terrain/terrain_export.hpp"

namespace quadrel::app {
namespace {

/// In texels a metre.
float computeNativeDensity(const World& world) {
  const Bank& bank = *world.art.bank;
  auto pixels = static_cast<float>(world.nativeCellPixels());
  for (const Material& material : bank.materials)
    pixels = std::max(pixels, static_cast<float>(bank.tileSize) *
                                  repeatsOf(bank, material, world.geometry.cellSize));
  return pixels / world.geometry.cellSize;
}

/// Draws a checkbox. If it is checked, positions the cursor for a field and returns true.
bool beginOptionalField(const char* label, bool& isEnabled, std::string_view help) {
  drawCheckbox(label, isEnabled, help);
  if (!isEnabled) return false;
  ImGui::SameLine(em(11));
  ImGui::SetNextItemWidth(em(9));
  return true;
}

}  // namespace

ExportForm::ExportForm(const Document& document, const Brush& brush)
    : world_(document.getWorld()),
      sheet_(world_.art, brush.autotileId, brush.material),
      canShareTiles_(canShareTiles(world_)),
      cellPixels_(world_.nativeCellPixels()),
      texelDensity_(computeNativeDensity(world_)) {
  for (const Exporter& exporter : getExporters())
    if (exporter.supportsWorld(world_, document.getSource())) exporters_.push_back(&exporter);
  exporter_ = world_.geometry.isLevel() ? findExporterByExtension(".png") : exporters_.front();
  // A format that can write the world back to its source is the default.
  for (const Exporter* exporter : exporters_)
    if (exporter->hasOption(ExportOption::Zones)) exporter_ = exporter;
}

std::string ExportForm::getExtension() const {
  return exporter_->extensions.empty() ? "" : exporter_->extensions[extensionIndex_];
}

void ExportForm::selectExporter(const Exporter* exporter) {
  exporter_ = exporter;
  extensionIndex_ = 0;
  request_.maxPlantCount.reset();
}

void ExportForm::drawTerrainSize() {
  const glm::ivec2 nativeSize = getNativeTerrainSize(world_);
  const std::array sizes{0, nearestTerrainSize(world_, kUnitySizes),
                         nearestTerrainSize(world_, kUnrealSizes),
                         std::max(nativeSize.x, nativeSize.y)};
  const std::vector<std::string> labels{fmt::format("Own: {}x{}", nativeSize.x, nativeSize.y),
                                        fmt::format("Unity: {}", sizes[1]),
                                        fmt::format("Unreal: {}", sizes[2]), "Other size"};
  if (const int pressed = drawButtonGrid(labels, terrainSizeIndex_, 4); pressed >= 0) {
    terrainSizeIndex_ = pressed;
    request_.terrainSize = sizes[pressed];
  }
  if (terrainSizeIndex_ + 1 < std::ssize(sizes)) return;
  ImGui::SetNextItemWidth(em(9));
  ImGui::InputInt("heights a side", &request_.terrainSize);
  request_.terrainSize = std::clamp(request_.terrainSize, 2, limits::kImageSide);
}

void ExportForm::drawResolution() {
  constexpr std::string_view kHelp = "Otherwise the art keeps its own, within the format's limits";
  if (exporter_->hasOption(ExportOption::TexelDensity)) {
    if (!beginOptionalField("Set the texel density", hasCustomResolution_, kHelp)) return;
    const float nativeDensity = computeNativeDensity(world_);
    ImGui::InputFloat("texels a metre", &texelDensity_, nativeDensity / 8, 0, "%.4g");
    texelDensity_ = std::clamp(texelDensity_, nativeDensity / 1024, nativeDensity);
    request_.texelDensity = texelDensity_;
  } else if (beginOptionalField("Set the size", hasCustomResolution_, kHelp)) {
    ImGui::InputInt("pixels a cell", &cellPixels_);
    request_.cellPixels = cellPixels_ = std::clamp(cellPixels_, 1, 1024);
  }
}

void ExportForm::drawOptions() {
  faintText(exporter_->description);
  request_.cellPixels.reset();
  request_.texelDensity.reset();
  if (exporter_->hasOption(ExportOption::TerrainSize)) drawTerrainSize();
  if (exporter_->hasOption(ExportOption::Sheet)) {
    sheet_.draw();
    bool isTileSet = extensionIndex_ > 0;
    drawCheckbox("As a tile set for Tiled", isTileSet);
    extensionIndex_ = isTileSet ? 1 : 0;
  } else if (exporter_->hasOption(ExportOption::CellPixels)) {
    drawResolution();
  }
  if (exporter_->hasOption(ExportOption::MaxPlantCount) &&
      !world_.art.bank->plantModels().empty() &&
      beginOptionalField(
          "Plants", includesPlants_,
          "The largest kinds come first. Grass is left out unless all of it fits.")) {
    int maxCount = request_.maxPlantCount.value_or(exporter_->defaultMaxPlantCount);
    ImGui::InputInt("at most", &maxCount, 10'000);
    request_.maxPlantCount = std::clamp(maxCount, 1, 10'000'000);
  }
  if (exporter_->hasOption(ExportOption::Water) && world_.hasWater())
    drawCheckbox("Water", request_.water);
  if (exporter_->hasOption(ExportOption::Bake) && canShareTiles_) {
    drawCheckbox("Bake", request_.bake,
                 "Gives each part of the ground a texture of its own, to paint over. It is far "
                 "coarser than shared tiles, and has no normal maps.");
  }
}

void ExportForm::draw(FileRequest& file) {
  const std::string typedExtension = extensionOf(file.suggestion);
  if (exporter_->hasExtension(typedExtension)) {
    extensionIndex_ =
        std::ranges::find(exporter_->extensions, typedExtension) - exporter_->extensions.begin();
  } else if (const Exporter* exporter = findExporterByExtension(typedExtension)) {
    selectExporter(exporter);
  }
  const std::string previousExtension = getExtension();
  std::vector<std::string> labels(exporters_.size());
  std::ranges::transform(exporters_, labels.begin(), &Exporter::label);
  const auto index =
      static_cast<int>(std::ranges::find(exporters_, exporter_) - exporters_.begin());
  if (const int pressed = drawButtonGrid(labels, index, 5); pressed >= 0)
    selectExporter(exporters_[pressed]);
  ImGui::Separator();
  drawOptions();
  ImGui::Separator();

  const std::string extension = getExtension();
  if (extension != previousExtension && file.suggestion.has_filename()) {
    if (typedExtension == previousExtension) file.suggestion.replace_extension();
    file.suggestion += extension;
  }
  file.types = {{exporter_->label}};
  if (!extension.empty()) file.types[0].extensions = {extension};
}

ExportRequest ExportForm::makeRequest(const Path& output) const {
  ExportRequest request = request_;
  request.output = output;
  request.sheet = sheet_.request();
  request.format = exporter_->hasOption(ExportOption::Sheet)
                       ? std::string(nameOf(request.sheet.layout))
                       : exporter_->names[0];
  if (!includesPlants_) request.maxPlantCount = 0;
  return request;
}

}  // namespace quadrel::app
