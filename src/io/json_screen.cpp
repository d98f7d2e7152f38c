#include "io/json_screen.hpp"

#include "io/hex_color.hpp"
#include "io/json_fields.hpp"

namespace neuralengine::detail::json {
namespace {

std::uint32_t color_in(const Json& json) {
  const std::string text = text_of(json);
  if (text.size() != 7 || text[0] != '#' ||
      text.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string::npos)
    throw make_error(quote(text), " is not a colour, such as #2f55c8");
  return static_cast<std::uint32_t>(std::stoul(text.substr(1), nullptr, 16));
}

std::map<char, std::uint32_t> palette_in(const Json& screen) {
  std::map<char, std::uint32_t> palette;
  if (!screen.contains("palette")) return palette;
  each(screen, "palette", [&](const Json& entry) {
    const std::string ink = field(entry, "ink", text_of);
    if (ink.size() != 1) throw make_error(quote(ink), " is not one character of ASCII");
    if (!palette.emplace(ink[0], field(entry, "color", color_in)).second)
      throw make_error(quote(ink), " has two colours");
  });
  return palette;
}

std::vector<std::string> tile_in(const Json& json) {
  expect(json, json.is_array(), "a list of rows");
  std::vector<std::string> rows;
  for (const Json& row : json) rows.push_back(text_of(row));
  return rows;
}

ScreenMessage message_in(const Json& json) {
  return {field(json, "text", text_of), field_or(json, "ending", false, bool_of)};
}

}  // namespace

Document stored_form_of(const TileScreen& screen) {
  const auto entry_of = [](const auto& entry) {
    return Document{{"ink", std::string(1, entry.first)}, {"color", hex_color(entry.second)}};
  };
  const auto message_of = [](const ScreenMessage& message) {
    return Document{{"text", message.text}, {"ending", message.is_ending}};
  };
  return {{"network", screen_json_name},
          {"columns", screen.columns},
          {"rows", screen.rows},
          {"tiles", screen.tiles},
          {"palette", list_of(screen.palette, entry_of)},
          {"background", hex_color(screen.background)},
          {"counters", screen.counters},
          {"messages", list_of(screen.messages, message_of)},
          {"buttons", screen.buttons}};
}

Shape screen_shape() {
  return {screen_key,
          0,
          {{"network"},
           {"columns"},
           {"rows"},
           {"tiles", 2},
           {"palette", 1, {{"ink"}, {"color"}}},
           defaulted("background"),
           defaulted("counters", 1),
           {"messages", 1, {{"text"}, defaulted("ending")}},
           defaulted("buttons", 1)}};
}

TileScreen screen_in(const Json& json, const std::function<Network(const Json&)>& load) {
  TileScreen screen = {field(json, "network", load)};
  if (screen.network.kind() != NetworkKind::function)
    throw make_error("its network must be a sparse-relu-net-v1");
  screen.columns = field(json, "columns", index_of);
  screen.rows = field(json, "rows", index_of);
  screen.tiles = items_of(json, "tiles", tile_in);
  screen.palette = palette_in(json);
  screen.background = field_or(json, "background", screen.background, color_in);
  screen.counters = items_of(json, "counters", text_of);
  screen.messages = items_of(json, "messages", message_in);
  screen.buttons = items_of(json, "buttons", text_of);
  if (const Status status = check_screen_form(screen); !status) throw Error(status.error());
  return screen;
}

}  // namespace neuralengine::detail::json
