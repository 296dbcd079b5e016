#include "app/explorer/document/recovery.hpp"

#include <thread>

#include "explorer/editor_fixture.hpp"
#include "support/frames.hpp"

namespace quadrel::test {
namespace {

void waitForAutosave(app::Recovery& recovery) {
  while (recovery.pollAutosave()) std::this_thread::yield();
}

TEST_CASE_FIXTURE(EditorFixture, "an autosave writes its snapshot while editing continues") {
  documents.open({.preset = {Preset::Island, 128}});
  app::Recovery& recovery = documents.getRecovery();
  const Path copy = recovery.getClaimedCopies()[0];
  for (int round = 0; round < 3; ++round) {
    writeWorldFile(getWorld(), scratch / "expected.quadrel");
    recovery.startAutosave(getDocument());
    int editCount = 0;
    do {
      tools.selectTool(editCount % 2 == 0 ? "Brush" : "Raise");
      brush.material = (round + editCount) % 3 == 0 ? Rock : Paving;
      drag({10 + 30 * round, 10}, {20 + 30 * round, 100});
      if (++editCount % 3 == 0) tools.undo();
    } while (recovery.pollAutosave() && editCount < 50);
    waitForAutosave(recovery);
    CHECK((readText(copy) == readText(scratch / "expected.quadrel")));
    CHECK((readText(copy) != serialiseWorld()));
    CHECK(!recovery.isCurrent(getDocument()));
  }
}

TEST_CASE_FIXTURE(EditorFixture, "an autosave leaves no file after a save") {
  tools.selectTool("Brush");
  click(4, 4);
  documents.updateAutosave(true);
  SUBCASE("it is still running") {}
  SUBCASE("it has finished") {
    waitForAutosave(documents.getRecovery());
    CHECK(exists(documents.getRecovery().getClaimedCopies()[0]));
  }
  documents.save();
  chooseFile(scratch / "saved.quadrel");
  CHECK(listFolder(scratch.folder()) == std::vector{scratch / "saved.quadrel"});
}

TEST_CASE("a recovery copy records the name, the file and the stamp of its document") {
  const Scratch scratch;
  const Path file = scratch.write("level 1.quadrel", "saved");
  app::Document document({.document = file}, plain(4, 4, 0));
  document.setFile(file, app::FileStamp::read(file));
  document.getEditor().markUnsaved();
  {
    app::Recovery crashed(scratch.folder());
    crashed.startAutosave(document);
    waitForAutosave(crashed);
  }

  app::Recovery recovery(scratch.folder());
  const app::Recovery::Claims claims = recovery.claimAbandoned();
  REQUIRE(claims.size() == 1);
  CHECK(app::Recovery(scratch.folder()).claimAbandoned().empty());
  const app::Recovery::Metadata metadata = claims[0]->readMetadata();
  CHECK(metadata.name == "level 1.quadrel");
  CHECK(isSameFile(metadata.file, file));
  CHECK((metadata.stamp == document.getFileStamp()));

  scratch.write(claims[0]->copy.filename().replace_extension(".json"), R"({"name": 3})");
  CHECK(claims[0]->readMetadata().name == "recovered");
  claims[0]->remove();
  CHECK(listFolder(scratch.folder()) == std::vector{file});
}

TEST_CASE("the recent worlds omit files that no longer exist") {
  const Scratch scratch;
  const Path existing = scratch.write("existing.quadrel", "saved");
  app::Preferences preferences;
  preferences.recent = {scratch / "deleted.quadrel", existing};
  preferences.removeMissingRecent();
  CHECK(preferences.recent == std::vector{existing});
}

}  // namespace
}  // namespace quadrel::test
