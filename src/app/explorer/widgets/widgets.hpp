// Text, buttons, sliders and floating windows, in the style of the explorer.
#pragma once

#include <fmt/core.h>
#include <imgui.h>

#include <string>
#include <string_view>
#include <vector>

#include "quadrel/render/gl/gl.hpp"

namespace quadrel::app {

/// A length in heights of the font, so that layouts follow the display's density.
inline float em(float count) { return count * ImGui::GetFontSize(); }

/// Wrapped text, shown as it is: names from files may hold ImGui's % and ##.
void text(std::string_view words);
void faintText(std::string_view words);

/// Moves the cursor so that these words will end the line.
void endLineWith(const std::string& words);

/// Explains the last item while it is hovered.
void tooltip(std::string_view words);

/// Returns a line for each labelled, enabled and visible widget of this frame: its window, its
/// label, and the x and y of its centre, separated by tabs. Tests find widgets with it.
std::string& getWidgetReport();
/// Adds the last item to the widget report. The functions here that take a label call it.
void reportWidget(std::string_view label);

/// `width` is as in `ImGui::Button`. Returns whether it was pressed.
bool drawButton(const char* label, float width = 0);
/// Returns whether `value` changed.
bool drawCheckbox(const char* label, bool& value, std::string_view help = {});

/// A button that stays down.
bool toggleButton(const char* label, bool down, float width = 0);

/// Highlights the button at `selectedIndex`. Returns the index of the pressed button, or -1.
int drawButtonGrid(const std::vector<std::string>& labels, int selectedIndex, int columnCount);

/// A bar with its label and its number on it. A right click resets it. Returns true while it
/// changes.
bool slider(const char* label, float& value, float least, float most, float reset,
            std::string_view help, const char* format = "%.2f", ImGuiSliderFlags flags = 0);
/// The same for a number with no range, which moves by `step` for each pixel of a drag.
bool numberField(const char* label, float& value, float step, float reset, std::string_view help,
                 const char* format);

/// A title over a group of controls.
void heading(std::string_view words);

/// The width of each of `columns` items that fill the rest of the line.
float columnWidth(int columns);

/// Writes `label`, and makes the next item fill the rest of the line.
void labelNext(std::string_view label);

/// A labelled list that drops down. Returns whether `index` changed.
bool drawComboBox(const char* label, int& index, const std::vector<std::string>& names);

/// A button with its key beside its name. With no `width` it is as wide as those.
bool keyButton(const char* name, const std::string& key, bool down, float width = 0);

gl::Texture createThumbnail(const Image& image);
// ImTextureID is a pointer in older releases of ImGui, and an integer in newer ones.
inline ImTextureID getTextureId(const gl::Texture& texture) {
  return (ImTextureID)uintptr_t{texture.name()};
}

/// Begins a window that is as large as its contents. `anchor` is the place in the viewport's work
/// area, from 0 to 1 on each axis, and the same place in the window. Always call `ImGui::End`.
void beginFloating(const char* name, ImVec2 anchor, float width, bool takesInput);

}  // namespace quadrel::app
