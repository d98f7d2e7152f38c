#include "support/checks.hpp"

namespace neuralengine::testing {
namespace {

namespace fs = std::filesystem;

TEST_CASE("if one of several files cannot be written, none is replaced and nothing is left over") {
  const TempDirectory directory;
  CHECK_OK(write_file(directory.path / "a", as_bytes("old")));
  const std::vector<FileContent> files = {{directory.path / "a", as_bytes("new")},
                                          {directory.path / "missing/b", as_bytes("new")}};
  CHECK_FAILS(write_files(files), "missing/b: cannot write");
  CHECK(as_text(*read_file(directory.path / "a")) == "old");
  CHECK(std::distance(fs::directory_iterator(directory.path), {}) == 1);
}

TEST_CASE("replacing a file keeps its permissions and the links to it") {
  const TempDirectory directory;
  const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
  CHECK_OK(write_file(directory.path / "a", as_bytes("old")));
  fs::permissions(directory.path / "a", private_file);
  fs::create_symlink("a", directory.path / "link");
  CHECK_OK(write_file(directory.path / "link", as_bytes("new")));
  CHECK(as_text(*read_file(directory.path / "a")) == "new");
  CHECK(fs::status(directory.path / "a").permissions() == private_file);
}

TEST_CASE("a file past the limit is refused, and so is a directory") {
  const TempDirectory directory;
  CHECK_OK(write_file(directory.path / "big", {}));
  fs::resize_file(directory.path / "big", limits::file_bytes + 1);
  CHECK_FAILS(read_file(directory.path / "big"), "over the limit of 256 MiB");
  CHECK_FAILS(read_file(directory.path), "cannot read");
}

}  // namespace
}  // namespace neuralengine::testing
