#include "app/explorer/explorer.hpp"

#include <bit>
#include <cstdlib>
#include <limits>

#include "quadrel/formats/output.hpp"

namespace quadrel::app {
namespace {

void appendFrameTime(std::vector<float>& times, double milliseconds) {
  constexpr size_t kMaxFrameCount = 240;
  if (times.size() == kMaxFrameCount) times.erase(times.begin());
  times.push_back(static_cast<float>(milliseconds));
}

/// The flat view has no depth to test lines against, so ImGui draws them.
void drawFlatMarkers(const View& view, std::span<const Marker> markers) {
  const float scale = ImGui::GetIO().DisplaySize.x / static_cast<float>(view.size.x);
  for (const auto& [from, to, colour] : markers) {
    const glm::vec2 a = *view.pixelOf(from) * scale;
    const glm::vec2 b = *view.pixelOf(to) * scale;
    ImGui::GetBackgroundDrawList()->AddLine({a.x, a.y}, {b.x, b.y},
                                            IM_COL32(colour.r, colour.g, colour.b, colour.a), 1.5F);
  }
}

}  // namespace

Explorer::Explorer(Application& application, std::unique_ptr<Window> window)
    : app_(application), window_(std::move(window)) {
  app_.profiler.timings.gpuIsReal = gpuTimer_.isReal();
  app_.ui.dialogs.setProgressRunner(
      [this](const std::string& title, WorkThread thread, const LongTask& task) {
        runProgressDialog(gui_, app_.viewport, title, thread, task);
      });
}

Explorer::~Explorer() {
  app_.ui.dialogs.setProgressRunner({});
  app_.ui.dialogs.clear();  // The options of a dialog can own textures.
  app_.viewport.releaseScene();
}

void Explorer::runFrame() {
  const double milliseconds = std::exchange(frameTimer_, {}).milliseconds();
  appendFrameTime(app_.profiler.timings.frame, milliseconds);
  runAndReport([&] { update(static_cast<float>(std::min(milliseconds / 1000, 0.1))); });
  app_.documents.updateAutosave();
  if (Window::isMinimised() && gui_.getEvents().empty()) {
    Window::awaitEvent(200);
  } else {
    drawFrame();
  }
}

bool Explorer::runAndReport(const Action& action) {
  const std::optional<std::string> errorMessage = catchErrorMessage(action);
  if (!errorMessage) return true;
  Gui::abandonFrame();
  if (errorMessage->empty()) return false;
  // An error on every frame must not cover an open dialog, which may be asking whether to save.
  UiState& ui = app_.ui;
  ui.dialogs.isEmpty() ? ui.dialogs.ask({*errorMessage, {{"OK"}}})
                       : ui.messages.show(*errorMessage);
  return false;
}

AutoQuality* Explorer::updateAutoQuality() {
  Preferences& preferences = app_.preferences;
  if (!preferences.usesAutomaticLevel()) {
    qualitySearches_ = {};
    return nullptr;
  }
  const Document& document = app_.documents.getDocument();
  const bool isFlat = document.getCamera().mode() == Camera::Mode::Flat;
  QualitySearch& search = qualitySearches_[isFlat];
  const glm::uvec2 size(Window::pixelSize());
  const Workload workload(&document, std::bit_width(size.x * size.y));
  if (std::exchange(search.workload, workload) != workload) search.quality.restartSearch();
  preferences.automaticLevel = search.quality.getLevel();
  return search.quality.isMeasuring() ? &search.quality : nullptr;
}

void Explorer::update(float seconds) {
  app_.ui.actions.runAll();
  app_.files.openQueuedFiles();
  app_.documents.getDocument().getCamera().resize(Window::pixelSize());
  input_.update(seconds);
  app_.preferences.advanceDayCycle(seconds);
  if (app_.ui.dialogs.isEmpty() && !app_.tools.isStrokeActive()) app_.files.reloadChangedArt();
}

void Explorer::drawFrame() {
  const Document& document = app_.documents.getDocument();
  Timings& timings = app_.profiler.timings;
  const std::string title =
      fmt::format("{}{} - Quadrel", document.getName(), document.getEditor().modified() ? "*" : "");
  if (std::exchange(title_, title) != title) Window::setTitle(title);
  if (const bool vsync = app_.preferences.getSettings().vsync;
      std::exchange(vsync_, vsync) != vsync)
    Window::setVsync(vsync_);

  std::vector<Marker> markers;
  // A measured frame runs between two waits for the GPU, which keeps vsync out of its time.
  AutoQuality* const autoQuality = updateAutoQuality();
  if (autoQuality != nullptr) glFinish();
  double sceneMilliseconds = std::numeric_limits<double>::infinity();
  gpuTimer_.begin();
  const double beforeScene = frameTimer_.milliseconds();
  try {
    markers = app_.viewport.collectMarkers(app_.tools);
    drawScene(markers);
    if (autoQuality != nullptr) glFinish();
    sceneMilliseconds = frameTimer_.milliseconds() - beforeScene;
  } catch (const std::exception& error) {
    // It would fail again on the next frame, so it opens no dialog: the user can still undo or
    // save.
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearBufferfv(GL_COLOR, 0, &kBackground.r);
    app_.ui.messages.show(fmt::format("The world cannot be drawn: {}", error.what()));
  }
  if (autoQuality != nullptr) autoQuality->addFrameTime(sceneMilliseconds);
  appendFrameTime(timings.cpu, beforeScene + timings.stats.cpuMilliseconds);
  const bool wasDrawn = runAndReport([&] {
    gui_.beginFrame();
    if (document.getCamera().showsGrid()) drawFlatMarkers(document.getCamera().view(), markers);
    mainWindow_.draw();
    Gui::endFrame();
  });
  if (!wasDrawn && app_.ui.dialogs.getTop<FileRequest>() != nullptr) app_.ui.dialogs.pop();
  gui_.getEvents().frameDrawn();
  gpuTimer_.end();
  if (!gpuTimer_.isReal()) {
    glFinish();
    appendFrameTime(timings.gpu, frameTimer_.milliseconds() - timings.cpu.back());
  }
  while (const std::optional<double> measured = gpuTimer_.collect())
    appendFrameTime(timings.gpu, *measured);
  Window::present();
}

void Explorer::drawScene(std::span<const Marker> markers) {
  Viewport& viewport = app_.viewport;
  SceneSettings& settings = viewport.getScene().settings = app_.preferences.getSettings().scene;
  settings.tiles.background = kBackground;
  settings.tiles.pageBudget = kInteractivePageBudget;
  settings.tiles.inspect =
      viewport.inspection.cellFlags | app_.tools.getActiveTool().getInspectFlags();
  app_.profiler.timings.stats = viewport.draw(0, markers);
}

int explore(const Options& options, BuiltInArt& builtIn) {
  // Without a display this throws, before the settings directory is created.
  auto window = std::make_unique<Window>(Window::Kind::Resizable, options.resolution);
  Application application(options, builtIn);
  Explorer explorer(application, std::move(window));
  DocumentManager& documents = application.documents;
  documents.open(options.source);
  if (!options.camera.empty()) documents.getDocument().getCamera().goTo(options.camera);
  application.ui.actions.push(
      [&] { documents.offerRecovery(documents.getRecovery().claimAbandoned()); });
  // A test requests a widget report by deleting this file. The request is read before the frame's
  // input, so the report includes the effect of all input that preceded it.
  const char* const reportPath = std::getenv("QUADREL_WIDGET_REPORT");
  while (!documents.isQuitting()) {
    const bool isReportRequested = reportPath != nullptr && !std::filesystem::exists(reportPath);
    explorer.runFrame();
    if (!isReportRequested || !explorer.isIdle()) continue;
    AtomicFile file(reportPath);
    file.write(getWidgetReport());
    file.commit();
  }
  documents.getRecovery().discard();
  application.saveSettings();
  return 0;
}

}  // namespace quadrel::app
