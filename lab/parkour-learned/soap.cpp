#include "soap.hpp"

#include <cmath>
#include <neuralengine/learning/operations.hpp>
#include <numeric>

namespace learned_parkour {
namespace {

using namespace neuralengine::learning;

Matrix transposed(const Matrix& matrix) {
  Matrix result(matrix.columns(), matrix.rows());
  for (int i = 0; i < matrix.rows(); ++i) {
    for (int j = 0; j < matrix.columns(); ++j) result(j, i) = matrix(i, j);
  }
  return result;
}

/// a b^T
Matrix row_products(const Matrix& a, const Matrix& b) {
  return linear(a, b, Matrix(1, b.rows())).value();
}

float inner(std::span<const float> a, std::span<const float> b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0F);
}

void add_scaled(std::span<float> sum, float scale, std::span<const float> values) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i] += scale * values[i];
}

}  // namespace

Soap::Axes::Axes(int size) : forth(size, size), moments_(size, size) {
  for (int i = 0; i < size; ++i) forth(i, i) = 1;
  back = forth;
}

void Soap::Axes::observe(const Matrix& rows) {
  const Matrix columns = transposed(rows);
  const Matrix latest = row_products(columns, columns);
  add_scaled(moments_.values(), -0.005F, moments_.values());
  add_scaled(moments_.values(), 1, latest.values());
}

void Soap::Axes::refine() {
  float trace = 1e-20F;
  for (int i = 0; i < moments_.rows(); ++i) trace += moments_(i, i);
  const Matrix stretched = row_products(forth, moments_);
  for (int i = 0; i < forth.rows(); ++i) {
    // A little of the old axis is kept, for one along which no gradient has come.
    const std::span<float> axis = forth.row(i);
    for (float& value : axis) value *= 1e-5F;
    add_scaled(axis, 1 / trace, stretched.row(i));
    for (int j = 0; j < i; ++j) add_scaled(axis, -inner(axis, forth.row(j)), forth.row(j));
    const float length = std::sqrt(inner(axis, axis) + 1e-30F);
    for (float& value : axis) value /= length;
  }
  back = transposed(forth);
}

Soap::Soap(const Tensors& parameters, float rate) : Optimizer(parameters, rate, 1, 0) {
  for (const Tensor& parameter : parameters) {
    const int rows = parameter.rows();
    const int columns = parameter.columns();
    by_parameter_.emplace(&parameter.value(), Memory{Axes(columns), Axes(rows),
                                                     Matrix(rows, columns), Matrix(rows, columns)});
  }
}

void Soap::update(const Update& what) const {
  // It keeps gates no larger than they need be, which leaves int8's steps finer for the rest.
  constexpr float weight_decay = 0.015F;
  Memory& memory = by_parameter_.at(&what.parameter.value());
  auto& [of_rows, of_columns, mean, square] = memory;
  Matrix gradient = what.parameter.gradient();
  for (float& value : gradient.values()) value *= what.gradient_scale;
  add_scaled(mean.values(), -0.05F, mean.values());
  add_scaled(mean.values(), 0.05F, gradient.values());

  // The axes turn slowly, once they have been found.
  const auto steps = static_cast<int>(what.steps);
  if (steps < 50 || steps % 4 == 0) {
    of_rows.observe(gradient);
    of_columns.observe(transposed(gradient));
  }
  if (steps < 20 || steps % 100 == 0) {
    of_rows.refine();
    of_columns.refine();
  }

  const auto turned = [](const Matrix& left, const Matrix& matrix, const Matrix& right) {
    return row_products(left, row_products(right, matrix));
  };
  const Matrix latest = turned(of_columns.forth, gradient, of_rows.forth);
  Matrix move = turned(of_columns.forth, mean, of_rows.forth);
  const float fresh = std::max(0.01F, 1 / what.steps);
  for (std::size_t i = 0; i < move.size(); ++i) {
    float& spread = square.values()[i];
    spread += fresh * (latest.values()[i] * latest.values()[i] + 1e-18F - spread);
    move.values()[i] /= std::sqrt(spread) + 1e-7F;
  }
  move = turned(of_columns.back, move, of_rows.back);
  const std::span<float> weights = what.parameter.edit();
  add_scaled(weights, -rate() * weight_decay, weights);
  add_scaled(weights, -rate(), move.values());
}

}  // namespace learned_parkour
