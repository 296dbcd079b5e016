#include "app/settings/auto_quality.hpp"

namespace quadrel::app {
namespace {

// The first frames at a level also link programs and fill pages, so a trial tolerates slow frames.
constexpr int kFastFramesToPass = 8;
constexpr int kSlowFramesToFail = 20;
// A trial that stalls the interface for `kMaxSlowMilliseconds` fails after fewer frames.
constexpr int kMinSlowFramesToFail = 4;
constexpr double kMaxSlowMilliseconds = 1500;

}  // namespace

void AutoQuality::restartSearch() {
  measuring_ = true;
  descending_ = false;
  trial_ = {};
}

void AutoQuality::startTrial(int levelOffset) {
  level_ = static_cast<Quality>(static_cast<int>(level_) + levelOffset);
  descending_ = levelOffset < 0;
  trial_ = {};
}

void AutoQuality::addFrameTime(double milliseconds) {
  if (!measuring_) return;
  if (milliseconds <= kFrameBudgetMilliseconds) {
    if (++trial_.fastFrameCount < kFastFramesToPass) return;
    measuring_ = !descending_ && level_ < Quality::High;
    if (measuring_) startTrial(1);
    return;
  }
  ++trial_.slowFrameCount;
  trial_.slowMilliseconds += milliseconds;
  const bool stalled = trial_.slowMilliseconds > kMaxSlowMilliseconds;
  if (trial_.slowFrameCount < (stalled ? kMinSlowFramesToFail : kSlowFramesToFail)) return;
  measuring_ = level_ > Quality::Low;
  if (measuring_) startTrial(-1);
}

}  // namespace quadrel::app
