#include "stage.hpp"

#include <neuralengine/kernels.hpp>
#include <neuralengine/png.hpp>

#include "commands.hpp"

namespace lab {

Cartridge without_rules(const Cartridge& game) {
  NetworkSpec spec;
  spec.kind = NetworkKind::rules;
  spec.inputs = game.rules().spec().inputs;
  for (std::uint32_t i = 0; i < game.states().size(); ++i) {
    spec.outputs.add(0, std::array<Weight, 1>{{{i, 1}}});
    spec.output_names.push_back(game.states()[i].name);
  }
  return must(Cartridge::make(game.manifest(), must(Network::make(spec)), *game.picture()));
}

std::vector<tools::Option> Staging::options() {
  using tools::Option;
  return {{"--set", "Set starting state, as NAME=VALUE; repeatable", &set},
          {"--hold", "Hold these controls, as A,B", &hold},
          {"--inputs", "With -o: play an inputs file", Option::Path{&inputs}},
          {"--ticks", "With -o: then run this many ticks", Option::Count{&ticks, 0, INT32_MAX}},
          {"-o,--output", "Open no window: write the last frame, and print the state",
           picture_path(output)},
          {"--trace", "In a window, print the state after every tick", &trace}};
}

Status Staging::run(const Cartridge& stage, PlayerHooks hooks) const {
  tools::PlayOptions play;
  play.target = stage.manifest().title;
  play.set = set;
  play.hold = hold;
  if (output.empty()) {
    if (!inputs.empty() || ticks > 0) return Error{"--inputs and --ticks need -o"};
    tools::WindowOptions window;
    window.trace = trace;
    window.replays = false;
    window.hooks = std::move(hooks);
    return tools::play_window(stage, play, window);
  }
  play.inputs = inputs;
  play.ticks = ticks;
  Engine engine(stage);
  tools::PlayHooks each;
  each.on_tick = [&] { return hooks.on_tick(engine) ? Status() : Error{"the game stopped"}; };
  must(tools::play(engine, play, each));
  Image image = must(tools::make_frame(stage, {}, PixelFormat::rgb));
  const std::optional<ImageView> own = hooks.picture ? hooks.picture(engine) : std::nullopt;
  if (!own) must(Renderer(stage, {.kernel = best_kernel()}).render(engine.view(), image));
  must(save_picture(own.value_or(image.view()), output));
  return tools::print_state(engine);
}

tools::Option::Path picture_path(std::string& file) { return {&file, "F.png", &png_file}; }

Status save_picture(const ImageView& image, const std::string& file) {
  Status status = uninterrupted([&] { return save_png(image, file); });
  if (status) std::fprintf(stderr, "Wrote %s\n", file.c_str());
  return status;
}

}  // namespace lab
