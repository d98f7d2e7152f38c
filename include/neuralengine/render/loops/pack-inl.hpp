// `vector_bytes` of numbers, with the operators of one, from the compiler's vector extensions. A
// compiler without those gets a plain number. src/kernels has the same interface on Highway.

#ifdef __GNUC__
template <class Number, std::size_t Bytes = vector_bytes>
using VectorOf [[gnu::vector_size(Bytes)]] = Number;
#else
template <class Number, std::size_t Bytes = 0>
using VectorOf = Number;
#endif

template <class Number>
struct Pack {
  using Vector = VectorOf<Number>;
  using Whole = std::conditional_t<sizeof(Number) == 4, std::int32_t, std::int64_t>;
  static constexpr int lanes = sizeof(Vector) / sizeof(Number);

  /// A truth for each lane.
  struct Mask {
    VectorOf<Whole> m;

    NEURALENGINE_INLINE Mask operator&(Mask b) const { return {m & b.m}; }
    [[nodiscard]] NEURALENGINE_INLINE Mask unless(Mask b) const { return {m & ~b.m}; }
    [[nodiscard]] NEURALENGINE_INLINE Pack pick(Pack yes, Pack no) const {
      return {m ? yes.v : no.v};
    }
    [[nodiscard]] NEURALENGINE_INLINE Pack or_zero(Pack yes) const { return pick(yes, all(0)); }

    [[nodiscard]] NEURALENGINE_INLINE unsigned bits() const {
#if defined(__GNUC__) && defined(__x86_64__)
      using Floats = VectorOf<std::conditional_t<sizeof(Number) == 4, float, Number>>;
      if constexpr (sizeof(Number) == 4 && lanes == 8) return __builtin_ia32_movmskps256(Floats(m));
      if constexpr (sizeof(Number) == 4 && lanes == 4) return __builtin_ia32_movmskps(Floats(m));
#elif defined(__wasm_simd128__)
      if constexpr (sizeof(Number) == 4) return __builtin_wasm_bitmask_i32x4(m);
#endif
      std::array<Whole, lanes> truths;
      std::memcpy(truths.data(), &m, sizeof m);
      unsigned bits = 0;
      for (unsigned lane = 0; lane < lanes; ++lane) bits |= (truths[lane] != 0 ? 1U : 0U) << lane;
      return bits;
    }
  };

  Vector v;

  NEURALENGINE_INLINE static Pack all(Number value) { return {value - Vector{}}; }
  NEURALENGINE_INLINE static Pack load(const void* source) {
    Pack pack;
    std::memcpy(&pack.v, source, sizeof(Vector));
    return pack;
  }
  NEURALENGINE_INLINE void store(void* target) const { std::memcpy(target, &v, sizeof v); }

  NEURALENGINE_INLINE Pack operator+(Pack b) const { return {v + b.v}; }
  NEURALENGINE_INLINE Pack operator-(Pack b) const { return {v - b.v}; }
  NEURALENGINE_INLINE Pack operator*(Pack b) const { return {v * b.v}; }
  NEURALENGINE_INLINE Mask operator<(Pack b) const { return {v < b.v}; }
  NEURALENGINE_INLINE Mask operator<=(Pack b) const { return {v <= b.v}; }
  NEURALENGINE_INLINE Mask operator==(Pack b) const { return {v == b.v}; }

  /// This plus a b, which may be rounded once or twice.
  [[nodiscard]] NEURALENGINE_INLINE Pack plus(Pack a, Pack b) const { return {v + a.v * b.v}; }
  /// The same, rounded as the reference evaluator rounds it.
  [[nodiscard]] NEURALENGINE_INLINE Pack plus_in_turn(Pack a, Pack b) const {
    Vector product = a.v * b.v;
    NEURALENGINE_UNFUSED(product);
    return {v + product};
  }

  [[nodiscard]] NEURALENGINE_INLINE Pack at_least(Pack b) const { return {v > b.v ? v : b.v}; }
  [[nodiscard]] NEURALENGINE_INLINE Pack at_most(Pack b) const { return {v < b.v ? v : b.v}; }
  [[nodiscard]] NEURALENGINE_INLINE Pack at_least_zero() const { return at_least(all(0)); }
  /// To 0..cap, where cap is not negative.
  [[nodiscard]] NEURALENGINE_INLINE Pack clamped(Pack cap) const {
    return at_least(all(0)).at_most(cap);
  }
  /// The smaller, where a negative number counts as larger than any other.
  [[nodiscard]] NEURALENGINE_INLINE Pack at_most_unsigned(Pack b) const {
    using Bits = VectorOf<std::make_unsigned_t<Whole>>;
    const auto mine = Pack<std::make_unsigned_t<Whole>>::load(&v);
    const Bits least = mine.at_most(decltype(mine)::load(&b.v)).v;
    return load(&least);
  }

  [[nodiscard]] NEURALENGINE_INLINE Number total() const {
    std::array<Number, lanes> parts;
    store(parts.data());
    Number sum = 0;
    for (const Number part : parts) sum += part;
    return sum;
  }

  /// For float and std::int32_t: each as the other, rounded toward 0.
  template <class Other>
  [[nodiscard]] NEURALENGINE_INLINE Pack<Other> as() const {
#ifdef __GNUC__
    return {__builtin_convertvector(v, VectorOf<Other>)};
#else
    return {static_cast<Other>(v)};
#endif
  }

  // The rest are for std::int32_t.

  NEURALENGINE_INLINE Pack operator|(Pack b) const { return {v | b.v}; }
  NEURALENGINE_INLINE Pack operator^(Pack b) const { return {v ^ b.v}; }
  template <int Bits>
  [[nodiscard]] NEURALENGINE_INLINE Pack shifted() const {
    return {v << Bits};
  }

  /// items[index] for each of these indices, which are under `lanes`.
  [[nodiscard]] NEURALENGINE_INLINE Pack look_up(const Number* items) const {
#if defined(__GNUC__) && !defined(__clang__)
    return {__builtin_shuffle(load(items).v, v)};
#else
    std::array<Number, lanes> found;
    store(found.data());
    for (Number& item : found) item = items[item];
    return load(found.data());
#endif
  }

  /// Three bytes of each four, end to end. It may write as many bytes as store() does.
  NEURALENGINE_INLINE void store_three_bytes(std::uint8_t* target) const {
#ifdef __GNUC__
    for (std::size_t at = 0; at < lanes; at += 4) {
      VectorOf<std::uint8_t, 16> four;
      std::memcpy(&four, reinterpret_cast<const char*>(&v) + 4 * at, sizeof four);
      four =
          __builtin_shufflevector(four, four, 0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0);
      std::memcpy(target + 3 * at, &four, sizeof four);
    }
#else
    store(target);
#endif
  }
};
