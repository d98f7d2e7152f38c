#include "neuralengine/host/options.hpp"

#include <CLI/CLI.hpp>

namespace neuralengine::host {
namespace {

constexpr int failure = 1;
constexpr int wrong_usage = 2;

template <class Whole>
Whole parse_whole(const std::string& option, const std::string& text, Whole least, Whole most) {
  Whole value = 0;
  if (strings::parse_number(text, value) && value >= least && value <= most) return value;
  throw CLI::ValidationError(
      option,
      strings::concat(strings::quote(text), " is not a whole number in ", least, "..", most));
}

template <class Whole>
CLI::Option* add_whole(CLI::App& app, const std::string& name, Whole& value, Whole least,
                       Whole most, const std::string& help) {
  const auto parse = [=, &value](const std::string& text) {
    value = parse_whole(name, text, least, most);
  };
  return app.add_option_function<std::string>(name, parse, help)->type_name("N");
}

void parse_and_run(CLI::App& app, int argc, const char* const* argv) {
  // On Windows, CLI11 would take a path such as /games/a.cart for an option.
  app.allow_windows_style_options(false);
  const std::vector<CLI::App*> subcommands = app.get_subcommands({});
  for (CLI::App* subcommand : subcommands) subcommand->allow_windows_style_options(false);
  app.require_subcommand(0, 1);  // and not 1, so that a misspelt one is named
  app.parse(argc, argv);
  if (subcommands.empty() || !app.get_subcommands().empty()) return;
  const auto name_of = [&](std::size_t i) { return subcommands[i]->get_name(); };
  throw CLI::RequiredError("A subcommand (" + strings::join(subcommands.size(), ", ", name_of) +
                           ")");
}

}  // namespace

CLI::Option* add_count(CLI::App& app, const std::string& name, std::uint64_t& value,
                       std::uint64_t least, std::uint64_t most, const std::string& help) {
  return add_whole(app, name, value, least, most, help);
}

CLI::Option* add_count(CLI::App& app, const std::string& name, int& value, int least, int most,
                       const std::string& help) {
  return add_whole(app, name, value, least, most, help);
}

CLI::Option* add_path(CLI::App& app, const std::string& name, std::string& path,
                      const std::string& help) {
  const auto is_named = [](const std::string& given) {
    return given.empty() ? "the name is empty" : "";
  };
  return app.add_option(name, path, help)->type_name("FILE")->check(is_named);
}

void add_start_options(CLI::App& app, PlayOptions& play) {
  add_path(app, "--load", play.load, "Start from a save");
  app.add_flag("--by-name", play.by_name, "Take the values that fit from any save")
      ->needs("--load");
  app.add_option("--set", play.set, "Set starting state, or debug or paused; repeatable")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
}

void add_play_options(CLI::App& app, PlayOptions& play) {
  add_start_options(app, play);
  add_path(app, "--replay", play.replay, "Play a recording")->excludes("--load");
  app.add_flag("--play-on", play.play_on, "Play the recording though the game has changed")
      ->needs("--replay");
  app.add_option("--hold", play.hold, "Hold controls throughout --inputs and --ticks")
      ->type_name("A,B=VALUE")
      ->allow_extra_args(false);
  add_path(app, "--inputs", play.inputs, "Play an inputs file: lines such as \"30 left jump\"");
  add_count(app, "--ticks", play.ticks, 0, INT64_MAX, "Then run this many ticks");
  const auto parse_until = [&play](const std::string& text) {
    play.until = parse_whole<std::uint64_t>("--until", text, 0, INT64_MAX);
  };
  app.add_option_function<std::string>("--until", parse_until, "Stop at this tick")->type_name("N");
  add_path(app, "--record", play.record, "Write a recording of the play");
  add_path(app, "--save", play.save, "Write a save of the final state");
}

void add_frame_options(CLI::App& app, FrameOptions& frame) {
  const auto parse_size = [&frame](const std::string& text) {
    const std::size_t cross = text.find_first_of("xX");
    if (cross == std::string::npos) {
      throw CLI::ValidationError("--size", strings::quote(text) + " is not WxH, as in 1920x1080");
    }
    frame.size = {parse_whole<std::int64_t>("--size", text.substr(0, cross), 0, INT64_MAX),
                  parse_whole<std::int64_t>("--size", text.substr(cross + 1), 0, INT64_MAX)};
  };
  app.add_option_function<std::string>("--size", parse_size,
                                       "In pixels; default: the picture's own")
      ->type_name("WxH");
  add_count(app, "--threads", frame.threads, 1, limits::threads, "Threads that draw; default: 1");
}

void add_backend_option(CLI::App& app, FrameOptions& frame) {
  app.add_option("--backend", frame.backend, "What draws; default: cpu")
      ->transform(CLI::IsMember({"cpu", "gl"}, CLI::ignore_case));
}

CLI::Option* add_render_options(CLI::App& app, RenderOptions& render) {
  add_frame_options(app, render.frame);
  add_count(
      app, "--every", render.every, 1, INT64_MAX,
      "Write F-0000.png at the start, and the next frame every N ticks; for a GIF, default: 2");
  const auto is_known = [](const std::filesystem::path& path) {
    return !path.has_extension() || has_extension(path, ".png") || has_extension(path, ".gif") ||
                   has_extension(path, ".wav")
               ? ""
               : "only PNG, GIF and WAV are written; end the name in .png, .gif or .wav";
  };
  return add_path(app, "-o,--output", render.output,
                  "The last frame as a PNG, all the play as a GIF, or its sound as a WAV")
      ->type_name("F.png|F.gif|F.wav")
      ->check(is_known);
}

CLI::Option* add_only_option(CLI::App& app, std::vector<std::string>& only) {
  return app
      .add_option("--only", only, "Print only these states and readouts; * stands for any text")
      ->type_name("A,B*")
      ->delimiter(',')
      ->allow_extra_args(false);
}

void add_window_options(CLI::App& app, WindowSettings& window) {
  app.add_flag("--inspect", window.inspect, "Start with the inspector open");
  app.add_flag("--trace", window.trace, "Print the state after every tick");
  add_only_option(app, window.only)->needs("--trace");
  app.add_flag("--mute", window.muted, "Start with the sound off");
  add_path(app, "--saved-state", window.saved_state,
           "Where the game's saved state is kept; default: with the user's data");
  add_path(app, "--dir", window.directory,
           "Where saves, recordings and screenshots go; default: here")
      ->type_name("DIR");
}

void refuse_overwrites(const PlayOptions& play, std::vector<NamedFile> others) {
  std::vector<NamedFile> files = {{play.target, "the target"},   {play.inputs, "the inputs"},
                                  {play.load, "the save"},       {play.replay, "the replay"},
                                  {play.save, "the save", true}, {play.record, "the replay", true}};
  std::ranges::move(others, std::back_inserter(files));
  std::erase_if(files, [](const NamedFile& file) { return file.path.empty(); });
  for (const NamedFile& a : files) {
    for (const NamedFile& b : files) {
      if (a.is_written && a.purpose != b.purpose && is_same_file(a.path, b.path))
        throw CLI::ValidationError(a.path, "it cannot be both " + b.purpose + " and " + a.purpose);
    }
  }
}

void on_run(CLI::App& app, Observer action) {
  app.callback([run = std::move(action)] {
    if (const Status status = run(); !status) throw Error(status.error());
  });
}

int run_command_line(CLI::App& app, int argc, const char* const* argv) {
  report_uncaught_exceptions();
  Status status;
  try {
    parse_and_run(app, argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : wrong_usage;
  } catch (...) {
    status = Error{exception_text()};
  }
  if (std::fflush(stdout) != 0 && status) status = file_error("standard output", "write", errno);
  if (!status) std::fprintf(stderr, "%s: %s\n", app.get_name().c_str(), status.message().c_str());
  return status ? 0 : failure;
}

}  // namespace neuralengine::host
