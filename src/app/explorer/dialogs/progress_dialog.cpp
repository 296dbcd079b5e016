#include <imgui_internal.h>

#include <future>
#include <mutex>

#include "app/explorer/dialogs/modal.hpp"
#include "app/explorer/widgets/widgets.hpp"

namespace quadrel::app {
namespace {

constexpr double kDelayMilliseconds = 400;  ///< Before the dialog appears.
constexpr double kRefreshMilliseconds = 80;

/// Whether `event` cancels the task. `button` is the bounds of the Cancel button.
bool isCancelEvent(const SDL_Event& event, const ImRect& button) {
  if (event.type == SDL_KEYDOWN) return event.key.keysym.sym == SDLK_ESCAPE;
  const ImVec2 position(static_cast<float>(event.button.x), static_cast<float>(event.button.y));
  return event.type == SDL_MOUSEBUTTONDOWN && button.Contains(position);
}

/// Draws one frame of progress. Returns false if the user cancels. Other input waits its turn.
bool showProgress(Gui& gui, const std::string& title, const std::string& stage, float fraction,
                  Viewport* background) {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glClearBufferfv(GL_COLOR, 0, &kBackground.r);
  if (background != nullptr) background->draw(0);
  gui.beginFrame();
  beginFloating("Progress", {0.5F, 0.5F}, em(22), false);
  text(title);
  faintText(stage);
  ImGui::ProgressBar(fraction);
  ImGui::Button("Cancel (Esc)");
  const ImRect button(ImGui::GetItemRectMin(), ImGui::GetItemRectMax());
  ImGui::End();
  Gui::endFrame();
  Window::present();
  glFinish();

  bool continues = true;
  gui.getEvents().collect([&](const SDL_Event& event) {
    continues = continues && event.type != SDL_QUIT && !isCancelEvent(event, button);
    return isCancelEvent(event, button);
  });
  gui.getEvents().holdFor(2);  // The panels have to be drawn again before they can be clicked.
  return continues;
}

}  // namespace

void runProgressDialog(Gui& gui, Viewport& viewport, const std::string& title, WorkThread thread,
                       const LongTask& task) {
  const Stopwatch elapsed;
  if (thread == WorkThread::Main) {
    double next = kDelayMilliseconds;
    return task({[&](std::string_view stage, float fraction) {
      if (elapsed.milliseconds() < next) return true;
      const bool continues = showProgress(gui, title, std::string(stage), fraction, nullptr);
      next = elapsed.milliseconds() + kRefreshMilliseconds;
      return continues;
    }});
  }

  std::mutex mutex;
  std::pair<std::string, float> latest;
  std::atomic<bool> continues = true;
  std::future<void> done =
      std::async(std::launch::async, task, Progress{[&](std::string_view stage, float fraction) {
                   const std::scoped_lock lock(mutex);
                   latest = {std::string(stage), fraction};
                   return continues.load();
                 }});
  for (double pause = kDelayMilliseconds;
       done.wait_for(std::chrono::duration<double, std::milli>(pause)) != std::future_status::ready;
       pause = kRefreshMilliseconds) {
    std::unique_lock lock(mutex);
    const auto [stage, fraction] = latest;
    lock.unlock();
    if (!showProgress(gui, title, continues ? stage : "Stopping", fraction, &viewport))
      continues = false;
  }
  done.get();
}

}  // namespace quadrel::app
