// Threads of our own, for hosts that ask for them. They sleep between rounds of jobs.
#pragma once

#include <functional>
#include <utility>

#include "neuralengine/model/platform.hpp"

#ifndef NEURALENGINE_NO_THREADS
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <thread>
#include <vector>
#endif

namespace neuralengine::detail {

#ifdef NEURALENGINE_NO_THREADS

class Crew {
 public:
  Crew(int /*workers*/, std::function<void(int job, int worker)> work) : work_(std::move(work)) {}

  void run(int jobs) {
    for (int job = 0; job < jobs; ++job) work_(job, 0);
  }

 private:
  std::function<void(int, int)> work_;
};

#else

class Crew {
 public:
  /// `workers` counts the caller of run(), who is worker 0.
  Crew(int workers, std::function<void(int job, int worker)> work) : Crew(std::move(work)) {
    for (int worker = 1; worker < workers; ++worker) {
      threads_.emplace_back([this, worker] { serve(worker); });
    }
  }

  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  ~Crew() {
    untaken_ = closing;
    announce();
    for (std::thread& thread : threads_) thread.join();
  }

  /// Returns when jobs 0 to `jobs` - 1 are done. They are started in that order.
  void run(int jobs) {
    jobs_ = jobs;
    unfinished_ = jobs;
    untaken_ = jobs;
    announce();
    take_jobs(0);
    wait([this] { return unfinished_ == 0; });
  }

 private:
  static constexpr int closing = -1;

  // Delegating to this lets the destructor join the first threads if a later one cannot start.
  explicit Crew(std::function<void(int, int)> work) : work_(std::move(work)) {}

  void serve(int worker) {
    while (untaken_ != closing) {
      take_jobs(worker);
      wait([this] { return untaken_ != 0; });
    }
  }

  void take_jobs(int worker) {
    for (int left = untaken_; left > 0; left = untaken_) {
      if (!untaken_.compare_exchange_weak(left, left - 1)) continue;
      work_(jobs_ - left, worker);
      if (--unfinished_ == 0) announce();
    }
  }

  // Waking a thread takes as long as a small job does, so a short wait is spent awake.
  template <class IsOver>
  void wait(const IsOver& is_over) {
    const auto bedtime = std::chrono::steady_clock::now() + std::chrono::microseconds(150);
    while (!is_over() && std::chrono::steady_clock::now() < bedtime) std::this_thread::yield();
    if (is_over()) return;
    std::unique_lock lock(mutex_);
    news_.wait(lock, is_over);
  }

  void announce() {
    const std::lock_guard lock(mutex_);
    news_.notify_all();
  }

  std::function<void(int, int)> work_;
  std::mutex mutex_;
  std::condition_variable news_;
  int jobs_ = 0;
  std::atomic<int> untaken_ = 0;
  std::atomic<int> unfinished_ = 0;
  std::vector<std::thread> threads_;
};

#endif

}  // namespace neuralengine::detail
