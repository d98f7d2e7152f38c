// Little-endian fields, and the envelope that cartridges, saves and replays share:
// 4 bytes of magic, a u32 version, a u32 total size, the body, and a CRC-32 of all before it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "neuralengine/model/limits.hpp"
#include "neuralengine/model/numbers.hpp"
#include "neuralengine/model/text.hpp"

namespace neuralengine {

using Bytes = std::vector<std::uint8_t>;         ///< Bytes that are owned, such as a file's.
using ByteView = std::span<const std::uint8_t>;  ///< Bytes that are borrowed, to be read.

/// A view of the same memory, with no copy.
inline ByteView as_bytes(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// A view of the same memory, with no copy and no check that it is UTF-8.
inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// 64-bit FNV-1a: the hash of states and frames.
class Hasher {
 public:
  /// Mixes in the next byte.
  void add(std::uint8_t byte) { hash_ = (hash_ ^ byte) * 0x100'0000'01B3U; }
  /// The hash of the bytes so far. More may follow.
  [[nodiscard]] std::uint64_t value() const { return hash_; }

 private:
  std::uint64_t hash_ = 0xCBF2'9CE4'8422'2325U;
};

/// What a Hasher gives for these bytes, in order.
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

}  // namespace detail

/// Reads and writes the fields of binary files. docs/formats.md describes each.
namespace binary {

/// Writes what fits and counts everything, so that a pass with no buffer measures.
class ByteWriter {
 public:
  /// Writes from the start of `buffer`, which must outlive it.
  explicit ByteWriter(std::span<std::uint8_t> buffer = {}) : buffer_(buffer) {}

  ///@{
  /// An unsigned number of 1, 4 or 8 bytes, the lowest first.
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
  ///@}
  /// Its 4 bytes of IEEE 754, with -0 as 0.
  void f32(float value) { u32(detail::canonical_bits(value)); }
  /// Its 8 bytes of IEEE 754, exactly.
  void f64(double value) { u64(std::bit_cast<std::uint64_t>(value)); }
  /// Unsigned LEB128: 7 bits a byte. ByteReader reads only values below 2^63.
  void varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7U) u8(static_cast<std::uint8_t>(value | 0x80U));
    u8(static_cast<std::uint8_t>(value));
  }
  /// The length as a varint, then the bytes.
  void block(ByteView bytes) {
    varint(bytes.size());
    if (size_ < buffer_.size() && !bytes.empty())
      std::memcpy(&buffer_[size_], bytes.data(),
                  detail::smaller(bytes.size(), buffer_.size() - size_));
    size_ += bytes.size();
  }
  /// As a block, with no terminator.
  void text(std::string_view value) { block(as_bytes(value)); }

  /// How many bytes it has been given, including those that did not fit.
  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  std::span<std::uint8_t> buffer_;
  std::size_t size_ = 0;
};

/// After its first failure it yields zeros, so that a caller checks once, at the end.
class ByteReader {
 public:
  /// Reads from the offset `start`. The bytes must outlive it.
  explicit ByteReader(ByteView bytes, std::size_t start = 0)
      : bytes_(bytes), at_(detail::smaller(start, bytes.size())) {}

  ///@{
  /// An unsigned number of 1, 4 or 8 bytes, the lowest first. It fails if the data ends first.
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
  ///@}
  ///@{
  /// 4 or 8 bytes of IEEE 754, which may be infinite or NaN.
  float f32() { return std::bit_cast<float>(u32()); }
  double f64() { return std::bit_cast<double>(u64()); }
  ///@}
  /// Unsigned LEB128. It fails past 9 bytes, which hold 63 bits.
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
  /// A length as a varint, then so many bytes: a view into the data, or empty on failure.
  ByteView block() {
    const std::size_t size = count();
    at_ += size;
    return bytes_.subspan(at_ - size, size);
  }
  /// A block as characters, with no check that it is UTF-8.
  std::string_view text() { return as_text(block()); }
  /// The next block, as a reader whose errors still count bytes from the start of the file.
  ByteReader nested() {
    const std::size_t size = block().size();
    return ByteReader(bytes_.first(at_), at_ - size);
  }
  /// All that is left, which is then read.
  ByteView rest() { return bytes_.subspan(std::exchange(at_, bytes_.size())); }

  /// Makes it fail for a cause of the caller's, unless it has failed already. The text must outlive
  /// the reader.
  void reject(const char* cause) {
    if (!failed()) cause_ = cause;
  }
  /// Whether a read has gone wrong, or reject() was called.
  [[nodiscard]] bool failed() const { return cause_ != nullptr; }
  /// Whether bytes are left, and nothing has failed.
  [[nodiscard]] bool has_more() const { return !failed() && at_ < bytes_.size(); }
  /// The first failure, if any, with the offset at which reading stopped.
  [[nodiscard]] Status status() const {
    if (!failed()) return {};
    return Error{strings::concat("at byte ", at_, ": ", cause_), ErrorCode::invalid, {.byte = at_}};
  }
  /// As status(), but it also fails if any bytes are left.
  Status finish() {
    if (at_ != bytes_.size()) reject("unexpected data follows");
    return status();
  }

 private:
  ByteView bytes_;
  std::size_t at_;
  const char* cause_ = nullptr;
};

}  // namespace binary

namespace detail {

using binary::ByteReader;
using binary::ByteWriter;

struct Format {
  std::string_view magic;
  std::string_view name;
  std::uint32_t version;

  [[nodiscard]] bool starts(ByteView bytes) const { return as_text(bytes).starts_with(magic); }
};

inline constexpr Format cart_format = {"NECT", "cartridge", 2};
inline constexpr Format save_format = {"NESV", "save", 1};
inline constexpr Format replay_format = {"NERP", "replay", 2};

inline constexpr std::size_t header_bytes = 12;
inline constexpr std::size_t checksum_bytes = 4;

/// All that `write_body(writer)` writes. It is called twice, the first time to measure.
template <class WriteBody>
Bytes written(const WriteBody& write_body) {
  ByteWriter counter;
  write_body(counter);
  Bytes bytes(counter.size());
  ByteWriter out(bytes);
  write_body(out);
  return bytes;
}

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
  return make_error(ErrorCode::over_limit, "its ", size, " bytes are over the limit of ",
                    limits::file_bytes >> 20U, " MiB");
}

inline Error wrong_magic(ByteView bytes, const Format& expected) {
  if (bytes.empty()) return make_error("it is empty, not a ", expected.name);
  for (const Format& other : {cart_format, save_format, replay_format}) {
    if (other.starts(bytes)) return make_error("it is a ", other.name, ", not a ", expected.name);
  }
  return make_error("not a ", expected.name, ": it does not start with ", quote(expected.magic));
}

inline std::uint32_t version_of(ByteView sealed) { return ByteReader(sealed, 4).u32(); }

/// Checks the envelope, and gives a reader of the body.
inline Result<ByteReader> unseal(ByteView bytes, const Format& format) {
  if (bytes.size() > limits::file_bytes) return too_large(bytes.size());
  if (!format.starts(bytes)) return wrong_magic(bytes, format);
  if (bytes.size() < header_bytes + checksum_bytes) {
    return make_error(ErrorCode::corrupt, "the ", format.name, " is cut short, at ", bytes.size(),
                      " bytes");
  }
  ByteReader header(bytes, format.magic.size());
  const std::uint32_t version = header.u32();
  const std::uint32_t size = header.u32();
  if (version > format.version) {
    return make_error(ErrorCode::newer_version, "the ", format.name, " has format version ",
                      version, ", newer than this library's ", format.version,
                      "; upgrade Neural Engine");
  }
  if (bytes.size() != size) {
    return make_error(ErrorCode::corrupt, "the ", format.name,
                      bytes.size() < size ? " is cut short" : " is too long", ": it has ",
                      bytes.size(), " bytes, and its header says ", size);
  }
  const ByteView covered = bytes.first(size - checksum_bytes);
  if (version == 0 || ByteReader(bytes, covered.size()).u32() != crc32(covered)) {
    return make_error(ErrorCode::corrupt, "the ", format.name,
                      " is corrupted: its checksum does not match");
  }
  return ByteReader(covered, header_bytes);
}

}  // namespace detail
}  // namespace neuralengine
