// With no other thread, the worker does long work itself, and the page shows its progress.
#include "app/explorer/dialogs/modal.hpp"
#include "app/platform/web/page.hpp"

namespace quadrel::app {

void runProgressDialog(Gui& /*gui*/, Viewport& /*viewport*/, const std::string& title,
                       WorkThread /*thread*/, const LongTask& task) {
  constexpr double kInterval = 80;
  const auto show = [&](std::string_view stage, float fraction) {
    web::post({{"type", "progress"}, {"title", title}, {"stage", stage}, {"fraction", fraction}});
  };
  show("", 0);
  Stopwatch sinceShown;
  task({[&](std::string_view stage, float fraction) {
    if (sinceShown.milliseconds() < kInterval) return true;
    sinceShown = {};
    show(stage, fraction);
    return !takeCancellation();
  }});
}

}  // namespace quadrel::app
