// The command line of lucid worlds.
#include <CLI/CLI.hpp>
#include <thread>

#include "commands.hpp"
#include "lights.hpp"
#include "neuralengine/host/options.hpp"
#include "neuralengine/host/output.hpp"
#include "server.hpp"
#include "window.hpp"

namespace {

using namespace neuralengine;
using namespace neuralengine::lucid;

int usual_threads() {
  return std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 8);
}

void add_world_output(CLI::App& app, std::string& output) {
  host::add_path(app, "-o,--output", output, "The .lucid, .ply or .html file to write")->required();
}

/// An option of some numbers with commas between them, as many as `form` has names.
CLI::Option* add_numbers(CLI::App& app, const std::string& name, const std::string& form,
                         const std::string& help,
                         const std::function<void(const std::vector<float>&)>& take) {
  const auto parse = [=](std::string text) {
    std::erase(text, ' ');
    std::vector<float> numbers(std::ranges::count(form, ',') + 1);
    std::string_view rest = text;
    bool is_read = std::ranges::count(text, ',') == std::ranges::count(form, ',');
    for (float& number : numbers) {
      const std::string_view part = rest.substr(0, rest.find(','));
      is_read &= strings::parse_number(part, number);
      rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    }
    if (!is_read)
      throw CLI::ValidationError(name, strings::quote(text) + " is not of the form " + form);
    take(numbers);
  };
  return app.add_option_function<std::string>(name, parse, help)->type_name(form);
}

CLI::Option* add_number(CLI::App& app, const std::string& name, std::optional<float>& number,
                        const std::string& help) {
  return add_numbers(app, name, "NUMBER", help,
                     [&number](const auto& numbers) { number = numbers[0]; });
}

template <class Target>
CLI::Option* add_pose(CLI::App& app, Target& pose) {
  return add_numbers(app, "--pose", "RIGHT,DOWN,AHEAD,TURN,TILT",
                     "Where to stand, as shares of the bounds; all 0 is the home view",
                     [&pose](const auto& parts) {
                       pose = Pose{parts[0], parts[1], parts[2], parts[3], parts[4]};
                     });
}

/// Returns the option of the depth model.
CLI::Option* add_depth_model(CLI::App& app, ModelOptions& models) {
  host::add_path(app, "--python", models.python,
                 "The Python that has neuralengine[lucid]; default: python3");
  return host::add_path(app, "--depth-model", models.depth, "A name on the hub, or a folder");
}

/// The options of those who make worlds.
class CrewFlags {
 public:
  void add_to(CLI::App& app) {
    CLI::Option* models =
        app.add_flag("--models", options_.has_painter,
                     "Use the director, the image model and the depth model, and not the studio");
    app.add_flag("--director", options_.has_director,
                 "Let the director choose the kind of change for the studio");
    host::add_path(app, "--director-model", options_.models.director,
                   "A name on the hub, or a folder; it implies --director");
    host::add_path(app, "--image-model", options_.models.painter, "A name on the hub, or a folder")
        ->needs(models);
    add_depth_model(app, options_.models)->needs(models);
    host::add_count(app, "--seed", options_.models.seed, 0, 1'000'000'000,
                    "For the image model; default: 0")
        ->needs(models);
    host::add_path(app, "--studio-model", studio_model_,
                   "A GGUF file, in place of the one that scripts/run made")
        ->excludes(models);
  }

  /// `cores_kept` are left for drawing.
  [[nodiscard]] CrewOptions options(int cores_kept) const {
    CrewOptions all = options_;
    all.has_director |= all.has_painter || !all.models.director.empty();
    all.load_writer = [this, cores_kept] {
      return studio::load_writer(studio_model_, std::max(usual_threads() - cores_kept, 1));
    };
    return all;
  }

 private:
  CrewOptions options_;
  std::string studio_model_ = STUDIO_MODEL;
};

void add_lift(CLI::App& program, LiftCommand& lift) {
  CLI::App& app =
      *program.add_subcommand("lift", "Make a world from a picture and its depth, or from a scene");
  host::add_path(app, "picture", lift.input, "A PNG, a JPEG or a .scene")->required();
  CLI::Option* depth = host::add_path(
      app, "--depth", lift.depth, "A .npy or a 16-bit PNG: the depth of each pixel along the axis");
  add_number(app, "--focal", lift.focal,
             "The focal length in pixels; default: for a view of 60 degrees");
  host::add_count(app, "--gaussians", lift.gaussians, fewest_lifted, most_gaussians,
                  "At most so many; default: 130000");
  std::vector<std::string> names(lights.size());
  std::ranges::transform(lights, names.begin(), &Light::name);
  app.add_option("--light", lift.light, "For a scene; default: day")
      ->transform(CLI::IsMember(names, CLI::ignore_case));
  app.add_option("--describe", lift.description, "What it shows, in words, for the models");
  add_depth_model(app, lift.models)->excludes(depth);
  add_world_output(app, lift.output);
  host::on_run(app, [&lift] { return lift.run(); });
}

void add_render(CLI::App& program, RenderCommand& render) {
  CLI::App& app = *program.add_subcommand("render", "Draw a world into a PNG");
  host::add_path(app, "world", render.input, "A .lucid or a .ply")->required();
  host::add_path(app, "-o,--output", render.output, "The PNG to write")->required();
  host::add_frame_options(app, render.frame);
  add_number(app, "--focal", render.focal, "The focal length in pixels; default: the home view's");
  CLI::Option* eye =
      add_numbers(app, "--eye", "X,Y,Z", "Where to look along +z from; default: 0,0,0",
                  [&render](const auto& numbers) { render.eye = numbers; });
  add_pose(app, render.pose)->excludes(eye);
  app.add_flag("--reference", render.is_reference, "Draw with the plain renderer, which is slow");
  host::on_run(app, [&render] { return render.run(); });
}

void add_ask(CLI::App& program, AskCommand& ask, CrewFlags& crew) {
  CLI::App& app = *program.add_subcommand("ask", "Make or change a world by saying so");
  app.add_option("request", ask.request.text,
                 "Such as \"a castle at dusk\"; going onward needs none");
  CLI::Option* world =
      host::add_path(app, "--world", ask.input, "The .lucid or .ply to start from");
  app.add_option_function<std::string>(
         "--as", [&ask](const std::string& name) { ask.request.change = change_named(name); },
         "The kind of change")
      ->transform(CLI::IsMember(std::vector<std::string>(change_names.begin(), change_names.end()),
                                CLI::ignore_case));
  CLI::Option* at = add_numbers(app, "--at", "X,Y", "The pixel of the view to edit around",
                                [&ask](const auto& numbers) { ask.at = numbers; })
                        ->needs(world);
  add_number(app, "--radius", ask.radius,
             "Of that edit, in pixels; default: 0.3 of the shorter side")
      ->needs(at);
  add_pose(app, ask.request.pose)->needs(world);
  crew.add_to(app);
  add_world_output(app, ask.output);
  host::on_run(app, [&] { return ask.run(crew.options(0)); });
}

/// The commands that take several worlds.
class ShelfCommands {
 public:
  ShelfCommands(CLI::App& program, CrewFlags& crew) : crew_(crew) {
    add_world_output(
        add(program, "convert", "Write a world in another format, or several as a page",
            &ShelfCommands::convert),
        output_);
    crew.add_to(
        add(program, "view", "Move in worlds, and change them, in a window", &ShelfCommands::view));
    CLI::App& server = add(program, "serve", "The same in a browser", &ShelfCommands::run_server);
    server.add_option("--host", host_, "This machine's address to listen on")
        ->capture_default_str();
    host::add_count(server, "--port", port_, 0, 65'535, "Default: any that is free");
    crew.add_to(server);
  }

 private:
  CLI::App& add(CLI::App& program, const std::string& name, const std::string& help,
                Status (ShelfCommands::*run)() const) {
    CLI::App& app = *program.add_subcommand(name, help);
    app.add_option("worlds", files_,
                   ".lucid or .ply files; default: the four that come with the project");
    host::on_run(app, [this, run] { return (this->*run)(); });
    return app;
  }

  [[nodiscard]] Status convert() const { return convert_worlds(files_, output_); }

  template <class Show>
  [[nodiscard]] Status work_in(const Show& show) const {
    Workshop workshop(must(open_shelf(files_)), crew_.options(1));
    const Status shown = show(workshop);
    const Status rescued = workshop.rescue();
    return shown ? rescued : shown;
  }

  [[nodiscard]] Status view() const {
#ifdef LUCID_HAS_WINDOW
    Status shown =
        work_in([](Workshop& workshop) { return open_window(workshop, usual_threads()); });
    if (shown || shown.error().code != ErrorCode::unsupported) return shown;
    return Error{shown.message() + ", and `serve` uses a browser", ErrorCode::unsupported};
#else
    return host::missing_part("the window", "SDL2 and Dear ImGui (libsdl2-dev, libimgui-dev)");
#endif
  }

  [[nodiscard]] Status run_server() const {
#ifdef LUCID_HAS_SERVER
    const HeldSignals held;
    return work_in([this](Workshop& workshop) { return serve(workshop, host_, port_); });
#else
    return host::missing_part("serving", "cpp-httplib (libcpp-httplib-dev)");
#endif
  }

  const CrewFlags& crew_;
  std::vector<std::string> files_;
  std::string output_;
  std::string host_ = "127.0.0.1";
  int port_ = 0;
};

}  // namespace

int main(int argc, char** argv) {
  CLI::App program("Lucid worlds: from a picture or a request to a place that you can move in.",
                   "lucid");
  CrewFlags crew;
  LiftCommand lift;
  RenderCommand render;
  AskCommand ask;
  add_lift(program, lift);
  add_render(program, render);
  add_ask(program, ask, crew);
  ShelfCommands shelf(program, crew);
  return host::run_command_line(program, argc, argv);
}
