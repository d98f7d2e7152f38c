// Floats in rows and columns. Throughout the library a row is a sample, or a pixel of one.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <new>
#include <span>
#include <string>
#include <vector>

#include "neuralengine/learning/error.hpp"

namespace neuralengine::detail {

/// Vector code rounds an unaligned start otherwise, so results would depend on the address.
template <class T>
struct Aligned {
  using value_type = T;
  static constexpr std::align_val_t alignment{64};

  Aligned() = default;
  template <class Other>
  Aligned(const Aligned<Other>&) {}

  T* allocate(std::size_t count) {
    return static_cast<T*>(::operator new(count * sizeof(T), alignment));
  }
  void deallocate(T* memory, std::size_t) { ::operator delete(memory, alignment); }
  bool operator==(const Aligned&) const = default;
};

}  // namespace neuralengine::detail

namespace neuralengine::learning {

/// Owns its values, in row order. A shape that does not fit is a Refusal; indexing is not checked.
class Matrix {
 public:
  Matrix() = default;
  /// With every value `fill`. Refuses a negative size.
  Matrix(int rows, int columns, float fill = 0);
  /// From rows of one length, as in `Matrix::of({{1, 2}, {3, 4}})`.
  static Matrix of(std::initializer_list<std::initializer_list<float>> rows);
  /// From values in row order.
  static Matrix of(int rows, int columns, std::span<const float> values);

  /// Its height: how many samples it holds.
  [[nodiscard]] int rows() const { return rows_; }
  /// Its width: how many values each sample has.
  [[nodiscard]] int columns() const { return columns_; }
  /// rows() times columns().
  [[nodiscard]] std::size_t size() const { return values_.size(); }
  /// Such as "64x3".
  [[nodiscard]] std::string shape() const { return strings::concat(rows_, "x", columns_); }
  /// Whether both the rows and the columns agree in number.
  [[nodiscard]] bool has_shape_of(const Matrix& other) const {
    return rows_ == other.rows_ && columns_ == other.columns_;
  }

  /// One value, counting from 0.
  float& operator()(int row, int column) { return values_[start_of(row) + column]; }
  float operator()(int row, int column) const { return values_[start_of(row) + column]; }
  /// A view of one row, which add_row() may invalidate.
  std::span<float> row(int index) { return values().subspan(start_of(index), columns_); }
  [[nodiscard]] std::span<const float> row(int index) const {
    return values().subspan(start_of(index), columns_);
  }
  /// A view of all the values, row after row.
  std::span<float> values() { return values_; }
  [[nodiscard]] std::span<const float> values() const { return values_; }

  /// The first row of a matrix with no columns sets how many it has.
  void add_row(std::span<const float> row);
  /// These rows, in this order.
  [[nodiscard]] Matrix pick_rows(std::span<const int> indices) const;
  /// The column of a row's greatest value; the first, in a tie.
  [[nodiscard]] int best_in_row(int index) const;

  /// Whether it is free of NaNs and infinities.
  [[nodiscard]] bool is_finite() const;
  /// Refuses a NaN or an infinity, naming its place in `what`.
  void require_finite(const char* what) const;

  bool operator==(const Matrix&) const = default;

 private:
  [[nodiscard]] std::size_t start_of(int row) const {
    return static_cast<std::size_t>(row) * static_cast<std::size_t>(columns_);
  }

  int rows_ = 0;
  int columns_ = 0;
  std::vector<float, detail::Aligned<float>> values_;
};

}  // namespace neuralengine::learning
