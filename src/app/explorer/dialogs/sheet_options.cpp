#include "app/explorer/dialogs/export_form.hpp"
#include "app/explorer/widgets/widgets.hpp"
#include "quadrel/art/bank_edits.hpp"
#include "quadrel/base/limits.hpp"

namespace quadrel::app {
namespace {

/// It has a lone cell, thin lines, a crossing, a hole and cells that touch at a corner.
GreyImage sampleMap() {
  constexpr std::array<std::string_view, 6> kRows{"..........", ".####..#..", ".#.#######",
                                                  ".####..#..", "..##.#...#", ".........."};
  GreyImage map(static_cast<int>(kRows[0].size()), kRows.size());
  forEachCell({0, 0, 0, map.width, map.height},
              [&](CellRef at) { map.at(at.x, at.y) = kRows[at.y][at.x] == '#' ? 1 : 0; });
  return map;
}

/// Returns the index of the name picked, or -1.
int pickFrom(const char* label, const std::vector<std::string>& names, int current) {
  int picked = -1;
  if (!ImGui::BeginCombo(label, names[current].c_str(), ImGuiComboFlags_HeightLarge)) return picked;
  for (int index = 0; index < std::ssize(names); ++index) {
    ImGui::PushID(index);
    if (ImGui::Selectable("", index == current)) picked = index;
    ImGui::SameLine();
    ImGui::TextUnformatted(names[index].c_str());
    ImGui::PopID();
  }
  ImGui::EndCombo();
  return picked;
}

}  // namespace

SheetOptions::SheetOptions(Art art, int kind, int material)
    : art_(std::move(art)), request_{.kind = kind, .material = material} {
  if (kind != 0 && (*art_.autotiles)[kind - 1].outsideOf != 0)
    request_.kind = (*art_.autotiles)[kind - 1].outsideOf;
  if (art_.bank->materials.empty()) request_.kind = std::max(request_.kind, 1);
}

void SheetOptions::draw() {
  const auto layout = static_cast<int>(std::ranges::find(kWholeTileLayouts, request_.layout) -
                                       kWholeTileLayouts.begin());
  if (const int pressed = drawButtonGrid({"Blob", "Tilesetter", "Dual grid", "Wang"}, layout, 4);
      pressed >= 0)
    request_.layout = kWholeTileLayouts[pressed];
  drawChoices();
  if (shown_ != request_) makePreview();
  drawPreview();
}

void SheetOptions::drawChoices() {
  std::vector<std::string> subjects = materialNames(*art_.bank);
  std::vector<std::string> grounds = subjects;
  grounds.insert(grounds.begin(), "Nothing");
  const auto materials = static_cast<int>(subjects.size());
  std::vector<int> kinds;
  for (int number = 1; const Autotile& kind : *art_.autotiles) {
    if (kind.outsideOf == 0) {
      subjects.push_back(fmt::format("Autotile {}: {}", number, kind.name));
      kinds.push_back(number);
    }
    ++number;
  }
  ImGui::PushItemWidth(em(9));
  const auto kindIndex = static_cast<int>(std::ranges::find(kinds, request_.kind) - kinds.begin());
  if (const int picked = pickFrom("over##subject", subjects,
                                  request_.kind == 0 ? request_.material : materials + kindIndex);
      picked >= 0) {
    request_.kind = picked < materials ? 0 : kinds[picked - materials];
    if (picked < materials) request_.material = picked;
    if (request_.kind != 0) request_.tileSize.reset();
  }
  ImGui::SameLine();
  if (const int picked = pickFrom("at##over", grounds, request_.over.value_or(-1) + 1); picked >= 0)
    request_.over = picked > 0 ? std::optional(picked - 1) : std::nullopt;
  ImGui::SameLine();
  const int own = request_.kind != 0 ? 2 * (*art_.autotiles)[request_.kind - 1].quarterSize
                                     : art_.bank->tileSize;
  int size = request_.tileSize.value_or(own);
  if (ImGui::InputInt("pixels", &size, request_.kind != 0 && own <= 48 ? own : 16) && size >= 2 &&
      size <= limits::kTilePixels)
    request_.tileSize = size;
  ImGui::PopItemWidth();
}

void SheetOptions::makePreview() {
  constexpr int kLargestShown = 64;
  shown_ = request_;
  pictures_ = {};
  try {
    MadeSheet sheet = makeSheet(art_, request_);
    remarks_ = sheet.lost;
    remarks_.emplace_back(
        sheet.tiles.frames > 1
            ? "A .png is the first frame alone. A .tsx adds the others and a Wang set."
            : "A .png is the sheet alone. A .tsx adds its Wang set.");
    if (sheet.tileSize > kLargestShown) {
      sheet.tiles.draw = [whole = sheet.tiles.draw](int number, int frame) {
        return scaledTile(whole(number, frame), kLargestShown, false);
      };
      sheet.tileSize = kLargestShown;
    }
    const Image picture = sheet.picture();
    for (int i = 0;
         const Image& image : {picture, drawMapWith(sheet.layout, picture, sampleMap())}) {
      gl::Texture& texture = pictures_[i++] = gl::Texture({.size = {image.width, image.height}});
      texture.writeLevels(image);
      texture.filter(GL_LINEAR, GL_NEAREST);
    }
  } catch (const Error& error) {
    remarks_ = {error.what()};
  }
}

void SheetOptions::drawPreview() {
  const glm::vec2 room((ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2,
                       em(10));
  // The same height whatever is shown, so that the dialog's buttons stay where they are.
  ImGui::BeginChild("Preview", {0, room.y + em(4)});
  for (const gl::Texture& picture : pictures_) {
    if (!picture) continue;
    const glm::vec2 size(picture.size());
    const glm::vec2 shown = glm::floor(size * std::min(room.x / size.x, room.y / size.y));
    if (&picture != pictures_.data()) ImGui::SameLine(room.x + ImGui::GetStyle().ItemSpacing.x);
    ImGui::Image(getTextureId(picture), {shown.x, shown.y});
  }
  for (const std::string& remark : remarks_) faintText(remark);
  ImGui::EndChild();
}

}  // namespace quadrel::app
