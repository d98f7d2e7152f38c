// `neuralengine render`: plays, and writes the last frame, a numbered sequence, a GIF or a WAV.
#include "commands.hpp"

namespace neuralengine::tools {
namespace {

struct RenderCommand {
  host::PlayOptions play;
  host::RenderOptions frames;

  Status operator()(const Cartridge& cartridge) const {
    return host::render(cartridge, play, frames);
  }
};

}  // namespace

void add_render(CLI::App& app) {
  const auto render = std::make_shared<RenderCommand>();
  CLI::App& command =
      add_on_target(app, "render", "Play, and write a PNG, a GIF or a WAV", render->play.target);
  host::add_play_options(command, render->play);
  host::add_render_options(command, render->frames)->required();
  host::add_backend_option(command, render->frames.frame);
  host::on_run(command, [render] {
    return with_target(render->play, {{render->frames.output, "the output", true}}, *render);
  });
}

}  // namespace neuralengine::tools
