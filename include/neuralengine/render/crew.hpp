// The renderer's own threads, for hosts that ask for them. They sleep between frames.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace neuralengine::detail {

class Crew {
 public:
  /// `workers` counts the caller of run(), who is worker 0.
  Crew(int workers, std::function<void(int job, int worker)> work) : work_(std::move(work)) {
    for (int worker = 1; worker < workers; ++worker) {
      threads_.emplace_back([this, worker] { serve(worker); });
    }
  }

  Crew(const Crew&) = delete;
  Crew& operator=(const Crew&) = delete;

  ~Crew() {
    {
      const std::lock_guard lock(mutex_);
      closing_ = true;
    }
    wake_.notify_all();
    for (std::thread& thread : threads_) thread.join();
  }

  /// Returns when jobs 0 to `jobs` - 1 are done.
  void run(int jobs) {
    std::unique_lock lock(mutex_);
    jobs_ = jobs;
    next_job_ = 0;
    wake_.notify_all();
    take_jobs(lock, 0);
    done_.wait(lock, [this] { return busy_ == 0; });
  }

 private:
  void serve(int worker) {
    std::unique_lock lock(mutex_);
    while (!closing_) {
      take_jobs(lock, worker);
      if (busy_ == 0) done_.notify_one();
      wake_.wait(lock, [this] { return closing_ || next_job_ < jobs_; });
    }
  }

  void take_jobs(std::unique_lock<std::mutex>& lock, int worker) {
    while (next_job_ < jobs_) {
      const int job = next_job_++;
      ++busy_;
      lock.unlock();
      work_(job, worker);
      lock.lock();
      --busy_;
    }
  }

  std::function<void(int, int)> work_;
  std::mutex mutex_;
  std::condition_variable wake_;
  std::condition_variable done_;
  int jobs_ = 0;
  int next_job_ = 0;
  int busy_ = 0;
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace neuralengine::detail
