// Values that copies share until one of them is edited.
#pragma once

#include <atomic>
#include <utility>
#include <vector>

namespace quadrel {

/// Different copies may be used on different threads. The reference count is intrusive, because
/// `std::shared_ptr::use_count` does not order an edit after another thread's last read.
template <typename T>
class CopyOnWrite {
 public:
  CopyOnWrite() = default;
  CopyOnWrite(T value) : node_(new Node{std::move(value)}) {}
  CopyOnWrite(const CopyOnWrite& other) : node_(other.node_) {
    if (node_ != &defaultNode) node_->referenceCount.fetch_add(1, std::memory_order_relaxed);
  }
  CopyOnWrite(CopyOnWrite&& other) noexcept : node_(std::exchange(other.node_, &defaultNode)) {}
  CopyOnWrite& operator=(CopyOnWrite other) noexcept {
    std::swap(node_, other.node_);
    return *this;
  }
  ~CopyOnWrite() { release(node_); }

  const T& operator*() const { return node_->value; }
  const T* operator->() const { return &**this; }

  /// Returns the value for writing, after copying it if it is shared.
  T& edit() {
    if (!isUnique()) *this = CopyOnWrite(**this);
    return node_->value;
  }

  bool isUnique() const {
    return node_ != &defaultNode && node_->referenceCount.load(std::memory_order_acquire) == 1;
  }
  bool isSharedWith(const CopyOnWrite& other) const { return node_ == other.node_; }

 private:
  struct Node {
    T value;
    std::atomic<int> referenceCount = 1;
  };

  // Inlining it makes GCC 12 report uses after free that cannot happen.
  [[gnu::noinline]] static void release(Node* node) {
    if (node != &defaultNode && node->referenceCount.fetch_sub(1, std::memory_order_acq_rel) == 1)
      delete node;
  }

  static Node defaultNode;  ///< It is never counted or edited, and spares reads a test for null.
  Node* node_ = &defaultNode;
};

template <typename T>
typename CopyOnWrite<T>::Node CopyOnWrite<T>::defaultNode{};

/// A copy-on-write vector that can be read without dereferencing it.
template <typename T>
struct SharedVector : CopyOnWrite<std::vector<T>> {
  using CopyOnWrite<std::vector<T>>::CopyOnWrite;

  size_t size() const { return (*this)->size(); }
  bool empty() const { return (*this)->empty(); }
  const T* begin() const { return (*this)->data(); }
  const T* end() const { return begin() + size(); }
  const T& operator[](size_t index) const { return (**this)[index]; }
  void push_back(T value) { this->edit().push_back(std::move(value)); }  // NOLINT: as std::vector.
  bool operator==(const SharedVector& other) const {
    return this->isSharedWith(other) || **this == *other;
  }
};

}  // namespace quadrel
