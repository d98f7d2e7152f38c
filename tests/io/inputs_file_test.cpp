#include "neuralengine/inputs_file.hpp"

#include "support/checks.hpp"
#include "support/counter.hpp"

namespace neuralengine::testing {
namespace {

std::string summary(std::string_view text) {
  const Result<std::vector<Stretch>> stretches = parse_inputs(text, counter());
  if (!stretches) return stretches.message();
  std::string result;
  for (const Stretch& stretch : *stretches) {
    result += strings::concat("(", stretch.ticks);
    for (const HeldControl& held : stretch.held)
      result += strings::concat(" ", held.control.index, "=", held.value);
    result += ")";
  }
  return result;
}

TEST_CASE("an inputs file reads the same however it was typed") {
  for (const char* text :
       {"1 up\n18\n5 boost=2 up=1\n", "\xEF\xBB\xBFup\r\n\r\n18 # wait\r\n5 boost=2 up",
        "# start\r  UP \r\t018\r+5\tBoost = 2.0,Up\r", "1,up,\n,,\n18,,\n5,boost=2,up"}) {
    CHECK(summary(text) == "(1 0=1)(18)(5 1=2 0=1)");
  }
}

TEST_CASE("a mistake in an inputs file gets its line and cause") {
  CHECK(summary("\r\n3 jump") == R"(line 2: unknown control "jump"; known: "up", "boost")");
  CHECK(summary("boost=5") == R"(line 1: "boost" cannot be 5: it takes 0..4 in steps of 1)");
  CHECK_SAYS(summary("boost=nan"), "cannot be \"nan\"");
  CHECK_SAYS(summary("boost="), "cannot be \"\"");
  CHECK_SAYS(summary("boost"), "needs a value");
  CHECK_SAYS(summary("boost=1 boost=2"), "two values");
  CHECK_SAYS(summary("-1 up"), "not a count of ticks");
  CHECK_SAYS(summary("1.5 up"), "not a count of ticks");
  CHECK_SAYS(summary("1,000 up"), "unknown control \"000\"");
  CHECK_SAYS(summary(std::string_view("\xFF\xFEu\0p\0", 6)), "UTF-16");
}

}  // namespace
}  // namespace neuralengine::testing
