#include "neuralengine/authoring/write_cartridge.hpp"

#include <cstdio>
#include <set>

#include "mistakes.hpp"
#include "neuralengine/model/cart_file.hpp"
#include "neuralengine/program.hpp"

namespace neuralengine {
namespace {

thread_local std::set<std::filesystem::path> assets_read;

constexpr FileKind depfile_kind = {"a list of dependencies", [](std::string_view head) {
                                     return strings::contains(head.substr(0, head.find('\n')),
                                                              ": \\");
                                   }};

std::string in_make_syntax(const std::filesystem::path& path) {
  std::string text;
  for (const char c : absolute(path).lexically_normal().generic_string())
    text.append(c == '$' ? "$" : (c == ' ' || c == '#' ? "\\" : "")) += c;
  return text;
}

Status write_depfile(const char* path, const char* cartridge) {
  std::string text = in_make_syntax(cartridge) + ": \\\n";
  for (const std::filesystem::path& asset : assets_read)
    text += " " + in_make_syntax(asset) + " \\\n";
  return write_file(path, as_bytes(text + "\n"), depfile_kind);
}

}  // namespace

void detail::note_asset(const std::filesystem::path& path) { assets_read.insert(path); }

Cartridge with_all_mistakes(const std::function<Cartridge()>& make_game) {
  return detail::gathering_mistakes(make_game);
}

int write_cartridge(int argc, const char* const* argv,
                    const std::function<Cartridge()>& make_game) {
  const bool lists_assets = argc == 4 && std::string_view(argv[1]) == "--depfile";
  if ((argc != 2 && !lists_assets) || argv[argc - 1][0] == '-') {
    std::fputs("Compiles a game. Its one argument is the .cart file to write.\n", stderr);
    return 2;
  }
  const char* const output = argv[argc - 1];
  try {
    Status status = uninterrupted([&] { return check_writable(output, cartridge_file); });
    if (status) {
      const Cartridge game = with_all_mistakes(make_game);
      if (lists_assets) status = uninterrupted([&] { return write_depfile(argv[2], output); });
      if (status) status = uninterrupted([&] { return save_cartridge(game, output); });
    }
    if (status) return 0;
    std::fprintf(stderr, "%s\n", status.message().c_str());
  } catch (...) {
    std::fprintf(stderr, "%s\n", exception_text());
  }
  return 1;
}

}  // namespace neuralengine
