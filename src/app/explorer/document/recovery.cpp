#include "app/explorer/document/recovery.hpp"

#include <fmt/core.h>

#include <random>
#include <utility>

#include "app/window.hpp"
#include "quadrel/formats/json.hpp"
#include "quadrel/formats/native/world_file.hpp"
#include "quadrel/formats/output.hpp"

namespace quadrel::app {
namespace {

Path getLockPath(Path copy) { return copy.replace_extension(".lock"); }
Path getMetadataPath(Path copy) { return copy.replace_extension(".json"); }

std::string serialiseMetadata(const Document& document) {
  nlohmann::json json{{"name", document.getName()}, {"modified", document.getEditor().modified()}};
  if (const std::optional<FileStamp>& stamp = document.getFileStamp();
      stamp && !document.getFile().empty()) {
    json["file"] = {{"path", absolute(document.getFile()).string()},
                    {"time", static_cast<int64_t>(stamp->time.time_since_epoch().count())},
                    {"size", stamp->size}};
  }
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace

bool Recovery::Claim::tryLock() {
  std::error_code heldByAnother;
  if (!lock)
    lock =
        platform::LockedFile(getLockPath(copy), platform::LockedFile::Mode::Either, heldByAnother);
  return static_cast<bool>(lock);
}

void Recovery::Claim::remove() {
  if (!lock) return;
  std::error_code ignored;
  for (const Path& path : {copy, getMetadataPath(copy), getLockPath(copy)})
    std::filesystem::remove(path, ignored);
  lock = {};
}

Recovery::Metadata Recovery::Claim::readMetadata() const try {
  const nlohmann::json json = readJsonFile(getMetadataPath(copy));
  Metadata metadata{.name = json.at("name"), .modified = json.at("modified")};
  if (const auto file = json.find("file"); file != json.end()) {
    using Time = std::filesystem::file_time_type;
    metadata.file = file->at("path").get<std::string>();
    metadata.stamp = {Time(Time::duration(file->at("time").get<int64_t>())), file->at("size")};
  }
  return metadata;
} catch (const std::exception&) {
  return {};
}

Recovery::Recovery(const Path& directory)
    : own_{directory /
           fmt::format("unsaved-{}-{}.quadrel", std::time(nullptr), std::random_device()())} {}

bool Recovery::needsCopy(const Document& document) {
  const Source& source = document.getSource();
  const bool readsFiles = !source.isPreset() || !source.bank.empty() || !source.autotiles.empty();
  return document.getEditor().modified() ||
         (runsInBrowser() && readsFiles && document.getFile().empty());
}

Recovery::Claims Recovery::claimAbandoned() {
  if (!isFolder(own_.copy.parent_path())) return {};
  Claims claims;
  for (const Path& path : listFolder(own_.copy.parent_path())) {
    Claim claim{path};
    if (!path.filename().string().starts_with("unsaved-") || extensionOf(path) != ".quadrel" ||
        path == own_.copy || !claim.tryLock())
      continue;
    if (exists(path)) {
      claims.push_back(std::make_shared<Claim>(std::move(claim)));
    } else {
      claim.remove();  // Its owner was just finishing with it.
    }
  }
  std::ranges::sort(claims, std::greater(),
                    [](const auto& claim) { return last_write_time(claim->copy); });
  abandoned_.insert(abandoned_.end(), claims.begin(), claims.end());
  return claims;
}

std::vector<Path> Recovery::getClaimedCopies() const {
  std::vector<Path> copies{own_.copy};
  for (const std::weak_ptr<Claim>& reference : abandoned_)
    if (const auto claim = reference.lock(); claim && claim->lock) copies.push_back(claim->copy);
  return copies;
}

void Recovery::adopt(Claim claim) {
  discard();
  own_ = std::move(claim);
}

void Recovery::discard() {
  cancelAutosave();
  savedState_.reset();
  own_.remove();
}

void Recovery::startAutosave(const Document& document) {
  if (autosave_.valid()) return;
  own_.tryLock();
  savedState_ = getState(document);
  isCancelled_ = false;
  const Progress progress{[this](std::string_view, float) { return !isCancelled_; }};
  autosave_ = std::async(runsInBrowser() ? std::launch::deferred : std::launch::async,
                         [progress, copy = own_.copy, snapshot = document.getWorld(),
                          metadata = serialiseMetadata(document)] {
                           // The metadata goes first, so that no copy exists without it.
                           AtomicFile metadataFile(getMetadataPath(copy));
                           metadataFile.write(metadata);
                           metadataFile.commit();
                           writeWorldFile(snapshot, copy, progress);
                         });
}

bool Recovery::pollAutosave() {
  if (!autosave_.valid()) return false;
  if (autosave_.wait_for(std::chrono::seconds(0)) == std::future_status::timeout) return true;
  sinceAutosave_ = {};
  autosave_.get();
  return false;
}

// The interval grows with the world, so that autosaves never take much of the processor's time.
bool Recovery::isOverdue(const World& world) const {
  return sinceAutosave_.milliseconds() >
         5000 + static_cast<double>(world.surface.cellCount()) / 1000;
}

void Recovery::cancelAutosave() {
  isCancelled_ = true;
  autosave_ = {};  // Releasing the future of `std::async` joins its thread.
}

}  // namespace quadrel::app
