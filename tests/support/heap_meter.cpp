#include "support/heap_meter.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

std::atomic<std::size_t> allocation_count;
std::atomic<std::size_t> held;
std::atomic<std::size_t> peak;

// Each block starts with its size, padded to the largest alignment that the library asks for.
constexpr std::size_t header = 64;

void* allocate(std::size_t size) {
  auto* block =
      static_cast<char*>(std::aligned_alloc(header, (size + 2 * header - 1) / header * header));
  if (block == nullptr) std::abort();
  std::memcpy(block, &size, sizeof size);
  ++allocation_count;
  peak = std::max(peak.load(), held += size);
  return block + header;
}

void release(void* pointer) {
  if (pointer == nullptr) return;
  char* block = static_cast<char*>(pointer) - header;
  std::size_t size = 0;
  std::memcpy(&size, block, sizeof size);
  held -= size;
  std::free(block);
}

}  // namespace

void* operator new(std::size_t size) { return allocate(size); }
void* operator new(std::size_t size, std::align_val_t /*alignment*/) { return allocate(size); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  return allocate(size);
}
void operator delete(void* pointer) noexcept { release(pointer); }
void operator delete(void* pointer, std::size_t /*size*/) noexcept { release(pointer); }
void operator delete(void* pointer, std::align_val_t /*alignment*/) noexcept { release(pointer); }
void operator delete(void* pointer, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  release(pointer);
}

namespace neuralengine::testing {

HeapMeter::HeapMeter() : allocations_at_start_(allocation_count), bytes_at_start_(held) {
  peak = bytes_at_start_;
}

std::size_t HeapMeter::allocations() const { return allocation_count - allocations_at_start_; }
std::size_t HeapMeter::peak_bytes() const { return peak - bytes_at_start_; }

}  // namespace neuralengine::testing
