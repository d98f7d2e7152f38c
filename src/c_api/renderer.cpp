// Draws an engine's game into the caller's buffer.
#include "c_api/drawing.hpp"
#include "c_api/objects.hpp"

using namespace neuralengine;
using namespace neuralengine::c_api;

ne_status ne_renderer_create(const ne_cartridge* cartridge, uint32_t threads,
                             ne_renderer** renderer) {
  return call(cartridge, {cleared(renderer)}, [&](const CartridgeObject& self) -> Status {
    if (self.game.picture() == nullptr) return detail::no_picture();
    if (Status status = check_threads(threads); !status) return status;
    return publish(
        renderer, self.game,
        RendererOptions{.kernel = fastest_kernel(), .threads = static_cast<int>(threads)});
  });
}

ne_status ne_renderer_free(ne_renderer* renderer) { return free_handle(renderer); }

namespace {

// A renderer is always locked before an engine, so no two calls wait for each other.
ne_status draw_frame(ne_renderer* renderer, const ne_engine* engine, const ne_image* image,
                     decltype(&FrameSource::draw) draw) {
  return call(renderer, {image}, [&](RendererObject& self) -> Status {
    const Result<ImageView> view = view_of(*image);
    if (!view) return view.error();
    return with(engine, [&](const EngineObject& shown) {
      return (self.frames.*draw)(shown.engine, *view);
    });
  });
}

}  // namespace

ne_status ne_renderer_draw(ne_renderer* renderer, const ne_engine* engine, const ne_image* image) {
  return draw_frame(renderer, engine, image, &FrameSource::draw);
}

ne_status ne_renderer_redraw(ne_renderer* renderer, const ne_engine* engine,
                             const ne_image* image) {
  return draw_frame(renderer, engine, image, &FrameSource::redraw);
}

ne_status ne_renderer_changed(ne_renderer* renderer, const ne_engine* engine, int32_t* changed) {
  return call(renderer, {changed}, [&](RendererObject& self) {
    return with(engine, [&](const EngineObject& shown) {
      *changed = self.frames.changed(shown.engine) ? 1 : 0;
      return Status();
    });
  });
}
