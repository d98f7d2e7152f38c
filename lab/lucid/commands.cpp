#include "commands.hpp"

#include <future>

#include "depth_file.hpp"
#include "files.hpp"
#include "neuralengine/host/output.hpp"
#include "pictures.hpp"
#include "reference.hpp"
#include "renderer.hpp"
#include "scene_maker.hpp"
#include "scene_shot.hpp"

namespace neuralengine::lucid {
namespace {

/// Runs long work with its progress on standard error. Ctrl-C stops it, and lets it clean up first.
template <class Work>
auto watched(const Work& work) {
  const HeldSignals held;
  std::atomic<bool> stop = false;
  const Watch watch = {
      stop, [](const std::string& doing) { std::fprintf(stderr, "%s\n", doing.c_str()); }};
  auto outcome = std::async(std::launch::async, work, watch);
  while (outcome.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready)
    stop = !HeldSignals::check();
  return outcome.get();
}

World lifted_scene(const LiftCommand& command, const LiftOptions& options) {
  if (!command.depth.empty() || command.focal)
    throw Error{"a scene has its own depth and focal length", ErrorCode::bad_call};
  Scene scene;
  must(scene.apply(as_text(must(read_file(command.input)))).in_file(command.input));
  return world_of_scene(source_of(scene, command.light.empty() ? "day" : command.light), options);
}

/// A view of over 150 degrees comes of a length in millimetres.
void check_photographs_lens(const Shot& shot) {
  const int side = std::max(shot.picture.width(), shot.picture.height());
  if (shot.focal > 0 && 8 * shot.focal < static_cast<float>(side))
    throw make_error(ErrorCode::bad_value, "--focal is in pixels, and ", shot.focal,
                     " is too few for this picture; a full-frame lens of so many millimetres has ",
                     std::lround(shot.focal * static_cast<float>(side) / 36));
  must(check_lens(shot.picture.width(), shot.picture.height(), shot.focal));
}

World lifted_picture(const LiftCommand& command, const LiftOptions& options) {
  if (!command.light.empty()) throw Error{"--light is for a .scene", ErrorCode::bad_call};
  Shot shot = {must(decode_file(command.input, decode_picture)), {}, 0};
  shot.focal = command.focal.value_or(usual_focal(shot.picture.width(), shot.picture.height()));
  check_photographs_lens(shot);
  const auto guess = [&](const Watch& watch) {
    watch.step("With no --depth, the depth model guesses it");
    return Models(command.models).depth_of(shot.picture, watch);
  };
  shot.depth =
      command.depth.empty() ? watched(guess) : must(decode_file(command.depth, decode_depth));
  return must(lift(std::move(shot), options).in_file(command.depth));
}

void tell_written(const World& world, const std::string& file) {
  std::fprintf(stderr, "Wrote %s, with %zu Gaussians\n", file.c_str(), world.field->size());
  if (world.source && has_extension(file, ".ply"))
    std::fputs("A .ply holds no scene, so to change this world later, keep a .lucid\n", stderr);
}

Status save_and_tell(const World& world, const std::string& file) {
  Status status = save_world(world, file);
  if (status) tell_written(world, file);
  return status;
}

}  // namespace

Status LiftCommand::run() const {
  must(check_world_output(output));
  const LiftOptions options = {static_cast<std::size_t>(gaussians)};
  World world = has_extension(input, ".scene") ? lifted_scene(*this, options)
                                               : lifted_picture(*this, options);
  world.description = description;
  return save_and_tell(world, output);
}

Status RenderCommand::run() const {
  if (!has_extension(output, ".png"))
    return Error{"the name must end in .png", ErrorCode::bad_call}.in_file(output);
  must(check_pose(pose.value_or(Pose())));
  const World world = must(open_world(input)).world;
  const auto [width, height] = frame.size.value_or(host::Size{world.home.width, world.home.height});
  must(check_image_size(width, height));
  Camera camera =
      world.camera(pose.value_or(Pose()), static_cast<int>(width), static_cast<int>(height));
  if (!pose) camera.eye = eye.empty() ? Vector3f::Zero() : Vector3f(eye[0], eye[1], eye[2]);
  if (!camera.eye.allFinite()) return Error{"--eye takes three numbers", ErrorCode::bad_value};
  if (focal) must(check_lens(width, height, camera.focal = *focal));
  Image image = is_reference ? draw_reference(*world.field, camera)
                             : Image(camera.width, camera.height, PixelFormat::rgb);
  if (!is_reference) must(FieldRenderer(world.field, frame.threads).draw(camera, image));
  return save_view(image, output);
}

Status AskCommand::run(const CrewOptions& options) const {
  must(check_world_output(output));
  const World world = input.empty() ? World() : must(open_world(input)).world;
  Request asked = request;
  if (!at.empty())
    asked.spot = {world.home.width,
                  world.home.height,
                  {at[0], at[1]},
                  radius.value_or(usual_radius * 2 * world.home.middle().minCoeff())};
  const Place made = must(
      watched([&](const Watch& watch) { return Crew(options).carry_out(world, asked, watch); }));
  return save_and_tell(made.world, output);
}

Status convert_worlds(const std::vector<std::string>& files, const std::string& output) {
  for (const std::string& file : files) {
    if (is_same_file(file, output))
      return Error{"it would replace itself", ErrorCode::bad_call}.in_file(file);
  }
  must(check_world_output(output));
  if (files.empty() && !has_extension(output, ".html"))
    return Error{"name the world to convert", ErrorCode::bad_call};
  const std::vector<NamedWorld> worlds = must(open_shelf(files));
  must(save_worlds(worlds, output));
  if (worlds.size() == 1)
    tell_written(worlds[0].world, output);
  else
    std::fprintf(stderr, "Wrote %s, with %zu worlds\n", output.c_str(), worlds.size());
  return {};
}

Result<std::vector<NamedWorld>> open_shelf(const std::vector<std::string>& files) {
  std::vector<std::filesystem::path> paths(files.begin(), files.end());
  if (files.empty()) {
    for (const char* name : {"village", "harbour", "keep", "outpost"})
      paths.emplace_back(strings::concat(LUCID_WORLDS, "/", name, ".lucid"));
  }
  std::vector<NamedWorld> shelf;
  for (const std::filesystem::path& path : paths) {
    Result<NamedWorld> world = open_world(path);
    if (!world) return world.error();
    shelf.push_back(*std::move(world));
  }
  return shelf;
}

}  // namespace neuralengine::lucid
