// Evaluates a program at many points, a few vectors of them at a time.

/// So many vectors of points, and each row's values there.
template <class Real, int Vectors>
class Batch {
 public:
  using P = Pack<Real>;
  static constexpr int points = Vectors * P::lanes;
  static_assert(Vectors <= most_vectors && sizeof(P) <= 64 && P::lanes <= sample_padding);

  NEURALENGINE_INLINE Batch(const Real* us, const Real* vs, void* scratch)
      : us_(us), vs_(vs), values_(static_cast<Real*>(scratch)) {}

  [[nodiscard]] NEURALENGINE_INLINE Real* values_of(std::size_t row) const {
    return values_ + row * points;
  }

  NEURALENGINE_INLINE void evaluate(const Row<Real>& row, const Term<Real>* terms,
                                    Real* values) const {
    std::array<P, Vectors> sums;
    const P bias = P::all(row.bias);
    const P dx = P::all(row.dx);
    const P dy = P::all(row.dy);
    const P cap = P::all(row.cap);
    if (direct_dependence(row) == 0) {
      NEURALENGINE_UNROLL
      for (int i = 0; i < Vectors; ++i) sums[i] = bias;
    } else {
      NEURALENGINE_UNROLL
      for (int i = 0; i < Vectors; ++i)
        sums[i] = bias.plus(dx, P::load(us_ + i * P::lanes)).plus(dy, P::load(vs_ + i * P::lanes));
    }
    for (const Term<Real>* const end = terms + row.term_count; terms != end; ++terms) {
      const P weight = P::all(terms->weight);
      const Real* const source = values_of(terms->source);
      NEURALENGINE_UNROLL
      for (int i = 0; i < Vectors; ++i)
        sums[i] = sums[i].plus(weight, P::load(source + i * P::lanes));
    }
    NEURALENGINE_UNROLL
    for (int i = 0; i < Vectors; ++i) sums[i].clamped(cap).store(values + i * P::lanes);
  }

 private:
  const Real* us_;
  const Real* vs_;
  Real* values_;
};

/// Writes samples - origin, and up to a vector more.
template <class Real>
NEURALENGINE_INLINE void measure_from(float origin, const float* samples, int count, Real* target) {
  if constexpr (sizeof(Real) == sizeof(float)) {
    using P = Pack<float>;
    for (int i = 0; i < count; i += P::lanes)
      (P::load(samples + i) - P::all(origin)).store(target + i);
  } else {
    for (int i = 0; i < count; ++i) target[i] = double{samples[i]} - origin;
  }
}

NEURALENGINE_INLINE Pack<std::int32_t> bytes_of(const float* values) {
  return (Pack<float>::load(values) + Pack<float>::all(0.5F)).as<std::int32_t>();
}

// As in the reference, a channel is rounded to float32 before it becomes a byte.
NEURALENGINE_INLINE Pack<std::int32_t> bytes_of(const double* values) {
  std::array<float, Pack<float>::lanes> rounded;
  for (std::size_t i = 0; i < rounded.size(); ++i) rounded[i] = static_cast<float>(values[i]);
  return bytes_of(rounded.data());
}

/// Returns how many points it took.
template <class Real, int Vectors>
NEURALENGINE_INLINE int shade_batch(const ShadeJob<Real>& job, const Real* us, const Real* vs,
                                    int first) {
  const Batch<Real, Vectors> batch(us + first, vs + first, job.scratch);
  const Term<Real>* terms = job.program.terms.data();
  Real* values = batch.values_of(0);
  for (const Row<Real>& row : job.program.rows) {
    const std::uint32_t term_count = row.term_count;
    batch.evaluate(row, terms, values);
    terms += term_count;
    values += batch.points;
  }
  const Real* const red = values - channels * batch.points;
  for (int i = 0; i < batch.points; i += Pack<float>::lanes) {
    (bytes_of(red + i) | bytes_of(red + batch.points + i).template shifted<8>() |
     bytes_of(red + 2 * batch.points + i).template shifted<16>() | Pack<std::int32_t>::all(opaque))
        .store(job.colours + first + i);
  }
  return batch.points;
}

// The lines are laid end to end, so that no vector is left half idle however short they are.
template <class Real>
void shade(const ShadeJob<Real>& shared) {
  using P = Pack<Real>;
  const ShadeJob<Real> job = shared;  // A copy, which no store can alias.
  alignas(64) std::array<Real, most_shaded + 8 * sample_padding> us;
  alignas(64) std::array<Real, most_shaded + 8 * sample_padding> vs;
  const auto [x, y] = job.tile;
  int count = 0;
  for (int line = 0; line < y.count; ++line, count += x.count) {
    measure_from(job.left, x.samples, x.count, us.data() + count);
    const P v = P::all(static_cast<Real>(y.samples[line]) - static_cast<Real>(job.top));
    for (int i = 0; i < x.count; i += P::lanes) v.store(vs.data() + count + i);
  }
  for (int i = 0; i < 4 * P::lanes; i += P::lanes) {
    P::all(0).store(us.data() + count + i);
    P::all(0).store(vs.data() + count + i);
  }
  // A long batch hides the wait for each row, but needs 32 registers and room in the first cache.
  const bool is_long =
      sizeof(P) == 64 && job.program.rows.size() * most_vectors * sizeof(P) <= first_cache_bytes;
  for (int first = 0; first < count;) {
    const int left = (count - first - 1) / P::lanes + 1;
    if (is_long && left > 12 && (left <= 16 || left > 24)) {
      first += shade_batch<Real, 16>(job, us.data(), vs.data(), first);
    } else if (is_long && left > 8) {
      first += shade_batch<Real, 12>(job, us.data(), vs.data(), first);
    } else if (left > 6) {
      first += shade_batch<Real, 8>(job, us.data(), vs.data(), first);
    } else if (left > 4) {
      first += shade_batch<Real, 6>(job, us.data(), vs.data(), first);
    } else if (left > 2) {
      first += shade_batch<Real, 4>(job, us.data(), vs.data(), first);
    } else {
      first += shade_batch<Real, 2>(job, us.data(), vs.data(), first);
    }
  }
}

/// Takes the i-th sample of both axes as one point, since each row here reads only one of them.
template <class Real, int Vectors>
NEURALENGINE_INLINE void compare_batch(const CompareJob<Real>& job, int first) {
  using P = Pack<Real>;
  constexpr int points = Batch<Real, Vectors>::points;
  alignas(64) std::array<std::array<Real, points + sample_padding>, 2> at = {};
  unsigned wanted = 0;  // a bit for each Dependence
  for (const Dependence on : {on_x, on_y}) {
    const Axis& axis = on == on_x ? job.tile.x : job.tile.y;
    if (axis.count <= first + 1) continue;
    wanted |= 1U << on;
    measure_from(axis.samples[0], axis.samples + first, smaller(points, axis.count - first),
                 at[on - on_x].data());
  }
  const Batch<Real, Vectors> batch(at[0].data(), at[1].data(), job.scratch);
  const std::span<const Row<Real>> rows = job.program.rows;
  const Term<Real>* terms = job.program.terms.data();
  wanted |= 1U;  // and rows that read neither
  for (std::size_t r = 0; r < rows.size(); terms += rows[r++].term_count) {
    if ((wanted >> (job.dependences[r] & on_both) & 1U) != 0)
      batch.evaluate(rows[r], terms, batch.values_of(r));
  }
  for (const Dependence on : {on_x, on_y}) {
    if ((wanted >> on & 1U) == 0) continue;
    std::array<P, Vectors> changes;
    Real* const out = job.changes[on - on_x] + first;
    for (int i = 0; i < Vectors; ++i) changes[i] = P::load(out + i * P::lanes);
    const Real last = out[points - 1];  // That sample's neighbour is in the next batch.
    for (std::size_t r = 0; r < rows.size(); ++r) {
      if (job.dependences[r] != (on | is_shown)) continue;
      NEURALENGINE_UNROLL
      for (int i = 0; i < Vectors; ++i) {
        const Real* const values = batch.values_of(r) + i * P::lanes;
        changes[i] = (P::load(values) == P::load(values + 1)).pick(changes[i], P::all(1));
      }
    }
    for (int i = 0; i < Vectors; ++i) changes[i].store(out + i * P::lanes);
    out[points - 1] = last;
  }
}

template <class Real>
void compare(const CompareJob<Real>& shared) {
  const CompareJob<Real> job = shared;
  constexpr int lanes = Pack<Real>::lanes;
  const int count = larger(job.tile.x.count, job.tile.y.count);
  int first = 0;
  for (; count - first > 4 * lanes; first += 8 * lanes - 1) compare_batch<Real, 8>(job, first);
  for (; count - first > 1; first += 2 * lanes - 1) compare_batch<Real, 2>(job, first);
}
