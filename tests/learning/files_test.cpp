#include <numeric>

#include "learning/samples.hpp"
#include "support/reseal.hpp"

namespace neuralengine::testing {
namespace {

TEST_CASE("a checkpoint of format version 1 opens whole, and is written the same") {
  const Bytes file = *read_file(NEURALENGINE_DATA "/version_1/small.checkpoint");
  const Checkpoint stored = *load_checkpoint(ByteView(file));
  CHECK(stored.notes.at("about") == "a test");
  CHECK(stored.groups.at("layer") ==
        std::vector{Matrix::of({{1, 2, 3}, {4, 5, -0.5F}}), Matrix::of({{7, 8}})});
  CHECK(*encode_checkpoint(stored) == file);
}

TEST_CASE("a checkpoint that does not fit or is damaged changes nothing") {
  Rng rng(1);
  const TempDirectory directory;
  const std::filesystem::path path = directory.path / "model.checkpoint";
  const Mlp saved({2, 3, 1}, rng);
  Checkpoint checkpoint;
  checkpoint.put("model", saved.state());
  CHECK_OK(save_checkpoint(checkpoint, path));

  const Mlp other({2, 3, 2}, rng);
  const std::vector<Matrix> before = values_of(other.state());
  CHECK_FAILS(load_checkpoint(path)->get("model", other.state()),
              "matrix 2 of \"model\" is 1x3, and the model's 2x3");
  CHECK_FAILS(checkpoint.get("modle", other.state()), "has no \"modle\"");
  CHECK(values_of(other.state()) == before);

  checkpoint.groups["model"][0](0, 0) = NAN;
  CHECK_FAILS(save_checkpoint(checkpoint, path), "not finite");
  const Mlp loaded({2, 3, 1}, rng);
  CHECK_OK(load_checkpoint(path)->get("model", loaded.state()));
  CHECK(values_of(loaded.state()) == values_of(saved.state()));

  const Bytes file = *read_file(path);
  for (std::size_t size = 0; size < file.size(); ++size) {
    CHECK_FALSE(load_checkpoint(ByteView(file).first(size)));
    CHECK_FALSE(load_checkpoint(ByteView(resealed({file.begin(), file.begin() + size}))));
  }
}

TEST_CASE("NumPy's files are read, and ours is NumPy's") {
  const std::filesystem::path folder = NEURALENGINE_DATA "/npy";
  Matrix counting(6, 4);
  std::iota(counting.values().begin(), counting.values().end(), 0.0F);
  for (const std::string name : {"float16", "float32", "float64", "big-endian", "int32", "int64",
                                 "uint8", "uint16", "fortran"})
    CHECK(*load_npy(folder / (name + ".npy")) == counting);
  CHECK_FAILS(load_npy(folder / "complex.npy"), "complex.npy: its type \"<c8\"");

  const TempDirectory directory;
  const std::filesystem::path path = directory.path / "ours.npy";
  CHECK_OK(save_npy(counting, path));
  CHECK(*load_npy(path) == counting);
  const Bytes numpys = *read_file(folder / "float32.npy");
  const Bytes ours = *read_file(path);
  CHECK(std::ranges::equal(ByteView(ours).last(96), ByteView(numpys).last(96)));
  for (std::size_t size = 0; size < numpys.size(); ++size) {
    CHECK_OK(write_file(path, ByteView(numpys).first(size)));
    CHECK_FAILS(load_npy(path), "ours.npy: ");
  }
}

}  // namespace
}  // namespace neuralengine::testing
