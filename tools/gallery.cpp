// `neuralengine gallery`: a page for each game, and an index of them with thumbnails.
#include <algorithm>
#include <deque>
#include <map>
#include <set>

#include "commands.hpp"
#include "neuralengine/export.hpp"
#include "neuralengine/json.hpp"
#include "neuralengine/output_folder.hpp"
#include "neuralengine/png.hpp"
#include "neuralengine/templates.hpp"
#include "neuralengine/tile_screen.hpp"

namespace neuralengine::tools {
namespace {

/// After a few seconds of its pilot, if it has one.
Result<Bytes> thumbnail_of(const Cartridge& cartridge) {
  Engine engine(cartridge);
  if (const auto pilot = cartridge.find_role(ControlRole::pilot); pilot && engine.hold(*pilot))
    engine.step(200);
  Image image(640, 480, PixelFormat::rgb);
  const Status status = Renderer(cartridge).render(engine.view(), image);
  return status ? encode_png(image) : status.error();
}

/// A game that is refused one still has its other page.
std::optional<std::string> css_page_of(const Cartridge& cartridge, const std::string& target) {
  if (!has_screen(cartridge)) return std::nullopt;
  Result<std::string> page = to_css(cartridge).in_file(target);
  if (page) return *std::move(page);
  std::fprintf(stderr, "No page in CSS for %s\n", printable(page.message()).c_str());
  return std::nullopt;
}

/// In lower case, since some file systems take two cases for one name.
std::string free_name(const std::string& id, std::set<std::string>& taken) {
  std::string name = strings::plain_name(id.substr(0, 100), '-');
  std::ranges::transform(name, name.begin(),
                         [](char c) { return c >= 'A' && c <= 'Z' ? c + 'a' - 'A' : c; });
  const std::string stem = name.find_first_not_of('-') == std::string::npos ? "game" : name;
  name = stem;
  for (int copy = 2; !taken.insert(name).second; ++copy) name = strings::concat(stem, "-", copy);
  return name;
}

/// The pages and thumbnails that the directory's index links to.
std::set<std::string> listed_files(const OutputFolder& folder) {
  std::set<std::string> names;
  if (!folder.has("index.html", gallery_file)) return names;
  const Result<Bytes> index = read_file(folder / "index.html");
  const std::string_view text = index ? as_text(*index) : "";
  for (const std::string_view opening : {R"(<a href=")", R"(<img alt="" src=")"}) {
    for (std::size_t at = text.find(opening); at != std::string_view::npos;
         at = text.find(opening, at)) {
      at += opening.size();
      const std::filesystem::path name = text.substr(at, text.find('"', at) - at);
      if (name == name.filename()) names.insert(name.string());
    }
  }
  return names;
}

Status replace_gallery(const OutputFolder& folder, const std::vector<FileContent>& files) {
  std::set<std::string> earlier = listed_files(folder);
  for (const FileContent& file : files) {
    // Any PNG looks like a thumbnail.
    if (earlier.erase(file.path.string()) == 0 && folder.has(file.path, png_file)) {
      return make_error(ErrorCode::file, (folder / file.path).string(),
                        ": it is not part of a gallery, so it is not replaced; remove it, or "
                        "name another directory");
    }
  }
  Status status = folder.write(files);
  for (const std::string& stale : earlier) {
    if (status) status = folder.remove(stale, stale.ends_with(".png") ? png_file : page_file);
  }
  return status;
}

Status gallery(const std::vector<std::string>& targets, const std::string& directory) {
  std::set<std::string> taken = {"index"};
  std::vector<GalleryEntry> entries;
  std::deque<Bytes> contents;
  std::vector<FileContent> files;
  const auto add = [&](const std::string& name, ByteView bytes, const FileKind& kind) {
    files.push_back({name, contents.emplace_back(bytes.begin(), bytes.end()), kind});
  };
  std::map<std::string, int> uses_of_id;
  for (const std::string& target : targets) {
    const Result<Cartridge> cartridge = open_cartridge(target);
    if (!cartridge) return cartridge.error();
    entries.push_back({*cartridge, "", ""});
    ++uses_of_id[cartridge->manifest().id];
  }
  const HeldSignals held;
  const Result<OutputFolder> folder = OutputFolder::open(directory, "a gallery");
  if (!folder) return folder.error();
  if (Status status = check_writable(*folder / "index.html", gallery_file); !status) return status;
  for (std::size_t i = 0; i < targets.size(); ++i) {
    if (Status status = HeldSignals::check(); !status) return status;
    auto& [cartridge, page_name, thumbnail_name, css_name] = entries[i];
    const Result<std::string> page = to_html(cartridge).in_file(targets[i]);
    if (!page) return page.error();
    // The looks of one game share its id, so they go by their files' names.
    const std::string& id = cartridge.manifest().id;
    const std::string name = free_name(
        uses_of_id[id] == 1 ? id : std::filesystem::path(targets[i]).stem().string(), taken);
    add(page_name = name + ".html", as_bytes(*page), page_file);
    if (const auto css = css_page_of(cartridge, targets[i]))
      add(css_name = free_name(name + "-css", taken) + ".html", as_bytes(*css), page_file);
    if (cartridge.picture() == nullptr) continue;
    const Result<Bytes> png = thumbnail_of(cartridge).in_file(targets[i]);
    if (!png) return png.error();
    add(thumbnail_name = name + ".png", *png, png_file);
  }
  add("index.html", as_bytes(gallery_html(entries)), gallery_file);
  Status status = replace_gallery(*folder, files);
  if (status) std::fprintf(stderr, "Wrote %s\n", (*folder / "index.html").string().c_str());
  return status;
}

}  // namespace

void add_gallery(CLI::App& app) {
  const auto targets = std::make_shared<std::vector<std::string>>();
  const auto directory = std::make_shared<std::string>();
  CLI::App& command =
      *app.add_subcommand("gallery", "Write a web page for each game, and an index");
  command.add_option("TARGET", *targets, "The games")->required();
  host::add_path(command, "-o,--output", *directory, "The directory to write")->required();
  host::on_run(command, [targets, directory] { return gallery(*targets, *directory); });
}

}  // namespace neuralengine::tools
