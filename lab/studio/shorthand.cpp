// The trained model's shorthand: its grammar, and the commands that each line stands for.
// It leaves out punctuation and arithmetic, and knows no object: every shape is the model's own.
#include <algorithm>
#include <cmath>
#include <set>

#include "dialect.hpp"
#include "ground.hpp"
#include "neuralengine/authoring/scene_language.hpp"
#include "references.hpp"
#include "shorthand_reader.hpp"

namespace neuralengine::studio {
namespace {

using strings::concat;

constexpr int most_copies = 50;
constexpr std::array<std::string_view, 3> measures = {"width", "height", "depth"};

constexpr std::string_view shorthand_values = R"(
word ::= " " [a-z]{1,20}
name ::= (" " [a-z\u00c0-\uffff] [-a-z0-9\u00c0-\uffff]{0,24}){1,4} ","
whole ::= [1-9] ("_" [0-9]){0,2}
fraction ::= ".25" | ".5" | ".75"
size ::= whole fraction? | "0" fraction
number ::= size | "0"
coordinate ::= number | [-~] size
color ::= " " (named-color | "#" [0-9a-f]{3} ([0-9a-f]{3})?)
)";

class Shorthand : public Dialect {
 public:
  Shorthand(Draft& draft, std::string request) : draft_(draft), request_(std::move(request)) {}

  [[nodiscard]] std::vector<Turn> examples() const override { return {}; }
  [[nodiscard]] std::string question() const override { return request_; }

  [[nodiscard]] std::string grammar() const override {
    const Names things = references().spellings();
    std::string lines = making_ ? "word size size size coordinate number coordinate color?" : "";
    const auto allow = [&](const std::string& line) {
      lines += (lines.empty() ? "" : " | ") + line;
    };
    // An object has at least one part.
    if (!making_ || !making_->parts.empty()) {
      for (const Verb& verb : verbs()) {
        if (!things.empty() || !verb.arguments.starts_with("thing"))
          allow(concat("\" ", verb.name, "\" ", verb.arguments));
      }
      if (!things.empty()) allow(R"(word size size size " " side thing color)");
      if (is_first_) allow(R"(" undo" | " no")");
    }
    return concat("line ::= ", lines, shorthand_values,
                  one_of("named-color", scene_colors, &SceneColor::name),
                  one_of("side", scene_sides, &SceneSide::name), one_of("measure", measures),
                  things.empty() ? "" : "thing ::= \" \" known \",\"\n" + one_of("known", things));
  }

  void check_intent(std::string_view line) const override {
    // Each name stands between a verb or a side, and a comma.
    if (line.starts_with(" make ")) return;
    const References known = references();
    const std::size_t end = line.rfind(',') + 1;
    for (std::size_t at = 0; at < end; at = line.find(',', at) + 1) {
      std::size_t start = line.find(' ', at + 1);
      if (at == 0 && line.find_first_of("0123456789") < start) start = line.find(' ', start + 1);
      const std::size_t comma = line.find(',', at);
      if (start < comma)
        static_cast<void>(known.find(std::string(line.substr(start + 1, comma - start - 1))));
    }
  }

  Verdict take(std::string_view line) override {
    is_first_ = false;
    if (line == " undo") return Verdict::undo;
    if (line == " no") return Verdict::decline;
    ShorthandReader in(line);
    const std::string word = in.word();
    if (in.at_number()) {
      if (making_ && !making_->parts.emplace(line).second) return Verdict::echo;
      part(word, in);
    } else {
      const auto verb = std::ranges::find(verbs(), word, &Verb::name);
      if (verb == verbs().end()) in.fail();
      making_.reset();
      (this->*verb->run)(in);
    }
    if (!in.at_end()) in.fail();
    return Verdict::edit;
  }

  void finish() override {
    while (!loose_.empty()) {
      const Names group = std::move(loose_.front());
      loose_.erase(loose_.begin());
      Names later;
      for (const Names& other : loose_) later.insert(later.end(), other.begin(), other.end());
      make_room(draft_, group, later);
    }
  }

 private:
  struct Verb {
    std::string_view name;
    std::string_view arguments;  // in GBNF
    void (Shorthand::*run)(ShorthandReader&);
  };

  struct NewObject {
    std::string name;
    std::string color;
    double x = 0;
    double z = 0;
    std::set<std::string> parts = {};  // as they were written
  };

  static std::span<const Verb> verbs() {
    static constexpr auto all = std::to_array<Verb>(
        {{"make", "name color", &Shorthand::make},
         {"paint", "thing color", &Shorthand::paint},
         {"move", R"(thing " " side size)", &Shorthand::move},
         {"place", R"(thing " " (side | "beside") thing number)", &Shorthand::place},
         {"scale", R"(thing " " (measure | "size") size)", &Shorthand::scale},
         {"set", R"(thing " " measure size)", &Shorthand::set},
         {"turn", R"(thing " " ("left" | "right" | "around"))", &Shorthand::turn},
         {"copy", "thing whole", &Shorthand::copy},
         {"repeat", "thing whole", &Shorthand::repeat},
         {"remove", "thing", &Shorthand::remove},
         {"replace", "thing", &Shorthand::replace},
         {"clear", "", &Shorthand::clear}});
    return all;
  }

  [[nodiscard]] References references() const { return {draft_, request_, fresh_}; }

  /// What the line is about. It becomes "it".
  Names things(ShorthandReader& in) {
    Names names = references().find(in.phrase());
    draft_.set_subject(names.back());
    return names;
  }

  std::string one_thing(ShorthandReader& in, const std::string& apart_from = "") {
    const std::string words = in.phrase();
    const Names names = references().find(words, apart_from);
    if (names.size() > 1) throw make_error("name one thing at a time, not ", strings::quote(words));
    return names[0];
  }

  [[nodiscard]] bool is_loose(const std::string& object) const {
    return std::ranges::any_of(
        loose_, [&](const Names& group) { return std::ranges::count(group, object) > 0; });
  }

  /// From now on `name` stays by `anchor`: it makes room with it, or not at all.
  void tie(const std::string& name, const std::string& anchor) {
    if (name == object_of(anchor)) return;
    for (Names& group : loose_) {
      std::erase(group, name);
      if (name == object_of(name) && std::ranges::count(group, object_of(anchor)) > 0)
        group.push_back(name);
    }
  }

  void make(ShorthandReader& in) {
    std::string name = in.phrase();
    std::ranges::replace(name, ' ', '_');
    making_ = {draft_.free_name(name), in.last_word()};
    fresh_.push_back(making_->name);
    draft_.set_subject(making_->name);
    if (const std::optional<SceneBox> spot = std::exchange(vacated_, {})) {
      making_->x = std::round(spot->middle(0));
      making_->z = std::round(spot->middle(2));
    } else {
      loose_.push_back({making_->name});
    }
  }

  void part(const std::string& name, ShorthandReader& in) {
    const std::array size = {in.number(), in.number(), in.number()};
    if (!in.at_number()) {
      const std::string side = in.word();
      const std::string target = one_thing(in);
      draft_.set_subject(target);
      return draft_.call("attach", draft_.free_name(concat(object_of(target), ".", name), "."),
                         target, side, size[0], size[1], size[2], in.last_word());
    }
    if (!making_) in.fail();
    const auto places = [&] {
      const bool is_mirrored = in.take("~");
      const double at = in.number();
      return is_mirrored ? std::vector{at, -at} : std::vector{at};
    };
    const std::vector<double> xs = places();
    const double y = in.number() + size[1] / 2;
    const std::vector<double> zs = places();
    const std::string color = in.at_end() ? making_->color : in.last_word();
    for (const double x : xs) {
      for (const double z : zs) {
        draft_.call("box", draft_.free_name(concat(making_->name, ".", name), "."), making_->x + x,
                    y, making_->z + z, size[0], size[1], size[2], color);
      }
    }
  }

  void paint(ShorthandReader& in) {
    const Names names = things(in);
    const std::string color = in.last_word();
    for (const std::string& name : names) draft_.call("paint", name, color);
  }

  void move(ShorthandReader& in) {
    const Names names = things(in);
    const auto side = std::ranges::find(scene_sides, in.word(), &SceneSide::name);
    if (side == scene_sides.end()) in.fail();
    std::array<double, 3> by = {};
    by[side->axis] = side->greater ? in.number() : -in.number();
    for (const std::string& name : names) {
      draft_.call("move", name, by[0], by[1], by[2]);
      if (originals_.contains(name)) tie(name, originals_[name]);
    }
  }

  void place(ShorthandReader& in) {
    const std::string name = one_thing(in);
    const std::string side = in.word();
    const std::string target = one_thing(in, name);
    const double gap = in.number();
    if (target == name) throw make_error("name something else to put ", name, " by");
    draft_.call("place", name, target,
                side == "beside" ? free_side(draft_, name, target, gap) : side, gap);
    // Under a table means on the ground beneath it, not buried.
    const double depth = -draft_.bounds(name)->min[1];
    if (side == "below" && depth > 0) draft_.call("move", name, 0.0, std::ceil(depth * 4) / 4, 0.0);
    // Beside a target that may yet move, what is in the way now is of no account.
    const auto named = std::ranges::find(scene_sides, side, &SceneSide::name);
    if (named != scene_sides.end() && named->axis != 1 && name == object_of(name) &&
        target == object_of(target) && !is_loose(target))
      step_aside(draft_, name, 2 - named->axis);
    draft_.set_subject(name);
    tie(name, target);
  }

  /// By the factor that `factor_of` gives, along one axis, or along all if `axis` is 3.
  template <class FactorOf>
  void stretch(ShorthandReader& in, const FactorOf& factor_of) {
    const Names names = things(in);
    const auto axis =
        static_cast<std::size_t>(std::ranges::find(measures, in.word()) - measures.begin());
    const double number = in.number();
    for (const std::string& name : names) {
      if (axis == measures.size()) {
        draft_.call("scale", name, number);
        continue;
      }
      std::array<double, 3> factors = {1, 1, 1};
      factors[axis] = factor_of(number, draft_.bounds(name)->size(axis));
      draft_.call("scale", name, factors[0], factors[1], factors[2]);
    }
  }

  void scale(ShorthandReader& in) {
    stretch(in, [](double factor, double /*size*/) { return factor; });
  }

  void set(ShorthandReader& in) {
    stretch(in, [](double wanted, double size) { return std::round(wanted / size * 1e5) / 1e5; });
  }

  void turn(ShorthandReader& in) {
    const Names names = things(in);
    const std::string way = in.word();
    for (const std::string& name : names)
      draft_.call("turn", name, way == "around" ? 180.0 : way == "left" ? -90 : 90);
  }

  void make_copies(const Names& names, double count) {
    if (count * static_cast<double>(names.size()) > most_copies)
      throw make_error(ErrorCode::over_limit, "a request makes at most ", most_copies, " copies");
    for (const std::string& name : names) {
      // A copy of a part is an object of its own.
      const std::string last = name.substr(name.rfind('.') + 1);
      const std::string kind =
          last.substr(0, std::max(last.find_last_not_of("0123456789") + 1, std::size_t{1}));
      for (int i = 0; i < count; ++i) {
        const std::string copy = draft_.free_name(kind);
        draft_.call("copy", name, copy);
        originals_[copy] = name;
        loose_.push_back({copy});
        draft_.set_subject(copy);
      }
    }
  }

  void copy(ShorthandReader& in) {
    const Names names = things(in);
    make_copies(names, in.number());
  }

  void repeat(ShorthandReader& in) {
    const Names names = things(in);
    make_copies(names, in.number() - 1);
  }

  void remove(ShorthandReader& in) {
    for (const std::string& name : things(in)) draft_.call("remove", name);
  }

  void replace(ShorthandReader& in) {
    const std::string name = one_thing(in);
    vacated_ = draft_.bounds(name);
    draft_.call("remove", name);
  }

  void clear(ShorthandReader& /*in*/) { draft_.call("clear"); }

  Draft& draft_;
  std::string request_;
  bool is_first_ = true;
  std::optional<NewObject> making_;
  std::optional<SceneBox> vacated_;               // where the next new object goes
  Names fresh_;                                   // the objects that were made
  std::vector<Names> loose_;                      // groups of objects that still have to make room
  std::map<std::string, std::string> originals_;  // of the copies
};

}  // namespace

std::unique_ptr<Dialect> shorthand_dialect(Draft& draft, const std::string& request) {
  return std::make_unique<Shorthand>(draft, request);
}

}  // namespace neuralengine::studio
