// Reading numbers. The expected values are the compiler's own reading of the same digits.
#include <clocale>
#include <limits>

#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

template <class Number>
std::optional<Number> parsed(std::string_view text) {
  Number number = 0;
  return strings::parse_number(text, number) ? std::optional(number) : std::nullopt;
}

TEST_CASE("a number is read in every decimal form, and rounded once") {
  CHECK(parsed<double>("-12.5e-1") == -1.25);
  CHECK(parsed<double>("+.5") == 0.5);
  CHECK(parsed<double>("007.") == 7);
  CHECK(parsed<double>("1E+22") == 1e22);
  CHECK(parsed<double>("0e99999999999999999999999") == 0);
  CHECK(std::signbit(*parsed<double>("-0.0")));
  CHECK(parsed<double>("9007199254740993") == 9007199254740992.0);
  CHECK(parsed<double>("9007199254740993.000000000000000001") == 9007199254740994.0);
  CHECK(parsed<double>("0." + std::string(500, '0') + "1e500") == 0.1);
  CHECK(parsed<double>("5e-324") == std::numeric_limits<double>::denorm_min());
  // By way of a double, this would be a tie, and round down.
  CHECK(parsed<float>("16777217.0000000001") == 16777218.0F);
  CHECK(parsed<int>("+12") == 12);
}

TEST_CASE("what is not one finite number is refused") {
  for (const std::string text :
       {"", "+", "-", ".", "-.e1", "+-1", "--1", " 1", "1 ", "1e", "1e+", "1,5", "1.2.3", "0x10",
        "inf", "nan", "1e309", "1e-400", "1e99999999999999999999999"}) {
    CAPTURE(text);
    CHECK_FALSE(parsed<double>(text));
  }
  CHECK_FALSE(parsed<float>("1e39"));
  CHECK_FALSE(parsed<int>("1.0"));
  CHECK_FALSE(parsed<unsigned>("-1"));
}

TEST_CASE("a number at the start of a text ends where its digits do") {
  std::string_view text = "2.5e+x";
  double number = 0;
  CHECK(detail::take_real(text, number));
  CHECK_FALSE(detail::take_real(text, number));
  CHECK(number == 2.5);
  CHECK(text == "e+x");
}

template <class Real>
int count_misread(std::mt19937_64& random) {
  using Bits = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;
  int misread = 0;
  for (int i = 0; i < sample_size(10'000, 1'000'000); ++i) {
    const auto number = std::bit_cast<Real>(static_cast<Bits>(random()));
    if (std::isfinite(number) && parsed<Real>(strings::number_text(number)) != number) ++misread;
  }
  return misread;
}

TEST_CASE("a number that is written reads back the same") {
  std::mt19937_64 random(1);
  CHECK(count_misread<float>(random) == 0);
  CHECK(count_misread<double>(random) == 0);
}

// scripts/platforms makes such a locale, and names it.
TEST_CASE("a locale with a decimal comma changes no number" *
          doctest::skip(std::getenv("NEURALENGINE_COMMA_LOCALE") == nullptr)) {
  REQUIRE(std::setlocale(LC_NUMERIC, std::getenv("NEURALENGINE_COMMA_LOCALE")) != nullptr);
  CHECK(std::strtod("1,5", nullptr) == 1.5);
  CHECK(parsed<double>("1.5") == 1.5);
  CHECK_FALSE(parsed<double>("1,5"));
  CHECK(strings::number_text(1.5) == "1.5");
  std::setlocale(LC_NUMERIC, "C");
}

}  // namespace
}  // namespace neuralengine::testing
