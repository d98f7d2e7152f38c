#include "workshop.hpp"

#include <algorithm>
#include <cmath>

#include "saving.hpp"

namespace neuralengine::studio {
namespace {

template <class Future>
bool is_ready(const Future& future) {
  return future.valid() && future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

const Input& declared(const Engine& world, std::string_view state) {
  return world.cartridge().states()[world.cartridge().find_state(state)->index];
}

/// A player who has left the start stays put, unless that is now off the ground or inside a box.
void carry_player(const Engine& from, Engine& to, std::span<const SceneBox> boxes) {
  for (const char* name : {"camera", "heading", "pitch"}) {
    if (const Result<float> value = from.state(name)) to.set_state(name, *value);
  }
  constexpr std::array names = {"player_x", "player_y", "player_z"};
  std::array<float, 3> at = {};
  bool has_moved = false;
  for (std::size_t i = 0; i < 3; ++i) {
    at[i] = std::round(*from.state(names[i]) * 8) / 8;  // Both views have eighths.
    if (!declared(to, names[i]).allows(at[i])) return;
    has_moved |= at[i] != declared(from, names[i]).initial;
  }
  const auto holds_player = [&](const SceneBox& box) {
    const auto spans = [&](std::size_t i) {
      return std::abs(at[i] - box.middle(i)) < (box.size(i) + Scene::player_size[i]) / 2;
    };
    return spans(0) && spans(1) && spans(2);
  };
  if (!has_moved || std::ranges::any_of(boxes, holds_player)) return;
  for (std::size_t i = 0; i < 3; ++i) to.set_state(names[i], at[i]);
}

}  // namespace

Workshop::Workshop(Document document, SceneView view, const LoadWriter& load_writer)
    : document_(std::move(document)),
      view_(view),
      saved_text_(document_.text()),
      writer_(std::async(std::launch::async, load_writer)) {}

std::string Workshop::progress() const {
  const std::lock_guard lock(progress_lock_);
  return progress_;
}

void Workshop::report(const Status& status, const std::string& success) {
  notice_ = {status ? success : status.message(), !status};
  std::fprintf(stderr, "%s\n", notice_.text.c_str());
}

void Workshop::note_change(const Status& status, const std::string& success) {
  report(status.within("Nothing changed"), success);
  if (!status) return;
  ++revision_;
  is_world_stale_ = true;
}

void Workshop::say(const std::string& request) {
  if (is_answering()) return;
  stop_ = false;
  progress_.clear();
  notice_ = {};
  const auto show = [this](const std::string& program) {
    const std::lock_guard lock(progress_lock_);
    progress_ = program;
  };
  // The document does not change until the answer is in.
  answering_ =
      std::async(std::launch::async, [this, request, show, writer = writer_]() -> Result<Answer> {
        if (!writer.get()) return writer.get().error();
        return answer(**writer.get(), document_.scene(), document_.subject(), request, stop_, show);
      });
}

void Workshop::rewrite(const std::string& text) {
  if (!is_answering()) note_change(document_.rewrite(text), "Applied the program");
}

void Workshop::undo() {
  if (!is_answering()) note_change(document_.undo(), "Undone");
}

void Workshop::set_view(SceneView view) {
  if (std::exchange(view_, view) != view) is_world_stale_ = true;
}

void Workshop::save(const std::filesystem::path& file) {
  if (is_saving()) return;
  if (std::error_code absent; std::ranges::count(replaceable_, file) == 0) {
    replaceable_.push_back(file);
    if (exists(file, absent))
      return report(Error{file.string() + " is there already. Save again to replace it"}, "");
  }
  file_being_saved_ = file;
  text_being_saved_ = document_.text();
  saving_ = std::async(std::launch::async, save_scene, text_being_saved_, view_, file);
}

void Workshop::compile() {
  is_world_stale_ = false;
  compiling_ =
      std::async(std::launch::async, [scene = document_.scene(), view = view_]() -> Result<World> {
        const Result<Cartridge> cartridge = scene.compile("studio", view);
        if (!cartridge) return cartridge.error();
        const Renderer warm(
            *cartridge);  // It lays the picture out, which the window's own then shares.
        return World{Engine(*cartridge), {scene.boxes().begin(), scene.boxes().end()}};
      });
}

std::optional<Engine> Workshop::poll(const Engine& playing) {
  if (!has_told_of_model_ && is_ready(writer_)) {
    has_told_of_model_ = true;
    report(writer_.get().status().within("Only the program can be edited"), "The model is ready");
  }
  if (is_ready(answering_)) {
    const Result<Answer> answer = answering_.get();
    note_change(answer ? document_.accept(*answer) : answer.error(),
                answer ? "Done: " + answer->request : "");
  }
  if (is_ready(saving_)) {
    const Status status = saving_.get();
    report(status, "Wrote " + file_being_saved_.string());
    // Only a program can be opened again.
    if (status && has_extension(file_being_saved_, ".scene")) saved_text_ = text_being_saved_;
  }
  std::optional<Engine> next;
  if (is_ready(compiling_)) {
    Result<World> world = compiling_.get();
    if (world) {
      carry_player(playing, world->engine, world->boxes);
      next = std::move(world->engine);
    } else {
      report(world.status().within("The world shown is an earlier one"), "");
    }
  }
  if (is_world_stale_ && !compiling_.valid()) compile();
  return next;
}

}  // namespace neuralengine::studio
