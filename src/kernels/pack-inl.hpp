// The Pack of render/loops/pack-inl.hpp, on Highway. It is included once for each instruction set.

namespace hn = hwy::HWY_NAMESPACE;

template <class Number>
struct Pack {
  using Tag = hn::ScalableTag<Number>;
  static constexpr int lanes = hn::MaxLanes(Tag());

  struct Mask {
    hn::Mask<Tag> m;

    HWY_INLINE Mask operator&(Mask b) const { return {hn::And(m, b.m)}; }
    [[nodiscard]] HWY_INLINE Mask unless(Mask b) const { return {hn::AndNot(b.m, m)}; }
    [[nodiscard]] HWY_INLINE Pack pick(Pack yes, Pack no) const {
      return {hn::IfThenElse(m, yes.v, no.v)};
    }
    [[nodiscard]] HWY_INLINE Pack or_zero(Pack yes) const { return {hn::IfThenElseZero(m, yes.v)}; }

    [[nodiscard]] HWY_INLINE unsigned bits() const {
      std::array<std::uint8_t, 8> bytes{};
      hn::StoreMaskBits(Tag(), m, bytes.data());
      std::uint16_t bits = 0;
      std::memcpy(&bits, bytes.data(), sizeof bits);
      return bits;
    }
  };

  hn::Vec<Tag> v;

  static HWY_INLINE Pack all(Number value) { return {hn::Set(Tag(), value)}; }
  static HWY_INLINE Pack load(const void* source) {
    return {hn::BitCast(Tag(), hn::LoadU(ByteTag(), static_cast<const std::uint8_t*>(source)))};
  }
  HWY_INLINE void store(void* target) const {
    hn::StoreU(hn::BitCast(ByteTag(), v), ByteTag(), static_cast<std::uint8_t*>(target));
  }

  HWY_INLINE Pack operator+(Pack b) const { return {hn::Add(v, b.v)}; }
  HWY_INLINE Pack operator-(Pack b) const { return {hn::Sub(v, b.v)}; }
  HWY_INLINE Pack operator*(Pack b) const { return {hn::Mul(v, b.v)}; }
  HWY_INLINE Mask operator<(Pack b) const { return {hn::Lt(v, b.v)}; }
  HWY_INLINE Mask operator<=(Pack b) const { return {hn::Le(v, b.v)}; }
  HWY_INLINE Mask operator==(Pack b) const { return {hn::Eq(v, b.v)}; }

  [[nodiscard]] HWY_INLINE Pack plus(Pack a, Pack b) const { return {hn::MulAdd(a.v, b.v, v)}; }
  [[nodiscard]] HWY_INLINE Pack plus_in_turn(Pack a, Pack b) const {
    auto product = hn::Mul(a.v, b.v);
    NEURALENGINE_UNFUSED(product.raw);
    return {hn::Add(v, product)};
  }

  [[nodiscard]] HWY_INLINE Pack at_least(Pack b) const { return {hn::Max(v, b.v)}; }
  [[nodiscard]] HWY_INLINE Pack at_most(Pack b) const { return {hn::Min(v, b.v)}; }
  // As whole numbers, floats that are not negative keep their order, and more ports compare them.
  [[nodiscard]] HWY_INLINE Pack at_least_zero() const {
    if constexpr (sizeof(Number) == 8) return at_least(all(0));
    const hn::RebindToSigned<Tag> bits;
    return {hn::BitCast(Tag(), hn::Max(hn::BitCast(bits, v), hn::Zero(bits)))};
  }
  [[nodiscard]] HWY_INLINE Pack clamped(Pack cap) const {
    return sizeof(Number) == 8 ? at_least_zero().at_most(cap)
                               : at_least_zero().at_most_unsigned(cap);
  }
  [[nodiscard]] HWY_INLINE Pack at_most_unsigned(Pack b) const {
    const hn::RebindToUnsigned<Tag> bits;
    return {hn::BitCast(Tag(), hn::Min(hn::BitCast(bits, v), hn::BitCast(bits, b.v)))};
  }

  [[nodiscard]] HWY_INLINE Number total() const { return hn::GetLane(hn::SumOfLanes(Tag(), v)); }

  template <class Other>
  [[nodiscard]] HWY_INLINE Pack<Other> as() const {
    return {hn::ConvertTo(hn::ScalableTag<Other>(), v)};
  }

  HWY_INLINE Pack operator|(Pack b) const { return {hn::Or(v, b.v)}; }
  HWY_INLINE Pack operator^(Pack b) const { return {hn::Xor(v, b.v)}; }
  template <int Bits>
  [[nodiscard]] HWY_INLINE Pack shifted() const {
    return {hn::ShiftLeft<Bits>(v)};
  }

  [[nodiscard]] HWY_INLINE Pack look_up(const Number* items) const {
    return {hn::TableLookupLanes(load(items).v, hn::IndicesFromVec(Tag(), v))};
  }

  HWY_INLINE void store_three_bytes(std::uint8_t* target) const {
    // First within each 16 bytes, and then across them.
    alignas(16) static constexpr std::array<std::uint8_t, 16> bytes = {0, 1, 2,  4,  5,  6,
                                                                       8, 9, 10, 12, 13, 14};
    static constexpr std::array<Number, 16> words = {0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
    const auto close =
        hn::TableLookupBytes(hn::BitCast(ByteTag(), v), hn::LoadDup128(ByteTag(), bytes.data()));
    const Pack order = load(words.data()).at_most(all(lanes - 1));
    Pack{hn::TableLookupLanes(hn::BitCast(Tag(), close), hn::IndicesFromVec(Tag(), order.v))}.store(
        target);
  }

 private:
  using ByteTag = hn::ScalableTag<std::uint8_t>;
};
