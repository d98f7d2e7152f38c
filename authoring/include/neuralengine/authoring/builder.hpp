// Declares a game's state and controls, collects its rules, and compiles them to a cartridge.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "neuralengine/authoring/sound.hpp"
#include "neuralengine/authoring/state.hpp"
#include "neuralengine/authoring/task.hpp"
#include "neuralengine/model/cartridge.hpp"

namespace neuralengine {
namespace detail {
struct Branches;
}
class ScreenBuilder;

/// What identifies a game, in its manifest.
struct GameOptions {
  std::string id = "game";     ///< Saves and replays are tied to the id and the revision.
  std::string title = {};      ///< The id, if empty.
  std::uint32_t revision = 1;  ///< Raise it when old saves should no longer load as they are.
  /// Is given each remark, such as on a line that costs far too much. If it is empty, they go to
  /// standard error.
  std::function<void(const std::string&)> on_remark = {};
};

/// The values that a state can hold: multiples of `step`, within 2^23 steps of 0.
struct StateOptions {
  Constant min = 0;  ///< The least value.
  Constant max = 0;  ///< The greatest, which must be above `min`.
  /// A power of two, from 1/65536.
  Constant step = 1;
  std::optional<Constant> initial = {};  ///< The allowed value nearest 0, if not given.
  bool kept = false;                     ///< Reset leaves it as it is.
  bool saved = false;  ///< It is kept, and hosts also store it from one run to the next.
};

/// The same for each axis of a vector.
template <std::size_t Axes>
struct VectorOptions {
  std::array<Constant, Axes> min = {};  ///< The least value of each.
  std::array<Constant, Axes> max = {};  ///< The greatest.
  Constant step = 1;                    ///< A power of two.
  std::array<std::optional<Constant>, Axes> initial =
      {};              ///< The allowed values nearest 0, if not given.
  bool kept = false;   ///< As in StateOptions.
  bool saved = false;  ///< Likewise.
};

/// How a flag starts, and whether a reset touches it.
struct FlagOptions {
  bool initial = false;  ///< Its value in a new game.
  bool kept = false;     ///< Reset leaves it as it is.
  bool saved = false;    ///< It is kept, and hosts also store it from one run to the next.
};

/// How a host presents a button.
struct ButtonOptions {
  std::string label = {};              ///< For people; the name, if it is empty.
  std::vector<std::string> keys = {};  ///< As docs/playing.md names them; free ones, if none.
  /// What it is for. Left unstated, it is an action, or the pilot if it is named "autopilot".
  ControlRole role = ControlRole::unstated;
  int player = 1;  ///< Whose it is, from 1. Each player has a gamepad.
};

/// A control that is a number, and how a host presents it.
struct NumberOptions {
  Constant min = 0;                      ///< Its least value.
  Constant max = 0;                      ///< Its greatest value.
  Constant step = 1;                     ///< A power of two.
  std::optional<Constant> initial = {};  ///< At rest; the allowed value nearest 0, if not given.
  std::string label = {};                ///< For people; the name, if it is empty.
  std::vector<std::string> keys = {};    ///< As docs/playing.md names them; free ones, if none.
  /// What it is for. Left unstated, it is an action, or the pilot if it is named "autopilot".
  ControlRole role = ControlRole::unstated;
  int player = 1;  ///< Whose it is, from 1. Each player has a gamepad.
};

/// Where a generator starts, and whether a reset touches it.
struct RandomOptions {
  int seed = 1;       ///< The first position, in 0..65535.
  bool kept = false;  ///< Reset leaves its position, so that each run draws other numbers.
};

/// How much of a tick `freeze_when` hides.
struct FreezeOptions {
  /// `pressed` does not see the frozen tick either: for a tick that is an edit, and not play.
  bool presses = false;
};

/// Rules or drawing. It is called once, while the game is being built.
using Block = std::function<void()>;

/// Declares a screen. It is called once, while the game is being built.
using ScreenBlock = std::function<void(ScreenBuilder& screen)>;

/// What `when` returns, so that an `otherwise` can follow it.
class When {
 public:
  /// Internal: `when` makes it.
  explicit When(std::shared_ptr<detail::Branches> branches) : branches_(std::move(branches)) {}
  /// The block applies where the condition does not hold. Refused if anything was assigned since
  /// the `when`.
  void otherwise(const Block& block) &&;

 private:
  std::shared_ptr<detail::Branches> branches_;
};

/// Collects a game's state, controls and rules, and compiles them. Any call may throw AuthorError.
/// Names are unique within a game, and hold no white space, comma, `=` or `#`.
class ReLUBuilder {
 public:
  /// Starts a game that has no state, and only the reset control.
  explicit ReLUBuilder(const GameOptions& options = {});
  ReLUBuilder(const ReLUBuilder&) = delete;
  ReLUBuilder& operator=(const ReLUBuilder&) = delete;

  // State, in the order declared.
  /// Declares a number that lasts between ticks. Only its value at the end of a tick has to fit the
  /// declaration.
  State state(const std::string& name, const StateOptions& options, Where where = Where::current());
  /// Declares a bit that lasts between ticks.
  Flag flag(const std::string& name, const FlagOptions& options = {},
            Where where = Where::current());
  /// Declares the states NAME_x and NAME_y.
  StateVec2 vec2(const std::string& name, const VectorOptions<2>& options,
                 Where where = Where::current());
  /// Declares those, and NAME_z.
  StateVec3 vec3(const std::string& name, const VectorOptions<3>& options,
                 Where where = Where::current());
  /// The cells are named `name` followed by 0, 1, 2 and so on.
  StateArray array(const std::string& name, int size, const StateOptions& options,
                   Where where = Where::current());
  /// With a starting value for each cell.
  StateArray array(const std::string& name, const Table& initial, const StateOptions& options,
                   Where where = Where::current());
  /// So that `{3}` is a list of one, and not a size.
  template <detail::Numeric Number>
  StateArray array(const std::string& name, std::initializer_list<Number> initial,
                   const StateOptions& options, Where where = Where::current()) {
    return array(name, Table(initial), options, where);
  }
  /// Declares a generator, whose position is the state `name`, in 0..65535.
  Random random(const std::string& name, const RandomOptions& options = {},
                Where where = Where::current());
  /// A variable that `when` blocks can assign, and that is forgotten when the tick ends.
  State local(const Operand& initial = 0);
  /// The same, for a bit.
  Flag local_flag(const Condition& initial = false);

  // Controls, in the order declared.
  /// Declares a control that is 1 while it is held. Unknown keys are refused.
  Bit button(const std::string& name, const ButtonOptions& options = {},
             Where where = Where::current());
  /// Declares a control that takes a range of values, such as an axis of the mouse.
  Signal number(const std::string& name, const NumberOptions& options,
                Where where = Where::current());
  /// Whether a button is down now and was up a tick ago. Adds the state "NAME_was_down".
  Bit pressed(const Condition& button);

  // What the host hears of a tick. Inside a `when` block that does not apply, both are 0.
  /// Reports a value to the host each tick; 0 inside a `when` block that does not apply.
  void readout(const std::string& name, const Operand& value);
  /// A readout that is 1 when something happened, and never on a reset. Naming one again adds to
  /// it.
  void event(const std::string& name, const Condition& happened = true,
             Where where = Where::current());
  /// An event that hosts play as a sound. Naming one again plays the same voice from another place,
  /// with the same wave. A value that is not one constant adds a readout, such as NAME.pitch.
  void sound(const std::string& name, const SoundOptions& options = {},
             const Condition& happened = true, Where where = Where::current());
  /// Plays a table of notes, each in hertz, while the condition holds and the blocks around apply.
  /// Otherwise it goes back to its start. Adds the state NAME_clock, and the sound NAME.
  void tune(const std::string& name, const Table& notes, const TuneOptions& options = {},
            const Condition& playing = true, Where where = Where::current());
  /// Shows a value in the inspector and the trace, as a readout; 0 inside a `when` block that does
  /// not apply. A name that is watched several times is numbered from 0. In the picture, the value
  /// may depend only on state, and blocks do not hide it.
  void watch(const std::string& name, const Operand& value);
  ///@{
  /// The same for each axis, as NAME_x and so on.
  void watch(const std::string& name, const detail::Operand2& value);
  void watch(const std::string& name, const detail::Operand3& value);
  ///@}

  /// Assignments and drawing inside the block apply only where the condition holds.
  When when(const Condition& condition, const Block& block);
  /// Neurons made inside the block carry this name, in the network and in its cost report.
  void scope(const std::string& name, const Block& block);

  /// Every game has a "reset" control, last unless this places and labels it.
  void reset_button(const ButtonOptions& options, Where where = Where::current());
  /// Ends the tick as a reset does, where the condition holds; kept state takes its new value.
  void reset_when(const Condition& condition);
  /// Where the condition holds, the tick changes only kept state, and its readouts are 0. The reset
  /// control still resets, and `pressed` still follows its button.
  void freeze_when(const Condition& condition, const FreezeOptions& options = {});
  /// Assignments in the block give the values that a reset sets; they may read kept state.
  void on_reset(const Block& block, Where where = Where::current());

  /// Declares the game's task, after its rules. The block reads states, and assigns none.
  void task(const TaskBlock& block, Where where = Where::current());
  /// Declares which state is its screen, for a page with no script. That block is of the same kind.
  void screen(const ScreenBlock& block, Where where = Where::current());

  /// Proves the game exact and compiles it, or throws one AuthorError that lists all that stands in
  /// the way.
  [[nodiscard]] Cartridge build(Where where = Where::current()) const;

  /// Internal: what the Painter and the 3D classes add to.
  [[nodiscard]] const std::shared_ptr<detail::Game>& internals() const { return game_; }

 private:
  std::shared_ptr<detail::Game> game_;
};

}  // namespace neuralengine
