// The window, with its OpenGL and Dear ImGui contexts.
#pragma once

#include <SDL.h>

#include "neuralengine/player.hpp"

struct ImGuiContext;

namespace neuralengine::player {

class Window {
 public:
  Window() = default;
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  Status open(const Manifest& game, std::array<float, 2> logical_size,
              const WindowOptions& options);

  void set_title(const Manifest& game);
  void toggle_fullscreen();
  /// Unless it already fills the screen.
  void widen(int pixels);

  /// Hides the pointer and keeps it in the window, or lets it go. Returns whether it was captured.
  static bool capture_pointer(bool capture);

  /// The next event, which the interface has seen too.
  static bool poll(SDL_Event& event);
  static void begin_frame();
  /// Shows the frame, and waits if the display does not.
  void end_frame();

 private:
  SDL_Window* window_ = nullptr;
  SDL_GLContext gl_ = nullptr;
  ImGuiContext* interface_ = nullptr;
  Uint32 shown_at_ = 0;
  bool started_ = false;
};

}  // namespace neuralengine::player
