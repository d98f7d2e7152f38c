#include "painter/cover.hpp"

#include <cstdint>

namespace neuralengine::detail {
namespace {

class Coverer {
 public:
  Coverer(const Sprite& sprite, char ink, std::string_view above) {
    for (const std::string& row : sprite) {
      std::vector<Need>& needs = needs_.emplace_back();
      for (const char pixel : row) {
        const bool hidden = above.find(pixel) != std::string_view::npos;
        needs.push_back(pixel == ink ? Need::must : (hidden ? Need::may : Need::must_not));
      }
    }
  }

  // Greedy: the first pixel still bare gets the rectangle that covers most of the others.
  std::vector<Patch> run() {
    std::vector<Patch> patches;
    for (int y = 0; y < std::ssize(needs_); ++y) {
      for (int x = 0; x < std::ssize(needs_[static_cast<std::size_t>(y)]); ++x) {
        if (at(x, y) != Need::must) continue;
        patches.push_back(best_from(x, y));
        for_each_pixel(patches.back(), [](Need& need) { need = Need::may; });
      }
    }
    return patches;
  }

 private:
  enum class Need : std::uint8_t { must_not, may, must };

  [[nodiscard]] Need at(int x, int y) const {
    if (y >= std::ssize(needs_)) return Need::must_not;
    const std::vector<Need>& row = needs_[static_cast<std::size_t>(y)];
    return x < 0 || x >= std::ssize(row) ? Need::must_not : row[static_cast<std::size_t>(x)];
  }

  template <class Visit>
  void for_each_pixel(const Patch& patch, const Visit& visit) {
    for (int y = patch.top; y < patch.bottom; ++y) {
      const auto row = needs_[static_cast<std::size_t>(y)].begin();
      for (int x = patch.left; x < patch.right; ++x) visit(row[x]);
    }
  }

  Patch best_from(int x, int y) {
    Patch best;
    int best_count = 0;
    int count = 0;
    for (Patch patch = {0, y, INT32_MAX, y}; at(x, patch.bottom) != Need::must_not;) {
      Patch row = {x, patch.bottom, x + 1, patch.bottom + 1};
      while (row.left > patch.left && at(row.left - 1, row.top) != Need::must_not) --row.left;
      while (row.right < patch.right && at(row.right, row.top) != Need::must_not) ++row.right;
      const bool narrower = row.left != patch.left || row.right != patch.right;
      patch = {row.left, y, row.right, row.bottom};
      if (narrower) count = 0;
      for_each_pixel(narrower ? patch : row,
                     [&](Need need) { count += need == Need::must ? 1 : 0; });
      if (count <= best_count) continue;
      best = patch;
      best_count = count;
    }
    return best;
  }

  std::vector<std::vector<Need>> needs_;
};

}  // namespace

std::vector<Patch> cover(const Sprite& sprite, char ink, std::string_view above) {
  return Coverer(sprite, ink, above).run();
}

}  // namespace neuralengine::detail
