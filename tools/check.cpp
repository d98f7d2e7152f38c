// `neuralengine check`: whether the file alone shows float32 exactness and closure.
#include "commands.hpp"

namespace neuralengine::tools {

std::string check_text(const Cartridge& cartridge, std::string_view indent) {
  const CartridgeCheck check = check_cartridge(cartridge);
  const auto line = [&](const char* name, const NetworkCheck& found, const char* shown) {
    const std::string verdict =
        found.is_closed       ? shown
        : found.stops_at_head ? strings::concat(
                                    "proved up to its colour head: float32 never rounds in "
                                    "its first ",
                                    found.exact_neurons, " neurons")
        : found.is_exact ? "exact in float32, but not shown to be closed: " + found.failure
                         : "not shown to be exact: " + found.failure;
    return strings::concat(indent, name, ": ", printable(verdict), "\n");
  };
  const std::string rules =
      line("Rules", check.rules, "proved: float32 never rounds, and the state stays as declared");
  return check.picture ? rules + line("Picture", *check.picture, "proved: float32 never rounds")
                       : rules;
}

void add_check(CLI::App& app) {
  const auto target = std::make_shared<std::string>();
  CLI::App& command = add_on_target(
      app, "check", "Check that float32 never rounds, and that the state stays as declared",
      *target);
  host::on_run(command, [target] {
    return with_target({.target = *target}, {}, [&](const Cartridge& cartridge) -> Status {
      const CartridgeCheck check = check_cartridge(cartridge);
      Status printed = host::print(check_text(cartridge));
      if (check.passes() || !printed) return printed;
      const bool is_in_rules = !check.rules.passes();
      const Network& failed = is_in_rules ? cartridge.rules() : *cartridge.picture();
      return make_error(*target, ": the check fails at the ",
                        is_in_rules ? "rules' " : "picture's ",
                        printable((is_in_rules ? check.rules : *check.picture).failure),
                        failed.certificate().empty()
                            ? ". It has no certificate: `export --certify` searches for one"
                            : "");
    });
  });
}

}  // namespace neuralengine::tools
