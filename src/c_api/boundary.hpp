// What keeps a caller's mistakes from doing harm: handles that are looked up, pointers that are
// checked, and exceptions that become statuses.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>

#include "neuralengine/neuralengine.h"
#include "neuralengine/neuralengine.hpp"

namespace neuralengine::c_api {

/// Keeps the error for ne_last_error(), and returns its code. It allocates nothing.
ne_status remember(ErrorCode code, std::string_view message, const ErrorPosition& position = {});

template <class... Parts>
Error bad_call(const Parts&... parts) {
  return make_error(ErrorCode::bad_call, parts...);
}

/// Runs `work()`, which returns a Status, unless one of the pointers is null.
template <class Work>
ne_status guarded(std::initializer_list<const void*> pointers, const Work& work) noexcept {
  for (const void* pointer : pointers) {
    if (pointer == nullptr) return remember(ErrorCode::bad_call, "a pointer is null");
  }
  const auto outcome = [&]() -> ne_status {
    const Status status = work();
    return status ? NE_OK
                  : remember(status.error().code, status.message(), status.error().position);
  };
#ifdef __cpp_exceptions
  try {
    return outcome();
  } catch (...) {  // Only the standard library throws, and only for want of memory or threads.
    return remember(ErrorCode::out_of_memory, "out of memory, or of threads");
  }
#else
  return outcome();
#endif
}

/// For guarded(): an empty array may be null.
inline const void* array(const void* items, std::size_t count) { return count == 0 ? "" : items; }

inline ByteView bytes_at(const void* bytes, std::size_t size) {
  return {static_cast<const std::uint8_t*>(bytes), size};
}

/// The live objects, by their handles. A handle is a number that is not given out twice.
class Registry {
 public:
  /// What every object has.
  struct Object {
    virtual ~Object() = default;
    const char* kind = nullptr;
    detail::Mutex in_use;
  };

  static void* add(const char* kind, std::shared_ptr<Object> object);
  /// It outlives any call that frees the handle meanwhile.
  static Result<std::shared_ptr<Object>> find(const char* kind, const void* handle);
  static Status remove(const char* kind, const void* handle);
};

/// The object behind a type of handle, which has a `kind_name`. Each is specialised in objects.hpp.
template <class Handle>
struct Behind;

/// Calls `work(Behind<Handle>&)`, while no other thread does.
template <class Handle, class Work>
Status with(const Handle* handle, const Work& work) {
  const auto found = Registry::find(Behind<Handle>::kind_name, handle);
  if (!found) return found.error();
  const detail::Lock lock((*found)->in_use);
  return work(static_cast<Behind<Handle>&>(**found));
}

/// The body of most calls.
template <class Handle, class Work>
ne_status call(const Handle* handle, std::initializer_list<const void*> pointers,
               const Work& work) noexcept {
  return guarded(pointers, [&] { return with(handle, work); });
}

/// Sets `*handle` to a new object, made of the arguments.
template <class Handle, class... Arguments>
Status publish(Handle** handle, Arguments&&... arguments) {
  auto object = std::make_shared<Behind<Handle>>(std::forward<Arguments>(arguments)...);
  *handle = static_cast<Handle*>(Registry::add(Behind<Handle>::kind_name, std::move(object)));
  return {};
}

/// For guarded(): the place for a new handle, which is null until there is one.
template <class Handle>
const void* cleared(Handle** handle) {
  if (handle != nullptr) *handle = nullptr;
  return static_cast<const void*>(handle);
}

template <class Handle>
ne_status free_handle(const Handle* handle) noexcept {
  if (handle == nullptr) return NE_OK;
  return guarded({}, [&] { return Registry::remove(Behind<Handle>::kind_name, handle); });
}

}  // namespace neuralengine::c_api
