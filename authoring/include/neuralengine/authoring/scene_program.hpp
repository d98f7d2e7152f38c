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

  /// Whether `group` is its name, or the part of its name before some dot.
  [[nodiscard]] bool is_in(std::string_view group) const {
    return name.starts_with(group) && (name.size() == group.size() || name[group.size()] == '.');
  }
  /// Its centre along x, y or z.
  [[nodiscard]] double middle(std::size_t axis) const { return (min[axis] + max[axis]) / 2; }
  /// Its width, height or depth.
  [[nodiscard]] double size(std::size_t axis) const { return max[axis] - min[axis]; }
  /// Grows just enough to hold `other` too.
  void enclose(const SceneBox& other);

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
  /// The width, height and depth of the player in a compiled scene.
  static constexpr std::array<double, 3> player_size = {1.5, 3, 1.5};

  /// Runs a program on the scene as it stands. A wrong one changes nothing. Its error has the
  /// line and the column, and a code: `unknown_name`, `bad_value`, `over_limit`, or else `invalid`.
  [[nodiscard]] Status apply(std::string_view program);

  /// Takes back the latest program that was applied. False if there is none.
  bool undo();

  /// The scene as it stands. The view lasts until the next apply() or undo().
  [[nodiscard]] std::span<const SceneBox> boxes() const { return boxes_; }

  /// A program that makes exactly this scene from an empty one: a `box` on each line.
  [[nodiscard]] std::string to_program() const;

  /// A world to walk and jump in, with these boxes for both its pixels and its collisions.
  [[nodiscard]] Result<Cartridge> compile(const std::string& id = "scene",
                                          SceneView view = SceneView::overhead) const;

 private:
  std::vector<SceneBox> boxes_;
  std::vector<std::vector<SceneBox>> history_;
};

}  // namespace neuralengine
