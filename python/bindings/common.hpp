// What the bindings share. They are thin: python/neuralengine is the interface that users see.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <memory>
#include <mutex>
#include <optional>
#include <span>

#include "neuralengine/filtered_frames.hpp"

namespace neuralengine::python {

namespace nb = nanobind;
using nb::literals::operator""_a;
using Unlocked = nb::call_guard<nb::gil_scoped_release>;

/// An Error that is thrown becomes one of neuralengine.errors.
inline void raise_if(const Status& status) {
  if (!status) throw Error(status.error());
}

template <class T>
T value_of(Result<T> result) {
  raise_if(result.status());
  return *std::move(result);
}

/// An argument, in the caller's own memory.
template <class T>
using Array = nb::ndarray<nb::numpy, T, nb::c_contig>;
/// A result, which keeps its owner alive.
template <class T>
using View = nb::ndarray<nb::numpy, T>;

template <class T>
std::span<T> span_of(const Array<T>& array) {
  return {array.data(), array.size()};
}
inline std::span<std::uint8_t> span_of(const Array<bool>& array) {
  return {reinterpret_cast<std::uint8_t*>(array.data()), array.size()};
}
inline ByteView span_of(const Array<const bool>& array) {
  return {reinterpret_cast<const std::uint8_t*>(array.data()), array.size()};
}
template <class T>
auto span_of(const std::optional<Array<T>>& array) {
  return array ? span_of(*array) : decltype(span_of(*array))();
}

inline nb::bytes bytes_of(ByteView bytes) { return nb::bytes(bytes.data(), bytes.size()); }
inline ByteView view_of(const nb::bytes& bytes) { return as_bytes({bytes.c_str(), bytes.size()}); }

/// The fastest that this machine has.
WorldsOptions worlds_options(int threads);

/// A Worlds or an Environment. The GIL is let go while it works, so it has a lock of its own.
template <class T>
class Batch {
 public:
  Batch(T object, const WorldsOptions& options) : object_(std::move(object)), options_(options) {}

  template <class Work>
  auto operator()(const Work& work) {
    const nb::gil_scoped_release released;
    const std::scoped_lock lock(mutex_);
    return work(object_);
  }

  /// For what never changes, such as where its memory is.
  T& fixed() { return object_; }

  /// Keeps the renderers of the latest filter.
  void render(const Worlds& worlds, const FrameFilter& filter, std::span<std::uint8_t> frames,
              ByteView mask = {}) {
    raise_if((*this)([&](T& /*object*/) {
      if (!frames_ || filter != filter_)
        frames_.emplace(value_of(FilteredFrames::make(worlds.cartridge(), filter, options_)));
      filter_ = filter;
      return frames_.value().render(worlds, frames, mask);
    }));
  }

 private:
  T object_;
  WorldsOptions options_;
  FrameFilter filter_;
  std::optional<FilteredFrames> frames_;
  std::mutex mutex_;
};

/// The states, the controls and the readouts, as [column][world].
View<float> columns_of(Worlds& worlds);

void bind_network(nb::module_& module);
void bind_cartridge(nb::module_& module);
void bind_signals(nb::module_& module);
void bind_worlds(nb::module_& module);
void bind_environment(nb::module_& module);
void bind_recorder(nb::module_& module);
void bind_questions(nb::module_& module);

}  // namespace neuralengine::python
