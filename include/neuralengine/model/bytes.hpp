// Little-endian fields, and the envelope that cartridges, saves and replays share:
// 4 bytes of magic, a u32 version, a u32 total size, the body, and a CRC-32 of all before it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "neuralengine/model/limits.hpp"
#include "neuralengine/model/numbers.hpp"
#include "neuralengine/model/text.hpp"

namespace neuralengine {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

inline ByteView as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// 64-bit FNV-1a: the hash of states and frames.
class Hasher {
 public:
  void add(std::uint8_t byte) { hash_ = (hash_ ^ byte) * 0x100'0000'01B3U; }
  [[nodiscard]] std::uint64_t value() const { return hash_; }

 private:
  std::uint64_t hash_ = 0xCBF2'9CE4'8422'2325U;
};

inline std::uint64_t hash_bytes(ByteView bytes) {
  Hasher hasher;
  for (const std::uint8_t byte : bytes) hasher.add(byte);
  return hasher.value();
}

namespace detail {

inline constexpr std::array<std::uint32_t, 256> crc_table = [] {
  std::array<std::uint32_t, 256> table{};
  for (std::uint32_t i = 0; i < table.size(); ++i) {
    table[i] = i;
    for (int bit = 0; bit < 8; ++bit) table[i] = (table[i] >> 1U) ^ (table[i] & 1U) * 0xEDB8'8320U;
  }
  return table;
}();

inline std::uint32_t crc32(ByteView bytes) {
  std::uint32_t crc = ~0U;
  for (const std::uint8_t byte : bytes) crc = crc_table[(crc ^ byte) & 0xFFU] ^ (crc >> 8U);
  return ~crc;
}

/// Writes what fits and counts everything, so that a pass with no buffer measures.
class ByteWriter {
 public:
  explicit ByteWriter(std::span<std::uint8_t> buffer = {}) : buffer_(buffer) {}

  void u8(std::uint8_t value) {
    if (size_ < buffer_.size()) buffer_[size_] = value;
    ++size_;
  }
  void u32(std::uint32_t value) {
    for (unsigned shift = 0; shift < 32; shift += 8) u8(static_cast<std::uint8_t>(value >> shift));
  }
  void u64(std::uint64_t value) {
    u32(static_cast<std::uint32_t>(value));
    u32(static_cast<std::uint32_t>(value >> 32U));
  }
  void f32(float value) { u32(canonical_bits(value)); }
  void f64(double value) { u64(std::bit_cast<std::uint64_t>(value)); }
  void varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) u8(static_cast<std::uint8_t>(value | 0x80U));
    u8(static_cast<std::uint8_t>(value));
  }
  void block(ByteView bytes) {
    varint(bytes.size());
    for (const std::uint8_t byte : bytes) u8(byte);
  }
  void text(std::string_view value) { block(as_bytes(value)); }

  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  std::span<std::uint8_t> buffer_;
  std::size_t size_ = 0;
};

/// After its first failure it yields zeros, so that a caller checks once, at the end.
class ByteReader {
 public:
  explicit ByteReader(ByteView bytes, std::size_t start = 0) : bytes_(bytes), at_(start) {}

  std::uint8_t u8() {
    if (at_ >= bytes_.size()) reject("the data ends early");
    return failed() ? 0 : bytes_[at_++];
  }
  std::uint32_t u32() {
    std::uint32_t value = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) value |= std::uint32_t{u8()} << shift;
    return value;
  }
  std::uint64_t u64() {
    const std::uint64_t low = u32();
    return low | std::uint64_t{u32()} << 32U;
  }
  float f32() { return std::bit_cast<float>(u32()); }
  double f64() { return std::bit_cast<double>(u64()); }
  std::uint64_t varint() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 63; shift += 7) {
      const std::uint8_t byte = u8();
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return value;
    }
    reject("a number is too long");
    return 0;
  }
  /// How many items follow. Refused unless they could fit, so that it is safe to allocate for.
  std::size_t count(std::size_t least_bytes_each = 1) {
    const std::uint64_t value = varint();
    if (value > (bytes_.size() - at_) / least_bytes_each) reject("a count exceeds the data");
    return failed() ? 0 : static_cast<std::size_t>(value);
  }
  ByteView block() {
    const std::size_t size = count();
    at_ += size;
    return bytes_.subspan(at_ - size, size);
  }
  std::string_view text() { return as_text(block()); }

  void reject(const char* cause) {
    if (!failed()) cause_ = cause;
  }
  [[nodiscard]] bool failed() const { return cause_ != nullptr; }
  [[nodiscard]] bool has_more() const { return !failed() && at_ < bytes_.size(); }
  [[nodiscard]] Status status() const {
    return failed() ? fail("at byte ", at_, ": ", cause_) : Status();
  }
  Status finish() {
    if (at_ != bytes_.size()) reject("unexpected data follows");
    return status();
  }

 private:
  ByteView bytes_;
  std::size_t at_;
  const char* cause_ = nullptr;
};

struct Format {
  std::string_view magic;
  std::string_view name;
  std::uint32_t version;

  [[nodiscard]] bool starts(ByteView bytes) const { return as_text(bytes).starts_with(magic); }
};

inline constexpr Format cart_format = {"NECT", "cartridge", 2};
inline constexpr Format save_format = {"NESV", "save", 1};
inline constexpr Format replay_format = {"NERP", "replay", 1};

inline constexpr std::size_t header_bytes = 12;
inline constexpr std::size_t checksum_bytes = 4;

template <class WriteBody>
std::size_t sealed_size(const WriteBody& write_body) {
  ByteWriter counter;
  write_body(counter);
  return header_bytes + counter.size() + checksum_bytes;
}

/// Fills `buffer`, which has sealed_size() bytes.
template <class WriteBody>
void seal_into(std::span<std::uint8_t> buffer, const Format& format, const WriteBody& write_body) {
  ByteWriter writer(buffer);
  for (const std::uint8_t byte : as_bytes(format.magic)) writer.u8(byte);
  writer.u32(format.version);
  writer.u32(static_cast<std::uint32_t>(buffer.size()));
  write_body(writer);
  writer.u32(crc32(buffer.first(writer.size())));
}

template <class WriteBody>
Bytes seal(const Format& format, const WriteBody& write_body) {
  Bytes bytes(sealed_size(write_body));
  seal_into(bytes, format, write_body);
  return bytes;
}

inline Error too_large(std::uintmax_t size) {
  return fail("its ", size, " bytes are over the limit of ", limits::file_bytes >> 20U, " MiB");
}

inline Error wrong_magic(ByteView bytes, const Format& expected) {
  if (bytes.empty()) return fail("it is empty, not a ", expected.name);
  for (const Format& other : {cart_format, save_format, replay_format}) {
    if (other.starts(bytes)) return fail("it is a ", other.name, ", not a ", expected.name);
  }
  return fail("not a ", expected.name, ": it does not start with ", quote(expected.magic));
}

inline std::uint32_t version_of(ByteView sealed) { return ByteReader(sealed, 4).u32(); }

/// Checks the envelope, and gives a reader of the body.
inline Result<ByteReader> unseal(ByteView bytes, const Format& format) {
  if (bytes.size() > limits::file_bytes) return too_large(bytes.size());
  if (!format.starts(bytes)) return wrong_magic(bytes, format);
  if (bytes.size() < header_bytes + checksum_bytes) {
    return fail("the ", format.name, " is cut short, at ", bytes.size(), " bytes");
  }
  ByteReader header(bytes, format.magic.size());
  const std::uint32_t version = header.u32();
  const std::uint32_t size = header.u32();
  if (version > format.version) {
    return fail("the ", format.name, " has format version ", version,
                ", newer than this library's ", format.version, "; upgrade Neural Engine");
  }
  if (bytes.size() != size) {
    return fail("the ", format.name, bytes.size() < size ? " is cut short" : " is too long",
                ": it has ", bytes.size(), " bytes, and its header says ", size);
  }
  const ByteView covered = bytes.first(size - checksum_bytes);
  if (version == 0 || ByteReader(bytes, covered.size()).u32() != crc32(covered)) {
    return fail("the ", format.name, " is corrupted: its checksum does not match");
  }
  return ByteReader(covered, header_bytes);
}

}  // namespace detail
}  // namespace neuralengine
