#include "neuralengine/authoring/write_cartridge.hpp"

#include <cstdio>

#include "neuralengine/authoring/error.hpp"
#include "neuralengine/model/cart_codec.hpp"

namespace neuralengine {

int write_cartridge(int argc, const char* const* argv,
                    const std::function<Cartridge()>& make_game) {
  if (argc != 2 || argv[1][0] == '-') {
    std::fputs("Compiles a game. Its one argument is the .cart file to write.\n", stderr);
    return 2;
  }
  Status status;
  try {
    status = save_cartridge(make_game(), argv[1]);
  } catch (const AuthorError& error) {
    status = Error{error.what()};
  }
  if (!status) std::fprintf(stderr, "%s\n", status.message().c_str());
  return status ? 0 : 1;
}

}  // namespace neuralengine
