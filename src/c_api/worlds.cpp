// Many running games, stepped together.
#include "c_api/drawing.hpp"
#include "c_api/objects.hpp"

using namespace neuralengine;
using namespace neuralengine::c_api;

ne_status ne_worlds_create(const ne_cartridge* cartridge, size_t count, uint32_t threads,
                           ne_worlds** worlds) {
  return call(cartridge, {cleared(worlds)}, [&](const CartridgeObject& self) -> Status {
    if (Status status = check_threads(threads); !status) return status;
    Result<Worlds> made = Worlds::make(
        self.game, count, {.kernel = fastest_kernel(), .threads = static_cast<int>(threads)});
    return made ? publish(worlds, *std::move(made)) : made.error();
  });
}

ne_status ne_worlds_free(ne_worlds* worlds) { return free_handle(worlds); }

ne_status ne_worlds_column(ne_worlds* worlds, uint32_t list, uint32_t index, float** column) {
  return call(worlds, {cleared(column)}, [&](WorldsObject& self) -> Status {
    if (Status status = check_index(self.worlds.cartridge(), list, index); !status) return status;
    if (list == NE_STATES) *column = self.worlds.state({index}).data();
    if (list == NE_CONTROLS) *column = self.worlds.control({index}).data();
    if (list == NE_READOUTS) *column = const_cast<float*>(self.worlds.readout({index}).data());
    return {};
  });
}

ne_status ne_worlds_step(ne_worlds* worlds, uint64_t ticks) {
  return call(worlds, {}, [&](WorldsObject& self) { return self.worlds.step(ticks); });
}

ne_status ne_worlds_reset(ne_worlds* worlds, const uint8_t* mask, size_t count) {
  return call(worlds, {mask}, [&](WorldsObject& self) { return self.worlds.reset({mask, count}); });
}

ne_status ne_worlds_draw(ne_worlds* worlds, size_t first, const ne_image* frames) {
  return call(worlds, {frames}, [&](WorldsObject& self) -> Status {
    if (frames->stride != 0)
      return bad_call("the frames of worlds are packed, so their stride is 0");
    const Result<ImageView> view = view_of(*frames);
    if (!view) return view.error();
    if (first >= self.worlds.size())
      return bad_call("there is no world ", first, ": there are ", self.worlds.size());
    const auto frame_bytes = static_cast<size_t>(view->row_bytes() * view->height);
    const size_t count = detail::smaller(frames->size / frame_bytes, self.worlds.size() - first);
    return self.worlds.render({view->at(0, 0), count * frame_bytes}, view->width, view->height,
                              view->format, first);
  });
}
