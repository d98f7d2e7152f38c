// The console's own program.
//   console FILE.asm [-o F.cart]   makes a playable cartridge of a program
//   console [PLAY] [-o F.png]      plays the bare console, and writes a frame
#include <cstdio>
#include <string>
#include <vector>

#include <neuralengine/host/game_main.hpp>

#include "console_cart.hpp"
#include "machine.hpp"
#include "neuralengine/program.hpp"

namespace {

using namespace neuralengine;

// Steps through the memory, writing a counter that wraps at 5.
constexpr std::string_view demo = "loop: STX 0\n ADDI 1\n WRAP 5\n NEXT 7\n JMP loop";

Status make_cartridge(const std::filesystem::path& source, const std::filesystem::path& output) {
  const Result<console::Program> program = console::load_program(source);
  if (!program) return program.error();
  const std::string name = source.stem().string();
  ReLUBuilder game({.id = strings::is_utf8(name) ? name : "program"});
  const console::Machine machine(game, *program);
  console::add_program_rules(game, machine, *program);
  console::add_screen(game, machine);
  console::add_picture(game, machine);
  const Cartridge built = game.build();
  return uninterrupted([&] { return save_cartridge(built, output); });
}

int assemble_main(const std::vector<std::string>& given) {
  const bool named = given.size() == 4 && (given[2] == "-o" || given[2] == "--output");
  const auto output = named ? std::filesystem::path(given[3])
                            : std::filesystem::path(given[1]).filename().replace_extension(".cart");
  if ((given.size() != 2 && !named) || output.extension() != ".cart" ||
      given[1].ends_with(".cart")) {
    std::fputs("usage: console FILE.asm [-o F.cart]\n", stderr);
    return 2;
  }
  const Status status = make_cartridge(given[1], output);
  std::fprintf(stderr, "%s\n",
               (status ? "Wrote " + output.string() : "console: " + status.message()).c_str());
  return status ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  report_uncaught_exceptions();
  const std::vector<std::string> given(argv, argv + argc);
  if (argc > 1 && !given[1].starts_with('-')) return assemble_main(given);
  const console::Program program = *console::assemble(demo);
  std::vector<std::string> settings;
  for (std::size_t i = 0; i < console::line_count; ++i) {
    settings.push_back(strings::concat("op", i, "=", program.ops[i]));
    settings.push_back(strings::concat("arg", i, "=", program.args[i]));
  }
  return host::game_main(argc, argv, console_cart, "392", {.demo_settings = settings});
}
