// The scene language as it is, for a model that was not trained on it: examples, and a grammar.
#include <algorithm>
#include <ranges>
#include <set>

#include "dialect.hpp"
#include "ground.hpp"
#include "neuralengine/authoring/scene_language.hpp"

namespace neuralengine::studio {
namespace {

constexpr std::size_t most_objects_told = 16;
constexpr std::size_t most_names_offered = 400;

constexpr std::string_view plain_values = R"(
new-name ::= "\"" [a-z] [a-z0-9_]{0,24} ("." [a-z0-9_]{1,24}){0,3} "\""
whole ::= [1-9] [0-9]{0,2}
fraction ::= ".25" | ".5" | ".75"
size ::= whole fraction? | "0" fraction
length ::= "0" | "-"? size
factor ::= size
degrees ::= "-"? ("90" | "180" | "270")
side ::= "\"" named-side "\""
color ::= "\"" (named-color | "#" [0-9a-f]{6}) "\""
)";

// In the order of SceneArgument.
constexpr std::array argument_rules = {"new-name", "name",    "length", "size",
                                       "factor",   "degrees", "side",   "color"};

constexpr auto worked_examples = std::to_array<std::array<std::string_view, 2>>({
    {"Scene: empty\nRequest: build a table", R"(box("table.top", 0, 4.5, 0, 8, 1, 5, "brown")
box("table.leg1", 3, 2, 2, 1, 4, 1, "brown")
box("table.leg2", -3, 2, 2, 1, 4, 1, "brown")
box("table.leg3", 3, 2, -2, 1, 4, 1, "brown")
box("table.leg4", -3, 2, -2, 1, 4, 1, "brown"))"},
    {"Scene: table (top, leg1, leg2, leg3, leg4)\nRequest: make the table blue and move it 4 to "
     "the left",
     R"(paint("table", "blue")
move("table", -4, 0, 0))"},
    {"Scene: empty\nRequest: tell me a joke", "no"},
    {"Scene: empty\nRequest: build a duck", R"(box("duck.body", 0, 1.5, 0, 5, 3, 4, "yellow")
box("duck.head", 2, 4.5, 0, 2, 3, 2, "yellow")
attach("duck.beak", "duck.head", "right", 2, 1, 1, "orange"))"},
    {"Scene: duck (body, head, beak)\nRequest: a house behind the duck",
     R"(box("house.wall", 0, 2.5, 0, 8, 5, 6, "cream")
attach("house.roof", "house.wall", "above", 9, 1, 8, "red")
attach("house.ridge", "house.roof", "above", 9, 2, 4, "red")
box("house.door", 0, 1.5, 3, 2, 3, 1, "brown")
place("house", "duck", "behind", 2))"},
    {"Scene: empty\nRequest: build a car", R"(box("car.body", 0, 2, 0, 9, 2, 4, "red")
attach("car.cabin", "car.body", "above", 5, 2, 3, "cyan")
box("car.front_wheels", 3, 1, 0, 2, 2, 5, "black")
box("car.back_wheels", -3, 1, 0, 2, 2, 5, "black"))"},
});

class Plain : public Dialect {
 public:
  Plain(Draft& draft, std::string request) : draft_(draft), request_(std::move(request)) {
    for (const SceneBox& object : objects_of(draft.boxes())) old_.insert(object.name);
  }

  [[nodiscard]] std::vector<Turn> examples() const override {
    std::string rules =
        "You build and edit a 3D scene of boxes. Answer with commands only, one on each line, or "
        "with no if the "
        "request is not about the scene. x is right, y is up, z is the front, and the ground is at "
        "y = 0. A box is "
        "given by its centre and its size. Build each new object from 3 to 12 boxes, named "
        "object.part. The commands:";
    for (const SceneCommand& command : scene_commands)
      rules += strings::concat("\n", command.name, "(", command.usage, ")");
    std::vector<Turn> turns = {{"system", rules}};
    for (const auto& [request, program] : worked_examples) {
      turns.push_back({"user", std::string(request)});
      turns.push_back({"assistant", std::string(program)});
    }
    return turns;
  }

  [[nodiscard]] std::string question() const override {
    constexpr std::size_t most_parts_told = 8;
    std::string scene;
    for (const std::string& object : objects_in_mind()) {
      Names parts;
      for (const SceneBox& box : draft_.boxes()) {
        if (box.is_in(object) && box.name != object && parts.size() < most_parts_told)
          parts.push_back(box.name.substr(object.size() + 1));
      }
      scene += strings::concat(
          scene.empty() ? "" : "; ", object, " (",
          strings::join(parts.size(), ", ", [&](std::size_t i) { return parts[i]; }), ")");
    }
    return strings::concat("Scene: ", scene.empty() ? "empty" : scene, "\nRequest: ", request_);
  }

  [[nodiscard]] std::string grammar() const override {
    const std::set<std::string> names = names_in_mind();
    std::string lines = draft_.program().empty() ? R"("no" | )" : "";
    for (const SceneCommand& command : scene_commands) {
      const std::span arguments = std::span(command.arguments).first(command.most);
      if (names.empty() && std::ranges::count(arguments, SceneArgument::name) > 0) continue;
      lines += strings::concat("\"", command.name, "(\" ");
      for (std::size_t i = 0; i < arguments.size(); ++i) {
        lines += strings::concat(i == command.fewest ? "(" : "", i > 0 ? "\", \" " : "",
                                 argument_rules[static_cast<std::size_t>(arguments[i])], " ");
      }
      lines += command.most > command.fewest ? ")? \")\" | " : "\")\" | ";
    }
    lines.resize(lines.rfind(" | "));
    return strings::concat(
        "line ::= ", lines, plain_values, one_of("named-color", scene_colors, &SceneColor::name),
        one_of("named-side", scene_sides, &SceneSide::name),
        names.empty() ? "" : "name ::= \"\\\"\" known \"\\\"\"\n" + one_of("known", names));
  }

  void check_intent(std::string_view line) const override {
    // Of an edit, the first argument is the name.
    const std::size_t open = line.find("(\"");
    const auto command =
        std::ranges::find(scene_commands, line.substr(0, open), &SceneCommand::name);
    if (open == std::string_view::npos || command == scene_commands.end() ||
        command->arguments[0] != SceneArgument::name)
      return;
    const std::string_view name = line.substr(open + 2, line.find('"', open + 2) - open - 2);
    if (!draft_.bounds(name) && strings::contains(request_, object_of(std::string(name))))
      throw unknown_name("object or part", name, objects_of(draft_.boxes()));
  }

  Verdict take(std::string_view line) override {
    if (line == "no") return Verdict::decline;
    std::string command(line);
    std::string gist = command;
    // A model that has run out of ideas gives one box many names, or many boxes one name.
    if (line.starts_with("box") || line.starts_with("attach")) {
      const std::size_t start = line.find('"') + 1;
      const std::string name(line.substr(start, line.find('"', start) - start));
      gist.replace(start, name.size(), object_of(name));
      command.replace(start, name.size(),
                      draft_.free_name(name, name == object_of(name) ? "" : "."));
    }
    if (!gists_.insert(gist).second) return Verdict::echo;
    is_laid_out_ |= line.starts_with("place") || line.starts_with("move");
    draft_.add(command);
    return Verdict::edit;
  }

  void finish() override {
    Names made;
    for (const SceneBox& object : objects_of(draft_.boxes())) {
      if (!old_.contains(object.name)) made.push_back(object.name);
    }
    if (!made.empty()) draft_.set_subject(made.back());
    if (!is_laid_out_) make_room(draft_, made);
  }

 private:
  /// Those that the request names, and then the newest.
  [[nodiscard]] Names objects_in_mind() const {
    const std::vector<SceneBox> objects = objects_of(draft_.boxes());
    Names names;
    for (const bool named : {true, false}) {
      for (const SceneBox& object : std::views::reverse(objects)) {
        std::string words = object.name;
        std::ranges::replace(words, '_', ' ');
        if (names.size() < most_objects_told && strings::contains(request_, words) == named)
          names.push_back(object.name);
      }
    }
    return names;
  }

  [[nodiscard]] std::set<std::string> names_in_mind() const {
    const Names objects = objects_in_mind();
    std::set<std::string> names(objects.begin(), objects.end());
    for (const std::string& object : objects) {
      for (const SceneBox& box : draft_.boxes()) {
        if (!box.is_in(object) || names.size() >= most_names_offered) continue;
        for (std::size_t end = box.name.size(); end > object.size();
             end = box.name.rfind('.', end - 1))
          names.insert(box.name.substr(0, end));
      }
    }
    return names;
  }

  Draft& draft_;
  std::string request_;
  std::set<std::string> old_;    // the objects from before the request
  std::set<std::string> gists_;  // the lines so far, less the names of new parts
  bool is_laid_out_ = false;     // The model has said where things go.
};

}  // namespace

std::unique_ptr<Dialect> plain_dialect(Draft& draft, const std::string& request) {
  return std::make_unique<Plain>(draft, request);
}

}  // namespace neuralengine::studio
