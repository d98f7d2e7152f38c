// The grammar of every command line, and the one file that includes CLI11.
#include "command_line.hpp"

#include <CLI/CLI.hpp>
#include <charconv>

#include "commands.hpp"
#include "neuralengine/json.hpp"
#include "neuralengine/png.hpp"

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

void add_start(CLI::App& app, PlayOptions& play) {
  add_file(app, "--load", play.load, "Start from a save");
  app.add_option("--set", play.set, "Set starting state, or debug or paused; repeatable")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
}

void add_play(CLI::App& app, PlayOptions& play) {
  add_start(app, play);
  add_file(app, "--replay", play.replay, "Play a recording")->excludes("--load");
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

void add_backend(CLI::App& app, FrameOptions& frame) {
  add_frame(app, frame);
  app.add_option("--backend", frame.backend, "What draws; default: cpu")
      ->transform(CLI::IsMember({"cpu", "gl"}, CLI::ignore_case));
}

std::string extension_of(const std::filesystem::path& path) {
  return CLI::detail::to_lower(path.extension().string());
}

CLI::Option* add_render(CLI::App& app, RenderOptions& render) {
  add_backend(app, render.frame);
  add_whole<std::uint64_t>(
      app, "--every", render.every, 1, INT64_MAX,
      "Write F-0000.png at the start, and the next frame every N ticks; for a GIF, default: 2");
  const auto read_extension = [&render](const std::string& path) {
    const std::string extension = extension_of(path);
    render.animated = extension == ".gif";
    return extension.empty() || extension == ".png" || render.animated
               ? ""
               : "only PNG and GIF are written; end the name in .png or .gif";
  };
  return add_file(app, "-o,--output", render.output,
                  "The last frame as a PNG, or all the play as a GIF")
      ->type_name("F.png|F.gif")
      ->check(read_extension);
}

void add_window(CLI::App& app, WindowOptions& window) {
  app.add_flag("--inspect", window.inspect, "Start with the inspector open");
  app.add_flag("--trace", window.trace, "Print the state after every tick");
  add_file(app, "--dir", window.directory,
           "Where saves, recordings and screenshots go; default: here")
      ->type_name("DIR");
}

void add_options(CLI::App& app, const std::vector<Option>& options) {
  for (const auto& [name, help, value] : options) {
    if (const auto* flag = std::get_if<bool*>(&value)) app.add_flag(name, **flag, help);
    if (const auto* path = std::get_if<Option::Path>(&value))
      add_file(app, name, *path->value, help)->type_name(path->kind);
    if (const auto* texts = std::get_if<std::vector<std::string>*>(&value))
      app.add_option(name, **texts, help)->allow_extra_args(!name.starts_with('-'));
    if (const auto* count = std::get_if<Option::Count>(&value))
      add_whole(app, name, *count->value, count->least, count->most, help);
    if (const auto* choice = std::get_if<Option::Choice>(&value))
      app.add_option(name, *choice->value, help)
          ->transform(CLI::IsMember(choice->among, CLI::ignore_case));
  }
}

struct NamedFile {
  std::string path;
  std::string kind;
  bool written = false;
};

std::filesystem::path resolved(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(absolute(detail::Destination(path).path, ignored),
                                           ignored);
}

/// Refuses to write over a file of another kind that the same command reads or writes.
void check_overwrites(const std::vector<NamedFile>& files) {
  for (const NamedFile& a : files) {
    if (!a.written || a.path.empty()) continue;
    const std::filesystem::path written = resolved(a.path);
    if (written.empty()) continue;
    for (std::error_code absent; const NamedFile& b : files) {
      if (a.kind != b.kind && !b.path.empty() &&
          (written == resolved(b.path) || std::filesystem::equivalent(a.path, b.path, absent)))
        throw CLI::ValidationError(a.path, "it cannot be both " + b.kind + " and " + a.kind);
    }
  }
}

/// `parts` are any more files that the command reads or writes.
void check_overwrites(const PlayOptions& play, const std::string& output,
                      const std::vector<NamedFile>& parts = {}) {
  std::vector<NamedFile> files = {{play.target, "the target"},   {play.inputs, "the inputs"},
                                  {play.load, "the save"},       {play.replay, "the replay"},
                                  {play.save, "the save", true}, {play.record, "the replay", true},
                                  {output, "the output", true}};
  files.insert(files.end(), parts.begin(), parts.end());
  check_overwrites(files);
}

void check_overwrites(const std::vector<Option>& options) {
  std::vector<NamedFile> files;
  const auto add = [&](const std::string& option, const std::string& path) {
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return;
    const bool written = option.starts_with("-o");
    files.push_back({path, written ? "written" : "read", written});
  };
  for (const auto& [name, help, value] : options) {
    if (const auto* path = std::get_if<Option::Path>(&value)) add(name, *path->value);
    if (const auto* texts = std::get_if<std::vector<std::string>*>(&value)) {
      for (const std::string& text : **texts) add(name, text);
    }
  }
  check_overwrites(files);
}

int parse_and_run(CLI::App& app, int argc, const char* const* argv, const Observer& action) {
  // On Windows, CLI11 would take a path such as /games/a.cart for an option.
  app.allow_windows_style_options(false);
  for (CLI::App* subcommand : app.get_subcommands({}))
    subcommand->allow_windows_style_options(false);
  Status status;
  try {
    app.parse(argc, argv);
    status = action();
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : wrong_usage;
  } catch (...) {
    status = Error{exception_text()};
  }
  if (std::fflush(stdout) != 0 && status)
    status = detail::file_error("standard output", "write", errno);
  if (!status) std::fprintf(stderr, "%s: %s\n", app.get_name().c_str(), status.message().c_str());
  return status ? 0 : failure;
}

/// The subcommands. The one that is given sets `action_`.
class Commands {
 public:
  Commands() {
    app_.set_version_flag("--version", NEURALENGINE_VERSION);
    app_.require_subcommand(0, 1);
    add_making();
    add_playing();
    add_converting();
    add_studying();
    add_rollout();
  }

  int run(int argc, const char* const* argv) {
    return parse_and_run(app_, argc, argv, [this] {
      if (!action_) throw CLI::RequiredError("A subcommand (such as play, run, render or export)");
      return action_();
    });
  }

 private:
  CLI::App& add(const char* name, const char* help, const Observer& work) {
    return *app_.add_subcommand(name, help)->callback([this, work] { action_ = work; });
  }

  CLI::App& add_on_target(const char* name, const char* help,
                          const std::function<Status(const Cartridge&)>& work) {
    CLI::App& added = add(name, help, [this, work] {
      std::vector<NamedFile> parts;
      const Result<Cartridge> cartridge =
          open_cartridge(play_.target, [&](const std::filesystem::path& part) {
            parts.push_back({part.string(), "a part of the target"});
          });
      if (export_.format == "json") {
        for (const char* part : {"cartridge.json", "rules.json", "picture.json"})
          parts.push_back({(std::filesystem::path(export_.output) / part).string(),
                           "a part of the output", true});
      }
      check_overwrites(play_, export_.output + render_.output, parts);
      return cartridge ? work(*cartridge) : cartridge.error();
    });
    add_file(added, "TARGET", play_.target, "A .cart, a cartridge.json, or one network as JSON")
        ->required();
    return added;
  }

  void add_output(CLI::App& command, const std::string& help) {
    add_file(command, "-o,--output", export_.output, help)->required();
  }

  void add_making() {
    add_file(add("new", "Start a game of your own", [this] { return new_project(export_.output); }),
             "DIR", export_.output, "The directory to make")
        ->type_name("DIR")
        ->required();

    CLI::App& scene_command = add("scene", "Compile a scene program to a world to walk in", [this] {
      check_overwrites(play_, export_.output);
      return scene(play_.target, export_.output);
    });
    add_file(scene_command, "FILE", play_.target, "The program")->required();
    add_output(scene_command, "The .cart file to write");
  }

  void add_playing() {
    CLI::App& window = add_on_target("play", "Play in a window", [this](const Cartridge& game) {
      for (const std::string& file : targets_) {
        const Result<Cartridge> look = open_cartridge(file);
        if (!look) return Status(look.error());
        window_.looks.push_back(*look);
      }
      return play_window(game, play_, window_);
    });
    add_play(window, play_);
    for (const char* name : {"--set", "--inputs", "--ticks", "--record"})
      window.get_option("--replay")->excludes(name);
    add_frame(window, window_.frame);
    window.add_flag("--watch", window_.watch, "Reload the cartridge whenever it changes");
    add_window(window, window_);
    window.add_option("--look", targets_, "The same game with another picture, for F4; repeatable")
        ->type_name("TARGET")
        ->allow_extra_args(false);

    CLI::App& run_command =
        add_on_target("run", "Play, and print the state as JSON",
                      [this](const Cartridge& game) { return tools::run(game, play_, trace_); });
    add_play(run_command, play_);
    run_command.add_flag("--trace", trace_, "Print after every tick");

    CLI::App& render_command =
        add_on_target("render", "Play, and write a PNG or a GIF",
                      [this](const Cartridge& game) { return render(game, play_, render_); });
    add_play(render_command, play_);
    add_render(render_command, render_)->required();
  }

  void add_converting() {
    CLI::App& export_command = add_on_target(
        "export", "Write the game in another format",
        [this](const Cartridge& game) { return export_to(game, play_.target, export_); });
    export_command.add_option("--to", export_.format, "The format")
        ->required()
        ->transform(CLI::IsMember({"cart", "json", "html", "c", "glsl", "onnx"}, CLI::ignore_case));
    add_output(export_command, "A directory for json and onnx; otherwise a file");
    const auto is_onnx = [this](const std::string&) {
      return export_.format == "onnx" ? "" : "it needs --to onnx";
    };
    export_command.add_flag("--float32", export_.float32, "ONNX: compute in float32, with no Cast")
        ->check(is_onnx);
    export_command
        .add_flag("--chain", export_.chain,
                  "ONNX: a plain MatMul-Add-Relu chain in float32, for verifiers")
        ->check(is_onnx);

    CLI::App& import_command = add("import", "Read an ONNX model as a network", [this] {
      check_overwrites(play_, export_.output);
      return import_onnx(play_.target, export_.output);
    });
    add_file(import_command, "MODEL", play_.target, "The .onnx file")->required();
    add_output(import_command, "The .json file to write");

    CLI::App& gallery_command = add("gallery", "Write a web page for each game, and an index",
                                    [this] { return gallery(targets_, export_.output); });
    gallery_command.add_option("TARGET", targets_, "The games")->required();
    add_output(gallery_command, "The directory to write");
  }

  void add_studying() {
    add_on_target("info", "State, controls, sizes, what is proved, and cost by part",
                  [this](const Cartridge& game) { return info(game, as_json_); })
        .add_flag("--json", as_json_, "As one line of JSON");

    CLI::App& bench_command =
        add_on_target("bench", "Median times of a frame and a tick", [this](const Cartridge& game) {
          return bench(game, play_, render_.frame, worlds_, as_json_);
        });
    add_play(bench_command, play_);
    add_backend(bench_command, render_.frame);
    add_whole<std::uint64_t>(bench_command, "--worlds", worlds_, 1, INT64_MAX,
                             "Also time a batch of this many worlds");
    bench_command.add_flag("--json", as_json_, "As one line of JSON");

    CLI::App& prove_command =
        add_on_target("prove", "Prove that the state stays as declared, or any property of a tick",
                      [this](const Cartridge& game) { return prove(game, play_.target, prove_); });
    prove_command
        .add_option("--always", prove_.always, "Such as 'alive && !reset -> next.score >= score'")
        ->type_name("EXPR")
        ->check(
            [](const std::string& given) { return given.empty() ? "the property is empty" : ""; });
    add_whole(prove_command, "--seconds", prove_.seconds, 1, INT32_MAX,
              "The time limit; default: 60");
  }

  void add_rollout() {
    CLI::App& command =
        add_on_target("rollout", "Play many worlds, and write them as .npy shards",
                      [this](const Cartridge& game) { return rollout(game, play_, rollout_); });
    add_file(command, "-o,--output", rollout_.directory, "The directory to write")
        ->type_name("DIR")
        ->required();
    add_whole<std::uint64_t>(command, "--worlds", rollout_.worlds, 1, UINT32_MAX,
                             "Episodes; default: 64");
    add_whole<std::uint64_t>(command, "--ticks", rollout_.ticks, 1, UINT32_MAX,
                             "Of each; default: 600");
    command.add_option("--policy", rollout_.policy, "Who plays; default: random")
        ->transform(CLI::IsMember({"random", "pilot"}, CLI::ignore_case));
    add_whole<std::uint64_t>(command, "--seed", rollout_.seed, 0, UINT64_MAX, "Default: 1");
    add_start(command, play_);
    command
        .add_option("--vary", rollout_.vary,
                    "Start each world with a random value of this state; repeatable")
        ->type_name("NAME")
        ->allow_extra_args(false)
        ->delimiter(',');
    add_frame(command, rollout_.frame);
    command.get_option("--set")->description("Set starting state; repeatable");
    command.get_option("--size")->description("Also write frames, of this size");
    add_whole<std::uint64_t>(command, "--shard-mib", rollout_.shard_mebibytes, 1, 4096,
                             "The size of a shard; default: 64");
  }

  CLI::App app_{"Inspects, plays, draws and converts games that are ReLU networks.",
                "neuralengine"};
  Observer action_;
  PlayOptions play_;
  RenderOptions render_;
  WindowOptions window_;
  ExportOptions export_;
  ProveOptions prove_;
  RolloutOptions rollout_;
  std::vector<std::string> targets_;
  std::uint64_t worlds_ = 0;
  bool as_json_ = false;
  bool trace_ = false;
};

}  // namespace

int command_main(int argc, const char* const* argv) {
  report_uncaught_exceptions();
  return Commands().run(argc, argv);
}

int game_main(int argc, const char* const* argv, ByteView cartridge, const std::string& demo,
              const GameExtras& extras) {
  report_uncaught_exceptions();
  const Result<Cartridge> game = load_cartridge(cartridge);
  const Manifest& manifest = game->manifest();
  const std::string name = extras.name.empty() ? manifest.id : extras.name;
  CLI::App app("Plays " + manifest.title + " and writes a frame of it.", name);
  PlayOptions play;
  play.target = manifest.title;
  RenderOptions frames;
  frames.output = name + ".png";
  WindowOptions window;
  bool in_window = false;
  add_play(app, play);
  add_render(app, frames);
  app.add_flag("--play", in_window, "Play in a window, and write no frame")
      ->excludes("--output", "--every", "--backend");
  add_window(app, window);
  for (const char* option : {"--inspect", "--trace", "--dir"})
    app.get_option(option)->needs("--play");
  add_options(app, extras.options);
  return parse_and_run(app, argc, argv, [&]() -> Status {
    const auto given = [&](const char* option) { return app.count(option) > 0; };
    if (std::ranges::none_of(
            std::array{"--load", "--set", "--replay", "--hold", "--inputs", "--ticks", "--play"},
            given)) {
      play.demo = demo;
      play.set = extras.demo_settings;
    }
    check_overwrites(play, in_window ? "" : frames.output);
    window.frame = frames.frame;
    const Result<bool> goes_on = extras.prepare ? extras.prepare(play, window) : true;
    if (!goes_on) return goes_on.error();
    if (!*goes_on && !given("--output") && !given("--play")) return {};
    return in_window ? play_window(*game, play, window) : render(*game, play, frames);
  });
}

int program_main(int argc, const char* const* argv, const std::string& name,
                 const std::string& about, const std::vector<Subcommand>& subcommands) {
  report_uncaught_exceptions();
  CLI::App app(about, name);
  app.require_subcommand(0, 1);  // so that a misspelt one is named
  for (const Subcommand& subcommand : subcommands)
    add_options(*app.add_subcommand(subcommand.name, subcommand.help), subcommand.options);
  return parse_and_run(app, argc, argv, [&]() -> Status {
    if (app.get_subcommands().empty()) throw CLI::RequiredError("A subcommand");
    const Subcommand& given =
        *std::ranges::find(subcommands, app.get_subcommands()[0]->get_name(), &Subcommand::name);
    check_overwrites(given.options);
    for (const Option& option : given.options) {
      const auto* path = std::get_if<Option::Path>(&option.value);
      if (path == nullptr || path->written == nullptr) continue;
      if (path->written == &png_file && !path->value->empty() &&
          extension_of(*path->value) != ".png")
        return detail::fail(*path->value, ": only PNG is written; end the name in .png");
      if (Status status = check_output(*path->value, *path->written); !status) return status;
    }
    return given.action();
  });
}

}  // namespace neuralengine::tools
