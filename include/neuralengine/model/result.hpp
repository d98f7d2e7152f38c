// How the runtime reports failure: a value or an error, never an exception.
// Success allocates nothing; only a failure builds its message.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "neuralengine/model/error.hpp"

namespace neuralengine {

/// Success, or an error.
class Status {
 public:
  /// Success.
  Status()
      : error_(std::nullopt) {}  // With "= default", each `return {}` would clear a whole Error.
  /// A failure.
  Status(Error error) : error_(std::move(error)) {}

  /// True on success.
  explicit operator bool() const { return !error_; }
  /// On success its code is `none`, and its message empty.
  [[nodiscard]] const Error& error() const {
    static const Error none = {"", ErrorCode::none};
    return error_ ? *error_ : none;
  }
  /// The error's words: the place, then the cause.
  [[nodiscard]] const std::string& message() const { return error().message; }
  /// The same, with any error placed as by Error::within.
  [[nodiscard]] Status within(std::string_view place) const {
    return error_ ? error_->within(place) : Status();
  }
  /// The same, with any error placed as by Error::in_file.
  [[nodiscard]] Status in_file(std::string_view file) const {
    return error_ ? error_->in_file(file) : Status();
  }

 private:
  std::optional<Error> error_;
};

/// A value, or an error. Taking the value of a failure prints its message and aborts.
template <class T>
class [[nodiscard]] Result {
 public:
  /// Success.
  Result(T value) : value_(std::move(value)) {}
  /// A failure.
  Result(Error error) : status_(std::move(error)) {}

  /// True if there is a value.
  explicit operator bool() const { return value_.has_value(); }
  /// The outcome, without the value.
  [[nodiscard]] const Status& status() const { return status_; }
  /// On success its code is `none`, and its message empty.
  [[nodiscard]] const Error& error() const { return status_.error(); }
  /// The error's words: the place, then the cause.
  [[nodiscard]] const std::string& message() const { return status_.message(); }
  /// The same, with any error placed as by Error::within.
  Result within(std::string_view place) && {
    status_ = status_.within(place);
    return std::move(*this);
  }
  /// The same, with any error placed as by Error::in_file.
  Result in_file(std::string_view file) && {
    status_ = status_.in_file(file);
    return std::move(*this);
  }

  /// The value.
  T& operator*() & { return checked(*this); }
  const T& operator*() const& { return checked(*this); }
  T operator*() && { return std::move(checked(*this)); }
  /// A member of the value.
  T* operator->() { return &checked(*this); }
  const T* operator->() const { return &checked(*this); }

 private:
  template <class Self>
  static auto& checked(Self& self) {
    if (!self.value_) {
      std::fputs(("neuralengine: used a failed Result: " + self.message() + "\n").c_str(), stderr);
      std::abort();
    }
    return *self.value_;
  }

  std::optional<T> value_;
  Status status_;
};

}  // namespace neuralengine
