// The `neuralengine` command.
#include "commands.hpp"

int main(int argc, char** argv) {
  using namespace neuralengine::tools;
  CLI::App app("Inspects, plays, draws and converts games that are ReLU networks.", "neuralengine");
  app.set_version_flag("--version", NEURALENGINE_VERSION);
  for (const auto add :
       {add_new, add_scene, add_play, add_run, add_render, add_export, add_import, add_gallery,
        add_info, add_bench, add_check, add_solve, add_prove, add_rollout})
    add(app);
  return neuralengine::host::run_command_line(app, argc, argv);
}
