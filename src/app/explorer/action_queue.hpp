#pragma once

#include <deque>
#include <functional>

namespace quadrel::app {

using Action = std::function<void()>;

/// Work that is deferred until the frame is drawn. It may then replace the document or show its own
/// progress, which no widget may do.
class ActionQueue {
 public:
  void push(Action action) { actions_.push_back(std::move(action)); }
  bool isEmpty() const { return actions_.empty(); }

  /// If an action throws, the later ones stay in the queue.
  void runAll() {
    while (!actions_.empty()) {
      const Action action = std::move(actions_.front());
      actions_.pop_front();
      action();
    }
  }

 private:
  std::deque<Action> actions_;
};

}  // namespace quadrel::app
