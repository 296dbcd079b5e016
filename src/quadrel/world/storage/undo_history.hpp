// Undo and redo, by snapshots of the world.
#pragma once

#include <deque>
#include <vector>

#include "quadrel/world/storage/change_set.hpp"

namespace quadrel {

/// For each material's index before a change, its index afterwards. Empty if no index changes.
using MaterialRemap = std::vector<int>;

/// When its steps take more than `memoryBudget` bytes, it drops the oldest. The newest step is kept
/// whatever its size.
class UndoHistory {
 public:
  struct Step {
    World snapshot;  ///< The state that undoing or redoing the step gives.
    MaterialRemap undoRemap{};
    MaterialRemap redoRemap{};
    size_t byteCount = 0;
  };

  size_t memoryBudget = size_t{256} << 20;

  /// Adds the step that led from `step.snapshot` to `current`, and drops any undone steps.
  void push(Step step, const World& current) {
    if (savedIndex_ > currentIndex_) savedIndex_.reset();
    for (; canRedo(); steps_.pop_back()) byteCount_ -= steps_.back().byteCount;
    byteCount_ += step.byteCount = countUnsharedBytes(step.snapshot, current);
    steps_.push_back(std::move(step));
    ++currentIndex_;
    for (; byteCount_ > memoryBudget && steps_.size() > 1; ++firstIndex_) {
      byteCount_ -= steps_.front().byteCount;
      steps_.pop_front();
    }
  }

  bool canUndo() const { return currentIndex_ > firstIndex_; }
  bool canRedo() const { return currentIndex_ < firstIndex_ + steps_.size(); }
  /// Each moves by one step and returns it. The caller swaps its snapshot with the world.
  Step& stepBack() { return steps_[--currentIndex_ - firstIndex_]; }
  Step& stepForward() { return steps_[currentIndex_++ - firstIndex_]; }

  size_t getByteCount() const { return byteCount_; }
  bool isAtSavedState() const { return savedIndex_ == currentIndex_; }
  void markSaved() { savedIndex_ = currentIndex_; }
  void markUnsaved() { savedIndex_.reset(); }

 private:
  std::deque<Step> steps_;
  size_t byteCount_ = 0;
  // Indices count the steps from the start, including those that were dropped.
  size_t firstIndex_ = 0;
  size_t currentIndex_ = 0;
  std::optional<size_t> savedIndex_ = 0;
};

}  // namespace quadrel
