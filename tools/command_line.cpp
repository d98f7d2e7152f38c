// The grammar of both command lines, and the one file that includes CLI11.
#include "command_line.hpp"

#include <CLI/CLI.hpp>
#include <charconv>
#include <new>

#include "commands.hpp"
#include "neuralengine/json.hpp"

namespace neuralengine::tools {
namespace {

constexpr int failure = 1;
constexpr int wrong_usage = 2;

// CLI11's own conversion would take "010" as octal and "-1" as a huge count.
template <class Whole>
Whole parse_whole(const std::string& option, const std::string& text, Whole least, Whole most) {
  Whole value = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  if (error == std::errc() && end == last && value >= least && value <= most) return value;
  throw CLI::ValidationError(
      option, detail::concat(detail::quote(text), " is not a whole number in ", least, "..", most));
}

template <class Whole>
void add_whole(CLI::App& app, const std::string& name, Whole& value, Whole least, Whole most,
               const std::string& help) {
  app.add_option_function<std::string>(
         name,
         [=, &value](const std::string& text) { value = parse_whole(name, text, least, most); },
         help)
      ->type_name("N");
}

// An empty name is most often a shell variable that was not set.
CLI::Option* add_file(CLI::App& app, const std::string& name, std::string& path,
                      const std::string& help) {
  const auto is_named = [](const std::string& given) {
    return given.empty() ? "the name is empty" : "";
  };
  return app.add_option(name, path, help)->type_name("FILE")->check(is_named);
}

void add_play(CLI::App& app, PlayOptions& play) {
  CLI::Option* load = add_file(app, "--load", play.load, "Start from a save");
  app.add_option("--set", play.set, "Set starting state, or debug or paused; repeatable")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  add_file(app, "--replay", play.replay, "Play a recording")->excludes(load);
  app.add_option("--hold", play.hold, "Hold controls throughout --inputs and --ticks")
      ->type_name("A,B=VALUE")
      ->allow_extra_args(false);
  add_file(app, "--inputs", play.inputs, "Play an inputs file: lines such as \"30 left jump\"");
  add_whole<std::uint64_t>(app, "--ticks", play.ticks, 0, INT64_MAX, "Then run this many ticks");
  add_file(app, "--record", play.record, "Write a recording of the play");
  add_file(app, "--save", play.save, "Write a save of the final state");
}

void add_frame(CLI::App& app, FrameOptions& frame) {
  const auto parse_size = [&frame](const std::string& text) {
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string::npos) {
      throw CLI::ValidationError("--size", detail::quote(text) + " is not WxH, as in 1920x1080");
    }
    frame.size = {parse_whole<std::int64_t>("--size", text.substr(0, cross), 0, INT64_MAX),
                  parse_whole<std::int64_t>("--size", text.substr(cross + 1), 0, INT64_MAX)};
  };
  app.add_option_function<std::string>("--size", parse_size,
                                       "In pixels; default: the picture's own")
      ->type_name("WxH");
  add_whole(app, "--threads", frame.threads, 1, limits::threads, "Threads that draw; default: 1");
}

CLI::Option* add_render(CLI::App& app, RenderOptions& render) {
  add_frame(app, render.frame);
  add_whole<std::uint64_t>(app, "--every", render.every, 1, INT64_MAX,
                           "Write F-0000.png at the start, and the next frame every N ticks");
  app.add_option("--backend", "What draws")->check(CLI::IsMember({"cpu"}));
  const auto is_png = [](const std::string& path) {
    const std::string extension =
        CLI::detail::to_lower(std::filesystem::path(path).extension().string());
    return extension.empty() || extension == ".png" ? ""
                                                    : "only PNG is written; end the name in .png";
  };
  return add_file(app, "-o,--output", render.output, "The PNG file to write")
      ->type_name("F.png")
      ->check(is_png);
}

/// Refuses to write over a file of another kind that the same command reads or writes.
void check_outputs(const PlayOptions& play, const std::string& output) {
  struct File {
    const std::string& path;
    std::string_view kind;
    bool written;
  };
  const std::array<File, 7> files = {{{play.target, "target", false},
                                      {play.inputs, "inputs", false},
                                      {play.load, "save", false},
                                      {play.replay, "replay", false},
                                      {play.save, "save", true},
                                      {play.record, "replay", true},
                                      {output, "output", true}}};
  const auto resolved = [](const File& file) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(file.path, ignored),
                                             ignored);
  };
  for (const File& a : files) {
    for (const File& b : files) {
      if (!a.written || a.kind == b.kind || resolved(a).empty() || resolved(a) != resolved(b))
        continue;
      throw CLI::ValidationError(
          a.path, detail::concat("it cannot be both the ", b.kind, " and the ", a.kind));
    }
  }
}

int parse_and_run(CLI::App& app, int argc, const char* const* argv, const Observer& action) {
  Status status;
  try {
    app.parse(argc, argv);
    status = action();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : wrong_usage;
  } catch (const std::bad_alloc&) {
    status = Error{"out of memory"};
  }
  if (std::fflush(stdout) != 0 && status)
    status = detail::file_error("standard output", "write", errno);
  if (!status) std::fprintf(stderr, "%s: %s\n", app.get_name().c_str(), status.message().c_str());
  return status ? 0 : failure;
}

}  // namespace

int command_main(int argc, const char* const* argv) {
  CLI::App app("Inspects, plays, draws and converts games that are ReLU networks.", "neuralengine");
  app.set_version_flag("--version", NEURALENGINE_VERSION);
  app.require_subcommand(0, 1);
  PlayOptions play;
  RenderOptions frames;
  bool as_json = false;
  bool trace = false;
  std::string format;
  std::function<Status(const Cartridge&)> action;
  const auto command = [&](const char* name, const char* help,
                           const decltype(action)& work) -> CLI::App& {
    CLI::App& added = *app.add_subcommand(name, help)->callback([&action, work] { action = work; });
    added.add_option("TARGET", play.target, "A .cart, a cartridge.json, or one network as JSON")
        ->required();
    return added;
  };

  command("info", "State, controls, sizes, what is proved, and cost by part",
          [&](const Cartridge& game) { return info(game, as_json); })
      .add_flag("--json", as_json, "As one line of JSON");

  CLI::App& run_command = command("run", "Play, and print the state as JSON",
                                  [&](const Cartridge& game) { return run(game, play, trace); });
  add_play(run_command, play);
  run_command.add_flag("--trace", trace, "Print after every tick");

  CLI::App& render_command =
      command("render", "Play, and write the frame as a PNG",
              [&](const Cartridge& game) { return render(game, play, frames); });
  add_play(render_command, play);
  add_render(render_command, frames)->required();

  CLI::App& export_command =
      command("export", "Write the game in another format",
              [&](const Cartridge& game) { return export_to(game, format, frames.output); });
  export_command.add_option("--to", format, "The format")
      ->required()
      ->transform(CLI::IsMember({"json", "cart"}, CLI::ignore_case));
  add_file(export_command, "-o,--output", frames.output, "A directory for json; a file for cart")
      ->required();

  CLI::App& bench_command =
      command("bench", "Median times of a frame and a tick",
              [&](const Cartridge& game) { return bench(game, play, frames.frame, as_json); });
  add_play(bench_command, play);
  add_frame(bench_command, frames.frame);
  bench_command.add_flag("--json", as_json, "As one line of JSON");

  CLI::App& scene_command =
      *app.add_subcommand("scene", "Compile a scene program to a world to walk in");
  add_file(scene_command, "FILE", play.target, "The program")->required();
  add_file(scene_command, "-o,--output", frames.output, "The .cart file to write")->required();

  return parse_and_run(app, argc, argv, [&]() -> Status {
    if (!export_command) check_outputs(play, frames.output);
    if (scene_command) return scene(play.target, frames.output);
    if (!action)
      throw CLI::RequiredError("A subcommand (info, run, render, export, bench or scene)");
    const Result<Cartridge> cartridge = open_cartridge(play.target);
    return cartridge ? action(*cartridge) : cartridge.error();
  });
}

int game_main(int argc, const char* const* argv, ByteView cartridge, const std::string& demo,
              const std::vector<std::string>& demo_settings) {
  const Result<Cartridge> game = load_cartridge(cartridge);
  const Manifest& manifest = game->manifest();
  CLI::App app("Plays " + manifest.title + " and writes a frame of it.", manifest.id);
  PlayOptions play;
  play.target = manifest.title;
  RenderOptions frames;
  frames.output = manifest.id + ".png";
  add_play(app, play);
  add_render(app, frames);
  return parse_and_run(app, argc, argv, [&] {
    const auto given = [&](const char* option) { return app.count(option) > 0; };
    if (std::ranges::none_of(
            std::array{"--load", "--set", "--replay", "--hold", "--inputs", "--ticks"}, given)) {
      play.demo = demo;
      play.set = demo_settings;
    }
    check_outputs(play, frames.output);
    return render(*game, play, frames);
  });
}

}  // namespace neuralengine::tools
