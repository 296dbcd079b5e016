#include "app/explorer/document/file_opener.hpp"

#include <fmt/core.h>

#include "quadrel/formats/image/image_file.hpp"
#include "quadrel/formats/mesh/mesh_source.hpp"
#include "quadrel/formats/registry/importer.hpp"
#include "quadrel/formats/source_files.hpp"

namespace quadrel::app {

void FileOpener::askToOpen() {
  std::vector<FileType> types{{"All that Quadrel opens", {}}};
  for (const Importer& importer : getImporters()) {
    if (importer.extensions.empty()) continue;
    types.push_back({importer.label, importer.extensions});
    std::ranges::copy(importer.extensions, std::back_inserter(types[0].extensions));
  }
  ui_.dialogs.requestFile(
      {.title = "Open",
       .hint = "A texture adds a material. A folder opens as a bank or a NeL landscape.",
       .suggestion = folderOf(documents_.getDocument().getFile()) / "",
       .action = [this](const Path& path) { openFile(path); },
       .types = types});
}

void FileOpener::openFile(const Path& path) {
  if (!exists(path)) throw fileError(Cause::Unreadable, path, "there is no such file or folder");
  const Document& document = documents_.getDocument();
  const Source& current = document.getSource();
  const Source source = withDroppedFile(current, path);
  const Action createWorld = [this, source] { documents_.confirmAndOpen(source); };
  if (!source.document.empty()) return createWorld();
  if (source.bank == path && isImageFile(path) && !isFolder(path))
    return commands_.importTexture(path);
  const bool isBlank = current.isPreset() && current.preset.preset == Preset::Blank;
  if (current.document.empty() && !document.hasUserContent() && !isBlank) return createWorld();

  // The document has a painting, so what the file cannot be added to needs a confirmation.
  const Source fileSource = withDroppedFile({}, path);
  if (!fileSource.autotiles.empty()) return commands_.addSheet(path);
  if (!fileSource.height.empty() && document.getEditor().canSculpt())
    return commands_.offerHeightmap(path, createWorld);
  const std::string name = path.filename().string();
  Question question{fmt::format("Start a new world with {}?", name),
                    {{"New world", createWorld}, {"Cancel"}}};
  if (isMeshFile(path) && document.getWorld().capabilities.refitting) {
    question.text = fmt::format("Carry the painting over to {}?", name);
    question.answers.insert(question.answers.begin(),
                            {"Carry it over", [this, source] { commands_.refitMesh(source); }});
  } else if (!fileSource.bank.empty()) {
    question.text =
        "Add that bank to this world, where it replaces materials of the same names, or start a "
        "new world with it?";
    question.answers.insert(question.answers.begin(), {"This world", [this, fileSource] {
                                                         commands_.mergeBank(fileSource);
                                                       }});
  }
  ui_.dialogs.ask(std::move(question));
}

void FileOpener::enqueueFiles(std::span<const PrimaryFile> files) {
  queuedFiles_.insert(queuedFiles_.end(), files.begin(), files.end());
}

void FileOpener::openQueuedFiles() {
  if (!droppedPaths_.empty()) enqueueFiles(selectPrimaryFiles(std::exchange(droppedPaths_, {})));
  while (!queuedFiles_.empty() && ui_.dialogs.isEmpty()) {
    const PrimaryFile file = std::move(queuedFiles_.front());
    queuedFiles_.pop_front();
    file.isTexture ? commands_.importTexture(file.path) : openFile(file.path);
  }
}

bool ArtWatcher::pollChanges(const Source& source) {
  constexpr double kPollIntervalMilliseconds = 400;
  if (sincePoll_.milliseconds() < kPollIntervalMilliseconds) return false;
  sincePoll_ = {};
  std::vector<Path> paths = source.autotiles;
  paths.push_back(source.bank);
  WriteTimes times;
  try {
    for (const Path& path : artFilesOf(source)) times.emplace_back(path, last_write_time(path));
  } catch (const std::runtime_error&) {
    return false;  // A file is being replaced. The next poll sees the result.
  }
  const bool hasChanged = std::exchange(writeTimes_, times) != times;
  const bool isSameArt = std::exchange(watchedPaths_, paths) == paths;
  return std::exchange(isDirty_, isSameArt && hasChanged) && isSameArt && !hasChanged;
}

void FileOpener::reloadChangedArt() {
  const Document& document = documents_.getDocument();
  if (!artWatcher_.pollChanges(document.getSource())) return;
  document.hasUserContent() ? commands_.reloadArt() : documents_.open(document.getSource());
  ui_.messages.show("Reloaded the art.");
}

}  // namespace quadrel::app
