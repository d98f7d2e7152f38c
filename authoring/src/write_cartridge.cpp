#include "neuralengine/authoring/write_cartridge.hpp"

#include <cstdio>

#include "neuralengine/model/cart_file.hpp"
#include "neuralengine/program.hpp"

namespace neuralengine {

int write_cartridge(int argc, const char* const* argv,
                    const std::function<Cartridge()>& make_game) {
  if (argc != 2 || argv[1][0] == '-') {
    std::fputs("Compiles a game. Its one argument is the .cart file to write.\n", stderr);
    return 2;
  }
  try {
    Status status = uninterrupted([&] { return check_writable(argv[1], cartridge_file); });
    if (status) {
      const Cartridge game = make_game();
      status = uninterrupted([&] { return save_cartridge(game, argv[1]); });
    }
    if (status) return 0;
    std::fprintf(stderr, "%s\n", status.message().c_str());
  } catch (...) {
    std::fprintf(stderr, "%s\n", exception_text());
  }
  return 1;
}

}  // namespace neuralengine
