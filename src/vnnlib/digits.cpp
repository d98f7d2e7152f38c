#include "vnnlib/digits.hpp"

#include "questions/cone.hpp"

namespace neuralengine::detail {

Result<DigitisedProperty> digitise(const Cartridge& game, std::string_view property) {
  Result<Expression> parsed = parse_expression(property, Vocabulary::of_a_tick(game));
  if (!parsed) return parsed.error().within("the property");
  DigitisedProperty found = {*std::move(parsed), {}};
  const std::vector<bool> matters = inputs_bearing_on(game.rules(), places_in(found.property), 0);
  for (std::size_t i = 0; i < matters.size(); ++i) {
    if (!matters[i]) continue;
    const Input& input = game.rules().inputs()[i];
    const auto refusal = [&](const char* why) {
      return make_error(ErrorCode::unsupported, quote(input.name), " takes ", input.allowed_text(),
                        ", ", why);
    };
    if (!input.is_bounded()) return refusal("and a verifier needs a min and a max");
    InputDigits& digits =
        found.inputs.emplace_back(InputDigits{.input = i, .is_continuous = input.step == 0});
    if (digits.is_continuous) continue;
    if (larger(-input.min, input.max) > float_exact_steps / 2 * step_of(input.step))
      return refusal("which float32 rounds, and a verifier does not");
    digits.least = input.nearest(input.min);
    double left = input.nearest(input.max) - digits.least;
    for (double weight = input.step; left > 0; weight *= 2)
      left -= digits.weights.emplace_back(static_cast<float>(smaller(weight, left)));
  }
  return found;
}

}  // namespace neuralengine::detail
