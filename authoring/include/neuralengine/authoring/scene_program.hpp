// Scene programs: text that builds and edits a world of boxes. See docs/scenes.md.
// A program is data. It has no variables, loops or calls, and nothing in it is executed.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "neuralengine/model/cartridge.hpp"

namespace neuralengine {

/// One solid of a scene, with its faces square to the axes.
struct SceneBox {
  std::string name;                ///< Lower case; dots make groups.
  std::array<double, 3> min = {};  ///< Its least x, y and z. Faces lie on eighths of a unit.
  std::array<double, 3> max = {};  ///< Its greatest x, y and z.
  std::uint32_t color = 0;         ///< 0xRRGGBB

  bool operator==(const SceneBox&) const = default;
};

/// How a compiled scene is seen.
enum class SceneView : std::uint8_t {
  overhead,     ///< From above, by the orthographic camera.
  first_person  ///< Through the player's eyes.
};

/// A world of named boxes, which starts empty and is changed by programs.
class Scene {
 public:
  static constexpr std::size_t most_boxes = 10'000;     ///< In a scene at once.
  static constexpr std::size_t most_commands = 50'000;  ///< In one program.
  static constexpr double reach = 512;                  ///< No face is further from the origin.
  static constexpr std::size_t undo_depth = 100;        ///< How many programs can be taken back.

  /// Runs a program on the scene as it stands. A wrong one changes nothing, and its message gives
  /// the line, the column and the cause.
  [[nodiscard]] Status apply(std::string_view program);

  /// Takes back the latest program that was applied. False if there is none.
  bool undo();

  /// The scene as it stands. The view lasts until the next apply() or undo().
  [[nodiscard]] std::span<const SceneBox> boxes() const { return boxes_; }

  /// A world to walk and jump in, with these boxes for both its pixels and its collisions.
  [[nodiscard]] Result<Cartridge> compile(const std::string& id = "scene",
                                          SceneView view = SceneView::overhead) const;

 private:
  std::vector<SceneBox> boxes_;
  std::vector<std::vector<SceneBox>> history_;
};

}  // namespace neuralengine
