// Pieces for writing source files: literals, sums, identifiers and templates.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "neuralengine/neuralengine.hpp"

namespace neuralengine::detail {

/// A literal that C and GLSL ES both read as this float32.
std::string float_literal(float value);

/// Statements that leave the sum in the variable `s`. Long sums are split, since compilers limit
/// the depth of an expression.
std::string sum_statements(Sum sum, const std::function<std::string(std::uint32_t)>& name_of);

/// Letters and digits are kept, and all else becomes `filler`.
std::string plain_name(std::string_view name, char filler);

using Fields = std::map<std::string_view, std::string>;

/// Replaces each {{name}} that is a field, in one pass: what is put in is never read as a template.
std::string fill_template(std::string_view text, const Fields& fields);

}  // namespace neuralengine::detail
