// Frames as numbers of inks, which is the form in which both sheets and noisy sprites are drawn.
#pragma once

#include <vector>

#include "neuralengine/authoring/painter.hpp"
#include "painter/raster.hpp"

namespace neuralengine::detail {

struct InkedFrames {
  std::vector<std::pair<Bit, Plane2D>> frames;  // Ink 0 is clear. At most one bit is 1.
  std::vector<Color> inks;                      // from ink 1 on

  /// Paints the chosen frame, with `local` measured from its top left corner. If the point is known
  /// to be within the frame wherever it is chosen, the renderer is shown what an opaque one hides.
  void draw(Painter& paint, const Point& local, const Signal& scale, bool fills_its_cell) const;
};

/// The frames that the number can be. It complains if there are none.
InkedFrames inked_frames(const SpriteSheet& sheet, const Signal& frame);
InkedFrames inked_frames(const std::vector<Sprite>& frames, const Palette& palette,
                         const Signal& frame);

void check_scale(const Signal& scale);

}  // namespace neuralengine::detail
