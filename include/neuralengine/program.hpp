// What a program's main() needs, and a library must leave alone: signals and the last resort.
// neuralengine.hpp does not include this, since it has global state.
#pragma once

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <string>

#include "neuralengine/model/result.hpp"

namespace neuralengine {

/// While one lives, a signal such as Ctrl-C waits, so that temporary files can be removed first.
/// It is delivered when the last one is destroyed.
class HeldSignals {
 public:
  /// Sets handlers for the whole process: SIGINT and SIGTERM, and outside Windows also SIGHUP,
  /// SIGQUIT, SIGPIPE and SIGXFSZ. A signal that was ignored stays so.
  HeldSignals() {
    for (std::size_t i = 0; i < signals.size(); ++i) {
#ifdef _WIN32
      before_[i] = std::signal(signals[i], note);
      if (before_[i] == SIG_IGN) restore(i);
#else
      Action noting = {};  // It does not restart calls, so a wait for a pipe ends too.
      noting.sa_handler = note;
      sigaction(signals[i], &noting, &before_[i]);
      if (before_[i].sa_handler == SIG_IGN) restore(i);
#endif
    }
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() {
    for (std::size_t i = 0; i < signals.size(); ++i) restore(i);
    const int signal = waiting;
    waiting = 0;
    if (signal != 0) std::raise(signal);
  }

  /// Long work asks this often, and stops if it fails.
  static Status check() {
    return waiting == 0 ? Status() : Error{"interrupted", ErrorCode::interrupted};
  }

 private:
#ifdef _WIN32
  using Action = void (*)(int);
  static constexpr std::array<int, 2> signals = {SIGINT, SIGTERM};
  void restore(std::size_t i) const { std::signal(signals[i], before_[i]); }
#else
  using Action = struct sigaction;
  static constexpr std::array signals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXFSZ};
  void restore(std::size_t i) const { sigaction(signals[i], &before_[i], nullptr); }
#endif

  static void note(int signal) { waiting = signal; }

  static inline volatile std::sig_atomic_t waiting = 0;
  std::array<Action, signals.size()> before_ = {};
};

/// Runs a short piece of writing, which Ctrl-C does not cut in half.
template <class Write>
Status uninterrupted(const Write& write) {
  const HeldSignals held;
  return write();
}

/// Inside a catch block: the exception, in words that last as long as the block.
inline const char* exception_text() {
  try {
    throw;
  } catch (const std::bad_alloc&) {
    return "out of memory";
  } catch (const std::exception& exception) {
    return exception.what();
  } catch (const Error& error) {
    return error.message.c_str();
  } catch (const std::string& text) {
    return text.c_str();
  } catch (const char* text) {
    return text;
  } catch (...) {
    return "an exception that is not a std::exception was thrown";
  }
}

/// An exception in a thread or a destructor, as when memory runs out there, then ends the program
/// with its message and status 1, rather than with an abort.
inline void report_uncaught_exceptions() {
  std::set_terminate([] {
    if (!std::current_exception()) std::abort();
    std::fprintf(stderr, "%s\n", exception_text());
    std::_Exit(1);
  });
}

}  // namespace neuralengine
