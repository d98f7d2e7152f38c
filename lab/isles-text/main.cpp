// The program of Isles with weather: it also takes prompts, on the command line or in its window.
#include <CLI/CLI.hpp>
#include <neuralengine/host/options.hpp>
#include <nlohmann/json.hpp>

#include "isles_text_cart.hpp"
#include "reader.hpp"
#include "words_checkpoint.hpp"

namespace {

using namespace neuralengine;

constexpr const char* advice = R"(. Try "snow at night", "neon with rain" or "original world")";

std::string json_of(const isles::Reading& reading) {
  nlohmann::ordered_json json = {{"accepted", reading.refusal.empty()}};
  for (std::size_t i = 0; i < reading.edit.size(); ++i) {
    auto& value = json[std::string(isles::settings[i].state)];
    if (reading.edit[i]) value = *reading.edit[i];
    if (reading.edit[i] && i == isles::palette) value = isles::look_names[*reading.edit[i]];
  }
  if (!reading.refusal.empty()) json["reason"] = reading.refusal;
  return spaced_json(json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) + "\n";
}

/// Makes the edit as a tick, so that a recording has it. Returns the reply.
std::string obey(Engine& engine, const isles::Reading& reading) {
  if (!reading.refusal.empty()) return "Nothing changed: " + reading.refusal + advice;
  std::vector<float> controls(engine.cartridge().controls().size());
  for (const std::string& button : isles::buttons_of(reading.edit))
    controls[engine.cartridge().find_control(button)->index] = 1;
  if (const Status status = engine.step(controls); !status) return status.message();
  std::string reply;
  for (std::size_t i = 0; i < reading.edit.size(); ++i) {
    if (reading.edit[i])
      reply += (reply.empty() ? "" : ", ") + isles::settings[i].labels[*reading.edit[i]];
  }
  return reply;
}

}  // namespace

int main(int argc, char** argv) {
  const isles::Reader reader =
      *isles::Reader::load(*learning::load_checkpoint(ByteView(words_checkpoint)));
  CLI::App app;
  host::GameProgram program(app, *load_cartridge(isles_text_cart), "108 autopilot");
  program.hooks.on_text = [&](Engine& engine, std::string_view line) {
    return line.empty() ? "" : obey(engine, reader.read(line));
  };
  std::vector<std::string> said;
  std::vector<std::string> parsed;
  app.add_option("--say", said, "Change the weather first, as in \"snow at night\"; repeatable")
      ->allow_extra_args(false);
  app.add_option("--parse", parsed, "Print the edit that a prompt asks for, as JSON; repeatable")
      ->allow_extra_args(false);
  host::on_run(app, [&]() -> Status {
    for (const std::string& text : parsed) {
      if (Status status = host::print(json_of(reader.read(text))); !status) return status;
    }
    if (!parsed.empty() && said.empty() && app.count("--output") + app.count("--play") == 0)
      return {};
    std::string& opening = program.play.opening;
    for (const std::string& text : said) {
      const isles::Reading reading = reader.read(text);
      if (!reading.refusal.empty())
        return make_error("--say ", strings::quote(text), ": ", reading.refusal, advice);
      for (const std::string& button : isles::buttons_of(reading.edit)) opening += button + " ";
      opening += "\n";
    }
    if (program.shows_demo() && said.empty()) opening = "edit_only snow_on night";
    return program.run();
  });
  return host::run_command_line(app, argc, argv);
}
