// The explorer in a browser, which owns the loop and may take the graphics context away.
#include <fmt/core.h>

#include <optional>

#include "app/explorer/explorer.hpp"
#include "app/platform/web/address.hpp"
#include "app/platform/web/page.hpp"
#include "quadrel/formats/registry/importer.hpp"

namespace quadrel::app::web {
namespace {

constexpr double kSettingsIntervalMilliseconds =
    2000;  ///< A page gets no time to save them when it closes.

/// The directories in memory that hold the user's files mean nothing to them.
void removeDirectoryNames(std::string& text) {
  constexpr std::string_view kRoot = "/files/";
  for (size_t at = 0, end = 0; (at = text.find(kRoot, at)) != std::string::npos &&
                               (end = text.find('/', at + kRoot.size())) != std::string::npos;)
    text.erase(at, end + 1 - at);
}

class Site {
 public:
  void receive(const Message& message) {
    const std::string type = message["type"];
    if (type == "start") return start(message);
    if (type == "resize") return resizeWindow(message);
    if (type == "restored" && app_ && !explorer_) return openWindow();
    if (type == "lost" && explorer_) return closeWindow();
    if (type == "requestWidgetReport") return void(isWidgetReportRequested_ = true);
    if (type == "frame" && explorer_) return runFrame();
    if (type == "keep" && explorer_) return saveState();
    if (type == "notice" && explorer_)
      return app_->ui.messages.show(message["text"].get<std::string>());
    if (type == "chosen") return chooseFiles(message["paths"]);
    receiveInput(message);
  }

 private:
  void openWindow() {
    explorer_.emplace(*app_,
                      std::make_unique<Window>(Window::Kind::Resizable, Options().resolution));
  }

  /// After a reload, the message names the tab's recovery copy or its file. The file system holds
  /// only the recovery copies that this tab has locked.
  void start(const Message& message) {
    Options options;
    std::optional<std::string> errorMessage =
        catchErrorMessage([&] { options = optionsOf(message["address"]); });
    if (message.contains("file")) options.source = {.document = message["file"].get<std::string>()};
    DocumentManager& documents = app_.emplace(options, builtIn_).documents;
    openWindow();
    const std::vector<std::string> storedWorlds = message["storedWorlds"];
    app_->preferences.recent.assign(storedWorlds.begin(), storedWorlds.end());
    Recovery::Claims claims = documents.getRecovery().claimAbandoned();
    if (!errorMessage) {
      errorMessage = catchErrorMessage([&] {
        const auto ownClaim =
            std::ranges::find(claims, Path(message.value("copy", "")), &Recovery::Claim::copy);
        if (ownClaim == claims.end()) {
          documents.open(options.source);
        } else {
          documents.recoverCopy(**ownClaim);
          claims.erase(ownClaim);
        }
        if (!options.camera.empty()) documents.getDocument().getCamera().goTo(options.camera);
      });
    }
    if (!documents.hasDocument()) documents.open({});
    const Action offerRecovery = [&documents, claims] { documents.offerRecovery(claims); };
    if (!errorMessage || errorMessage->empty()) return app_->ui.actions.push(offerRecovery);
    app_->ui.dialogs.ask(
        {fmt::format("This address cannot be opened: {}", *errorMessage), {{"OK", offerRecovery}}});
  }

  void runFrame() {
    explorer_->runFrame();
    for (MessageLog::Entry& entry : app_->ui.messages.entries) removeDirectoryNames(entry.text);
    if (auto* question = app_->ui.dialogs.getTop<Question>()) removeDirectoryNames(question->text);
    if (sinceSettings_.milliseconds() > kSettingsIntervalMilliseconds) {
      sinceSettings_ = {};
      app_->saveSettings();
    }
    if (explorer_->isIdle() && std::exchange(isWidgetReportRequested_, false))
      post({{"type", "widgetReport"}, {"text", getWidgetReport()}});
    postState();
  }

  /// The page is being hidden or closed.
  void saveState() {
    app_->documents.updateAutosave(true);
    app_->saveSettings();
    postState();
  }

  void postState() {
    const Document& document = app_->documents.getDocument();
    const Recovery& recovery = app_->documents.getRecovery();
    const auto* request = app_->ui.dialogs.getTop<FileRequest>();
    const auto* question = app_->ui.dialogs.getTop<Question>();
    Message state{{"type", "state"},
                  {"address", addressOf(*app_)},
                  {"file", document.getFile().empty() ? "" : absolute(document.getFile()).string()},
                  {"request", nullptr},
                  {"question", question != nullptr ? question->text : ""},
                  {"needsCopy", Recovery::needsCopy(document)},
                  {"copyIsCurrent", recovery.isCurrent(document)}};
    for (const Path& copy : recovery.getClaimedCopies())
      state["claimedCopies"].push_back(copy.string());
    if (request != nullptr && !request->forWriting)
      state["request"] = {{"title", request->title}, {"hint", request->hint}};
    if (std::exchange(state_, state) != state) post(state);
  }

  /// The first group of `names` answers a request for a file, and the others open as a drop does.
  /// With no names, the user has cancelled.
  void chooseFiles(const std::vector<std::string>& names) {
    const FileRequest* top = explorer_ ? app_->ui.dialogs.getTop<FileRequest>() : nullptr;
    if (top == nullptr || top->forWriting) {
      for (const std::string& name : names) receiveInput({{"type", "drop"}, {"path", name}});
      return;
    }
    const FileRequest request = *top;
    app_->ui.dialogs.pop();
    if (names.empty() || request.types.size() > 1) {
      for (const std::string& name : names) app_->files.dropFile(name);
      return;
    }
    const std::vector<Path> paths(names.begin(), names.end());
    app_->ui.actions.push([this, request, paths] {
      const bool expectTextures =
          !request.types.empty() && request.types[0].name == getImporter("image").label;
      const std::vector<PrimaryFile> files = selectPrimaryFiles(paths, expectTextures);
      app_->files.enqueueFiles(std::span(files).subspan(1));
      request.action(files[0].path);
    });
  }

  void closeWindow() {
    saveState();
    explorer_.reset();
  }

  BuiltInArt builtIn_{programFolder() / "assets"};
  std::optional<Application> app_;
  std::optional<Explorer> explorer_;  ///< Empty while the graphics context is lost.
  bool isWidgetReportRequested_ = false;
  Message state_;
  Stopwatch sinceSettings_;
};

}  // namespace
}  // namespace quadrel::app::web

/// The worker's one way in.
extern "C" void receiveFromPage(const char* text) {
  using namespace quadrel::app;
  static web::Site site;
  if (const auto errorMessage = catchErrorMessage([&] { site.receive(web::Message::parse(text)); }))
    web::post({{"type", "failure"}, {"text", *errorMessage}});
}
