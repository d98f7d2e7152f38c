// The commands of the scene language. They edit a copy, so that a wrong program changes nothing.
#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "neuralengine/authoring/scene_program.hpp"
#include "neuralengine/model/bytes.hpp"
#include "scenes/values.hpp"

namespace neuralengine {
namespace detail {
namespace {

using Triple = std::array<double, 3>;
using Arguments = std::span<const Token>;

constexpr std::size_t up = 1;
constexpr std::size_t longest_name = 200;

double to_eighth(double value) { return std::floor(value * 8 + 0.5) / 8; }

Triple triple_of(Arguments three, double (*read)(const Token&)) {
  return {read(three[0]), read(three[1]), read(three[2])};
}

bool is_in_group(std::string_view name, std::string_view group) {
  return name.starts_with(group) && (name.size() == group.size() || name[group.size()] == '.');
}

double middle(const SceneBox& box, std::size_t axis) { return (box.min[axis] + box.max[axis]) / 2; }

/// How far `box` must move to touch a side of `target`, centred on it.
Triple shift_to_touch(const SceneBox& box, const SceneBox& target, Side side, double gap) {
  Triple shift{};
  for (std::size_t i = 0; i < 3; ++i) shift[i] = to_eighth(middle(target, i) - middle(box, i));
  shift[side.axis] = side.greater ? target.max[side.axis] + gap - box.min[side.axis]
                                  : target.min[side.axis] - gap - box.max[side.axis];
  return shift;
}

class Editor {
 public:
  explicit Editor(std::span<const SceneBox> boxes) {
    for (const SceneBox& box : boxes) boxes_.emplace(box.name, Entry{box, added_++});
  }

  void run(const Call& call) {
    struct Command {
      std::string_view name;
      std::array<std::size_t, 2> argument_counts;
      std::string_view arguments;
      void (Editor::*run)(Arguments);
    };
    static constexpr auto commands = std::to_array<Command>(
        {{"box", {8, 8}, "name, x, y, z, width, height, depth, colour", &Editor::box},
         {"attach", {7, 7}, "name, target, side, width, height, depth, colour", &Editor::attach},
         {"place", {3, 4}, "name, target, side[, gap]", &Editor::place},
         {"move", {4, 4}, "name, dx, dy, dz", &Editor::move},
         {"paint", {2, 2}, "name, colour", &Editor::paint},
         {"scale", {2, 4}, "name, factor[, y factor, z factor]", &Editor::scale},
         {"copy", {2, 5}, "name, new name[, dx, dy, dz]", &Editor::copy},
         {"remove", {1, 1}, "name", &Editor::remove},
         {"clear", {0, 0}, "", &Editor::clear}});
    at_ = call.name.at;
    const auto* const command = std::ranges::find(commands, call.name.text, &Command::name);
    if (command == commands.end())
      reject(at_, unknown_name("command", call.name.text, commands).message);
    if (std::ranges::count(command->argument_counts, call.arguments.size()) == 0) {
      reject(at_, "write ", command->name, "(", command->arguments, "); this has ",
             call.arguments.size(), " arguments");
    }
    (this->*command->run)(call.arguments);
  }

  /// In the order in which they were made.
  [[nodiscard]] std::vector<SceneBox> result() const {
    std::map<std::size_t, const SceneBox*> ordered;
    for (const auto& [name, entry] : boxes_) ordered.emplace(entry.number, &entry.box);
    std::vector<SceneBox> boxes;
    boxes.reserve(ordered.size());
    for (const auto& [number, box] : ordered) boxes.push_back(*box);
    return boxes;
  }

 private:
  struct Entry {
    SceneBox box;
    std::size_t number;
  };
  using Group = std::vector<Entry*>;

  Group members(const std::string& name) {
    Group group;
    if (const auto itself = boxes_.find(name); itself != boxes_.end())
      group.push_back(&itself->second);
    for (auto it = boxes_.lower_bound(name + ".");
         it != boxes_.end() && is_in_group(it->first, name); ++it) {
      group.push_back(&it->second);
    }
    // Each command is quick, but thousands of them on a group of thousands would not be.
    constexpr std::size_t most_work = 2'000'000;
    work_ += group.size();
    if (work_ > most_work) reject(at_, "a program makes at most ", most_work, " edits to boxes");
    return group;
  }

  Group group_of(const Token& token) {
    Group group = members(name_of(token));
    if (group.empty()) reject(token.at, unknown_name("box or group", token.text, result()).message);
    return group;
  }

  static SceneBox bounds_of(const Group& group) {
    SceneBox bounds = group[0]->box;
    for (const Entry* entry : group) {
      for (std::size_t i = 0; i < 3; ++i) {
        bounds.min[i] = smaller(bounds.min[i], entry->box.min[i]);
        bounds.max[i] = larger(bounds.max[i], entry->box.max[i]);
      }
    }
    return bounds;
  }

  void check(const SceneBox& box) const {
    for (std::size_t i = 0; i < 3; ++i) {
      if (box.min[i] < -Scene::reach || box.max[i] > Scene::reach) {
        reject(at_, quote(box.name), " would reach past the limit of ", Scene::reach,
               " units from the origin");
      }
      if (box.min[i] >= box.max[i]) reject(at_, quote(box.name), " would shrink to nothing");
    }
  }

  void shift(SceneBox& box, const Triple& by) const {
    for (std::size_t i = 0; i < 3; ++i) {
      box.min[i] += by[i];
      box.max[i] += by[i];
    }
    check(box);
  }

  void add(SceneBox box, const Triple& by, const Token& name) {
    shift(box, by);
    if (box.name.size() > longest_name)
      reject(name.at, "a name has at most ", longest_name, " characters");
    if (boxes_.size() == Scene::most_boxes)
      reject(at_, "a scene has at most ", Scene::most_boxes, " boxes");
    if (!boxes_.emplace(box.name, Entry{box, added_++}).second) {
      reject(name.at, "there is already a box named ", quote(box.name));
    }
  }

  /// About the origin, from "width, height, depth, colour".
  static SceneBox new_box(const Token& name, Arguments look) {
    SceneBox box = {.name = name_of(name)};
    const Triple size = triple_of(look, size_of);
    box.min = {-size[0] / 2, -size[1] / 2, -size[2] / 2};
    box.max = {size[0] / 2, size[1] / 2, size[2] / 2};
    box.color = color_of(look[3]);
    return box;
  }

  void box(Arguments given) {
    const Triple centre = triple_of(given.subspan(1), length_of);
    add(new_box(given[0], given.subspan(4)), centre, given[0]);
  }

  void attach(Arguments given) {
    const SceneBox target = bounds_of(group_of(given[1]));
    const Side side = side_of(given[2]);
    const SceneBox box = new_box(given[0], given.subspan(3));
    add(box, shift_to_touch(box, target, side, 0), given[0]);
  }

  void place(Arguments given) {
    const Group group = group_of(given[0]);
    Group others = group_of(given[1]);
    std::erase_if(others,
                  [&](const Entry* entry) { return is_in_group(entry->box.name, given[0].text); });
    if (others.empty())
      reject(given[1].at, quote(given[1].text), " would move along with ", quote(given[0].text));
    const SceneBox bounds = bounds_of(group);
    const SceneBox target = bounds_of(others);
    const Side side = side_of(given[2]);
    Triple by = shift_to_touch(bounds, target, side, given.size() == 4 ? length_of(given[3]) : 0);
    if (side.axis != up) by[up] = target.min[up] - bounds.min[up];  // Side by side, on one level.
    for (Entry* entry : group) shift(entry->box, by);
  }

  void move(Arguments given) {
    const Group group = group_of(given[0]);
    const Triple by = triple_of(given.subspan(1), length_of);
    for (Entry* entry : group) shift(entry->box, by);
  }

  void paint(Arguments given) {
    const Group group = group_of(given[0]);
    const std::uint32_t color = color_of(given[1]);
    for (Entry* entry : group) entry->box.color = color;
  }

  // Faces are rounded, not sizes, so that boxes that touch go on touching.
  void scale(Arguments given) {
    const Group group = group_of(given[0]);
    const SceneBox bounds = bounds_of(group);
    for (std::size_t i = 0; i < 3; ++i) {
      const double factor = factor_of(given[given.size() == 4 ? 1 + i : 1]);
      const double anchor = i == up ? bounds.min[i] : middle(bounds, i);
      for (Entry* entry : group) {
        for (double* face : {&entry->box.min[i], &entry->box.max[i]})
          *face = to_eighth(anchor + (*face - anchor) * factor);
        check(entry->box);
      }
    }
  }

  void copy(Arguments given) {
    Group group = group_of(given[0]);
    const std::string& name = name_of(given[1]);
    if (!members(name).empty())
      reject(given[1].at, "there is already a box or group named ", quote(name));
    const Triple by = given.size() == 5 ? triple_of(given.subspan(2), length_of) : Triple{};
    std::ranges::sort(group, {}, &Entry::number);
    for (const Entry* entry : group) {
      SceneBox box = entry->box;
      box.name.replace(0, given[0].text.size(), name);
      add(box, by, given[1]);
    }
  }

  void remove(Arguments given) {
    for (const Entry* entry : group_of(given[0])) boxes_.erase(boxes_.find(entry->box.name));
  }

  void clear(Arguments /*given*/) { boxes_.clear(); }

  std::map<std::string, Entry> boxes_;
  std::size_t added_ = 0;
  std::size_t work_ = 0;
  Position at_;  // of the command being run
};

}  // namespace
}  // namespace detail

Status Scene::apply(std::string_view program) {
  if (program.size() > limits::file_bytes) return detail::too_large(program.size());
  detail::Editor editor(boxes_);
  try {
    for (const detail::Call& call : detail::parse_calls(program, most_commands)) editor.run(call);
  } catch (const Error& error) {
    return error;
  }
  if (history_.size() == undo_depth) history_.erase(history_.begin());
  history_.push_back(std::exchange(boxes_, editor.result()));
  return {};
}

bool Scene::undo() {
  if (history_.empty()) return false;
  boxes_ = std::move(history_.back());
  history_.pop_back();
  return true;
}

}  // namespace neuralengine
