// The C interface under misuse, where the sanitizers can watch. tests/python/test_c.py checks its
// results.
#include <thread>

#include "neuralengine/model/split_mix.hpp"
#include "neuralengine/neuralengine.h"
#include "support/checks.hpp"
#include "support/counter.hpp"

namespace neuralengine::testing {
namespace {
static_assert(NE_INVALID == static_cast<int>(ErrorCode::invalid));
static_assert(NE_CORRUPT == static_cast<int>(ErrorCode::corrupt));
static_assert(NE_NEWER_VERSION == static_cast<int>(ErrorCode::newer_version));
static_assert(NE_OVER_LIMIT == static_cast<int>(ErrorCode::over_limit));
static_assert(NE_UNKNOWN_NAME == static_cast<int>(ErrorCode::unknown_name));
static_assert(NE_BAD_VALUE == static_cast<int>(ErrorCode::bad_value));
static_assert(NE_BAD_CALL == static_cast<int>(ErrorCode::bad_call));
static_assert(NE_MISMATCH == static_cast<int>(ErrorCode::mismatch));
static_assert(NE_RULES == static_cast<int>(ErrorCode::rules));
static_assert(NE_UNSUPPORTED == static_cast<int>(ErrorCode::unsupported));
static_assert(NE_OUT_OF_MEMORY == static_cast<int>(ErrorCode::out_of_memory));
static_assert(NE_ACTION == static_cast<int>(ControlRole::action));
static_assert(NE_RESET == static_cast<int>(ControlRole::reset));
static_assert(NE_PILOT == static_cast<int>(ControlRole::pilot));
static_assert(NE_SETTING == static_cast<int>(ControlRole::setting));
static_assert(NE_RGBA == static_cast<int>(PixelFormat::rgba));
static_assert(NE_BGRA == static_cast<int>(PixelFormat::bgra));
static_assert(NE_RGB == static_cast<int>(PixelFormat::rgb));

/// Calls functions with handles that are live, freed, null, made up or of another kind, and with
/// numbers at their edges. A size is never more than its buffer has, which no callee could know.
class Misuser {
 public:
  explicit Misuser(std::uint64_t seed) : random_(seed) {}

  Misuser(const Misuser&) = delete;
  Misuser& operator=(const Misuser&) = delete;
  ~Misuser() {
    for (void* made : handles_) {
      ne_cartridge_free(static_cast<ne_cartridge*>(made));
      ne_engine_free(static_cast<ne_engine*>(made));
      ne_renderer_free(static_cast<ne_renderer*>(made));
      ne_worlds_free(static_cast<ne_worlds*>(made));
    }
  }

  void make_objects() {
    const Bytes& file = files_[below(3)];
    ne_cartridge* cartridge = nullptr;
    ne_engine* engine = nullptr;
    ne_renderer* renderer = nullptr;
    ne_worlds* worlds = nullptr;
    ne_cartridge_load(file.data(), file.size(), &cartridge);
    ne_engine_create(cartridge, &engine);
    ne_renderer_create(cartridge, 1 + below(2), &renderer);
    ne_worlds_create(cartridge, 1 + below(3), 1, &worlds);
    handles_.insert(handles_.end(), {cartridge, engine, renderer, worlds});
  }

  /// Each in turn. `note` is given its status.
  template <class Note>
  void call_everything(const Note& note) {
    const Bytes file = damaged_file();
    std::vector<float> floats(one_of({0, 1, 2, 3, 9}), number());
    std::vector<double> doubles(one_of({0, 5, 99}));
    std::vector<ne_event> events(below(3));
    Bytes bytes(one_of<std::size_t>({0, 1, 2, 3, 12, 48, 108, files_[3].size()}), 1);
    const auto edge = [this] {
      return one_of({INT32_MIN, -1, 0, 1, 2, 2, 2, 3, 16'384, INT32_MAX});
    };
    ne_image image = {or_null(bytes.data()),
                      bytes.size(),
                      edge(),
                      edge(),
                      one_of({0, 0, 0, 0, 1, 8, -8, INT32_MIN, INT32_MAX}),
                      index()};
    ne_cartridge_info game;
    ne_value_info value;
    ne_neuron_info neuron;
    ne_engine_info now;
    const char* text = nullptr;
    const void* replay = nullptr;
    float* column = nullptr;
    float nearest = 0;
    std::uint32_t found = 0;
    std::int32_t changed = 0;
    std::size_t size = 0;
    std::uint64_t ticks = 0;

    note(keep<ne_cartridge>(
        [&](auto* made) { return ne_cartridge_load(or_null(file.data()), file.size(), made); }));
    note(ne_cartridge_describe(cartridge(), or_null(&game)));
    note(ne_cartridge_value(cartridge(), index(), index(), or_null(&value)));
    note(ne_cartridge_find(cartridge(), index(), or_null(one_of({"", "up", "score", "n", "\xFF"})),
                           or_null(&found)));
    note(ne_cartridge_key(cartridge(), index(), index(), or_null(&text)));
    note(ne_cartridge_nearest(cartridge(), index(), index(), number(), or_null(&nearest)));
    note(ne_cartridge_neuron(cartridge(), index(), or_null(&neuron)));
    note(keep<ne_engine>([&](auto* made) { return ne_engine_create(cartridge(), made); }));
    note(ne_engine_describe(engine(), or_null(&now)));
    note(ne_engine_hold(engine(), index(), number()));
    note(ne_engine_release(engine(), index()));
    note(ne_engine_pulse(engine(), index(), number()));
    note(ne_engine_step(engine(), below(40)));
    note(ne_engine_step_with(engine(), or_null(floats.data()), floats.size()));
    note(ne_engine_advance(engine(), number()));
    note(ne_engine_set_paused(engine(), edge()));
    note(ne_engine_set_speed(engine(), number()));
    note(ne_engine_set_debug(engine(), edge()));
    note(ne_engine_read(engine(), index(), or_null(floats.data()), floats.size()));
    note(ne_engine_set_state(engine(), index(), number()));
    note(ne_engine_take_events(engine(), or_null(events.data()), events.size(), or_null(&size)));
    note(ne_engine_activations(engine(), or_null(doubles.data()), doubles.size()));
    note(ne_engine_save(engine(), or_null(bytes.data()), bytes.size()));
    note(ne_engine_restore(engine(), or_null(file.data()), file.size()));
    note(ne_engine_start_recording(engine(), one_of<std::uint64_t>({0, 10, UINT64_MAX})));
    note(ne_engine_stop_recording(engine(), or_null(&replay), or_null(&size)));
    note(ne_engine_play(engine(), or_null(file.data()), file.size(), or_null(&ticks)));
    ne_features features;
    std::vector<std::int16_t> samples(2 * std::size_t{below(200)});
    note(ne_cartridge_features(cartridge(), or_null(&features)));
    note(ne_engine_set_sample_rate(engine(), edge()));
    note(ne_engine_fill_sound(engine(), or_null(samples.data()), samples.size() / 2));
    note(ne_engine_load_saved_state(engine(), or_null(file.data()), file.size()));
    note(ne_engine_saved_state_changed(engine(), or_null(&changed)));
    note(ne_engine_update_saved_state(engine(), or_null(file.data()), file.size(), or_null(&replay),
                                      or_null(&size)));
    note(keep<ne_renderer>(
        [&](auto* made) { return ne_renderer_create(cartridge(), index(), made); }));
    note(ne_renderer_draw(handle<ne_renderer>(2), engine(), or_null(&image)));
    note(ne_renderer_redraw(handle<ne_renderer>(2), engine(), or_null(&image)));
    note(ne_renderer_changed(handle<ne_renderer>(2), engine(), or_null(&changed)));
    note(keep<ne_worlds>([&](auto* made) {
      return ne_worlds_create(cartridge(), one_of<std::size_t>({0, 2, SIZE_MAX}), index(), made);
    }));
    note(ne_worlds_column(worlds(), index(), index(), or_null(&column)));
    if (column != nullptr) *column = number();
    note(ne_worlds_step(worlds(), below(3)));
    note(ne_worlds_reset(worlds(), or_null(bytes.data()), bytes.size()));
    note(ne_worlds_draw(worlds(), one_of<std::size_t>({0, 0, 1, SIZE_MAX}), or_null(&image)));
    note(ne_cartridge_free(static_cast<ne_cartridge*>(any_handle())));
    note(ne_engine_free(static_cast<ne_engine*>(any_handle())));
    note(ne_renderer_free(static_cast<ne_renderer*>(any_handle())));
    note(ne_worlds_free(static_cast<ne_worlds*>(any_handle())));
  }

 private:
  static std::array<Bytes, 5> sample_files() {
    Engine engine(built_game("counter"));
    engine.start_recording();
    engine.step(3);
    return {encode_cartridge(engine.cartridge()), encode_cartridge(counter()),
            encode_cartridge(built_game("bounce")), engine.save(),
            encode_replay(*engine.stop_recording())};
  }

  std::uint32_t below(std::size_t count) {
    return static_cast<std::uint32_t>(random_.next() % count);
  }
  template <class T>
  T one_of(std::initializer_list<T> values) {
    return values.begin()[below(values.size())];
  }
  template <class T>
  T* or_null(T* pointer) {
    return below(10) == 0 ? nullptr : pointer;
  }
  std::uint32_t index() { return one_of({0U, 0U, 0U, 1U, 1U, 2U, 3U, 1000U, UINT32_MAX}); }
  float number() { return one_of({0.0F, 1.0F, 1.0F, -1.0F, 0.5F, FLT_MAX, INFINITY, NAN}); }

  Bytes damaged_file() {
    Bytes file = files_[below(files_.size())];
    if (below(4) == 0) file[below(file.size())] ^= 1U;
    if (below(4) == 0) file.resize(below(file.size()));
    return file;
  }

  void* any_handle() {
    return below(4) == 0 ? static_cast<void*>(&random_) : or_null(handles_[below(handles_.size())]);
  }
  /// Most often one of the four that were made last.
  template <class Handle>
  Handle* handle(std::size_t kind) {
    return static_cast<Handle*>(below(4) == 0 ? any_handle()
                                              : handles_[handles_.size() - 4 + kind]);
  }
  ne_cartridge* cartridge() { return handle<ne_cartridge>(0); }
  ne_engine* engine() { return handle<ne_engine>(1); }
  ne_worlds* worlds() { return handle<ne_worlds>(3); }

  template <class Handle, class Create>
  ne_status keep(const Create& create) {
    Handle* made = nullptr;
    const ne_status status = create(or_null(&made));
    CHECK((made != nullptr) == (status == NE_OK));
    handles_.insert(handles_.begin(), made);
    return status;
  }

  SplitMix64 random_;
  std::array<Bytes, 5> files_ = sample_files();
  std::vector<void*> handles_;
};

TEST_CASE("no call of the C interface aborts, whatever it is given") {
  Misuser misuser(1);
  std::vector<std::array<int, 2>> outcomes(46);
  for (int round = 0; round < sample_size(3'000, 30'000); ++round) {
    if (round % 4 == 0) misuser.make_objects();
    std::size_t call = 0;
    misuser.call_everything([&](ne_status status) {
      ++outcomes.at(call++)[status == NE_OK ? 0 : 1];
      if (status != NE_OK &&
          (ne_last_error()->status != status || *ne_last_error()->message == '\0'))
        FAIL("call ", call, " gave no reason");
    });
  }
  for (std::size_t call = 0; call < outcomes.size(); ++call)
    CHECK_MESSAGE((outcomes[call][0] > 0 && outcomes[call][1] > 0), "call ", call,
                  " never passed, or never failed");
}

TEST_CASE("threads may share a handle of the C interface, and one may free it") {
  const Bytes file = encode_cartridge(built_game("bounce"));
  ne_cartridge* cartridge = nullptr;
  ne_engine* engine = nullptr;
  REQUIRE(ne_cartridge_load(file.data(), file.size(), &cartridge) == NE_OK);
  REQUIRE(ne_engine_create(cartridge, &engine) == NE_OK);
  CHECK(ne_cartridge_free(cartridge) == NE_OK);
  const auto step = [engine] {
    for (int tick = 0; tick < 5'000; ++tick) ne_engine_step(engine, 1);
  };
  std::thread other(step);
  step();
  other.join();
  Engine expected(built_game("bounce"));
  expected.step(10'000);
  ne_engine_info now;
  CHECK(ne_engine_describe(engine, &now) == NE_OK);
  CHECK((now.tick == 10'000 && now.state_hash == expected.state_hash()));

  std::thread stepping([engine] {
    while (ne_engine_step(engine, 1) == NE_OK) {
    }
  });
  CHECK(ne_engine_free(engine) == NE_OK);
  stepping.join();
  CHECK(ne_engine_free(engine) == NE_BAD_CALL);
}

}  // namespace
}  // namespace neuralengine::testing
