#include "ply.hpp"

#include <algorithm>
#include <map>

#include "ply_reader.hpp"

namespace neuralengine::lucid {
namespace {

constexpr float constant_harmonic = 0.28209479F;

/// The properties of a Gaussian, in the usual order, but for the normals, which mean nothing.
std::vector<std::string> property_names(std::size_t terms) {
  std::vector<std::string> names = {"x", "y", "z"};
  const auto add = [&](std::string_view stem, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) names.push_back(strings::concat(stem, i));
  };
  add("f_dc_", 3);
  add("f_rest_", 3 * terms);
  names.emplace_back("opacity");
  add("scale_", 3);
  add("rot_", 4);
  return names;
}

int degree_of(const PlyReader::Element& vertices) {
  const auto count = std::ranges::count_if(vertices.properties, [](const auto& property) {
    return property.name.starts_with("f_rest_");
  });
  for (int degree = 0; degree <= highest_degree; ++degree) {
    if (count == 3 * degree * (degree + 2)) return degree;
  }
  throw make_error(ErrorCode::unsupported, "it has ", count,
                   " f_rest properties; harmonics of degree 0 to 3 have 0, 9, 24 or 45");
}

std::size_t column_of(const PlyReader::Element& vertices, const std::string& name) {
  const auto& all = vertices.properties;
  const auto find = [&](std::string_view wanted) {
    return std::ranges::find(all, wanted, &PlyReader::Property::name);
  };
  if (find(name) != all.end() && find(name)->count_type == nullptr) return find(name) - all.begin();
  throw make_error(ErrorCode::unsupported,
                   find("packed_position") != all.end()
                       ? "it is a compressed .ply; export it uncompressed"
                       : "its vertices have no " + name + ", so they are not 3D Gaussians");
}

void read_gaussians(PlyReader& reader, const PlyReader::Element& vertices, Field& field) {
  std::vector<std::size_t> columns;
  for (const std::string& name : property_names(field.terms()))
    columns.push_back(column_of(vertices, name));
  field.gaussians.resize(vertices.rows);
  field.harmonics.resize(field.size() * field.terms());
  for (std::size_t i = 0; i < field.size(); ++i) {
    const std::vector<double>& row = reader.read_row(vertices);
    auto next = [&, at = columns.begin()]() mutable { return static_cast<float>(row[*at++]); };
    Gaussian& gaussian = field.gaussians[i];
    for (float& part : gaussian.position) part = next();
    for (float& part : gaussian.color) part = 0.5F + constant_harmonic * next();
    for (std::size_t k = 0; k < 3 * field.terms(); ++k)
      field.harmonics[i * field.terms() + k % field.terms()][static_cast<int>(k / field.terms())] =
          next();
    gaussian.opacity = 1 / (1 + std::exp(-next()));
    for (float& part : gaussian.scale) part = std::exp(next());
    const Eigen::Quaterniond turn{next(), next(), next(), next()};
    if (turn.norm() != 0) gaussian.rotation.coeffs() = (turn.coeffs() / turn.norm()).cast<float>();
  }
}

void write_gaussian(binary::ByteWriter& out, const Field& field, std::size_t i) {
  const Gaussian& gaussian = field.gaussians[i];
  for (const float part : gaussian.position) out.f32(part);
  for (int normal = 0; normal < 3; ++normal) out.f32(0);
  for (const float part : gaussian.color) out.f32((part - 0.5F) / constant_harmonic);
  for (std::size_t k = 0; k < 3 * field.terms(); ++k)
    out.f32(field.harmonics[i * field.terms() + k % field.terms()]
                           [static_cast<int>(k / field.terms())]);
  // Not every reader takes an infinite number.
  out.f32(std::clamp(std::log(gaussian.opacity / (1 - gaussian.opacity)), -16.0F, 16.0F));
  for (const float part : gaussian.scale) out.f32(std::log(std::max(part, 1e-30F)));
  const auto& turn = gaussian.rotation;
  for (const float part : {turn.w(), turn.x(), turn.y(), turn.z()}) out.f32(part);
}

/// The first numbers of each element but the vertices, by the name of its first property.
using Extras = std::map<std::string_view, std::vector<double>>;

void read_extra(PlyReader& reader, const PlyReader::Element& element, Extras& extras) {
  constexpr std::uint64_t most_kept = 16;
  for (std::uint64_t i = 0; i < element.rows; ++i) {
    const double first = reader.read_row(element)[0];
    if (i < most_kept) extras[element.properties[0].name].push_back(first);
  }
}

void set_lens(Camera& home, double width, double height, double focal) {
  const auto side = [](double pixels) {
    return pixels >= 0 && pixels < 1e9 ? static_cast<int>(pixels) : 0;
  };
  if (Status status = check_lens(side(width), side(height), focal); !status)
    throw status.error().within("its camera");
  home = {side(width), side(height), static_cast<float>(focal)};
}

void apply_sharp_extras(Extras& extras, Field& field, Camera& home) {
  const std::vector<double>& lens = extras["intrinsic"];
  const std::vector<double>& size = extras["image_size"];
  if (lens.size() == 9 && size.size() == 2) set_lens(home, size[0], size[1], lens[0]);
  if (lens.size() == 4) set_lens(home, lens[2], lens[3], lens[0]);
  if (extras["color_space"] != std::vector{1.0}) return;
  for (Gaussian& gaussian : field.gaussians) {
    for (float& part : gaussian.color)  // from linear light to sRGB
      part = part <= 0.0031308F ? 12.92F * part : 1.055F * std::pow(part, 1 / 2.4F) - 0.055F;
  }
}

/// Ours is "neuralengine home WIDTH HEIGHT FOCAL NEAREST MIDDLE".
std::optional<Distances> apply_own_comment(const PlyReader::Words& words, Camera& home) {
  std::array<float, 5> numbers = {};
  if (words.size() != 2 + numbers.size() || words[0] != "neuralengine" || words[1] != "home")
    return {};
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (!strings::parse_number(words[2 + i], numbers[i]) || !is_known(numbers[i])) return {};
  }
  set_lens(home, numbers[0], numbers[1], numbers[2]);
  return Distances{numbers[3], numbers[4]};
}

}  // namespace

Result<World> decode_ply(ByteView file) try {
  PlyReader reader(file);
  const auto& elements = reader.elements();
  const auto vertices =
      std::ranges::find(elements, std::string_view("vertex"), &PlyReader::Element::name);
  if (vertices == elements.end()) return Error{"it has no vertices", ErrorCode::unsupported};
  if (Status status = check_count(vertices->rows); !status) return status.error();
  reader.check_size();
  Field field = {.gaussians = {}, .degree = degree_of(*vertices)};
  Extras extras;
  for (const PlyReader::Element& element : elements)
    &element == &*vertices ? read_gaussians(reader, element, field)
                           : read_extra(reader, element, extras);
  reader.finish();

  World world;
  apply_sharp_extras(extras, field, world.home);
  if (Status status = check_numbers(field); !status) return status.error();
  world.field = std::make_shared<Field>(std::move(field));
  std::optional<Distances> distances;
  for (const PlyReader::Words& comment : reader.comments()) {
    if (!distances) distances = apply_own_comment(comment, world.home);
  }
  find_home(world);
  if (distances) set_distances(world, *distances);
  return world;
} catch (const Error& error) {
  return error;
}

Result<Bytes> encode_ply(const World& world) {
  const Field& field = *world.field;
  std::vector<std::string> names = property_names(field.terms());
  names.insert(names.begin() + 3, {"nx", "ny", "nz"});
  std::string header =
      strings::concat("ply\nformat binary_little_endian 1.0\nelement vertex ", field.size(), "\n");
  for (const std::string& name : names) header += "property float " + name + "\n";
  // It comes last, since some viewers take the third line for the count.
  header += strings::concat("comment neuralengine home ", world.home.width, " ", world.home.height,
                            " ", world.home.focal, " ", world.distances.nearest, " ",
                            world.distances.middle, "\nend_header\n");
  const std::size_t size = header.size() + field.size() * names.size() * sizeof(float);
  if (size > limits::file_bytes)
    return make_error(ErrorCode::over_limit, "as a .ply it would take ", size,
                      " bytes, over the limit of ", limits::file_bytes >> 20U, " MiB");
  Bytes file(size);
  std::ranges::copy(header, file.begin());
  binary::ByteWriter out({file.data() + header.size(), size - header.size()});
  for (std::size_t i = 0; i < field.size(); ++i) write_gaussian(out, field, i);
  return file;
}

}  // namespace neuralengine::lucid
