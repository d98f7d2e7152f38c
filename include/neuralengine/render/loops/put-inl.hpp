// Writes a tile's colours into the host's image, each over all the pixels that share its sample.

using Pixels = Pack<std::int32_t>;

/// Copies a line of at least `Bytes` and at most twice that, as two pieces that may overlap.
template <std::size_t Bytes>
NEURALENGINE_INLINE void copy_ends(const std::uint8_t* line, std::size_t size,
                                   std::uint8_t* target) {
  std::memcpy(target, line, Bytes);
  std::memcpy(target + size - Bytes, line + size - Bytes, Bytes);
}

NEURALENGINE_INLINE void copy_line(const std::uint8_t* line, std::size_t size,
                                   std::uint8_t* target) {
  if (size >= sizeof(Pixels)) {
    const std::size_t last = size - sizeof(Pixels);
    for (std::size_t at = 0; at < last; at += sizeof(Pixels))
      Pixels::load(line + at).store(target + at);
    return Pixels::load(line + last).store(target + last);
  }
  if (size >= 32) return copy_ends<32>(line, size, target);
  if (size >= 16) return copy_ends<16>(line, size, target);
  if (size >= 8) return copy_ends<8>(line, size, target);
  size >= 4 ? copy_ends<4>(line, size, target) : copy_ends<2>(line, size, target);
}

/// The line is at least a vector long.
NEURALENGINE_INLINE void fill_line(Pixels colour, std::size_t size, std::uint8_t* target) {
  const std::size_t last = size - sizeof(Pixels);
  for (std::size_t at = 0; at < last; at += sizeof(Pixels)) colour.store(target + at);
  colour.store(target + last);
}

/// For each pixel of the axis, the number of its sample; then a vector more of the last.
NEURALENGINE_INLINE void number_pixels(const Axis& x, std::int32_t* numbers) {
  for (int sample = 0; sample < x.count; ++sample) {
    for (int at = x.starts[sample]; at < x.starts[sample + 1]; at += Pixels::lanes)
      Pixels::all(sample).store(numbers + (at - x.starts[0]));
  }
  Pixels::all(x.count - 1).store(numbers + x.pixels());
}

NEURALENGINE_INLINE void spread(const std::int32_t* colours, const std::int32_t* numbers, int width,
                                std::int32_t* line) {
  for (int at = 0; at < width; at += Pixels::lanes) {
    (Pixels::load(numbers + at) - Pixels::all(numbers[at]))
        .look_up(colours + numbers[at])
        .store(line + at);
  }
}

inline void put(const PutJob& job) {
  const auto [x, y] = job.tile;
  const int width = x.pixels();
  const bool is_packed = job.image->format == PixelFormat::rgb;
  const auto size = static_cast<std::size_t>(width) * (is_packed ? 3 : 4);
  const std::ptrdiff_t stride = job.image->row_step();
  std::uint8_t* const corner = job.image->at(x.starts[0], 0);
  const std::int32_t* colours = job.colours;
  if (x.count == 1 && !is_packed && width >= Pixels::lanes) {
    for (int sample = 0; sample < y.count; ++sample) {
      const Pixels colour = Pixels::all(colours[sample]);
      for (int row = y.starts[sample], end = y.starts[sample + 1]; row < end; ++row)
        fill_line(colour, size, corner + row * stride);
    }
    return;
  }
  const int line_room = (width / sample_padding + 2) * sample_padding;
  std::int32_t* const numbers = job.scratch;
  std::int32_t* const wide = numbers + line_room;
  auto* const packed = reinterpret_cast<std::uint8_t*>(wide + line_room);
  if (x.count != width) number_pixels(x, numbers);
  for (int sample = 0; sample < y.count; ++sample, colours += x.count) {
    if (x.count != width) spread(colours, numbers, width, wide);
    const std::int32_t* const pixels = x.count != width ? wide : colours;
    for (std::ptrdiff_t at = 0; is_packed && at < width; at += Pixels::lanes)
      Pixels::load(pixels + at).store_three_bytes(packed + 3 * at);
    const auto* const line = is_packed ? packed : reinterpret_cast<const std::uint8_t*>(pixels);
    for (int row = y.starts[sample], end = y.starts[sample + 1]; row < end; ++row)
      copy_line(line, size, corner + row * stride);
  }
}
