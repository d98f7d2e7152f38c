// The operators that take or replace elements at places that do not depend on the inputs.
#include <algorithm>
#include <numeric>

#include "../step.hpp"

namespace neuralengine::detail::importing {
namespace {

/// Places that come from an ending are filler, and the result inherits the ending.
const Tensor& places_of(Step& step) {
  return step.outline(1).obstacle ? step.moved(1) : step.constant(1);
}

/// Takes a negative index from the end.
std::size_t index_within(double index, std::int64_t length) {
  const auto side = static_cast<double>(length);
  if (!(index >= -side && index < side))
    throw make_error("there is no index ", index, " among ", length);
  return static_cast<std::size_t>(index < 0 ? index + side : index);
}

/// The axes that an input names, and otherwise the first `count`.
std::vector<std::size_t> chosen_axes(Step& step, std::size_t index, std::size_t count,
                                     std::size_t rank) {
  Shape axes(count);
  std::iota(axes.begin(), axes.end(), 0);
  axes = step.wholes(index, "axes").value_or(axes);
  if (axes.size() != count) throw Error{"its lists differ in length"};
  marked_axes(axes, rank);
  std::vector<std::size_t> counted;
  for (const std::int64_t axis : axes) counted.push_back(axis_within(axis, rank));
  return counted;
}

/// `length` places along one axis, of which place k is place `place_at(k)` of x.
template <class PlaceAt>
Tensor taken_along(Algebra& algebra, const Tensor& x, std::size_t axis, std::size_t length,
                   const PlaceAt& place_at) {
  const AroundAxis around(x.shape, axis);
  Shape shape = x.shape;
  shape[axis] = static_cast<std::int64_t>(length);
  return algebra.pick(x, shape, [&](std::size_t i) {
    const std::size_t row = i / around.after;
    return (row / length * around.along + place_at(row % length)) * around.after + i % around.after;
  });
}

Tensor gathered(Algebra& algebra, const Tensor& x, std::size_t axis, const Tensor& places) {
  return taken_along(algebra, x, axis, places.size(),
                     [&](std::size_t k) { return index_within(places.bias_at(k), x.shape[axis]); });
}

Tensor run_gather(Step& step) {
  const Tensor& x = step.moved(0);
  const Tensor& places = places_of(step);
  const std::size_t axis = axis_within(step.whole("axis", 0), x.rank());
  Shape shape = x.shape;
  shape.insert(shape.erase(shape.begin() + static_cast<std::ptrdiff_t>(axis)), places.shape.begin(),
               places.shape.end());
  return gathered(step.algebra(), x, axis, places).reshaped(shape);
}

Tensor run_array_feature_extractor(Step& step) {
  Tensor x = step.moved(0);
  if (x.rank() < 2) x = x.reshaped({1, static_cast<std::int64_t>(x.size())});
  return gathered(step.algebra(), x, x.rank() - 1, places_of(step));
}

Tensor run_gather_elements(Step& step) {
  const Tensor& x = step.moved(0);
  const Tensor& places = places_of(step);
  const std::size_t axis = axis_within(step.whole("axis", 0), x.rank());
  Shape room = x.shape;
  if (places.rank() == x.rank()) room[axis] = places.shape[axis];
  if (!std::ranges::equal(places.shape, room, std::less_equal()))
    throw make_error("indexes of shape ", shape_text(places.shape), " do not fit ",
                     shape_text(x.shape));
  Shape strides = strides_of(x.shape);
  const auto stride = static_cast<std::size_t>(std::exchange(strides[axis], 0));
  return step.algebra().pick(x, places.shape, [&](std::size_t i) {
    return offset_of(i, places.shape, strides) +
           stride * index_within(places.bias_at(i), x.shape[axis]);
  });
}

/// For each element of the blocks that GatherND reads and ScatterND writes, its index in x.
class Blocks {
 public:
  Blocks(const Tensor& x, const Tensor& places) : x_(x), places_(places), shape_(places.shape) {
    if (shape_.empty() || std::cmp_greater(shape_.back(), x.rank()))
      throw make_error("indexes of shape ", shape_text(shape_), " do not fit ",
                       shape_text(x.shape));
    depth_ = static_cast<std::size_t>(shape_.back());
    const auto block = std::span(x.shape).subspan(depth_);
    block_size_ = element_count(block);
    shape_.pop_back();
    shape_.insert(shape_.end(), block.begin(), block.end());
  }

  [[nodiscard]] const Shape& shape() const { return shape_; }

  std::size_t operator()(std::size_t i) const {
    std::size_t block = 0;
    for (std::size_t axis = 0; axis < depth_; ++axis) {
      block = block * static_cast<std::size_t>(x_.shape[axis]) +
              index_within(places_.bias_at(i / block_size_ * depth_ + axis), x_.shape[axis]);
    }
    return block * block_size_ + i % block_size_;
  }

 private:
  const Tensor& x_;
  const Tensor& places_;
  Shape shape_;
  std::size_t depth_ = 0;
  std::size_t block_size_ = 0;
};

Tensor run_gather_nd(Step& step) {
  if (step.whole("batch_dims", 0) != 0) throw Error{"batch_dims is not supported"};
  const Tensor& x = step.moved(0);
  const Blocks blocks(x, step.constant(1));
  return step.algebra().pick(x, blocks.shape(), blocks);
}

Tensor run_scatter_nd(Step& step) {
  if (step.text("reduction", "none") != "none") throw Error{"a reduction is not supported"};
  const Tensor& x = step.moved(0);
  const Blocks blocks(x, step.constant(1));
  const Tensor updates = step.moved(2).reshaped(blocks.shape());
  std::vector<std::optional<std::uint32_t>> update_at(x.size());
  for (std::uint32_t i = 0; i < updates.size(); ++i) update_at[blocks(i)] = i;
  return step.algebra().tabulate(x.shape, x.type, [&](std::size_t i) {
    return update_at[i] ? updates.at(*update_at[i]) : x.at(i);
  });
}

Tensor sliced(Algebra& algebra, const Tensor& x, std::size_t axis, std::int64_t start,
              std::int64_t end, std::int64_t stride) {
  if (stride == 0) throw Error{"it has a step of 0"};
  const std::int64_t side = x.shape[axis];
  if (side == 0) return x;
  const std::int64_t backward = stride < 0 ? 1 : 0;
  start = std::clamp<std::int64_t>(start < 0 ? start + side : start, 0, side - backward);
  end = std::clamp(end < 0 ? end + side : end, -backward, side - backward);
  const std::int64_t distance = std::max<std::int64_t>(stride < 0 ? start - end : end - start, 0);
  const std::int64_t length = (distance + std::abs(stride) - 1) / std::abs(stride);
  return taken_along(algebra, x, axis, static_cast<std::size_t>(length), [&](std::size_t k) {
    return static_cast<std::size_t>(start + static_cast<std::int64_t>(k) * stride);
  });
}

Tensor run_slice(Step& step) {
  Tensor x = step.moved(0);
  const Shape starts = step.required_wholes(1, "starts");
  const Shape ends = step.required_wholes(2, "ends");
  const std::vector<std::size_t> axes = chosen_axes(step, 3, starts.size(), x.rank());
  const Shape strides = step.wholes(4).value_or(Shape(axes.size(), 1));
  if (ends.size() != axes.size() || strides.size() != axes.size())
    throw Error{"its lists differ in length"};
  for (std::size_t i = 0; i < axes.size(); ++i)
    x = sliced(step.algebra(), x, axes[i], starts[i], ends[i], strides[i]);
  return x;
}

std::vector<Tensor> pieces_of(Algebra& algebra, const Tensor& x, std::size_t axis,
                              const Shape& lengths) {
  const auto fits = [&](std::int64_t length) { return length >= 0 && length <= x.shape[axis]; };
  if (!std::ranges::all_of(lengths, fits) ||
      std::reduce(lengths.begin(), lengths.end()) != x.shape[axis])
    throw make_error("its lengths do not add up to ", x.shape[axis]);
  constexpr std::size_t most_pieces = 1U << 16U;
  if (lengths.size() > most_pieces)
    throw make_error("it is over the limit of ", most_pieces, " pieces");
  std::vector<Tensor> pieces;
  std::int64_t start = 0;
  for (const std::int64_t length : lengths) {
    pieces.push_back(sliced(algebra, x, axis, start, start + length, 1));
    start += length;
  }
  return pieces;
}

/// `count` lengths, of which the last is what the others leave.
Shape even_lengths(std::int64_t side, std::int64_t count, std::int64_t length) {
  Shape lengths(static_cast<std::size_t>(count), length);
  if (count > 0) lengths.back() = side - (count - 1) * length;
  return lengths;
}

Tensor run_split(Step& step) {
  const Tensor& x = step.moved(0);
  const std::size_t axis = axis_within(step.whole("axis", 0), x.rank());
  const std::int64_t side = x.shape[axis];
  const std::int64_t count = step.node().output_size();
  Shape lengths = step.wholes(1, "split").value_or(Shape());
  if (lengths.empty()) lengths = even_lengths(side, count, (side + count - 1) / count);
  if (std::ssize(lengths) != count || step.whole("num_outputs", count) != count)
    throw Error{"it must have an output for each piece"};
  const std::vector<Tensor> pieces = pieces_of(step.algebra(), x, axis, lengths);
  for (const Tensor& piece : std::span(pieces).subspan(1)) step.give_next(piece);
  return pieces[0];
}

Tensor run_split_to_sequence(Step& step) {
  const Tensor& x = step.moved(0);
  const std::size_t axis = axis_within(step.whole("axis", 0), x.rank());
  Shape lengths = step.wholes(1).value_or(Shape{1});
  if (!step.has_input(1) || step.outline(1).rank() == 0) {
    if (lengths[0] < 1) throw Error{"its pieces have no length"};
    lengths =
        even_lengths(x.shape[axis], (x.shape[axis] + lengths[0] - 1) / lengths[0], lengths[0]);
  }
  Obstacle sequence = {.cause = {}, .items = pieces_of(step.algebra(), x, axis, lengths)};
  if (!step.has_input(1) && step.whole("keepdims", 1) == 0) {
    for (Tensor& item : sequence.items)
      item.shape.erase(item.shape.begin() + static_cast<std::ptrdiff_t>(axis));
  }
  return step.beyond({}, x.type, "it gives a sequence, which only SequenceAt may read",
                     std::move(sequence));
}

Tensor run_sequence_at(Step& step) {
  const auto& sequence = step.outline(0).obstacle;
  if (!sequence || sequence->items.empty()) {
    step.moved(0);  // If it has an obstacle, that is the cause.
    throw Error{"its input is not a sequence from SplitToSequence"};
  }
  return sequence
      ->items[index_within(step.constant(1).reshaped({}).bias_at(0), std::ssize(sequence->items))];
}

/// Pads one axis. The fill is joined on as a last place, for the constant mode to pick.
Tensor padded(Algebra& algebra, const Tensor& x, std::size_t axis, std::int64_t before,
              std::int64_t after, const std::string& mode, const Tensor& fill) {
  if (before == 0 && after == 0) return x;
  const std::int64_t side = x.shape[axis];
  const bool copies = mode == "edge" || mode == "wrap" || mode == "reflect";
  if (!copies && mode != "constant") throw make_error("there is no mode ", quote(mode));
  const bool reaches_too_far = mode == "reflect" && std::max(before, after) >= side;
  if (before + side + after < 0 ||
      (copies && (side == 0 || std::min(before, after) < 0 || reaches_too_far)))
    throw make_error("pads of ", before, " and ", after, " do not fit a side of ", side);
  Shape slab = x.shape;
  slab[axis] = 1;
  const std::array parts = {x, algebra.stretched(fill, slab)};
  const auto place_at = [&](std::size_t k) {
    const std::int64_t place = static_cast<std::int64_t>(k) - before;
    if (place >= 0 && place < side) return place;
    if (mode == "edge") return std::clamp<std::int64_t>(place, 0, side - 1);
    if (mode == "wrap") return (place % side + side) % side;
    if (mode == "reflect") return place < 0 ? -place : 2 * (side - 1) - place;
    return side;
  };
  return taken_along(algebra, algebra.joined(parts, static_cast<std::int64_t>(axis)), axis,
                     static_cast<std::size_t>(before + side + after), place_at);
}

Tensor run_pad(Step& step) {
  Tensor x = step.moved(0);
  const Shape pads = step.required_wholes(1, "pads");
  const Tensor fill = step.has_input(2) ? step.moved(2).reshaped({})
                                        : step.algebra().filled({}, x.type, step.real("value", 0));
  const std::vector<std::size_t> axes = chosen_axes(step, 3, pads.size() / 2, x.rank());
  if (pads.size() != 2 * (step.has_input(3) ? axes.size() : x.rank()))
    throw Error{"it must have two pads for each axis"};
  for (std::size_t i = 0; i < axes.size(); ++i)
    x = padded(step.algebra(), x, axes[i], pads[i], pads[axes.size() + i],
               step.text("mode", "constant"), fill);
  return x;
}

}  // namespace

Operators indexing_operators() {
  return {{"ai.onnx.ml.ArrayFeatureExtractor", run_array_feature_extractor},
          {"Gather", run_gather},
          {"GatherElements", run_gather_elements},
          {"GatherND", run_gather_nd},
          {"Pad", run_pad},
          {"ScatterND", run_scatter_nd},
          {"SequenceAt", run_sequence_at},
          {"Slice", run_slice},
          {"Split", run_split},
          {"SplitToSequence", run_split_to_sequence}};
}

}  // namespace neuralengine::detail::importing
