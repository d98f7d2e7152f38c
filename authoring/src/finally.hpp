#pragma once

#include <utility>

namespace neuralengine::detail {

/// Runs a function when it goes out of scope.
template <class Function>
class Finally {
 public:
  explicit Finally(Function function) : function_(std::move(function)) {}
  Finally(const Finally&) = delete;
  Finally& operator=(const Finally&) = delete;
  ~Finally() { function_(); }

 private:
  Function function_;
};

}  // namespace neuralengine::detail
