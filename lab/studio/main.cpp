// The studio's command line.
#include <CLI/CLI.hpp>
#include <thread>

#include "neuralengine/host/options.hpp"
#include "neuralengine/host/output.hpp"
#include "saving.hpp"
#include "window.hpp"

namespace {

using namespace neuralengine;

struct Job {
  std::vector<std::string> requests;
  std::string scene;
  std::string output;
  std::string model = STUDIO_MODEL;
  std::string view_name = "overhead";
  int threads = 0;

  [[nodiscard]] SceneView view() const {
    return view_name == "first" ? SceneView::first_person : SceneView::overhead;
  }

  /// A small model gains little from more than eight threads.
  [[nodiscard]] Result<std::unique_ptr<studio::Writer>> load_writer(int cores_kept) const {
    const int cores = static_cast<int>(std::thread::hardware_concurrency());
    return studio::load_writer(model, threads > 0 ? threads : std::clamp(cores - cores_kept, 1, 8));
  }

  Status obey(studio::Document& document) const {
    const Result<std::unique_ptr<studio::Writer>> writer = load_writer(0);
    if (!writer) return writer.error();
    const std::atomic<bool> never = false;
    for (const std::string& request : requests) {
      const auto show = [shown = std::size_t{0}](const std::string& program) mutable {
        std::fputs(program.c_str() + std::exchange(shown, program.size()), stderr);
      };
      const Result<studio::Answer> answer =
          studio::answer(**writer, document.scene(), document.subject(), request, never, show);
      if (const Status status = answer ? document.accept(*answer) : answer.error(); !status)
        return status.within("--say " + strings::quote(request));
      if (answer->is_undo) std::fputs("Undone\n", stderr);
    }
    return {};
  }

  /// A scene that is replaced is kept too, unless the new one only carries it on.
  [[nodiscard]] Status save(const std::string& program, std::string_view start) const {
    if (std::error_code absent;
        has_extension(output, ".scene") && std::filesystem::is_regular_file(output, absent)) {
      const Result<Bytes> old = read_file(output);
      if (!old) return old.error();
      const std::string_view text = as_text(*old);
      if (!text.empty() && text != start && text != program) {
        const std::string stem = std::filesystem::path(output).replace_extension().string();
        if (Status status = studio::keep_scene(text, stem, "What " + output + " held"); !status)
          return status;
      }
    }
    return studio::save_scene(program, view(), output);
  }

  Status operator()() const {
    if (!output.empty() && requests.empty() && scene.empty())
      return Error{"-o has nothing to write without --say or --scene", ErrorCode::bad_call};
    studio::Document document;
    Status status = scene.empty() ? Status() : document.open(scene);
    const std::string start = output.empty() ? "" : document.scene().to_program();
    if (status && !output.empty())
      status = uninterrupted([&] { return studio::check_scene_output(output); });
    if (status && !requests.empty()) status = obey(document);
    if (!status) return status;
    const std::string program = document.scene().to_program();
    if (!output.empty()) return uninterrupted([&] { return save(program, start); });
    if (!requests.empty()) return host::print(program);
#ifdef STUDIO_HAS_WINDOW
    studio::Workshop workshop(std::move(document), view(), [this] { return load_writer(1); });
    return studio::open_window(workshop, scene.empty() ? "world" : scene);
#else
    return host::missing_part("the studio's window",
                              "SDL2 and Dear ImGui (libsdl2-dev, libimgui-dev)");
#endif
  }
};

}  // namespace

int main(int argc, char** argv) {
  Job job;
  CLI::App app("Build a world by saying so. With neither --say nor -o, it opens a window.",
               "studio");
  app.add_option("--say", job.requests, "A request, such as \"Build a brown table\"; repeatable")
      ->allow_extra_args(false);
  host::add_path(app, "--scene", job.scene, "The scene program to start from");
  host::add_path(app, "-o,--output", job.output,
                 "The .scene, .cart or .html file to write; else the scene is printed");
  host::add_path(app, "--model", job.model,
                 "A GGUF file, in place of the one that scripts/run made");
  app.add_option("--view", job.view_name, "See the world from overhead, or in the first person")
      ->transform(CLI::IsMember({"overhead", "first"}, CLI::ignore_case))
      ->capture_default_str();
  host::add_count(app, "--threads", job.threads, 1, 256, "How many run the model");
  host::on_run(app, [&] { return job(); });
  return host::run_command_line(app, argc, argv);
}
