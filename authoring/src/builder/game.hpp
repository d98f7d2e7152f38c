// What a ReLUBuilder, its states and its Painter share: the declarations, the value that each
// variable has at this point of the author's program, and the open `when` blocks.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "circuits/logic.hpp"
#include "finally.hpp"
#include "neuralengine/authoring/builder.hpp"
#include "painter/layers.hpp"
#include "trained/color_head.hpp"

namespace neuralengine::detail {

class Function;
struct ScreenDraft;

/// A variable's value. It holds a form, since a Signal may not be assigned inside a block.
struct Value {
  FormPtr form;
  Range guarded;  // where the conditions of all open blocks hold
  Where assigned;

  [[nodiscard]] Signal signal() const { return Signal(form); }
};

struct Port {
  Input declared;
  std::uint32_t node = 0;
};

struct Slot {
  Value value;
  std::optional<Port> port = {};  // none for a local
  bool kept = false;
  // Even through a reset or a freeze, or a held button would count as pressed again.
  bool follows_button = false;
  bool sealed = false;  // Kept state that a reset value may have read.
  std::optional<Value> on_reset = {};
};

struct Report {
  std::string name;
  Value value;
  bool is_event = false;
};

/// One place in the rules that plays a sound.
struct Cue {
  Bit plays;
  SoundOptions options;
  Where where;
};

struct Voicing {
  std::string name;
  std::vector<Cue> cues;
};

struct Watch {
  std::string name;
  std::string suffix;  // of an axis
  Value value;
};

/// How `add_state` declares, while a pool's entity is being made.
struct Declaring {
  std::string prefix;
  bool as_locals = false;
};

/// The variables that a block assigned, with their values before it or after.
using Changes = std::map<std::size_t, Value>;

struct OpenBlock {
  Bit applies;  // this block and all around it
  std::vector<Fact> facts;
  Changes before;
};

struct Branches {
  std::shared_ptr<Game> game;
  Bit condition;
  Where where;
  Changes before;
  Changes then;
  std::uint64_t edits = 0;  // the game's count, just after the first branch
};

struct Picture {
  Canvas canvas;
  std::shared_ptr<Graph> graph;
  std::vector<Port> inputs;  // x, y, the states, debug, paused; x and y start a step outside
  std::function<Composite()> composite;
  std::optional<ColorHead> head = {};
};

class Game {
 public:
  explicit Game(const GameOptions& options);

  // declarations.cpp
  std::size_t add_state(const std::string& name, const StateOptions& options);
  std::size_t add_local(const Signal& initial);
  Signal add_control(const std::string& name, const NumberOptions& options);
  void place_reset(const ButtonOptions& options);
  Bit pressed(const Bit& button);
  void add_report(const std::string& name, const Signal& value, bool is_event);
  void add_restart(const Bit& condition);
  void add_freeze(const Bit& condition, const FreezeOptions& options);
  Picture& begin_picture(Canvas canvas);

  void add_watch(const std::string& name, const std::string& suffix, const Signal& value);
  Declaring declaring;

  // sounds.cpp
  void add_sound(const std::string& name, const SoundOptions& options, const Bit& plays);
  void add_tune(const std::string& name, std::span<const double> notes, const TuneOptions& options,
                const Bit& playing);

  // blocks.cpp
  [[nodiscard]] std::size_t variable_count() const { return slots_.size(); }
  [[nodiscard]] const Value& value_of(std::size_t slot) const { return slots_[slot].value; }
  /// As `assign`, with what the open blocks have shown of the value.
  void assign_value(std::size_t slot, const Value& value);
  [[nodiscard]] Signal read(std::size_t slot) const { return slots_[slot].value.signal(); }
  void assign(std::size_t slot, const Signal& value);
  void run_when(Branches& branches, const Block& block);
  void run_otherwise(Branches& branches, const Block& block);
  void run_on_reset(const Block& block, const Where& where);
  void run_scope(const std::string& name, const Block& block);
  /// Where all open blocks apply.
  [[nodiscard]] Bit applies() const { return blocks_.empty() ? Bit(true) : blocks_.back().applies; }

  // task_builder.cpp
  void run_task(const TaskBlock& block, const Where& where);

  // screen_builder.cpp
  void run_screen(const ScreenBlock& block, const Where& where);

  // build.cpp
  [[nodiscard]] Cartridge build() const;

  [[nodiscard]] const std::shared_ptr<Graph>& graph() const {
    if (function_graph_) return function_graph_;
    return picture_ ? picture_->graph : rules_;
  }
  [[nodiscard]] Picture& picture() { return picture_.value(); }
  [[nodiscard]] const Picture& picture() const { return picture_.value(); }

  /// Mistakes that stand unless a later call clears them, by the object that made them.
  struct Omission {
    std::string problem;
    std::string advice;
    Where where;
  };
  std::map<const void*, Omission> omissions;

 private:
  friend class RulesCloser;

  /// The manifest's sounds, and the readouts that they need.
  [[nodiscard]] std::vector<SoundInfo> sounds_with(std::vector<Report>& reports) const;
  void claim_name(const std::string& name);
  void require_rules(const std::string& what) const;
  /// Runs the block with each state standing for an input of the function, as under a Painter.
  void run_over_state(Function& function, const std::string& name, const Where& where,
                      const Block& block);
  void store(std::size_t slot, const Value& value);
  Changes run_branch(const Bit& condition, const Where& where, const Block& block, Changes& before);
  void join(const Branches& branches, const Changes& otherwise);
  [[nodiscard]] Range guarded_range(const Signal& value) const;

  Manifest manifest_;
  std::function<void(const std::string&)> on_remark_;
  std::shared_ptr<Graph> rules_ = std::make_shared<Graph>();
  std::vector<Slot> slots_;
  std::vector<Value> final_values_;  // of the slots, once the picture has begun
  std::vector<Port> controls_;
  Port reset_;
  bool reset_placed_ = false;
  std::vector<Bit> restarts_;
  std::vector<std::pair<Bit, FreezeOptions>> freezes_;
  std::vector<Report> reports_;
  std::vector<Voicing> voicings_;
  std::vector<Watch> watches_;
  std::map<std::string, std::size_t> events_;  // their places among those
  std::map<std::uint32_t, Bit> presses_;       // by the button's node
  std::set<std::string> names_;
  std::vector<OpenBlock> blocks_;
  std::uint64_t edits_ = 0;
  bool resetting_ = false;
  std::optional<Picture> picture_;
  std::shared_ptr<TaskDraft> task_;
  std::shared_ptr<ScreenDraft> screen_;
  std::shared_ptr<Graph> function_graph_;  // of the task or the screen, while its block runs
  std::string function_name_;              // "task" or "screen"
};

}  // namespace neuralengine::detail
