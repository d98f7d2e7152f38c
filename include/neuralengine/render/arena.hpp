// One thread's memory for drawing: a stack of a fixed size, untouched until it is used.
#pragma once

#include <cstddef>
#include <span>

#include "neuralengine/eval/scratch.hpp"

namespace neuralengine::detail {

class Arena {
 public:
  /// Gives back, at its end, all that was taken during its life.
  class Scope {
   public:
    explicit Scope(Arena& arena) : arena_(arena), used_(arena.used_) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() { arena_.used_ = used_; }

   private:
    Arena& arena_;
    std::size_t used_;
  };

  explicit Arena(std::size_t bytes) : bytes_(bytes) {}

  /// What take<T>(count) uses up.
  template <class T>
  static constexpr std::size_t bytes_for(std::size_t count) {
    return (count * sizeof(T) + cache_line - 1) / cache_line * cache_line;
  }

  [[nodiscard]] std::size_t room() const { return bytes_.size() - used_; }

  /// Uninitialised, and on a cache line. There must be room.
  template <class T>
  T* take(std::size_t count) {
    T* const items = reinterpret_cast<T*>(bytes_.data() + used_);
    used_ += bytes_for<T>(count);
    return items;
  }

  template <class T>
  std::span<T> take_span(std::size_t count) {
    return {take<T>(count), count};
  }

  /// Gives back all but the first so many bytes.
  void rewind(std::size_t used = 0) { used_ = used; }
  [[nodiscard]] std::size_t used() const { return used_; }

 private:
  static constexpr std::size_t cache_line = 64;

  Scratch<std::byte> bytes_;
  std::size_t used_ = 0;
};

}  // namespace neuralengine::detail
