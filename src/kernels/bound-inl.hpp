// portable::bound in SIMD. Highway includes this once for each instruction set.
#if HWY_TARGET & (HWY_AVX3 | HWY_AVX2 | HWY_SSE4) || (HWY_TARGET == HWY_NEON && HWY_ARCH_ARM_A64)

HWY_BEFORE_NAMESPACE();
namespace neuralengine::detail::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<double> doubles;
constexpr std::size_t double_lanes = hn::MaxLanes(doubles);
using Doubles = hn::Vec<hn::ScalableTag<double>>;

struct PlaneSum {
  Doubles dx, dy, low, high;
};

HWY_INLINE Doubles lanes_at(const Lanes& lanes, std::size_t first) {
  return hn::Load(doubles, lanes.data() + first);
}

HWY_INLINE unsigned bits_of(hn::Mask<hn::ScalableTag<double>> mask) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(doubles, mask, bits.data());
  return bits[0];
}

HWY_INLINE void add_term(PlaneSum& sum, const Planes& source, double weight, std::size_t first) {
  // Chosen by address, since the sign of a weight is too irregular for a branch.
  const std::size_t flip = weight > 0 ? 0 : sizeof(Lanes);
  const auto* const low = reinterpret_cast<const char*>(&source) + offsetof(Planes, low);
  const auto& least = *reinterpret_cast<const Lanes*>(low + flip);
  const auto& most = *reinterpret_cast<const Lanes*>(low + (sizeof(Lanes) - flip));
  const Doubles w = hn::Set(doubles, weight);
  sum.dx = hn::MulAdd(w, lanes_at(source.dx, first), sum.dx);
  sum.dy = hn::MulAdd(w, lanes_at(source.dy, first), sum.dy);
  sum.low = hn::MulAdd(w, lanes_at(least, first), sum.low);
  sum.high = hn::MulAdd(w, lanes_at(most, first), sum.high);
}

HWY_INLINE Verdict activate(const PlaneSum& sum, const ChildBoxes& box, Doubles cap, Planes& planes,
                            Lanes& highest, std::size_t first) {
  const Doubles zero = hn::Zero(doubles);
  const Doubles centre = hn::MulAdd(sum.dx, lanes_at(box.centre_x, first),
                                    hn::Mul(sum.dy, lanes_at(box.centre_y, first)));
  const Doubles spread = hn::MulAdd(hn::Abs(sum.dx), lanes_at(box.half_width, first),
                                    hn::Mul(hn::Abs(sum.dy), lanes_at(box.half_height, first)));
  const Doubles low = hn::Add(sum.low, hn::Sub(centre, spread));
  const Doubles high = hn::Add(sum.high, hn::Add(centre, spread));
  const Doubles least = hn::Min(hn::Max(low, zero), cap);
  const Doubles most = hn::Min(hn::Max(high, zero), cap);
  const auto free = hn::And(hn::Ge(low, zero), hn::Le(high, cap));
  hn::Store(hn::IfThenElseZero(free, sum.dx), doubles, planes.dx.data() + first);
  hn::Store(hn::IfThenElseZero(free, sum.dy), doubles, planes.dy.data() + first);
  hn::Store(hn::IfThenElse(free, sum.low, least), doubles, planes.low.data() + first);
  hn::Store(hn::IfThenElse(free, sum.high, most), doubles, planes.high.data() + first);
  hn::Store(most, doubles, highest.data() + first);
  return {static_cast<std::uint16_t>(bits_of(hn::Eq(least, most)) << first),
          static_cast<std::uint16_t>(bits_of(free) << first)};
}

inline void bound(const BoundJob& shared) {
  const BoundJob job = shared;  // Copies, which no store below can alias.
  const Program program = job.program;
  for (std::size_t r = 0; r < program.rows.size(); ++r) {
    const Row& row = program.rows[r];
    Verdict verdict = {0, 0};
    for (std::size_t first = 0; first < tile_children; first += 2 * double_lanes) {
      const Doubles bias = hn::Set(doubles, row.bias);
      PlaneSum left = {hn::Set(doubles, row.dx), hn::Set(doubles, row.dy), bias, bias};
      PlaneSum right = left;
      for (const Term& term : program.terms_of(row)) {
        add_term(left, job.planes[term.source], term.weight, first);
        add_term(right, job.planes[term.source], term.weight, first + double_lanes);
      }
      const Doubles cap = hn::Set(doubles, row.cap);
      const Verdict a = activate(left, job.boxes, cap, job.planes[r], job.highest[r], first);
      const Verdict b =
          activate(right, job.boxes, cap, job.planes[r], job.highest[r], first + double_lanes);
      verdict.constant |= a.constant | b.constant;
      verdict.linear |= a.linear | b.linear;
    }
    job.verdicts[r] = verdict;
  }
}

}  // namespace neuralengine::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
