// The options that the lab's programs share. Only a main.cpp includes this, since CLI11 is large.
#pragma once

#include <CLI/CLI.hpp>
#include <neuralengine/host/options.hpp>
#include <neuralengine/png.hpp>

#include "stage.hpp"

namespace lab {

/// A subcommand that takes an Experiment's options. Its sheet is `sheet`.png, or else `name`.png.
inline CLI::App& add_experiment(CLI::App& app, const std::string& name, const std::string& help,
                                const std::function<void(Experiment&)>& run,
                                const std::string& sheet = {}) {
  const auto options = std::make_shared<Experiment::Options>();
  CLI::App& command = *app.add_subcommand(name, help);
  host::add_path(command, "-o,--output", options->output,
                 "Where the weights and the PNG go; default: trained")
      ->type_name("DIR");
  host::add_path(command, "--check", options->check,
                 "Train and write nothing: measure the weights in DIR, and fail on a missed target")
      ->type_name("DIR");
  host::add_count(command, "--seed", options->seed, 0, UINT64_MAX, "Default: 1");
  host::add_count(command, "--percent", options->percent, 1, 10'000,
                  "How much of the usual training to do; default: 100");
  host::on_run(command, [=] {
    Experiment experiment(sheet.empty() ? name : sheet, *options);
    run(experiment);
    return experiment.finish();
  });
  return command;
}

/// The subcommand `play`, whose options fill `staging`.
inline CLI::App& add_play(CLI::App& app, const std::string& help, Staging& staging,
                          const host::Observer& play) {
  CLI::App& command = *app.add_subcommand("play", help);
  host::add_play_options(command, staging.play);
  host::add_render_options(command, staging.frames)
      ->description(
          "Open no window: write the last frame, or a GIF of it all, and print the state");
  command.get_option("--every")->needs("--output");
  host::add_window_options(command, staging.window);
  host::on_run(command, [&staging, play] {
    host::refuse_overwrites(staging.play, {{staging.frames.output, "the output", true}});
    return play();
  });
  return command;
}

/// A subcommand that draws a picture, and writes it if -o, or a default in `file`, names a file.
inline CLI::App& add_drawing(CLI::App& app, const std::string& name, const std::string& help,
                             const std::string& file, const std::function<Image()>& draw) {
  const auto output = std::make_shared<std::string>(file);
  CLI::App& command = *app.add_subcommand(name, help);
  host::add_path(command, "-o,--output", *output,
                 file.empty() ? "Write a plot" : "Default: " + file)
      ->type_name("F.png")
      ->check([](const std::string& path) {
        return has_extension(path, ".png") ? "" : "only PNG is written; end the name in .png";
      });
  host::on_run(command, [output, draw] {
    must(host::check_output(*output, png_file));
    Image image = draw();
    if (output->empty()) return Status();
    must(uninterrupted([&] { return save_png(image, *output); }));
    std::fprintf(stderr, "Wrote %s\n", output->c_str());
    return Status();
  });
  return command;
}

/// One of these words, in any letter case.
inline void add_choice(CLI::App& app, const std::string& name, std::string& value,
                       const std::vector<std::string>& among, const std::string& help) {
  app.add_option(name, value, help)->transform(CLI::IsMember(among, CLI::ignore_case));
}

/// For `play`, of a modal game.
inline void add_mode_option(CLI::App& play, Staging& staging, const std::vector<std::string>& names,
                            const std::string& usual) {
  const auto choose = [&staging, names](const std::string& name) {
    staging.mode = std::ranges::find(names, name) - names.begin();
  };
  play.add_option_function<std::string>("--mode", choose,
                                        "Default: " + usual + ", or that of a save")
      ->transform(CLI::IsMember(names, CLI::ignore_case))
      ->excludes("--replay");
}

/// Each type holds one subcommand's options, and has `add_to(app)`.
template <class... Commands>
int run_subcommands(CLI::App& app, int argc, char** argv) {
  std::tuple<Commands...> commands;
  (std::get<Commands>(commands).add_to(app), ...);
  return host::run_command_line(app, argc, argv);
}

}  // namespace lab
