#include "c_api/boundary.hpp"

#include <array>
#include <unordered_map>

namespace neuralengine::c_api {
namespace {

// Neither has a destructor, so that a call still works while a thread or the program is ending.
thread_local std::array<char, 2048> last_message = {};
thread_local ne_error last_error = {-1, -1, -1, NE_OK, ""};

/// Some of the objects. Threads that use different handles seldom wait for the same shelf.
struct alignas(64) Shelf {
  detail::Mutex mutex;
  std::unordered_map<std::uintptr_t, std::shared_ptr<Registry::Object>> objects;
};

struct Shelves {
  std::array<Shelf, 64> shelves;
  detail::Mutex mutex;
  std::uintptr_t latest = 0;

  Shelf& of(std::uintptr_t number) { return shelves[number % shelves.size()]; }
};

Shelves& live() {
  static auto* const shelves = new Shelves;  // It is never destroyed, for the same reason.
  return *shelves;
}

}  // namespace

ne_status remember(ErrorCode code, std::string_view message, const ErrorPosition& position) {
  std::size_t length = detail::smaller(message.size(), last_message.size() - 1);
  while (length > 0 && length < message.size() && (message[length] & 0xC0) == 0x80) --length;
  last_message[message.copy(last_message.data(), length)] = '\0';
  const auto number = [](const auto& part) { return part ? static_cast<std::int64_t>(*part) : -1; };
  last_error = {number(position.byte), number(position.tick), number(position.world),
                static_cast<ne_status>(code), last_message.data()};
  return last_error.status;
}

void* Registry::add(const char* kind, std::shared_ptr<Object> object) {
  object->kind = kind;
  const detail::Lock numbering(live().mutex);
  // An odd stride visits every number once, and keeps handles far from small numbers and each
  // other.
  for (std::uintptr_t& number = live().latest;;) {
    number += static_cast<std::uintptr_t>(0x9E37'79B9'7F4A'7C15U);
    Shelf& shelf = live().of(number);
    const detail::Lock lock(shelf.mutex);
    if (number != 0 && shelf.objects.try_emplace(number, object).second)
      return reinterpret_cast<void*>(number);  // NOLINT(performance-no-int-to-ptr): never followed
  }
}

Result<std::shared_ptr<Registry::Object>> Registry::find(const char* kind, const void* handle) {
  const auto number = reinterpret_cast<std::uintptr_t>(handle);
  Shelf& shelf = live().of(number);
  const detail::Lock lock(shelf.mutex);
  const auto found = shelf.objects.find(number);
  if (found == shelf.objects.end())
    return bad_call("the handle of the ", kind,
                    number == 0 ? " is null" : " has been freed, or never was one");
  if (std::string_view(found->second->kind) != kind)
    return bad_call("the handle is an ", found->second->kind, ", not an ", kind);
  return found->second;
}

Status Registry::remove(const char* kind, const void* handle) {
  const auto found = find(kind, handle);  // It is destroyed after the lock is let go.
  if (!found) return found.error();
  const auto number = reinterpret_cast<std::uintptr_t>(handle);
  Shelf& shelf = live().of(number);
  const detail::Lock lock(shelf.mutex);
  shelf.objects.erase(number);
  return {};
}

}  // namespace neuralengine::c_api

uint32_t ne_interface_version() { return NE_INTERFACE_VERSION; }

const ne_error* ne_last_error() { return &neuralengine::c_api::last_error; }
