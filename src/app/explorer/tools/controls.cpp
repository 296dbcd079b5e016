#include "app/explorer/tools/controls.hpp"

#include <algorithm>
#include <cmath>

#include "quadrel/art/compositor.hpp"

namespace quadrel::app {
namespace {

void drawShortcutTooltip(std::string_view help) {
  if (ImGui::IsItemHovered()) tooltip(Keymap().labelled(help));
}

/// `items` are separated by nulls, and the combo is one of `columnCount` that fill the line.
/// Returns the selected index.
int drawCombo(const char* id, int index, const char* items, const char* help, int columnCount) {
  ImGui::SetNextItemWidth(columnWidth(columnCount));
  ImGui::Combo(id, &index, items);
  drawShortcutTooltip(help);
  return index;
}

void drawOverlaySlider(Brush& brush, const World& world) {
  const auto overlayCount = static_cast<int>(world.overlays.size());
  auto overlay = static_cast<float>(brush.resolveOverlay(world));
  slider("Overlay", overlay, 0,
         static_cast<float>(std::clamp(overlayCount, 1, limits::kOverlays - 1)),
         static_cast<float>(brush.defaultOverlay),
         "Which overlay to paint on, bottom first. The last is a new one", "%.0f");
  brush.overlay = std::min(static_cast<int>(overlay), overlayCount);
}

/// Returns whether it was clicked.
bool drawSwatch(const gl::Texture& thumbnail, const std::string& name, bool isSelected,
                ImVec2 size) {
  const bool clicked = ImGui::InvisibleButton("swatch", size);
  reportWidget(name);
  tooltip(name);
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const float rounding = ImGui::GetStyle().FrameRounding;
  const float labelTop = high.y - ImGui::GetFontSize() - 1;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(low, high,
                     ImGui::GetColorU32(isSelected               ? ImGuiCol_ButtonActive
                                        : ImGui::IsItemHovered() ? ImGuiCol_ButtonHovered
                                                                 : ImGuiCol_Button),
                     rounding);
  list.AddImageRounded(getTextureId(thumbnail), low, {high.x, labelTop}, {0, 0},
                       {1, (labelTop - low.y) / size.x}, IM_COL32_WHITE, rounding,
                       ImDrawFlags_RoundCornersTop);
  const float inset = std::max(std::floor((size.x - ImGui::CalcTextSize(name.c_str()).x) / 2), 2.F);
  const ImVec4 clip(low.x, low.y, high.x - 1, high.y);
  list.AddText(nullptr, 0, {low.x + inset, labelTop}, ImGui::GetColorU32(ImGuiCol_Text),
               name.c_str(), nullptr, 0, &clip);
  if (isSelected) list.AddRect(low, high, ImGui::GetColorU32(ImGuiCol_CheckMark), rounding, 0, 2);
  return clicked;
}

}  // namespace

std::string getCellLengthFormat(float cells, const World& world) {
  return fmt::format("%.0f cells, {:.4g} m", cells * world.geometry.cellSize);
}

void drawDirectionButtons(Brush& brush, const char* forwardLabel, const char* reverseLabel) {
  if (const int pressed = drawButtonGrid({forwardLabel, reverseLabel}, brush.reversed ? 1 : 0, 2);
      pressed >= 0)
    brush.reversed = pressed == 1;
}

void drawRadiusSlider(const EditContext& context) {
  const AbstractTool& tool = context.tools.getActiveTool();
  Brush defaults;
  auto radius = static_cast<float>(tool.getRadius(context.brush));
  slider("Radius", radius, 0, Brush::kLargestRadius, static_cast<float>(tool.getRadius(defaults)),
         Keymap().labelled("Also [ and ]"), getCellLengthFormat(radius, context.world).c_str());
  tool.getRadius(context.brush) = static_cast<int>(std::lround(radius));
}

void drawLimitControls(const EditContext& context) {
  Brush& brush = context.brush;
  const World& world = context.world;
  if (drawCheckbox("Limit by slope and height", brush.limited)) {
    const Bounds bounds = roughBounds(world.surface, world.geometry);
    const float radius = world.geometry.planetRadius();
    brush.limit.altitude = radius > 0 ? glm::vec2(-0.2F, 0.2F) * radius
                                      : glm::vec2(bounds.low.z - 10, bounds.high.z + 10);
  }
  if (!brush.limited) return;
  labelNext("Slope");
  ImGui::DragFloatRange2("##slope", &brush.limit.slope.x, &brush.limit.slope.y, 0.3F, 0, 180,
                         "%.0f°");
  labelNext("Height");
  ImGui::DragFloatRange2("##height", &brush.limit.altitude.x, &brush.limit.altitude.y, 0.5F, 0, 0,
                         "%.0f m");
}

bool Swatches::draw(const Art& art, Brush& brush, Rotation rotation, bool withAutotiles,
                    int rowsBelow) {
  constexpr int kColumnCount = 4;
  const Bank& bank = *art.bank;
  const int materialCount = bank.tiles.materialCount();
  if (art.bank != art_.bank || art.autotiles != art_.autotiles || rotation != rotation_) {
    art_ = art;
    rotation_ = rotation;
    thumbnails_.clear();
    for (int index = 0; index < materialCount; ++index) {
      const Layer layer = bank.tiles.opaque(Corner(index, rotation), {});
      thumbnails_.push_back(createThumbnail(layer ? renderLayer(bank, layer) : Image(1, 1)));
    }
    for (const Autotile& autotile : *art.autotiles)
      thumbnails_.push_back(createThumbnail(autotile.tile(0, East | South | SouthEast)));
  }

  const int autotileCount = withAutotiles ? static_cast<int>(art.autotiles->size()) : 0;
  if (materialCount + autotileCount == 0) return false;
  const auto countRows = [](int count) { return (count + kColumnCount - 1) / kColumnCount; };
  const auto rowCount = static_cast<float>(countRows(materialCount) + countRows(autotileCount));
  const float height = std::round(em(2.8F));
  const float gap = ImGui::GetStyle().ItemSpacing.y;
  const float maxHeight = ImGui::GetMainViewport()->WorkSize.y - ImGui::GetCursorPosY() - em(2) -
                          static_cast<float>(rowsBelow) * ImGui::GetFrameHeightWithSpacing();
  ImGui::BeginChild("Swatches", {0, std::min(rowCount * (height + gap) - gap,
                                             std::max(maxHeight, 1.5F * height))});
  const ImVec2 size(columnWidth(kColumnCount), height);
  const int selectedIndex = withAutotiles && brush.autotileId != 0
                                ? materialCount + brush.autotileId - 1
                                : brush.material;
  bool isClicked = false;
  for (int index = 0; index < materialCount + autotileCount; ++index) {
    const int id = std::max(index - materialCount + 1, 0);
    if ((id == 0 ? index : id - 1) % kColumnCount != 0) ImGui::SameLine();
    const std::string& name = id == 0 ? bank.materials[index].name : (*art.autotiles)[id - 1].name;
    ImGui::PushID(index);
    if (drawSwatch(thumbnails_[index], name, index == selectedIndex, size)) {
      isClicked = true;
      brush.autotileId = id;
      if (id == 0) brush.material = index;
    }
    ImGui::PopID();
  }
  ImGui::EndChild();
  return isClicked;
}

bool drawPaintPalette(const EditContext& context) {
  Brush& brush = context.brush;
  return context.toolSwatches.draw(context.world.art, brush, brush.rotation, true,
                                   brush.limited ? 6 : 4);
}

void drawVariationControls(Brush& brush) {
  brush.variation.size =
      static_cast<Variation::Size>(drawCombo("##tiles", static_cast<int>(brush.variation.size),
                                             "All tiles\0Small tiles\0Large tiles\0", "Z", 1));
  drawCheckbox("Cycle variants", brush.variation.cyclic);
  drawShortcutTooltip("Variants in turn rather than at random (C)");
}

void drawPaintControls(const EditContext& context) {
  Brush& brush = context.brush;
  if (brush.autotileId != 0) return drawOverlaySlider(brush, context.world);
  brush.rotation = Rotation(drawCombo("##rotation", brush.rotation.index(),
                                      "Rotation 0°\0Rotation 90°\0Rotation 180°\0Rotation 270°\0",
                                      "R, or with Shift to go back", 2));
  ImGui::SameLine();
  drawVariationControls(brush);
  ImGui::SameLine();
  drawCheckbox("Strict", brush.strict,
               "Refuse a dab that would make a cell illegal, instead of repairing round it");
}

void drawToolPanel(const EditContext& context) {
  AbstractTool& activeTool = context.tools.getActiveTool();
  std::vector<const ToolInfo*> group;
  for (const auto& tool : context.tools.getTools())
    if (tool->getInfo().group == activeTool.getInfo().group) group.push_back(&tool->getInfo());
  if (group.size() == 1) heading(group[0]->group);
  const Keymap keymap;
  const float width = columnWidth(2);
  for (size_t index = 0; group.size() > 1 && index < group.size(); ++index) {
    const ToolInfo& info = *group[index];
    if (index % 2 == 1) ImGui::SameLine();
    if (keyButton(info.name.c_str(), keymap.labelOf(info.key), &info == &activeTool.getInfo(),
                  width))
      context.actions.push([&tools = context.tools, &info] { tools.selectTool(info.name); });
  }
  faintText(activeTool.getInfo().help);
  activeTool.drawSettings(context);
}

}  // namespace quadrel::app
