// `neuralengine run`: plays, and prints the state as a line of JSON.
#include "commands.hpp"
#include "neuralengine/json_text.hpp"

namespace neuralengine::tools {
namespace {

template <class Named>
std::string json_object(const Named& names, std::span<const float> values) {
  return detail::concat("{",
                        detail::join(values.size(), ", ",
                                     [&](std::size_t i) {
                                       return detail::json_string(names[i].name) + ": " +
                                              detail::json_number(values[i]);
                                     }),
                        "}");
}

}  // namespace

Status print_state(const Engine& engine) {
  const Cartridge& cartridge = engine.cartridge();
  return print(detail::concat(R"({"tick": )", engine.tick(), R"(, "state": )",
                              json_object(cartridge.states(), engine.state()), R"(, "readouts": )",
                              json_object(cartridge.readouts(), engine.readouts()), "}\n"));
}

Status run(const Cartridge& cartridge, const PlayOptions& play_options, bool trace) {
  Engine engine(cartridge);
  bool printed = false;
  PlayHooks hooks;
  if (trace) {
    hooks.on_tick = [&] {
      printed = true;
      return print_state(engine);
    };
  }
  const Status status = play(engine, play_options, hooks);
  return status && !printed ? print_state(engine) : status;
}

}  // namespace neuralengine::tools
