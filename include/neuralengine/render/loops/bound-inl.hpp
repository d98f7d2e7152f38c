// Works out what each row of a program comes to in each child of a tile, a child to a lane.
//
// A row that is never clamped, and reads at most one kept row, passes its sum on to its readers, so
// that their terms cancel. A row that does not vary passes on its value. Any other is kept, less
// its least value; if it is never clamped, its plane still passes on.

template <class Real>
class Bounder {
 public:
  Bounder(const Bounds<Real>& bounds, const ChildBoxes<Real>& boxes, void* scratch)
      : boxes_(boxes), planes_(static_cast<Plane<Real>*>(scratch)), multiples_(bounds.multiples) {}

  /// Returns the children that are not of one colour.
  NEURALENGINE_INLINE Children run(const Program<Real> program, Verdict* verdicts) const {
    const Term<Real>* terms = program.terms.data();
    unsigned varied = 0;
    for (std::size_t r = 0; r < program.rows.size(); ++r) {
      const Row<Real>& row = program.rows[r];
      const std::span<const Term<Real>> read(terms, row.term_count);
      Findings found;
      for (std::size_t lane = 0; lane < tile_children; lane += P::lanes) {
        const Place place = {row, r, lane};
        if (r + channels >= program.rows.size()) {
          varied |= keep_channel(place, sum_of(place, read), found) << lane;
        } else if (read.empty()) {
          settle_plane(place, sum_of(place, {}), found);
        } else {
          settle(place, sum_of(place, read), found);
        }
      }
      verdicts[r] = {static_cast<Children>(found.is_kept), static_cast<Children>(found.reads_rows),
                     static_cast<Children>(found.is_linear),
                     static_cast<Children>(found.is_kept | found.reads_rows)};
      terms += read.size();
    }
    return static_cast<Children>(varied);
  }

 private:
  using P = Pack<Real>;
  using Mask = typename P::Mask;

  /// A row, in one vector of children.
  struct Place {
    const Row<Real>& row;
    std::size_t index;
    std::size_t lane;
  };

  /// A Verdict in the making.
  struct Findings {
    unsigned is_kept = 0;
    unsigned reads_rows = 0;
    unsigned is_linear = 0;
  };

  /// A plane, plus multiples of kept rows, which reach `net` together and at most `above`.
  struct Sum {
    P base, dx, dy, net, above;
    P scale, first_label, last_label;  // If the two are one, it has just `scale` times that row.
  };

  NEURALENGINE_INLINE static P at(const Lanes<Real>& lanes, const Place& place) {
    return P::load(&lanes[place.lane]);
  }
  NEURALENGINE_INLINE static P zero() { return P::all(0); }
  NEURALENGINE_INLINE static P no_label() { return P::all(-1); }

  /// For a row that is kept, and spans so much.
  NEURALENGINE_INLINE static P label_of(const Place& place, P span) {
    const auto bits = static_cast<BitsOf<Real>>(std::bit_cast<BitsOf<Real>>(Real{1}) | place.index);
    const P label = P::all(std::bit_cast<Real>(bits));
    static constexpr std::array<Real, 2> widest_bit = {0, 1};
    return (span <= P::all(widest_bit[place.row.is_whole() ? 1 : 0])).pick(label, label + label);
  }

  NEURALENGINE_INLINE static void write(Plane<Real>& plane, const Place& place, P base, P dx,
                                        P dy) {
    base.store(&plane.base[place.lane]);
    dx.store(&plane.dx[place.lane]);
    dy.store(&plane.dy[place.lane]);
  }

  NEURALENGINE_INLINE void write_multiple(const Place& place, P label, P scale, P reach) const {
    Multiple<Real>& multiple = multiples_[place.index];
    label.store(&multiple.label[place.lane]);
    scale.store(&multiple.scale[place.lane]);
    reach.store(&multiple.reach[place.lane]);
  }

  [[nodiscard]] NEURALENGINE_INLINE Sum sum_of(const Place& place,
                                               std::span<const Term<Real>> terms) const {
    const P dx = P::all(place.row.dx);
    const P dy = P::all(place.row.dy);
    Sum sum = {
        P::all(place.row.bias).plus(dx, at(boxes_.left, place)).plus(dy, at(boxes_.top, place)),
        (zero() < at(boxes_.width, place)).or_zero(dx),
        (zero() < at(boxes_.height, place)).or_zero(dy),
        zero(),
        zero(),
        zero(),
        no_label(),
        no_label()};
    for (const Term<Real>& term : terms) {
      const P weight = P::all(term.weight);
      const Plane<Real>& plane = planes_[term.source];
      const Multiple<Real>& multiple = multiples_[term.source];
      const P reach = weight * at(multiple.reach, place);
      const P label = at(multiple.label, place);
      sum.base = sum.base.plus(weight, at(plane.base, place));
      sum.dx = sum.dx.plus(weight, at(plane.dx, place));
      sum.dy = sum.dy.plus(weight, at(plane.dy, place));
      sum.scale = sum.scale.plus(weight, at(multiple.scale, place));
      sum.net = sum.net + reach;
      sum.above = sum.above + reach.at_least_zero();
      sum.first_label = sum.first_label.at_most_unsigned(label);
      sum.last_label = sum.last_label.at_least(label);
    }
    return sum;
  }

  /// The least and the most that a sum's slopes add.
  struct Tilt {
    P low, high;
  };

  [[nodiscard]] NEURALENGINE_INLINE Tilt tilt_of(const Place& place, const Sum& sum) const {
    const P across = sum.dx * at(boxes_.width, place);
    const P down = sum.dy * at(boxes_.height, place);
    const P rise = across.at_least_zero() + down.at_least_zero();
    return {(across + down) - rise, rise};
  }

  NEURALENGINE_INLINE void settle_plane(const Place& place, const Sum& sum, Findings& found) const {
    const P cap = P::all(place.row.cap);
    const Tilt tilt = tilt_of(place, sum);
    const P low = sum.base + tilt.low;
    const P high = sum.base + tilt.high;
    const P least = low.clamped(cap);
    const P span = high.clamped(cap) - least;
    const Mask is_linear = (zero() <= low) & (high <= cap);
    const Mask is_kept = (zero() < span).unless(is_linear);
    write(planes_[place.index], place, is_linear.pick(sum.base, least), is_linear.or_zero(sum.dx),
          is_linear.or_zero(sum.dy));
    write_multiple(place, is_kept.pick(label_of(place, span), no_label()),
                   is_kept.or_zero(P::all(1)), is_kept.or_zero(span));
    write(multiples_[place.index].own, place, sum.base - least, sum.dx, sum.dy);
    found.is_kept |= is_kept.bits() << place.lane;
  }

  NEURALENGINE_INLINE void settle(const Place& place, const Sum& sum, Findings& found) const {
    const P cap = P::all(place.row.cap);
    const Mask reads_one = sum.first_label == sum.last_label;
    const P above = reads_one.pick(sum.net.at_least_zero(), sum.above);
    const P depth = above - sum.net;  // how far its terms reach below 0
    const P floor = sum.base - depth;
    const Tilt tilt = tilt_of(place, sum);
    const P lowest_base = sum.base + tilt.low;
    const P highest_base = sum.base + tilt.high;
    const P low = lowest_base - depth;
    const P high = highest_base + above;
    const P least = low.clamped(cap);
    const P most = high.clamped(cap);
    const Mask varies = least < most;
    const Mask is_linear = varies & (zero() <= low) & (high <= cap);
    // A row that reads just a 0 or a 1, and is level for each, is linear in that, clamped or not.
    const P at_zero = lowest_base.clamped(cap);
    const P at_one = (lowest_base + sum.net).clamped(cap);
    const Mask has_two_values = reads_one & (sum.last_label < P::all(2)) &
                                (at_zero == highest_base.clamped(cap)) &
                                (at_one == (highest_base + sum.net).clamped(cap));
    const P rise = at_one - at_zero;
    const Mask passes = is_linear & reads_one;
    const Mask is_kept = varies.unless(passes).unless(has_two_values);
    const Mask reads_rows = varies & (zero() < above + depth);
    const P span = is_linear.pick(above + depth, most - least);
    write(planes_[place.index], place,
          has_two_values.pick(at_zero, passes.pick(sum.base, is_linear.pick(floor, least))),
          is_linear.or_zero(sum.dx), is_linear.or_zero(sum.dy));
    write_multiple(
        place, is_kept.pick(label_of(place, span), reads_rows.pick(sum.last_label, no_label())),
        has_two_values.pick(rise, is_kept.pick(P::all(1), reads_rows.or_zero(sum.scale))),
        has_two_values.pick(rise, passes.pick(sum.net, span)));
    write(multiples_[place.index].own, place, is_linear.pick(depth, sum.base - least),
          is_linear.pick(zero(), sum.dx), is_linear.pick(zero(), sum.dy));
    found.is_kept |= is_kept.bits() << place.lane;
    found.reads_rows |= reads_rows.bits() << place.lane;
    found.is_linear |= is_linear.bits() << place.lane;
  }

  /// A channel is kept whole in every child. Returns where it varies.
  NEURALENGINE_INLINE unsigned keep_channel(const Place& place, const Sum& sum,
                                            Findings& found) const {
    const P cap = P::all(place.row.cap);
    const P above = (sum.first_label == sum.last_label).pick(sum.net.at_least_zero(), sum.above);
    const P depth = above - sum.net;
    const Tilt tilt = tilt_of(place, sum);
    const P low = sum.base - depth + tilt.low;
    const P high = sum.base + above + tilt.high;
    const P least = low.clamped(cap);
    const Mask varies = least < high.clamped(cap);
    write_multiple(place, no_label(), zero(), cap);
    write(multiples_[place.index].own, place, varies.pick(sum.base, least), varies.or_zero(sum.dx),
          varies.or_zero(sum.dy));
    found.is_kept = ~0U;
    found.reads_rows |= (varies & (zero() < above + depth)).bits() << place.lane;
    return varies.bits();
  }

  // Copies, which no store can alias.
  const ChildBoxes<Real> boxes_;
  Plane<Real>* const planes_;  // of each row
  Multiple<Real>* const multiples_;
};

template <class Real>
void bound(Bounds<Real>& bounds, const ChildBoxes<Real>& boxes, void* scratch) {
  bounds.varied = Bounder<Real>(bounds, boxes, scratch).run(bounds.program, bounds.verdicts);
  trace_needs(bounds, static_cast<std::uint32_t*>(scratch));
}
