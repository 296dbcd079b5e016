#include "app/explorer/dialogs/dialog_stack.hpp"

#include "support/check.hpp"
#include "support/files.hpp"

namespace quadrel::test {
namespace {

struct DialogFixture {
  void requestOutput() {
    dialogs.requestFile({.forWriting = true,
                         .action = [this](const Path& path) { chosenPaths.push_back(path); },
                         .types = {{"Worlds", {".quadrel"}}}});
  }

  Scratch scratch;
  app::ActionQueue actions;
  app::DialogStack dialogs{actions};
  std::vector<Path> chosenPaths;
};

TEST_CASE_FIXTURE(DialogFixture, "an answer closes its dialog, and its action is deferred") {
  int runCount = 0;
  dialogs.ask({"Continue?", {{"Yes", [&] { ++runCount; }}, {"Cancel"}}});
  const size_t answerIndex = [] {
    size_t index = 0;
    SUBCASE("the first answer") {}
    SUBCASE("an answer without an action") { index = 1; }
    return index;
  }();
  dialogs.chooseAnswer(answerIndex);
  CHECK(dialogs.isEmpty());
  CHECK(runCount == 0);
  actions.runAll();
  CHECK(runCount == (answerIndex == 0 ? 1 : 0));
}

TEST_CASE_FIXTURE(DialogFixture, "closing a dialog uncovers the one below it") {
  requestOutput();
  dialogs.ask({"Quit?", {{"Cancel"}}});
  dialogs.ask({"Quit?", {{"Cancel"}}});  // A repeated request to close the window.
  CHECK(dialogs.getTop<app::FileRequest>() == nullptr);
  dialogs.chooseAnswer(0);
  CHECK(dialogs.getTop<app::Question>() == nullptr);
  CHECK(dialogs.getTop<app::FileRequest>() != nullptr);
}

TEST_CASE_FIXTURE(DialogFixture,
                  "an output file gets its extension, and needs consent to replace") {
  requestOutput();
  dialogs.chooseFile(scratch / "level.1");
  actions.runAll();
  CHECK(chosenPaths == std::vector{scratch / "level.1.quadrel"});

  const Path existing = scratch.write("existing.quadrel", "saved");
  for (const size_t answerIndex : {1, 0}) {
    requestOutput();
    dialogs.chooseFile(scratch / "existing");
    actions.runAll();
    CHECK(chosenPaths.size() == 1);
    dialogs.chooseAnswer(answerIndex);
    actions.runAll();
  }
  CHECK(chosenPaths == std::vector{scratch / "level.1.quadrel", existing});
}

}  // namespace
}  // namespace quadrel::test
