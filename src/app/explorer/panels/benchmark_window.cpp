#include <fmt/format.h>

#include "app/explorer/panels/panels.hpp"

namespace quadrel::app {
namespace {

constexpr std::array<std::array<std::string_view, 2>, 11> kWork{{
    {"floor.copy", "Copy the cells once"},
    {"solve.ground", "Solve all the ground"},
    {"solve.overlay", "Solve a whole overlay"},
    {"stroke", "Paint one dab"},
    {"floor.fill", "Fill the screen once"},
    {"floor.empty", "Draw nothing"},
    {"flat.32", "Pan, 32 pixels a cell"},
    {"flat.8", "Pan, 8 pixels a cell"},
    {"flat.2", "Pan, 2 pixels a cell"},
    {"flyover", "Fly at Low"},
    {"flyover.high", "Fly at High"},
}};

void rightAligned(const std::string& words) {
  ImGui::TableNextColumn();
  endLineWith(words);
  ImGui::TextUnformatted(words.c_str());
}

void drawRow(const Samples& samples, double longest) {
  const double median = percentile(samples.milliseconds, 0.5);
  ImGui::TableNextColumn();
  text(samples.name);
  ImGui::TableNextColumn();
  const auto work =
      std::ranges::find(kWork, samples.name, [](const auto& entry) { return entry[0]; });
  if (work != kWork.end()) faintText((*work)[1]);
  rightAligned(fmt::format("{:.3f}", median));
  rightAligned(fmt::format("{:.3f}", percentile(samples.milliseconds, 0.99)));
  rightAligned(fmt::format("{:.0f}", 1000 / std::max(median, 1e-3)));
  ImGui::TableNextColumn();
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float length =
      std::max(ImGui::GetContentRegionAvail().x * static_cast<float>(median / longest), 1.F);
  ImGui::GetWindowDrawList()->AddRectFilled({corner.x, corner.y + em(0.2F)},
                                            {corner.x + length, corner.y + em(0.8F)},
                                            ImGui::GetColorU32(ImGuiCol_PlotHistogram));
}

void drawTable(const Report& report) {
  if (!ImGui::BeginTable("Results", 6, ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) return;
  for (const float width : {6.F, 9.F, 4.6F, 3.8F, 5.F})
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(width));
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
  ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
  for (const char* heading : {"Case", "Work"}) {
    ImGui::TableNextColumn();
    text(heading);
  }
  for (const char* heading : {"Median ms", "p99 ms", "Per second"}) rightAligned(heading);
  double longest = 1e-9;
  for (const Samples& samples : report.results)
    longest = std::max(longest, percentile(samples.milliseconds, 0.5));
  for (const Samples& samples : report.results) {
    ImGui::TableNextRow();
    drawRow(samples, longest);
  }
  ImGui::EndTable();
}

}  // namespace

void drawBenchmark(Profiler& profiler, MessageLog& messages) {
  Timings& timings = profiler.timings;
  if (!timings.benchmark || !timings.benchmarkShown) return;

  ImGui::SetNextWindowBgAlpha(1);
  beginFloating("Benchmark", {0.5F, 0.5F}, em(40), true);
  if (ImGui::IsWindowAppearing()) ImGui::SetWindowFocus();
  text("Quadrel benchmark");
  faintText(timings.benchmark->heading());
  drawTable(*timings.benchmark);
  const int pressed = drawButtonGrid({"Save", "Copy", "Close"}, -1, 3);
  if (pressed == 0) profiler.askToSaveBenchmark();
  if (pressed == 1) {
    ImGui::SetClipboardText(timings.benchmark->table().c_str());
    messages.show("Copied the table.");
  }
  if (pressed == 2) timings.benchmarkShown = false;
  ImGui::End();
}

}  // namespace quadrel::app
