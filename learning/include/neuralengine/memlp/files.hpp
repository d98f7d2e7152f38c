// The JSON files of the NV2 engine's MeMLP, and saved replies of Open-Meteo. See docs/memlp.md.
// A file is replaced in one step, so a failure or a kill leaves the old one whole.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "neuralengine/memlp/terrain.hpp"
#include "neuralengine/model/file.hpp"

namespace neuralengine::memlp {

/// What a bundle has as its "format".
inline constexpr std::string_view bundle_format = "nv2-model-bundle";

// Each save_ function replaces only a file of its own kind.
/// Recognises a bundle, which is all that save_bundle replaces.
inline constexpr FileKind bundle_file = {"a bundle", [](std::string_view head) {
                                           return strings::contains(head, bundle_format) &&
                                                  strings::contains(head, R"("checkpoint")");
                                         }};
/// Recognises a checkpoint, which is all that save_model replaces.
inline constexpr FileKind model_file = {"a MeMLP checkpoint", [](std::string_view head) {
                                          return strings::contains(head, R"("dim")") &&
                                                 !bundle_file.recognises(head);
                                        }};
/// Recognises a dataset, which is all that save_samples replaces.
inline constexpr FileKind samples_file = {"a dataset", [](std::string_view head) {
                                            return strings::contains(head, R"("samples")") ||
                                                   strings::contains(head, R"("targets")");
                                          }};

/// A model to share, with notes. The notes are free text, and are empty if the file lacks them.
struct Bundle {
  Model model;                   ///< Stored as a whole checkpoint.
  std::string author = {};       ///< Who trained it.
  std::string description = {};  ///< What it is for.
  std::string biome_hint = {};   ///< The kind of terrain that it suits.
  std::string exported_at = {};  ///< When it was made; saving does not fill it in.
};

/// What load_samples found in a dataset.
struct Samples {
  std::vector<Sample> samples;  ///< At least one. Each target adds up to 1.
  std::size_t skipped = 0;      ///< Rows that were not finite.
};

/// In either form. A null weight is 0; the heads that the older form lacks start afresh.
Result<Model> model_from_json(std::string_view text);
/// The text that save_model writes, in the newer form. It does not check the model.
std::string model_to_json(const Model& model);
/// Reads a checkpoint, as model_from_json does. Fails if the model fails its check().
Result<Model> load_model(const std::filesystem::path& path);
/// Writes a checkpoint. Fails, and writes nothing, if the model fails its check().
[[nodiscard]] Status save_model(const Model& model, const std::filesystem::path& path);

/// Fails unless the file is a bundle of version 1 whose model passes its check().
Result<Bundle> load_bundle(const std::filesystem::path& path);
/// Fails, and writes nothing, if the model fails its check().
[[nodiscard]] Status save_bundle(const Bundle& bundle, const std::filesystem::path& path);

/// Skips and counts rows that are not finite. Fails if none is left, a row has the wrong length, or
/// a target is negative or all 0.
Result<Samples> load_samples(const std::filesystem::path& path);
/// Writes what load_samples reads. Fails if there are no samples.
[[nodiscard]] Status save_samples(std::span<const Sample> samples,
                                  const std::filesystem::path& path);

/// Every reading with both temperature_2m and relative_humidity_2m, in a reply or a list of them.
Result<std::vector<Climate>> load_climate(const std::filesystem::path& path);

}  // namespace neuralengine::memlp
