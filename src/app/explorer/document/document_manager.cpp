#include "app/explorer/document/document_manager.hpp"

#include <fmt/core.h>

#include "app/explorer/dialogs/export_form.hpp"
#include "app/export_renderer.hpp"
#include "quadrel/formats/native/world_file.hpp"
#include "quadrel/formats/source_files.hpp"

namespace quadrel::app {
namespace {

/// The time since `path` was written, in the largest unit that gives a count of 2 or more.
std::string formatFileAge(const Path& path) {
  const auto minutes = std::chrono::duration_cast<std::chrono::minutes>(
                           std::filesystem::file_time_type::clock::now() - last_write_time(path))
                           .count();
  if (minutes < 2) return "a minute";
  if (minutes < 120) return fmt::format("{} minutes", minutes);
  const auto hours = minutes / 60;
  return hours < 48 ? fmt::format("{} hours", hours) : fmt::format("{} days", hours / 24);
}

bool haveSameLayout(const Document& first, const Document& second) {
  return std::ranges::equal(first.getWorld().surface.patches(),
                            second.getWorld().surface.patches()) &&
         first.getViewpoints() == second.getViewpoints();
}

}  // namespace

void showFileWritten(MessageLog& messages, std::string_view verb, const Path& path) {
  messages.show(runsInBrowser()
                    ? fmt::format("{} {} to your downloads", verb, path.filename().string())
                    : fmt::format("{} {}", verb, path.string()));
}

std::unique_ptr<Document> DocumentManager::loadDocument(const Source& source) {
  std::unique_ptr<Document> document;
  Loaded loaded;
  const std::optional<FileStamp> stamp = FileStamp::read(source.document);
  ui_.dialogs.runWithProgress(
      source.isPreset() ? "Generating" : "Opening", WorkThread::Background,
      [&](const Progress& progress) {
        const Stopwatch watch;
        loaded = loadSource(source, builtIn_, progress);
        const LoadStatistics statistics{watch.milliseconds(), loaded.repairedCorners};
        document = std::make_unique<Document>(source, std::move(loaded.world));
        document->loadStatistics = statistics;
      });
  ui_.messages.show(loaded.notices);
  document->setFile(document->getFile(), stamp);
  if (source.revisesDocument() || (!source.surface.empty() && !source.document.empty()))
    document->getEditor().markUnsaved();
  return document;
}

void DocumentManager::setDocument(std::unique_ptr<Document> document) {
  tools_.endStroke();
  if (document_ && haveSameLayout(*document_, *document))
    document->getCamera().follow(document_->getCamera());
  if (onOpen_) onOpen_(*document);
  recovery_.discard();
  tools_.setDocument(*document);
  document_ = std::move(document);
}

void DocumentManager::confirmDiscard(const Action& action) {
  tools_.endStroke();
  if (!document_->getEditor().modified()) return action();
  ui_.dialogs.ask({fmt::format("{} has changes that are not saved.", document_->getName()),
                   {{"Save", [this, action] { save(action); }}, {"Discard", action}, {"Cancel"}}});
}

void DocumentManager::open(const Source& source) {
  setDocument(loadDocument(source));
  if (const Path& path = document_->getSource().document; !path.empty())
    preferences_.addRecent(path);
}

void DocumentManager::confirmAndOpen(const Source& source, const Action& onOpened) {
  confirmDiscard([this, source, onOpened] {
    open(source);
    if (onOpened) onOpened();
  });
}

void DocumentManager::requestQuit() {
  confirmDiscard([this] { isQuitting_ = true; });
}

Path DocumentManager::getSuggestedPath(const std::string& extension) const {
  const Path& file = document_->getFile();
  return Path(file.empty() ? Path(document_->getName()) : file).replace_extension(extension);
}

void DocumentManager::saveTo(const Path& path, bool keepsPrevious, const Action& onSaved) {
  tools_.endStroke();
  Notices warnings;
  ui_.dialogs.runWithProgress("Saving", WorkThread::Background, [&](const Progress& progress) {
    if (keepsPrevious) {
      warnings =
          findExporterByExtension(".quadrel")->write(document_->getWorld(), {path}, progress);
    } else {
      writeWorldFile(document_->getWorld(), path, progress);
    }
  });
  // In a browser every save is a new file, which supersedes the previous one of that name.
  if (runsInBrowser() && document_->getFile().filename() == path)
    std::filesystem::remove(document_->getFile());
  document_->setFile(absolute(path), FileStamp::read(path));
  document_->getEditor().markSaved();
  preferences_.addRecent(path);
  recovery_.discard();
  showFileWritten(ui_.messages, "Saved", path);
  ui_.messages.show(warnings);
  if (onSaved) onSaved();
}

void DocumentManager::save(const Action& onSaved) {
  const Path file = document_->getFile();
  if (file.empty()) return saveAs(onSaved);
  if (runsInBrowser()) return saveTo(file.filename(), false, onSaved);
  if (const auto stamp = FileStamp::read(file); !stamp || stamp == document_->getFileStamp())
    return saveTo(file, false, onSaved);
  ui_.dialogs.ask(
      {fmt::format("Something else has changed {} since it was opened here. Saving keeps that "
                   "version beside it.",
                   document_->getName()),
       {{"Keep both", [this, file, onSaved] { saveTo(file, true, onSaved); }},
        {"Save as", [this, onSaved] { saveAs(onSaved); }},
        {"Cancel"}}});
}

void DocumentManager::saveAs(const Action& onSaved) {
  const auto saveToChosen = [this, onSaved](const Path& path) {
    const bool isOwnVersion = isSameFile(path, document_->getFile()) &&
                              FileStamp::read(path) == document_->getFileStamp();
    saveTo(path, !isOwnVersion, onSaved);
  };
  ui_.dialogs.requestFile({.title = "Save",
                           .suggestion = getSuggestedPath(".quadrel"),
                           .forWriting = true,
                           .action = saveToChosen,
                           .types = {getFileType("world")}});
}

void DocumentManager::exportTo(ExportRequest request) {
  // Writing over the open file is a save: its stamp and the editor's saved state must follow.
  if (const Path file = document_->getFile(); isSameFile(request.output, file))
    return saveTo(file, true, {});
  Notices warnings;
  ui_.dialogs.runWithProgress(
      "Exporting", selectExporter(request).usesRenderer ? WorkThread::Main : WorkThread::Background,
      [&](const Progress& progress) {
        GlExportRenderer renderer(document_->getWorld());
        request.renderer = &renderer;
        warnings = exportWorld(document_->getWorld(), request, progress);
      });
  ui_.messages.show(warnings);
  showFileWritten(ui_.messages, "Exported", request.output);
}

void DocumentManager::askToExport() {
  const auto form = std::make_shared<ExportForm>(*document_, tools_.getBrush());
  const auto exportToChosen = [this, form](const Path& path) {
    ExportRequest request = form->makeRequest(path);
    request.source = document_->getSource();
    request.overwriteSource = true;  // The dialog has asked already before replacing anything.
    if (!selectExporter(request).hasOption(ExportOption::Zones) ||
        isFolder(request.source.document))
      return exportTo(request);
    ui_.dialogs.requestFile({.title = "Choose",
                             .hint = "The NeL folder that this world first came from",
                             .suggestion = path.parent_path() / "",
                             .action = [this, request](const Path& directory) mutable {
                               request.source.document = directory;
                               exportTo(request);
                             }});
  };
  ui_.dialogs.requestFile({.title = "Export",
                           .suggestion = getSuggestedPath(form->getExtension()),
                           .forWriting = true,
                           .action = exportToChosen,
                           .drawOptions = [form](FileRequest& request) { form->draw(request); }});
}

void DocumentManager::updateAutosave(bool isUrgent) {
  constexpr double kMinIdleMilliseconds = 1500;
  if (!Recovery::needsCopy(*document_)) return recovery_.discard();
  const std::optional<std::string> errorMessage = catchErrorMessage([&] {
    if (!tools_.isStrokeActive() && !recovery_.isCurrent(*document_) &&
        (isUrgent || tools_.getIdleMilliseconds() > kMinIdleMilliseconds ||
         recovery_.isOverdue(document_->getWorld())))
      recovery_.startAutosave(*document_);
    recovery_.pollAutosave();
  });
  if (errorMessage) ui_.messages.show(fmt::format("Autosave failed: {}", *errorMessage));
}

void DocumentManager::offerRecovery(Recovery::Claims claims) {
  if (claims.empty()) return;
  // The answers own the claims, so no other explorer offers the same copies meanwhile.
  const std::shared_ptr<Recovery::Claim> claim = claims.front();
  claims.erase(claims.begin());
  const Action offerNext = [this, claims] { offerRecovery(claims); };
  const Action deleteCopy = [claim, offerNext] {
    claim->remove();
    offerNext();
  };
  const Recovery::Metadata metadata = claim->readMetadata();
  ui_.dialogs.ask(
      {fmt::format("Quadrel stopped with unsaved changes to \"{}\". They were copied {} ago.",
                   metadata.file.empty() ? metadata.name : metadata.file.string(),
                   formatFileAge(claim->copy)),
       {{"Recover it", [this, claim] { recoverCopy(*claim); }},
        {"Delete it", deleteCopy},
        {"Ask next time", offerNext}}});
}

void DocumentManager::recoverCopy(Recovery::Claim& claim) {
  const Recovery::Metadata metadata = claim.readMetadata();
  std::unique_ptr<Document> document = loadDocument({.document = claim.copy});
  document->defaultName = metadata.name;
  // If the directory no longer exists, the next save asks for another.
  const bool canSave = runsInBrowser() || isFolder(metadata.file.parent_path());
  document->setFile(canSave ? metadata.file : Path(), metadata.stamp);
  if (metadata.modified) document->getEditor().markUnsaved();
  setDocument(std::move(document));
  recovery_.adopt(std::move(claim));
}

}  // namespace quadrel::app
