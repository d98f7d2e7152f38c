// What the runtime may use of the system. A build for WebAssembly has neither files nor threads;
// any other does without them if it defines NEURALENGINE_NO_FILES or NEURALENGINE_NO_THREADS.
#pragma once

#if defined(__wasm__) && !defined(__EMSCRIPTEN__) && !defined(NEURALENGINE_NO_FILES)
/// Leaves out everything that takes a path.
#define NEURALENGINE_NO_FILES
#endif

#if defined(__wasm__) && !defined(__wasm_atomics__) && !defined(NEURALENGINE_NO_THREADS)
/// The caller does all the work, whatever number of threads is asked for, and nothing is locked.
#define NEURALENGINE_NO_THREADS
#endif

#ifndef NEURALENGINE_NO_THREADS
#include <mutex>
#endif

namespace neuralengine::detail {

#ifdef NEURALENGINE_NO_THREADS
struct Mutex {};
struct Lock {
  explicit Lock(Mutex& /*mutex*/) {}
};
#else
using Mutex = std::recursive_mutex;
using Lock = std::lock_guard<Mutex>;
#endif

}  // namespace neuralengine::detail
