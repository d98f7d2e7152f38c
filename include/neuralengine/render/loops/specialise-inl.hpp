// Works back from the channels to the rows and terms that each child needs, and writes them out.
// What a child needs is too irregular to predict, so wherever it can this works without a branch.

template <unsigned Side>
NEURALENGINE_INLINE void swap_corners(Needs& block, std::uint64_t low_columns) {
  NEURALENGINE_UNROLL
  for (unsigned i = 0; i < tile_children; ++i) {
    if ((i & Side) != 0) continue;
    const std::uint64_t differences = (block[i] >> Side ^ block[i + Side]) & low_columns;
    block[i] ^= differences << Side;
    block[i + Side] ^= differences;
  }
}

/// From the children of each item to the items of each child: a block is four 16 x 16 matrices of
/// bits, which are transposed side by side.
inline void transpose(std::span<Needs> blocks) {
  for (Needs& block : blocks) {
    std::array<Children, 64> items;
    std::memcpy(items.data(), &block, sizeof block);
    Needs turned;
    NEURALENGINE_UNROLL
    for (unsigned i = 0; i < tile_children; ++i) {
      turned[i] = items[i] | std::uint64_t{items[i + 16]} << 16U |
                  std::uint64_t{items[i + 32]} << 32U | std::uint64_t{items[i + 48]} << 48U;
    }
    swap_corners<8>(turned, 0x00FF'00FF'00FF'00FFU);
    swap_corners<4>(turned, 0x0F0F'0F0F'0F0F'0F0FU);
    swap_corners<2>(turned, 0x3333'3333'3333'3333U);
    swap_corners<1>(turned, 0x5555'5555'5555'5555U);
    block = turned;
  }
}

NEURALENGINE_INLINE void set_children(Needs* blocks, std::size_t item, unsigned children) {
  const auto bits = static_cast<Children>(children);
  std::memcpy(reinterpret_cast<char*>(blocks) + item * sizeof bits, &bits, sizeof bits);
}

template <class Real>
NEURALENGINE_NOINLINE void trace_needs(Bounds<Real>& shared, std::uint32_t* needed) {
  const Bounds<Real> bounds = shared;  // A copy, which no store can alias.
  const auto [rows, terms] = std::pair(bounds.program.rows, bounds.program.terms);
  std::memset(needed, 0, rows.size() * sizeof *needed);
  std::fill_n(needed + rows.size() - channels, channels, bounds.varied);
  std::ranges::fill(bounds.row_needs.last(1), Needs{});
  std::ranges::fill(bounds.term_needs, Needs{});
  unsigned linear = 0;
  std::size_t end = terms.size();
  for (std::size_t r = rows.size(); r-- > 0;) {
    const std::size_t first = end - rows[r].term_count;
    const unsigned keeping = needed[r] & bounds.verdicts[r].is_kept;
    const unsigned reading = needed[r] & bounds.verdicts[r].reads_rows;
    set_children(bounds.row_needs.data(), r, keeping);
    for (std::size_t t = first; t < end; ++t) {
      const auto [weight, source] = terms[t];
      needed[source] |= reading;
      set_children(bounds.term_needs.data(), t,
                   keeping & reading & bounds.verdicts[source].has_label);
      bounds.readings[t] = {bounds.multiples + source, weight, static_cast<std::uint32_t>(r)};
    }
    linear |= keeping & bounds.verdicts[r].is_linear;
    end = first;
  }
  shared.with_linear_rows = static_cast<Children>(linear);
  transpose(bounds.row_needs);
  transpose(bounds.term_needs);
}

/// Lists the items that a child needs. It may write up to eight more.
NEURALENGINE_INLINE std::span<const std::uint32_t> list_needs(std::span<const Needs> blocks,
                                                              unsigned child, std::uint32_t* list) {
  constexpr std::uint64_t last_bit = std::uint64_t{1} << 63U;  // It spares a test for 0.
  std::uint32_t* end = list;
  std::uint32_t first = 0;
  for (const Needs& block : blocks) {
    std::uint64_t left = block[child];
    std::uint32_t* next = end;
    end += std::popcount(left);
    do {
      NEURALENGINE_UNROLL
      for (int i = 0; i < 8; ++i, left &= left - 1)
        *next++ = first + static_cast<std::uint32_t>(std::countr_zero(left | last_bit));
    } while (next < end);
    first += 64;
  }
  return {list, end};
}

/// Without their terms. Returns the program's slopes.
template <class Real>
NEURALENGINE_NOINLINE unsigned write_rows(const Bounds<Real>& bounds, std::size_t child,
                                          const std::uint32_t* kept, std::span<Row<Real>> rows,
                                          std::uint32_t* moved_to) {
  const Multiple<Real>* const multiples = bounds.multiples;
  const Row<Real>* const old_rows = bounds.program.rows.data();
  using Bits = BitsOf<Real>;
  Bits any_dx = 0;
  Bits any_dy = 0;
  Bits any_both = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t r = kept[i];
    const Plane<Real>& own = multiples[r].own;
    // Copied as whole numbers, which the compiler does not try to gather into a vector.
    const auto dx = std::bit_cast<Bits>(own.dx[child]);
    const auto dy = std::bit_cast<Bits>(own.dy[child]);
    std::memcpy(&rows[i].bias, &own.base[child], sizeof(Real));
    std::memcpy(&rows[i].dx, &dx, sizeof(Real));
    std::memcpy(&rows[i].dy, &dy, sizeof(Real));
    std::memcpy(&rows[i].cap, &multiples[r].reach[child], sizeof(Real));
    rows[i].term_count = 0;
    rows[i].tags = old_rows[r].tags % Row<Real>::linear;
    moved_to[r] = static_cast<std::uint32_t>(i);
    any_dx |= dx << 1U;
    any_dy |= dy << 1U;
    any_both |= smaller<Bits>(dx << 1U, dy << 1U);
  }
  return (any_dx != 0 ? on_x : 0) | (any_dy != 0 ? on_y : 0) | (any_both != 0 ? is_oblique : 0);
}

/// Terms in succession that come to read one kept row, as a painter's layers do, are added up.
/// Each row that has terms is left with where they end, in place of their count.
template <class Real>
NEURALENGINE_NOINLINE std::size_t write_terms(const Reading<Real>* readings, std::size_t child,
                                              std::span<const std::uint32_t> needed,
                                              const std::uint32_t* moved_to, Row<Real>* rows,
                                              Term<Real>* terms) {
  static constexpr std::array<Real, 2> unless_new = {1, 0};
  std::size_t count = 0;
  std::uint64_t latest = 0;  // No row reads itself.
  Real weight = 0;
  for (const std::uint32_t t : needed) {
    const Reading<Real>& reading = readings[t];
    const std::uint32_t source =
        moved_to[std::bit_cast<BitsOf<Real>>(reading.source->label[child]) % most_labelled<Real>];
    const std::uint64_t reader = moved_to[reading.reader];
    const std::size_t is_new =
        std::exchange(latest, reader << 32U | source) != (reader << 32U | source) ? 1 : 0;
    count += is_new;
    weight = weight * unless_new[is_new] + reading.weight * reading.source->scale[child];
    terms[count - 1] = {weight, source};
    rows[reader].term_count = static_cast<std::uint32_t>(count);
  }
  return count;
}

template <class Real>
Program<Real> specialise(const Bounds<Real>& bounds, unsigned child, Arena& arena, void* scratch) {
  auto* const moved_to = static_cast<std::uint32_t*>(scratch);
  const auto kept = list_needs(bounds.row_needs, child, moved_to + bounds.program.rows.size());
  const auto read =
      list_needs(bounds.term_needs, child, moved_to + bounds.program.rows.size() + kept.size());
  const std::span<Row<Real>> rows = arena.take_span<Row<Real>>(kept.size());
  auto* const terms = arena.take<Term<Real>>(read.size());
  const unsigned slopes = write_rows(bounds, child, kept.data(), rows, moved_to);
  Program<Real> program = {
      rows,
      {terms, write_terms(bounds.readings, child, read, moved_to, rows.data(), terms)},
      slopes,
      0};
  std::uint32_t first = 0;
  for (Row<Real>& row : rows) {
    const std::uint32_t end = larger(first, row.term_count);
    row.term_count = end - std::exchange(first, end);
  }
  if ((bounds.with_linear_rows >> child & 1U) == 0) return program;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::uint32_t is_linear = bounds.verdicts[kept[i]].is_linear >> child & 1U;
    rows[i].tags += is_linear * Row<Real>::linear;
    program.linear_terms += is_linear * rows[i].term_count;
  }
  return program;
}
