// Substitutes a dense program's linear rows into their readers, whatever they read. A trained
// network then shrinks to the few neurons that switch within the tile.

template <class Real>
class Flattener {
 public:
  Flattener(const Program<Real>& program, const Tile& tile, Arena& arena, void* scratch)
      : program_(program),
        width_(static_cast<Real>(tile.x.length())),
        height_(static_cast<Real>(tile.y.length())),
        stride_(stride_for(program)),
        weights_(arena.take<Real>((program.rows.size() + 3) * stride_)),
        caps_(weights_ + program.rows.size() * stride_),
        lone_one_(caps_ + 2 * stride_),
        sums_(static_cast<Sum*>(scratch), program.rows.size()),
        columns_(reinterpret_cast<std::uint32_t*>(sums_.data() + sums_.size())) {}

  static std::size_t bytes_for(const Program<Real>& program) {
    return Arena::bytes_for<Real>((program.rows.size() + 3) * stride_for(program));
  }

  /// The program is rewritten in place, and only if that shortens it.
  Program<Real> run() {
    std::fill_n(weights_, (sums_.size() + 3) * stride_, Real{0});
    *lone_one_ = 1;
    const Term<Real>* terms = program_.terms.data();
    for (std::size_t r = 0; r < sums_.size(); terms += program_.rows[r++].term_count)
      settle(r, merged(r, terms));
    return count_read_terms() <= program_.terms.size() ? write() : program_;
  }

 private:
  using P = Pack<Real>;

  /// What a row's readers take from it: its sum, or if it stays, a 1 in its own column.
  struct Passed {
    const Real* weights;
    Real bias, dx, dy;
  };

  /// A row's sum. It has a weight for each row before it that stays, and those are its columns.
  struct Sum {
    Real bias, dx, dy;
    std::uint32_t width;  // If the row stays, this is its own column too.
    bool stays;
    bool is_read;
    std::uint32_t moved_to = 0;
    Passed passed = {};
  };

  static std::size_t stride_for(const Program<Real>& program) {
    return (program.rows.size() + P::lanes - 1) / P::lanes * P::lanes;
  }

  [[nodiscard]] Real* weights_of(std::size_t row) const { return weights_ + row * stride_; }

  [[nodiscard]] NEURALENGINE_INLINE Sum merged(std::size_t r, const Term<Real>* first) const {
    const Row<Real>& row = program_.rows[r];
    const std::span<const Term<Real>> terms(first, row.term_count);
    Sum sum = {row.bias, row.dx, row.dy, column_count_, true, r + channels >= sums_.size()};
    P total = P::all(0);
    for (const auto [weight, index] : terms) {
      const Passed& source = sums_[index].passed;
      sum.bias += weight * source.bias;
      sum.dx += weight * source.dx;
      sum.dy += weight * source.dy;
      total = total.plus(P::all(weight), P::load(source.weights));
    }
    total.store(weights_of(r));
    for (std::size_t at = P::lanes; at < sum.width; at += P::lanes) {
      total = P::all(0);
      for (const auto [weight, index] : terms)
        total = total.plus(P::all(weight), P::load(sums_[index].passed.weights + at));
      total.store(weights_of(r) + at);
    }
    return sum;
  }

  /// Merging can settle what the bounds could not.
  NEURALENGINE_INLINE void settle(std::size_t r, Sum sum) {
    P net = P::all(0);
    P above = P::all(0);
    for (std::size_t at = 0; at < sum.width; at += P::lanes) {
      const P reach = P::load(weights_of(r) + at) * P::load(caps_ + at);
      net = net + reach;
      above = above + reach.at_least_zero();
    }
    const Real across = sum.dx * width_;
    const Real down = sum.dy * height_;
    const Real rise = above.total() + larger<Real>(across, 0) + larger<Real>(down, 0);
    const Real low = sum.bias - (rise - (net.total() + across + down));
    const Real high = sum.bias + rise;
    const Row<Real>& row = program_.rows[r];
    if (high <= 0 || low >= row.cap) {
      sum = {high <= 0 ? 0 : row.cap, 0, 0, 0, false, sum.is_read};
      std::fill_n(weights_of(r), column_count_, Real{0});
    } else if (sum.is_read || row.is_linear() || (low >= 0 && high <= row.cap)) {
      sum.stays = false;  // No row reads a channel, so that needs no column.
    } else {
      caps_[column_count_] = smaller(row.cap, high);
      columns_[column_count_++] = static_cast<std::uint32_t>(r);
    }
    sum.passed = sum.stays ? Passed{lone_one_ - sum.width, 0, 0, 0}
                           : Passed{weights_of(r), sum.bias, sum.dx, sum.dy};
    sums_[r] = sum;
  }

  [[nodiscard]] std::size_t count_read_terms() const {
    std::size_t count = 0;
    for (std::size_t r = sums_.size(); r-- > 0;) {
      for (std::size_t column = 0; sums_[r].is_read && column < sums_[r].width; ++column) {
        const bool reads = weights_of(r)[column] != 0;
        sums_[columns_[column]].is_read |= reads;
        count += reads ? 1 : 0;
      }
    }
    return count;
  }

  [[nodiscard]] Program<Real> write() const {
    std::uint32_t rows = 0;
    std::size_t terms = 0;
    unsigned slopes = 0;
    for (std::size_t r = 0; r < sums_.size(); ++r) {
      Sum& sum = sums_[r];
      if (!sum.is_read) continue;
      const std::size_t first = terms;
      for (std::size_t column = 0; column < sum.width; ++column) {
        if (const Real weight = weights_of(r)[column]; weight != 0)
          program_.terms[terms++] = {weight, sums_[columns_[column]].moved_to};
      }
      const Row<Real> old = program_.rows[r];
      sum.moved_to = rows++;
      program_.rows[sum.moved_to] = {sum.bias,
                                     sum.dx,
                                     sum.dy,
                                     sum.stays ? caps_[sum.width] : old.cap,
                                     static_cast<std::uint32_t>(terms - first),
                                     old.tags % Row<Real>::linear};
      slopes |= slopes_of(program_.rows[sum.moved_to]);
    }
    return {program_.rows.first(rows), program_.terms.first(terms), slopes, 0};
  }

  Program<Real> program_;
  Real width_;
  Real height_;
  std::size_t stride_;
  Real* weights_;           // a matrix, of rows by columns
  Real* caps_;              // of each column
  Real* lone_one_;          // with a matrix row's length of zeros on either side
  std::span<Sum> sums_;     // of each row
  std::uint32_t* columns_;  // the row of each
  std::uint32_t column_count_ = 0;
};

template <class Real>
Program<Real> flatten(const Program<Real>& program, const Tile& tile, Arena& arena, void* scratch) {
  if (arena.room() < Flattener<Real>::bytes_for(program)) return program;
  const Arena::Scope scope(arena);
  return Flattener<Real>(program, tile, arena, scratch).run();
}
