// The schedule's rewrites keep a network that fits float32 within it. A sum of clamps has no larger
// parts than the neurons that it replaces. Two fused neurons have the inner one's links, whose sum
// is exact; if adding the bias then rounds, the result lies outside the clamp anyway.
#include "export/straight_line.hpp"

#include "neuralengine/eval/step_links.hpp"

namespace neuralengine::detail {

Result<StraightLine> StraightLine::of(const Network& network, bool fits_float) {
  if (network.weight_count() > most_weights) {
    return make_error(ErrorCode::over_limit, "it has ", network.weight_count(),
                      " weights, over the limit of ", most_weights, " for straight-line code");
  }
  const auto schedule = derived<Schedule>(network);
  const LinksOfSteps links_of = links_of_steps(*schedule);
  StraightLine line = {{}, schedule->outputs, fits_float || schedule->fits_float};
  const auto keep_single_if_holds = [&](double number) {
    line.is_single =
        line.is_single && (std::abs(number) >= huge || static_cast<float>(number) == number);
  };
  for (const std::uint32_t index : steps_by_use(*schedule, links_of)) {
    const Schedule::Step& step = schedule->steps[index];
    const std::span<const Link> links = links_of[index];
    line.steps.push_back({schedule->inputs + index,
                          {links.begin(), links.end()},
                          step.bias,
                          schedule->is_exact && step.sum.low >= step.floor ? -huge : step.floor,
                          schedule->is_exact && step.sum.high <= step.cap ? huge : step.cap});
    keep_single_if_holds(step.bias);
    keep_single_if_holds(step.cap);
    for (const Link& link : links) keep_single_if_holds(link.weight);
  }
  return line;
}

}  // namespace neuralengine::detail
