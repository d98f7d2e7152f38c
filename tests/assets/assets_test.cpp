// The loaders, on files that Tiled and Pillow wrote, and on ones as people save and spoil them.
#include "neuralengine/assets.hpp"

#include "support/checks.hpp"
#include "support/counter.hpp"

namespace neuralengine::testing {
namespace {

const std::string art = NEURALENGINE_DATA "/assets/";
constexpr SheetOptions spaced = {.width = 8, .height = 8, .margin = 1, .spacing = 2};

struct Folder : TempDirectory {
  [[nodiscard]] std::filesystem::path with(const std::string& name, std::string_view text) const {
    CHECK_OK(write_file(path / name, as_bytes(text)));
    return path / name;
  }
};

std::string text_in(const std::string& file) { return std::string(as_text(*read_file(file))); }

TEST_CASE("a map is drawn as Tiled's own rasteriser draws it, in each form that Tiled saves") {
  const std::vector<std::uint32_t> expected =
      load_sprite_sheet(art + "expected.png").frames[0].pixels;
  for (const std::string form : {"plain", "base64", "gzip", "zlib"}) {
    CAPTURE(form);
    const TileMap map = load_tile_map(art + form + ".tmj");
    ReLUBuilder game;
    game.flag("unused");
    Painter paint(game, {.width = 160, .height = 48, .pixel_art = true});
    paint.clear(0x123456);
    paint.tile_map(map,
                   load_sprite_sheet(art + (form == "gzip" ? "indexed.png" : "tiles.png"), spaced));
    Engine engine(game.build());
    const Image image = frame_of(engine, 160, 48);
    int wrong = 0;
    for (int i = 0; i < 160 * 48; ++i) {
      const std::uint32_t pixel = expected[static_cast<std::size_t>(i)];
      wrong += color_at(image, i % 160, i / 160) != (pixel == SpriteFrame::clear ? 0x123456 : pixel)
                   ? 1
                   : 0;
    }
    CHECK(wrong == 0);
    CHECK(map.layers().size() == 3);
    CHECK(map.objects("spawn").size() == 2);
    CHECK(map.objects("start").at(0).x.range().min == 12.5);
    CHECK(map.objects("spawn").at(1).y.range().min == 8);
  }
  CHECK(load_tile_map(art + "back.csv", 8).layers()[0].cells ==
        load_tile_map(art + "plain.tmj").layer("back").layers()[0].cells);
}

TEST_CASE("CSV as spreadsheets and people write it") {
  const Folder folder;
  const auto numbers = [&](std::string_view text) {
    const TileMap map = load_tile_map(folder.with("level.csv", text), 8);
    std::string all = strings::concat(map.columns(), ":");
    for (const MapTile& tile : map.layers()[0].cells) all += strings::concat(" ", tile.number);
    return all;
  };
  for (const char* text : {"1,-1,2\n3,4,5", "\uFEFF1,-1,2\r\n3,4,5\r\n\r\n", "1;;2\r3;4;5\r;;\r",
                           "1\t\t2\n3\t4\t5\n", "sep=;\n\"1\"; -1 ;2.0\n\n3;4;5\n",
                           "1,-1,2,\n3,4,5\n", " 1 -1  2\n 3  4  5\n", "1,,2,,\n3,4,5,,\n,,,,\n"})
    CHECK(numbers(text) == "3: 1 -1 2 3 4 5");
  CHECK(numbers(",,\n,7,\n1,1,1\n") == "3: -1 -1 -1 -1 7 -1 1 1 1");
  for (const auto& [text, words] :
       {std::pair{"1,2\n3,x\n", "level.csv: line 2: column 2: \"x\" is not"},
        {"1,2,3\n4,5\n", "line 2: it has 2 cells, but line 1 has 3"},
        {"1,2\n,\n3,4\n", "line 2: this row is blank"},
        {"1,5;2\n", "\"1,5\""},
        {"1,-7\n", "an empty cell is -1"},
        {"\n", "no tiles"},
        {"<?xml?><map>", "as JSON"}})
    CHECK_THROWS_WITH(numbers(text), doctest::Contains(words));
  CHECK_THROWS_WITH(load_tile_map(art + "back.csv"), doctest::Contains("how large a tile is"));
}

TEST_CASE("what a map cannot keep is refused by name") {
  const Folder folder;
  for (const auto& [from, to, words] :
       {std::tuple{"\"opacity\":1", "\"opacity\":0.5", "layers[0]: \"back\": partial transparency"},
        {"orthogonal", "isometric", "\"isometric\""},
        {R"("name":"front")", R"("name":"front", "tintcolor":"#ff0000")", "\"front\": a tint"},
        {R"("name":"near")", R"("name":"near", "offsetx":3)", "offset"},
        {"\"gzip\"", "\"zstd\"", "\"zstd\" cannot be read"},
        {R"("data":"H4sI)", R"("data":"H4sIAAAA)", "does not unpack"},
        {"\"rotation\":0", "\"rotation\":9", "rotation"},
        {"\"width\":20", "\"width\":2000000", "over the limit"},
        {"\"tilewidth\":8", "\"tilewidth\":0", "map.tmj: this map is"},
        {"}],", "},", "line "}}) {
    const auto file = folder.with("map.tmj", replaced(text_in(art + "gzip.tmj"), from, to));
    CHECK_THROWS_WITH(load_tile_map(file), doctest::Contains(words));
  }
}

TEST_CASE("what a sheet cannot keep is refused by name") {
  const Folder folder;
  std::string damaged = text_in(art + "tiles.png");
  ++damaged[100];
  for (const auto& [file, words] :
       {std::pair<std::filesystem::path, const char*>{
            art + "partial.png",
            "partial.png: the pixel at x = 3, y = 5: partial transparency (alpha 128 of 255)"},
        {art + "deep.png", "16-bit"},
        {art + "animated.png", "animated PNG"},
        {art + "none.png", "none.png: cannot read"},
        {art + "back.csv", "not a PNG"},
        {folder.with("a.png", damaged), "checksum"},
        {folder.with("b.png", damaged.substr(0, 90)), "cut short"},
        {folder.with("c.aseprite", "x"), "Export Sprite Sheet"}}) {
    const std::filesystem::path path = file;
    CHECK_THROWS_WITH(load_sprite_sheet(path), doctest::Contains(words));
  }
  CHECK_THROWS_WITH(load_sprite_sheet(art + "tiles.png", {8, 8}),
                    doctest::Contains("its width of 30 is not a whole number of frames of 8"));
  CHECK(load_sprite_sheet(art + "tiles.png", {.clear_color = 0xFF00FF}).frames[0].pixels[0] ==
        SpriteFrame::clear);
}

TEST_CASE("Aseprite's frames keep their order, their trimming and their times") {
  const Folder folder;
  std::filesystem::copy_file(art + "tiles.png", folder.path / "tiles.png");
  const SpriteSheet whole = load_sprite_sheet(art + "tiles.png", spaced);
  const std::string hash = text_in(art + "aseprite.json");
  std::string list =
      replaced(replaced(hash, "\"frames\": {", "\"frames\": ["), "},\n \"meta\"", "],\n \"meta\"");
  for (const char* name : {"9", "10", "11"})
    list = replaced(list, strings::concat("\"hero ", name, ".aseprite\":"), "");
  for (const std::string& text : {hash, list}) {
    const SpriteSheet sheet = load_sprite_sheet(folder.with("hero.json", text));
    REQUIRE(sheet.frames.size() == 3);
    CHECK(sheet.frames[0].pixels == whole.frames[0].pixels);
    CHECK(sheet.frames[2].pixels == whole.frames[2].pixels);
    CHECK(sheet.frames[1].pixels[0] == SpriteFrame::clear);
    CHECK(sheet.frames[1].pixels[8 * 2 + 1] == whole.frames[1].pixels[0]);
    CHECK(sheet.animation("walk").frames == std::vector{0, 1, 2, 1});
    CHECK(sheet.animation("walk").ticks == std::vector{6, 2, 3, 3});
    CHECK(sheet.animation("fall").frames == std::vector{2, 1, 2, 1});
    CHECK(sheet.animation("fall").frame_at(500).range().min == 1);
    CHECK_THROWS_WITH((void)sheet.animation("run"), doctest::Contains(R"(known: "fall", "walk")"));
  }
  const std::string sorted = replaced(hash, "hero 9.", "hero 12.");
  CHECK(load_sprite_sheet(folder.with("hero.json", sorted)).frames[2].pixels ==
        whole.frames[0].pixels);
  for (const auto& [from, to, words] :
       {std::tuple{"\"x\": 21", "\"x\": 25", "hero.json: frame 2: it lies outside the image"},
        {"\"to\": 2", "\"to\": 3", "frameTags[0]: it runs from frame 0 to 3"},
        {"\"fall\"", "\"walk\"", "two tags"},
        {"\"duration\": 40", R"("duration": "x")", "hero 10.aseprite: duration"},
        {"tiles.png", "gone.png", "gone.png: cannot read"}}) {
    const auto file = folder.with("hero.json", replaced(hash, from, to));
    CHECK_THROWS_WITH(load_sprite_sheet(file), doctest::Contains(words));
  }
}

}  // namespace
}  // namespace neuralengine::testing
