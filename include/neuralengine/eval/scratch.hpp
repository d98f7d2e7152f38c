// Fixed-size storage on a cache line, left uninitialised so that what is never used costs nothing.
#pragma once

#include <cstddef>
#include <memory>
#include <new>

namespace neuralengine::detail {

template <class T>
class Scratch {
 public:
  explicit Scratch(std::size_t size)
      : items_(static_cast<T*>(::operator new(size * sizeof(T), alignment))), size_(size) {}

  [[nodiscard]] T* data() const { return items_.get(); }
  [[nodiscard]] std::size_t size() const { return size_; }
  T& operator[](std::size_t index) const { return data()[index]; }

 private:
  static constexpr std::align_val_t alignment{64};

  struct Free {
    void operator()(T* items) const { ::operator delete(items, alignment); }
  };

  std::unique_ptr<T, Free> items_;
  std::size_t size_;
};

}  // namespace neuralengine::detail
