// `neuralengine new`: a small working game, with its CMake project and a test, from template/.
#include <algorithm>
#include <array>

#include "commands.hpp"
#include "neuralengine/output_folder.hpp"
#include "neuralengine/templates.hpp"

// Made by CMake from template/.
#include "CMakeLists_txt_in.hpp"
#include "README_md_in.hpp"
#include "game_cpp.hpp"
#include "game_test_cpp.hpp"

namespace neuralengine::tools {
namespace {

/// It goes into C++, CMake and a shell, so it keeps only letters, digits and hyphens.
std::string id_for(const std::filesystem::path& directory) {
  std::error_code unknown;
  const std::filesystem::path folder =
      (absolute(directory, unknown) / "").lexically_normal().parent_path();
  std::string id = strings::plain_name(folder.filename().string(), '-');
  id.erase(std::ranges::unique(id, [](char a, char b) { return a == '-' && b == '-'; }).begin(),
           id.end());
  id.erase(0, id.find_first_not_of('-'));
  id.erase(id.find_last_not_of('-') + 1);
  return id.empty() ? "game" : id;
}

/// Where this program was built or installed, as a quoted CMake argument: either is a package.
std::string package_hint() {
  std::error_code unknown;  // Then CMake's own search, which follows PATH, has to do.
  const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", unknown);
  std::string quoted = "\"";
  for (const char c : program.parent_path().parent_path().string()) {
    if (std::string_view("\\\"$;").find(c) != std::string_view::npos) quoted += '\\';
    quoted += c;
  }
  return quoted + "\"";
}

Status new_project(const std::filesystem::path& directory) {
  const strings::Fields fields = {{"id", id_for(directory)}, {"hint", package_hint()}};
  const std::array<FileContent, 5> templates = {{{"CMakeLists.txt", CMakeLists_txt_in},
                                                 {"README.md", README_md_in},
                                                 {"game.cpp", game_cpp},
                                                 {"game_test.cpp", game_test_cpp},
                                                 {".gitignore", as_bytes("/build/\n")}}};
  const HeldSignals held;
  const Result<OutputFolder> folder = OutputFolder::open(directory, "a new project");
  if (!folder) return folder.error();
  std::array<std::string, templates.size()> texts;
  std::vector<FileContent> files;
  for (const auto& [name, outline, kind] : templates) {
    std::error_code absent;
    if (exists(symlink_status(directory / name, absent))) {
      return make_error(ErrorCode::file, (directory / name).string(),
                        " is already there; name a new directory");
    }
    texts[files.size()] = strings::fill_template(as_text(outline), fields);
    files.push_back({name, as_bytes(texts[files.size()])});
  }
  if (Status status = folder->write(files); !status) return status;
  std::fprintf(stderr,
               "Made %s. In it, edit game.cpp, and run:\n  cmake -B build\n  cmake --build build "
               "--target play\n",
               directory.string().c_str());
  return {};
}

}  // namespace

void add_new(CLI::App& app) {
  const auto directory = std::make_shared<std::string>();
  CLI::App& command = *app.add_subcommand("new", "Start a game of your own");
  host::add_path(command, "DIR", *directory, "The directory to make")->type_name("DIR")->required();
  host::on_run(command, [directory] { return new_project(*directory); });
}

}  // namespace neuralengine::tools
