// The commands of the scene language. They edit a copy, so that a wrong program changes nothing.
#include <algorithm>
#include <cmath>
#include <cstdio>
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

/// How far `box` must move to touch a side of `target`, centred on it.
Triple shift_to_touch(const SceneBox& box, const SceneBox& target, const SceneSide& side,
                      double gap) {
  Triple shift{};
  for (std::size_t i = 0; i < 3; ++i) shift[i] = to_eighth(target.middle(i) - box.middle(i));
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
    // In the order of scene_commands.
    static constexpr std::array runs = {
        &Editor::box,   &Editor::attach, &Editor::place, &Editor::move,   &Editor::paint,
        &Editor::scale, &Editor::turn,   &Editor::copy,  &Editor::remove, &Editor::clear};
    static_assert(runs.size() == scene_commands.size());
    at_ = call.name.at;
    const SceneCommand& command = find_in(scene_commands, "command", call.name);
    const std::size_t given = call.arguments.size();
    if (given != command.fewest && given != command.most)
      reject(at_, "write ", command.name, "(", command.usage, "); this has ", given, " arguments");
    (this->*runs[static_cast<std::size_t>(&command - scene_commands.data())])(call.arguments);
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
    for (auto it = boxes_.lower_bound(name + "."); it != boxes_.end() && it->second.box.is_in(name);
         ++it) {
      group.push_back(&it->second);
    }
    // Each command is quick, but thousands of them on a group of thousands would not be.
    constexpr std::size_t most_work = 2'000'000;
    work_ += group.size();
    if (work_ > most_work)
      reject(at_, ErrorCode::over_limit, "a program makes at most ", most_work, " edits to boxes");
    return group;
  }

  Group group_of(const Token& token) {
    Group group = members(name_of(token));
    if (group.empty())
      throw unknown_name("box or group", token.text, result())
          .in_text(token.at.line, token.at.column);
    return group;
  }

  static SceneBox bounds_of(const Group& group) {
    SceneBox bounds = group[0]->box;
    for (const Entry* entry : group) bounds.enclose(entry->box);
    return bounds;
  }

  void check(const SceneBox& box) const {
    for (std::size_t i = 0; i < 3; ++i) {
      if (box.min[i] < -Scene::reach || box.max[i] > Scene::reach) {
        reject(at_, ErrorCode::over_limit, quote(box.name), " would reach past the limit of ",
               Scene::reach, " units from the origin");
      }
      if (box.min[i] >= box.max[i])
        reject(at_, ErrorCode::bad_value, quote(box.name), " would shrink to nothing");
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
      reject(name.at, ErrorCode::over_limit, "a name has at most ", longest_name, " characters");
    if (boxes_.size() == Scene::most_boxes)
      reject(at_, ErrorCode::over_limit, "a scene has at most ", Scene::most_boxes, " boxes");
    if (!boxes_.emplace(box.name, Entry{box, added_++}).second) {
      reject(name.at, "there is already a box named ", quote(box.name));
    }
  }

  /// About the origin.
  static SceneBox new_box(const Token& name, const Triple& size, const Token& color) {
    return {name_of(name),
            {-size[0] / 2, -size[1] / 2, -size[2] / 2},
            {size[0] / 2, size[1] / 2, size[2] / 2},
            color_of(color)};
  }

  void box(Arguments given) {
    const Triple centre = triple_of(given.subspan(1), number_of);
    const Triple size = triple_of(given.subspan(4), number_of);
    for (std::size_t i = 0; i < 3; ++i) {
      // Any box that a scene can hold may be written, so that a printed scene reads back.
      const double face = centre[i] - size[i] / 2;
      if (size[i] > 0 && to_eighth(size[i]) == size[i] && to_eighth(face) == face) continue;
      length_of(given[1 + i]);
      size_of(given[4 + i]);
    }
    add(new_box(given[0], size, given[7]), centre, given[0]);
  }

  void attach(Arguments given) {
    const SceneBox target = bounds_of(group_of(given[1]));
    const SceneSide side = side_of(given[2]);
    const SceneBox box = new_box(given[0], triple_of(given.subspan(3), size_of), given[6]);
    add(box, shift_to_touch(box, target, side, 0), given[0]);
  }

  void place(Arguments given) {
    const Group group = group_of(given[0]);
    Group others = group_of(given[1]);
    std::erase_if(others, [&](const Entry* entry) { return entry->box.is_in(given[0].text); });
    if (others.empty())
      reject(given[1].at, quote(given[1].text), " would move along with ", quote(given[0].text));
    const SceneBox bounds = bounds_of(group);
    const SceneBox target = bounds_of(others);
    const SceneSide side = side_of(given[2]);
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
      const double anchor = i == up ? bounds.min[i] : bounds.middle(i);
      for (Entry* entry : group) {
        for (double* face : {&entry->box.min[i], &entry->box.max[i]})
          *face = to_eighth(anchor + (*face - anchor) * factor);
        check(entry->box);
      }
    }
  }

  // Clockwise from above: what was on the right comes to the front.
  void turn(Arguments given) {
    const Group group = group_of(given[0]);
    const SceneBox bounds = bounds_of(group);
    // Both are rounded once, so that the group stays rigid and its faces on eighths.
    const double sum = to_eighth(bounds.middle(0) + bounds.middle(2));
    const double difference = to_eighth(bounds.middle(2) - bounds.middle(0));
    const int turns = quarter_turns_of(given[1]);
    for (Entry* entry : group) {
      SceneBox& box = entry->box;
      for (int i = 0; i < turns; ++i) {
        const Triple min = box.min;
        const Triple max = box.max;
        box.min = {sum - max[2], min[up], min[0] + difference};
        box.max = {sum - min[2], max[up], max[0] + difference};
      }
      check(box);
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

void SceneBox::enclose(const SceneBox& other) {
  for (std::size_t i = 0; i < 3; ++i) {
    min[i] = std::min(min[i], other.min[i]);
    max[i] = std::max(max[i], other.max[i]);
  }
}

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

std::string Scene::to_program() const {
  std::string program;
  for (const SceneBox& box : boxes_) {
    std::array<char, 7> color{};
    std::snprintf(color.data(), color.size(), "%06x", static_cast<unsigned>(box.color));
    program += strings::concat("box(\"", box.name, "\", ", box.middle(0), ", ", box.middle(1), ", ",
                               box.middle(2), ", ", box.size(0), ", ", box.size(1), ", ",
                               box.size(2), ", \"#", color.data(), "\")\n");
  }
  return program;
}

bool Scene::undo() {
  if (history_.empty()) return false;
  boxes_ = std::move(history_.back());
  history_.pop_back();
  return true;
}

}  // namespace neuralengine
