#include "quadrel/formats/export_transaction.hpp"
#include "support/files.hpp"

namespace quadrel::test {
namespace {

TEST_CASE("a file is replaced only on commit, and nothing else is left behind") {
  const Scratch scratch;
  const Path path = scratch.write("地图 one.txt", "old");
  AtomicFile(path).write("abandoned");
  CHECK(readFile(path).size() == 3);
  AtomicFile file(path);
  file.write("newer");
  file.commit();
  CHECK(readFile(path).size() == 5);
  CHECK(std::distance(std::filesystem::directory_iterator(scratch.folder()), {}) == 1);
}

TEST_CASE("a set of files that fails part-way puts back those that it had replaced") {
  const Scratch scratch;
  scratch.write("kept", "old");
  create_directory(scratch / "gone");
  {
    ExportTransaction files(scratch.folder());
    for (const char* name : {"gone/last", "kept", "new"}) {
      AtomicFile& file = files.addFile(scratch / name);
      file.write("newer");
      file.close();
    }
    remove_all(scratch / "gone");
    CHECK(failureOf([&] { files.commit(); }).mentions("gone/last"));
  }
  CHECK(startOfFile(scratch / "kept", 9) == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(scratch.folder()), {}) == 1);
}

TEST_CASE("a transaction replaces unmodified output, and keeps any other file") {
  const Scratch scratch;
  const auto exportText = [&](std::string_view text) {
    ExportTransaction transaction(scratch.folder());
    transaction.addFile(scratch / "地图 a.txt").write(text);
    return transaction.commit();
  };
  scratch.write("地图 a.txt", "foreign");
  CHECK(exportText("first").at(0).ends_with("kept as 地图 a.previous.txt"));
  CHECK(exportText("second").empty());
  scratch.write("地图 a.txt", "second, edited");
  CHECK(exportText("third").size() == 1);
  CHECK(readText(scratch / "地图 a.txt") == "third");
  CHECK(readText(scratch / "地图 a.previous.txt") == "foreign");
  CHECK(readText(scratch / "地图 a.previous-2.txt") == "second, edited");
  CHECK(listFolder(scratch.folder()).size() == 3);
}

TEST_CASE("a file keeps a name in any script, and a lock keeps others from it") {
  const Scratch scratch;
  const std::string name = "é 地图 🌍.lock";
  std::error_code error;
  const auto lock = [&] {
    return platform::LockedFile(scratch / name, platform::LockedFile::Mode::Either, error);
  };
  platform::LockedFile first = lock();
  CHECK(first);
  CHECK_FALSE(lock());
  first = {};
  CHECK(lock());
  CHECK(listFolder(scratch.folder()).at(0).filename().string() == name);
  CHECK_NOTHROW(findIn(scratch.folder(), "for\xEAt.png"));

  const platform::LockedFile again(scratch / name, platform::LockedFile::Mode::New, error);
  CHECK((error == std::errc::file_exists));
}

TEST_CASE("names are in order by the value of their numbers") {
  const std::vector<std::string> names{"", "2", "10", "a", "a02", "a2", "a2b", "a9", "a010", "b"};
  for (size_t i = 0; i < names.size(); ++i) {
    for (size_t j = 0; j < names.size(); ++j) CHECK(comesBefore(names[i], names[j]) == (i < j));
  }
}

TEST_CASE("files that cannot be used are refused with their name and cause") {
  const Scratch scratch;
  CHECK(failureOf([&] { readFile(scratch / "absent"); }).mentions("absent: No such file"));
  CHECK(failureOf([&] { readFile(scratch.folder()); }).mentions("Is a directory"));
  CHECK(failureOf([&] { readFile(scratch.write("empty", "")); }).cause == Cause::Truncated);
  CHECK(failureOf([&] { AtomicFile(scratch / "absent/out"); }).cause == Cause::Unwritable);
  CHECK(failureOf([&] { AtomicFile{scratch.folder()}; }).cause == Cause::Unwritable);
}

}  // namespace
}  // namespace quadrel::test
