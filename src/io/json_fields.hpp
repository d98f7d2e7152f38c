// Reads the fields of a JSON document. A mistake in it is thrown as an Error, which gathers its
// place on the way out; guarded() returns it.
#pragma once

#include "io/json_document.hpp"
#include "neuralengine/neuralengine.hpp"

namespace neuralengine::detail::json {

template <class T>
T unwrap(Result<T> result) {
  if (!result) throw Error(result.error());
  return *std::move(result);
}

template <class Read>
auto guarded(const Read& read) -> Result<decltype(read())> {
  try {
    return read();
  } catch (const Error& error) {
    return error;
  }
}

/// JSON has no such number; see parse().
inline bool is_not_finite(const Json& value) {
  return value.is_number_float() && !is_finite(value.get<double>());
}

inline void expect(const Json& value, bool is_right, std::string_view wanted) {
  if (is_right) return;
  if (is_not_finite(value)) throw make_error("expected ", wanted, ", found NaN or infinity");
  const bool is_short = value.is_number() || value.is_null();
  throw make_error("expected ", wanted, ", found ", is_short ? value.dump() : value.type_name());
}

template <class Read>
auto field(const Json& object, const char* key, const Read& read) {
  expect(object, object.is_object(), "an object");
  const auto found = object.find(key);
  if (found == object.end()) throw make_error("the key ", quote(key), " is missing");
  try {
    return read(*found);
  } catch (const Error& error) {
    throw error.message.starts_with('[') ? Error{key + error.message, error.code, error.position}
                                         : error.within(key);
  }
}

template <class T, class Read>
T field_or(const Json& object, const char* key, T fallback, const Read& read) {
  return object.contains(key) ? field(object, key, read) : std::move(fallback);
}

template <class Read>
void each(const Json& object, const char* key, const Read& read) {
  field(object, key, [&](const Json& list) {
    expect(list, list.is_array(), "a list");
    for (std::size_t i = 0; i < list.size(); ++i) {
      try {
        read(list[i]);
      } catch (const Error& error) {
        throw error.within(concat("[", i, "]"));
      }
    }
  });
}

/// Empty if the key is absent.
template <class Read>
auto items_of(const Json& object, const char* key, const Read& read) {
  std::vector<decltype(read(object))> items;
  if (object.contains(key))
    each(object, key, [&](const Json& item) { items.push_back(read(item)); });
  return items;
}

inline std::string text_of(const Json& value) {
  expect(value, value.is_string(), "a string");
  return value.get<std::string>();
}

inline double double_of(const Json& value) {
  expect(value, value.is_number() && !is_not_finite(value), "a number");
  return value.get<double>();
}

inline std::uint32_t index_of(const Json& value) {
  const double number = double_of(value);
  expect(value, number >= 0 && number <= UINT32_MAX && number == std::floor(number),
         "a whole number from 0");
  return static_cast<std::uint32_t>(number);
}

inline bool bool_of(const Json& value) {
  expect(value, value.is_boolean(), "true or false");
  return value.get<bool>();
}

inline float float_of(const Json& value) {
  constexpr double rounds_to_infinity = 0x1.ffffffp127;
  const double number = double_of(value);
  expect(value, std::abs(number) < rounds_to_infinity, "a number that fits float32");
  return static_cast<float>(number);
}

}  // namespace neuralengine::detail::json
