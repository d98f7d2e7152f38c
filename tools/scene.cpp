// `neuralengine scene`: compiles a scene program.
#include "commands.hpp"
#include "neuralengine/authoring/scene_program.hpp"

namespace neuralengine::tools {
namespace {

struct SceneJob {
  std::string program;
  std::string output;
  std::string view = "overhead";

  Status operator()() const {
    host::refuse_overwrites({.target = program}, {{output, "the output", true}});
    if (Status status = host::check_output(output, cartridge_file); !status) return status;
    Scene built;
    Status status = decode_file(program, [&](ByteView text) { return built.apply(as_text(text)); });
    if (!status) return status;
    const std::string stem = std::filesystem::path(program).stem().string();
    const Result<Cartridge> cartridge =
        built.compile(strings::is_utf8(stem) ? stem : "scene",
                      view == "first" ? SceneView::first_person : SceneView::overhead);
    if (!cartridge) return cartridge.error().in_file(program);
    return write_output(output, [&] { return save_cartridge(*cartridge, output); });
  }
};

}  // namespace

void add_scene(CLI::App& app) {
  const auto job = std::make_shared<SceneJob>();
  CLI::App& command = *app.add_subcommand("scene", "Compile a scene program to a world to walk in");
  host::add_path(command, "FILE", job->program, "The program")->required();
  host::add_path(command, "-o,--output", job->output, "The .cart file to write")->required();
  command.add_option("--view", job->view, "See it from overhead, or in the first person")
      ->transform(CLI::IsMember({"overhead", "first"}, CLI::ignore_case))
      ->capture_default_str();
  host::on_run(command, [job] { return (*job)(); });
}

}  // namespace neuralengine::tools
