#include "renderer.hpp"

#include <atomic>
#include <bit>
#include <future>
#include <numeric>

namespace neuralengine::lucid {
namespace {

constexpr std::size_t bundles_in_part = 256;
constexpr std::size_t most_listed = std::size_t{1} << 28U;

constexpr std::size_t parts_in(std::size_t whole, std::size_t part) {
  return (whole + part - 1) / part;
}

/// Starts the jobs in order, and returns when all are done.
template <class Job>
void in_parallel(std::size_t threads, std::size_t jobs, const Job& job) {
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    for (std::size_t taken = next++; taken < jobs; taken = next++) job(taken);
  };
  std::vector<std::future<void>> helpers(std::min(threads, jobs) - 1);
  for (std::future<void>& helper : helpers) helper = std::async(std::launch::async, work);
  work();
}

/// Whole numbers that are in the same order as the floats.
std::uint32_t sortable(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value);
  return bits ^ (value < 0 ? ~0U : 1U << 31U);
}

Lens lens_of(const Camera& camera) {
  const auto row = [&](int i) {
    return std::array{camera.rotation(i, 0), camera.rotation(i, 1), camera.rotation(i, 2)};
  };
  const Vector2f size = 2 * camera.middle();
  const Vector2f widest = camera.middle() * widest_perspective / camera.focal;
  return {.rotation = {row(0), row(1), row(2)},
          .eye = {camera.eye.x(), camera.eye.y(), camera.eye.z()},
          .size = {size.x(), size.y()},
          .widest_slope = {widest.x(), widest.y()},
          .focal = camera.focal,
          .nearest = camera.nearest,
          .pixel_variance = pixel_variance,
          .log_least_alpha = std::log2(least_alpha),
          .log_most_alpha = std::log2(most_alpha)};
}

template <class Visit>
void for_each_tile(const Span& span, std::size_t columns, const Visit& visit) {
  const std::size_t first = static_cast<std::size_t>(span.left) / tile_width;
  const std::size_t end = parts_in(span.right, tile_width);
  for (std::size_t row = static_cast<std::size_t>(span.top) / tile_height;
       row < parts_in(span.bottom, tile_height); ++row) {
    for (std::size_t column = first; column < end; ++column) visit(row * columns + column);
  }
}

}  // namespace

FieldRenderer::FieldRenderer(std::shared_ptr<const Field> field, int threads)
    : field_(std::move(field)),
      threads_(threads),
      bundles_(parts_in(field_->size(), bundle_size)),
      splats_(bundles_.size() * bundle_size),
      spans_(splats_.size()),
      order_(field_->size()),
      spare_(field_->size()),
      spans_in_order_(field_->size()) {
  for (Bundle& bundle : bundles_) bundle.log_opacity.fill(-100);
  for (std::size_t i = 0; i < field_->size(); ++i) {
    const Gaussian& gaussian = field_->gaussians[i];
    Bundle& bundle = bundles_[i / bundle_size];
    const std::size_t lane = i % bundle_size;
    const Matrix3f axes = gaussian.axes();
    for (int part = 0; part < 3; ++part) {
      bundle.position[part][lane] = gaussian.position[part];
      for (int axis = 0; axis < 3; ++axis) bundle.axes[axis][part][lane] = axes(part, axis);
      splats_[i].color[part] = std::max(gaussian.color[part], 0.0F);
    }
    if (gaussian.opacity > 0) bundle.log_opacity[lane] = std::log2(gaussian.opacity);
  }
}

Status FieldRenderer::draw(const Camera& camera, const ImageView& image) {
  if (Status status = image.check(); !status) return status;
  const Lens lens = lens_of(camera);
  in_parallel(threads_, 1 + parts_in(bundles_.size(), bundles_in_part), [&](std::size_t job) {
    job == 0 ? sort(camera) : project_part(job - 1, camera, lens);
  });
  const std::size_t columns = parts_in(camera.width, tile_width);
  const std::size_t tiles = columns * parts_in(camera.height, tile_height);
  if (Status status = list_by_tile(columns, tiles); !status) return status;
  in_parallel(threads_, tiles, [&](std::size_t tile) {
    draw_tile(splats_.data(),
              {lists_.data() + list_starts_[tile], lists_.data() + list_starts_[tile + 1]}, lens,
              static_cast<int>(tile % columns * tile_width),
              static_cast<int>(tile / columns * tile_height), image);
  });
  return {};
}

// A radix sort, whose time grows only as the count does.
void FieldRenderer::sort(const Camera& camera) {
  constexpr unsigned digit_bits = 11;
  std::array<std::array<std::uint32_t, 1U << digit_bits>, 3> starts = {};
  const auto digit = [](std::uint64_t entry, unsigned place) {
    return entry >> (32 + place * digit_bits) & ((1U << digit_bits) - 1);
  };
  for (std::size_t i = 0; i < order_.size(); ++i) {
    const auto& [x, y, z] = bundles_[i / bundle_size].position;
    const std::size_t lane = i % bundle_size;
    order_[i] = std::uint64_t{sortable(camera.rank_of(x[lane], y[lane], z[lane]))} << 32U | i;
    for (unsigned place = 0; place < starts.size(); ++place)
      ++starts[place][digit(order_[i], place)];
  }
  for (unsigned place = 0; place < starts.size(); ++place) {
    std::exclusive_scan(starts[place].begin(), starts[place].end(), starts[place].begin(), 0U);
    for (const std::uint64_t entry : order_) spare_[starts[place][digit(entry, place)]++] = entry;
    order_.swap(spare_);
  }
}

void FieldRenderer::project_part(std::size_t part, const Camera& camera, const Lens& lens) {
  const std::size_t skipped = part * bundles_in_part;
  const std::size_t count = std::min(bundles_in_part, bundles_.size() - skipped);
  const std::size_t first = skipped * bundle_size;
  project(std::span(bundles_).subspan(skipped, count), lens, &splats_[first], &spans_[first]);
  if (field_->degree == 0) return;
  for (std::size_t i = first; i < first + count * bundle_size; ++i) {
    if (spans_[i].right > 0)
      Vector3f::Map(splats_[i].color.data()) = field_->color_seen(i, camera.eye);
  }
}

// Each thread takes one stretch of the order, and fills its own stretch of every list.
Status FieldRenderer::list_by_tile(std::size_t columns, std::size_t tiles) {
  const std::size_t stretches = std::min<std::size_t>(threads_, 8);
  const auto start_of = [&](std::size_t stretch) { return order_.size() * stretch / stretches; };
  std::vector places(stretches, std::vector<std::size_t>(tiles));
  in_parallel(threads_, stretches, [&](std::size_t stretch) {
    const std::size_t end = start_of(stretch + 1);
    for (std::size_t i = start_of(stretch); i < end; ++i)
      spans_in_order_[i] = spans_[static_cast<std::uint32_t>(order_[i])];
    std::size_t listed = 0;
    for (std::size_t i = start_of(stretch); i < end && listed <= most_listed; ++i) {
      for_each_tile(spans_in_order_[i], columns, [&](std::size_t tile) {
        ++places[stretch][tile];
        ++listed;
      });
    }
  });
  list_starts_.assign(tiles + 1, 0);
  std::size_t total = 0;
  for (std::size_t tile = 0; tile < tiles; ++tile) {
    for (std::vector<std::size_t>& place : places) total += std::exchange(place[tile], total);
    list_starts_[tile + 1] = total;
  }
  if (total > most_listed)
    return Error{"too many large Gaussians overlap for an image of this size; draw a smaller one",
                 ErrorCode::over_limit};
  if (lists_.size() < total) lists_.resize(total);
  in_parallel(threads_, stretches, [&](std::size_t stretch) {
    for (std::size_t i = start_of(stretch), end = start_of(stretch + 1); i < end; ++i) {
      for_each_tile(spans_in_order_[i], columns, [&](std::size_t tile) {
        lists_[places[stretch][tile]++] = static_cast<std::uint32_t>(order_[i]);
      });
    }
  });
  return {};
}

}  // namespace neuralengine::lucid
