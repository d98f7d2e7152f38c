// The JSON files of the NV2 engine's MeMLP, and saved replies of Open-Meteo. See docs/memlp.md.
// A file is replaced in one step, so a failure or a kill leaves the old one whole.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "neuralengine/memlp/terrain.hpp"
#include "neuralengine/model/file.hpp"

namespace neuralengine::memlp {

inline constexpr std::string_view bundle_format = "nv2-model-bundle";

// Each save_ function replaces only a file of its own kind.
inline constexpr FileKind bundle_file = {"a bundle", [](std::string_view head) {
                                           return detail::contains(head, bundle_format) &&
                                                  detail::contains(head, R"("checkpoint")");
                                         }};
inline constexpr FileKind model_file = {"a MeMLP checkpoint", [](std::string_view head) {
                                          return detail::contains(head, R"("dim")") &&
                                                 !bundle_file.recognises(head);
                                        }};
inline constexpr FileKind samples_file = {"a dataset", [](std::string_view head) {
                                            return detail::contains(head, R"("samples")") ||
                                                   detail::contains(head, R"("targets")");
                                          }};

struct Bundle {
  Model model;
  std::string author = {};
  std::string description = {};
  std::string biome_hint = {};
  std::string exported_at = {};
};

struct Samples {
  std::vector<Sample> samples;
  std::size_t skipped = 0;  ///< Rows that were not finite.
};

/// In either form. A null weight is 0; the heads that the older form lacks start afresh.
Result<Model> model_from_json(std::string_view text);
std::string model_to_json(const Model& model);
Result<Model> load_model(const std::filesystem::path& path);
[[nodiscard]] Status save_model(const Model& model, const std::filesystem::path& path);

Result<Bundle> load_bundle(const std::filesystem::path& path);
[[nodiscard]] Status save_bundle(const Bundle& bundle, const std::filesystem::path& path);

Result<Samples> load_samples(const std::filesystem::path& path);
[[nodiscard]] Status save_samples(std::span<const Sample> samples,
                                  const std::filesystem::path& path);

/// Every reading with both temperature_2m and relative_humidity_2m, in a reply or a list of them.
Result<std::vector<Climate>> load_climate(const std::filesystem::path& path);

}  // namespace neuralengine::memlp
