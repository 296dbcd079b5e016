#include <algorithm>

#include "app/explorer/dialogs/modal.hpp"
#include "app/explorer/widgets/widgets.hpp"
#include "quadrel/base/platform/system.hpp"

namespace quadrel::app {

void FileDialog::showFolder(const Path& path) {
  folder_ = path.lexically_normal();
  entries_ = {{folder_ / "..", true}};
  if (!folder_.has_relative_path()) {
    for (const Path& drive : platform::drives()) entries_.emplace_back(drive, true);
  }
  try {
    std::error_code unknown;
    for (const Path& entry : listFolder(folder_))
      entries_.emplace_back(entry, is_directory(entry, unknown));
  } catch (const Error&) {
    return;  // A folder that cannot be read shows only the way back.
  }
  std::ranges::stable_sort(entries_, std::greater(),
                           [](const auto& entry) { return entry.second; });
}

void FileDialog::setName(const Path& name) {
  *fmt::format_to_n(name_.data(), name_.size() - 1, "{}", name.string()).out = '\0';
}

bool FileDialog::drawEntries(const FileRequest& request, bool doubleClick) {
  // The list gives way to the options, which may be tall.
  const float room = ImGui::GetIO().DisplaySize.y - otherHeight_ - em(2);
  ImGui::BeginChild("Entries", {0, std::clamp(room, em(4), em(request.drawOptions ? 9 : 15))},
                    true);
  bool accepted = false;
  std::optional<Path> entered;
  for (const auto& [path, isFolder] : entries_) {
    if (!isFolder && type_ < std::ssize(request.types) &&
        std::ranges::count(request.types[type_].extensions, extensionOf(path)) == 0)
      continue;
    ImGui::PushID(path.string().c_str());
    if (ImGui::Selectable("", !isFolder && path.filename() == name_.data(),
                          ImGuiSelectableFlags_DontClosePopups)) {
      if (!isFolder || !request.forWriting) setName(path.filename());
      if (doubleClick) isFolder ? void(entered = path) : void(accepted = true);
    }
    ImGui::SameLine();
    const Path name = path.has_filename() ? path.filename() : path.root_name();
    (isFolder ? heading : text)(name.string() + (isFolder ? "/" : ""));
    ImGui::PopID();
  }
  ImGui::EndChild();
  if (entered) showFolder(*entered);
  if (entered && !request.forWriting) setName("");
  return accepted;
}

Path FileDialog::chosenPath() const {
  std::string typed = name_.data();
  if (runsInBrowser()) {
    std::ranges::replace(typed, '/', '-');
    return typed.find_first_not_of('.') == std::string::npos ? "download" : typed;
  }
  const Path home = platform::homeFolder();
  return (typed.starts_with("~/") && !home.empty() ? home / typed.substr(2) : folder_ / typed)
      .lexically_normal();
}

void FileDialog::draw(DialogStack& dialogs, Gui& gui) {
  FileRequest& request = *dialogs.getTop<FileRequest>();
  if (!beginModal(gui, "File", em(38), em(request.drawOptions ? 40 : 25))) return;
  const bool appearing = ImGui::IsWindowAppearing();
  if (appearing) {
    std::error_code unknown;
    showFolder(absolute(folderOf(request.suggestion), unknown));
    setName(request.suggestion.filename());
    type_ = 0;
    suggested_ = request.suggestion.filename();
  }
  text(request.title);
  bool accepted = false;
  float listHeight = 0;
  if (!runsInBrowser()) {
    ImGui::SameLine();
    faintText(folder_.string());
    accepted = drawEntries(request, gui.lastClickWasDouble());
    listHeight = ImGui::GetItemRectSize().y;
  }

  labelNext("Name");
  if (appearing) ImGui::SetKeyboardFocusHere();
  accepted =
      ImGui::InputText("##name", name_.data(), name_.size(),
                       ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll) ||
      accepted;
  if (!request.forWriting && !request.types.empty()) {
    std::vector<std::string> names(request.types.size() + 1, "Every file");
    std::ranges::transform(request.types, names.begin(), &FileType::name);
    drawComboBox("Show", type_, names);
  }
  if (request.drawOptions) {
    const Path typed = request.suggestion = name_.data();
    request.drawOptions(request);
    if (request.suggestion != typed) setName(request.suggestion);
  }
  if (!request.hint.empty()) faintText(request.hint);
  const int pressed = drawButtonGrid({request.title, "Cancel"}, 0, 4);
  otherHeight_ = ImGui::GetCursorPosY() - listHeight;

  accepted = (accepted || pressed == 0) && (name_[0] != '\0' || !request.forWriting);
  const Path chosen = chosenPath();
  if (accepted && !request.getRequiredExtension().empty() && isFolder(chosen)) {
    showFolder(chosen);
    setName(suggested_);
  } else if (accepted || pressed == 1 || isPressed(ImGuiKey_Escape)) {
    closeModal(gui);
    accepted ? dialogs.chooseFile(chosen) : dialogs.pop();
  }
  ImGui::EndPopup();
}

}  // namespace quadrel::app
