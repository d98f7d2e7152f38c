// The bytes of a .cart: a whole cartridge as tagged chunks, under one checksum. See
// docs/formats.md.
#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "neuralengine/model/cartridge.hpp"
#include "neuralengine/model/manifest_codec.hpp"

namespace neuralengine {
namespace detail {

template <class WriteBody>
CartridgeChunk chunk_of(std::string_view tag, const WriteBody& write_body) {
  return {std::string(tag), written(write_body)};
}

template <class WriteBody>
void add_chunk(std::vector<CartridgeChunk>& chunks, ChunkKind kind, const WriteBody& write_body) {
  chunks.push_back(chunk_of(chunk_tags[static_cast<std::size_t>(kind)], write_body));
}

inline std::vector<CartridgeChunk> own_chunks(const Cartridge& cartridge) {
  const Manifest& manifest = cartridge.manifest();
  std::vector<CartridgeChunk> chunks;
  const auto add_network = [&chunks](const Network& network, ChunkKind kind, ChunkKind hints) {
    add_chunk(chunks, kind, [&](ByteWriter& out) { write_network(out, network); });
    if (network.certificate().empty()) return;
    add_chunk(chunks, hints, [&](ByteWriter& out) { out.block(network.certificate()); });
  };
  add_chunk(chunks, ChunkKind::game, [&](ByteWriter& out) { write_game(out, manifest); });
  add_chunk(chunks, ChunkKind::rules_fingerprint,
            [&](ByteWriter& out) { out.u64(cartridge.rules_fingerprint()); });
  add_chunk(chunks, ChunkKind::controls, [&](ByteWriter& out) { write_controls(out, manifest); });
  add_chunk(chunks, ChunkKind::events, [&](ByteWriter& out) { write_texts(out, manifest.events); });
  add_network(cartridge.rules(), ChunkKind::rules, ChunkKind::rules_certificate);
  if (const Network* picture = cartridge.picture())
    add_network(*picture, ChunkKind::picture, ChunkKind::picture_certificate);
  if (!manifest.sounds.empty())
    add_chunk(chunks, ChunkKind::sounds, [&](ByteWriter& out) { write_sounds(out, manifest); });
  if (!manifest.saved.empty())
    add_chunk(chunks, ChunkKind::saved, [&](ByteWriter& out) { write_texts(out, manifest.saved); });
  if (manifest.pixel_art) add_chunk(chunks, ChunkKind::pixel_art, [](ByteWriter& /*out*/) {});
  if (!manifest.rules_use.empty() || !manifest.picture_use.empty())
    add_chunk(chunks, ChunkKind::float32_use,
              [&](ByteWriter& out) { write_float32_use(out, manifest); });
  return chunks;
}

/// Version 2. What follows the known fields of a chunk is skipped, so that a chunk can grow.
class ChunkReader {
 public:
  Result<Cartridge> read(ByteReader& in) {
    Status status = find_chunks(in);
    if (status) status = read_manifest();
    if (!status) return status.error();
    const Result<Network> rules =
        network(ChunkKind::rules, ChunkKind::rules_certificate, NetworkKind::rules);
    if (!rules) return rules.error().within("the rules");
    if (!chunk(ChunkKind::picture)) return Cartridge::make(std::move(manifest_), *rules);
    const Result<Network> picture =
        network(ChunkKind::picture, ChunkKind::picture_certificate, NetworkKind::picture);
    if (!picture) return picture.error().within("the picture");
    return Cartridge::make(std::move(manifest_), *rules, *picture);
  }

 private:
  std::optional<ByteReader>& chunk(ChunkKind kind) {
    return chunks_[static_cast<std::size_t>(kind)];
  }

  Status find_chunks(ByteReader& in) {
    while (in.has_more()) {
      const std::string_view tag = in.text();
      ByteReader body = in.nested();
      const auto index =
          static_cast<std::size_t>(std::ranges::find(chunk_tags, tag) - chunk_tags.begin());
      if (index < chunks_.size()) {
        if (chunks_[index]) in.reject("a chunk is given twice");
        chunks_[index] = body;
      } else if (manifest_.chunks.size() == limits::chunks) {
        return make_error(ErrorCode::over_limit, "over the limit of ", limits::chunks, " chunks");
      } else {
        const ByteView bytes = body.rest();
        manifest_.chunks.push_back({std::string(tag), {bytes.begin(), bytes.end()}});
      }
    }
    if (in.failed()) return in.status();
    if (!chunk(ChunkKind::game)) return Error{"it has no \"game\" chunk"};
    return chunk(ChunkKind::rules) ? Status() : Error{"it has no \"rules\" chunk"};
  }

  Status read_manifest() {
    read_game(*chunk(ChunkKind::game), manifest_);
    if (auto& in = chunk(ChunkKind::controls)) read_controls(*in, manifest_, true);
    if (auto& in = chunk(ChunkKind::events)) manifest_.events = read_texts(*in);
    if (auto& in = chunk(ChunkKind::sounds)) read_sounds(*in, manifest_);
    if (auto& in = chunk(ChunkKind::saved)) manifest_.saved = read_texts(*in);
    if (auto& in = chunk(ChunkKind::float32_use)) read_float32_use(*in, manifest_);
    manifest_.pixel_art = chunk(ChunkKind::pixel_art).has_value();
    for (const std::optional<ByteReader>& in : chunks_) {
      if (in && in->failed()) return in->status().within("the manifest");
    }
    return {};
  }

  Result<Network> network(ChunkKind weights, ChunkKind certificate, NetworkKind kind) {
    std::optional<ByteReader>& hints = chunk(certificate);
    return read_network(*chunk(weights), kind, hints ? hints->block() : ByteView());
  }

  Manifest manifest_;
  std::array<std::optional<ByteReader>, chunk_tags.size()> chunks_;
};

/// Its fields go by their places, and it has no certificates.
inline Result<Cartridge> read_version_1(ByteReader& in) {
  Manifest manifest;
  read_game(in, manifest);
  read_controls(in, manifest, false);
  if (in.failed()) return in.status().error().within("the manifest");
  const Result<Network> rules = read_network(in, NetworkKind::rules);
  if (!rules) return rules.error().within("the rules");
  std::optional<Network> picture;
  if (in.u8() != 0) {
    const Result<Network> read = read_network(in, NetworkKind::picture);
    if (!read) return read.error().within("the picture");
    picture = *read;
  }
  if (const Status status = in.finish(); !status) return status.error();
  return Cartridge::make(std::move(manifest), *rules, picture);
}

}  // namespace detail

/// The bytes of a .cart file, in the latest version of the format.
inline Bytes encode_cartridge(const Cartridge& cartridge) {
  const std::vector<CartridgeChunk> own = detail::own_chunks(cartridge);
  return detail::seal(detail::cart_format, [&](binary::ByteWriter& out) {
    for (const auto* chunks : {&own, &cartridge.manifest().chunks}) {
      for (const auto& [tag, bytes] : *chunks) {
        out.text(tag);
        out.block(bytes);
      }
    }
  });
}

/// From the bytes of a .cart file of any version, which need not outlive the cartridge.
inline Result<Cartridge> load_cartridge(ByteView bytes) {
  Result<binary::ByteReader> in = detail::unseal(bytes, detail::cart_format);
  if (!in) return in.error();
  return detail::version_of(bytes) == 1 ? detail::read_version_1(*in)
                                        : detail::ChunkReader().read(*in);
}

}  // namespace neuralengine
