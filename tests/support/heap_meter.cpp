#include "support/heap_meter.hpp"

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

std::atomic<std::size_t> allocation_count;
std::atomic<std::size_t> held;
std::atomic<std::size_t> peak;

// Each block starts with its size, padded to the block's alignment.
constexpr std::size_t usual = alignof(std::max_align_t);

void* allocate(std::size_t size, std::size_t header = usual) {
  // An aligned block for every request would slow the allocator, and the more so in a large heap.
  void* const block = header <= usual
                          ? std::malloc(size + header)
                          : std::aligned_alloc(header, (size + 2 * header - 1) / header * header);
  if (block == nullptr) std::abort();
  std::memcpy(block, &size, sizeof size);
  ++allocation_count;
  if (const std::size_t now = held += size; now > peak) peak = now;
  return static_cast<char*>(block) + header;
}

void release(void* pointer, std::size_t header = usual) {
  if (pointer == nullptr) return;
  char* block = static_cast<char*>(pointer) - header;
  std::size_t size = 0;
  std::memcpy(&size, block, sizeof size);
  held -= size;
  std::free(block);
}

std::size_t header_for(std::align_val_t alignment) {
  return std::max(usual, static_cast<std::size_t>(alignment));
}

}  // namespace

void* operator new(std::size_t size) { return allocate(size); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return allocate(size, header_for(alignment));
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return allocate(size);
}
void operator delete(void* pointer) noexcept { release(pointer); }
void operator delete(void* pointer, std::size_t /*size*/) noexcept { release(pointer); }
void operator delete(void* pointer, std::align_val_t alignment) noexcept {
  release(pointer, header_for(alignment));
}
void operator delete(void* pointer, std::size_t /*size*/, std::align_val_t alignment) noexcept {
  release(pointer, header_for(alignment));
}

namespace neuralengine::testing {

HeapMeter::HeapMeter() : allocations_at_start_(allocation_count), bytes_at_start_(held) {
  peak = bytes_at_start_;
}

std::size_t HeapMeter::allocations() const { return allocation_count - allocations_at_start_; }
std::size_t HeapMeter::peak_bytes() const { return peak - bytes_at_start_; }

}  // namespace neuralengine::testing
