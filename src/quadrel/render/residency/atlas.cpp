#include "quadrel/render/residency/atlas.hpp"

namespace quadrel {

std::optional<uint32_t> Atlas::freeEntry(glm::ivec2 size) {
  if (std::vector<uint32_t>& spare = freed_[{size.x, size.y}]; !spare.empty()) {
    const uint32_t entry = spare.back();
    spare.pop_back();
    return entry;
  }
  const std::optional<glm::ivec2> position = packer_.allocate(size);
  if (!position) return std::nullopt;
  entries_.push_back({*position, size});
  return entries_.size() - 1;
}

void Atlas::evictUnusedFor(uint32_t frames) {
  for (uint32_t index = 0; index < entries_.size(); ++index) {
    Entry& entry = entries_[index];
    if (entry.serial == kFree || frame_ - entry.lastUsed < frames) continue;
    entry.serial = kFree;
    freed_[{entry.size.x, entry.size.y}].push_back(index);
  }
}

glm::ivec2 Atlas::place(Handle& handle, glm::ivec2 size) {
  if (side_ == 0) {
    side_ = std::min(firstSide_, gl::integer(GL_MAX_TEXTURE_SIZE));
    clear();
  }
  std::optional<uint32_t> entry = freeEntry(size);
  for (const uint32_t frames : {256, 32, 4, 1}) {
    if (entry) break;
    evictUnusedFor(frames);
    entry = freeEntry(size);
  }
  if (!entry) {
    // It may be full only of places of other sizes, and then it is large enough as it is.
    int64_t used = 0;
    for (const Entry& other : entries_)
      used += other.serial != kFree ? other.size.x * other.size.y : 0;
    const bool crowded = 3 * used > int64_t{side_} * side_ || clearedAt_ == frame_;
    const int wider = std::min({side_ * 3 / 2 / 16 * 16, gl::integer(GL_MAX_TEXTURE_SIZE), 8192});
    const bool hopeless = crowded && wider == side_;
    if (crowded) side_ = wider;
    clear();
    clearedAt_ = frame_;
    throw Restart{hopeless};
  }
  handle = {*entry, ++serial_};
  entries_[*entry].serial = handle.serial;
  return *find(handle);
}

void Atlas::clear() {
  entries_.clear();
  freed_.clear();
  packer_ = ShelfPacker(glm::ivec2(side_));
}

}  // namespace quadrel
