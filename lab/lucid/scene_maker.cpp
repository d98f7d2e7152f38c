#include "scene_maker.hpp"

#include <regex>

#include "lights.hpp"
#include "placing.hpp"
#include "scene_shot.hpp"
#include "studio/answer.hpp"

namespace neuralengine::lucid {
namespace {

constexpr float stride = 0.6F;  // of the nearest distance, in going onward

/// The studio takes one or two things at a time.
std::vector<std::string> sentences_of(const std::string& text) {
  const std::regex between(R"([.;!]+(\s+|$)|[\r\n]+)");
  return {std::sregex_token_iterator(text.begin(), text.end(), between, -1), {}};
}

/// A scene while it is being changed.
struct Site {
  Scene scene;
  std::string light;
  std::string subject = {};     // what "it" means
  std::optional<Lot> lot = {};  // for new objects, unless the request says where

  /// Stands the objects that a program made on the lot, unless it names one that was there.
  void bring(const std::vector<SceneBox>& before, const std::string& program, bool may_shrink) {
    const auto is_named = [&](const SceneBox& old) {
      return strings::contains(program, '"' + old.name + '"') ||
             strings::contains(program, '"' + old.name + '.');
    };
    if (!lot || std::ranges::any_of(before, is_named)) return;
    studio::Names fresh;
    for (const SceneBox& object : studio::objects_of(scene.boxes())) {
      if (std::ranges::count(before, object.name, &SceneBox::name) == 0)
        fresh.push_back(object.name);
    }
    if (!fresh.empty()) stand_on(*lot, scene, fresh, may_shrink);
  }

  void obey(std::string sentence, const Order& order, const GetWriter& writer, const Watch& watch) {
    if (const Light* asked = take_light(sentence)) light = asked->name;
    sentence = std::regex_replace(sentence,
                                  std::regex(R"(,? (right )?t?here\W*$)", std::regex::icase), "");
    if (sentence.find_first_not_of(" \t") == std::string::npos) return;
    watch.step("Building: " + sentence);
    const Result<studio::Answer> answer =
        studio::answer(writer(), scene, subject, sentence, watch.stop);
    // "Keep walking" asks for nothing to be built.
    if (order.change == Change::onward && answer.error().code == ErrorCode::unsupported) return;
    must(answer.status().within(strings::quote(sentence)));
    if (answer->is_undo) throw Error{"Back is what undoes a change", ErrorCode::unsupported};
    const std::vector<SceneBox> before = studio::objects_of(scene.boxes());
    must(scene.apply(answer->program));
    subject = answer->subject;
    const bool gives_sizes = sentence.find_first_of("0123456789") != std::string::npos;
    bring(before, answer->program, !gives_sizes);
  }
};

Lot lot_within(const SceneSource& source, const Vector2f& pixel, float radius) {
  return {{}, [=](const SceneBox& box) { return furthest_pixel(source, box, pixel) < radius; }};
}

/// New things go on the top that the region's centre shows, at the foot of a side, or in the sky.
void point_at(Site& site, const SceneSource& source, const Region& region) {
  const Vector3f ray = scene_camera(source).point_at(region.centre, 1) - source.eye;
  const std::optional<Hit> hit = first_hit(site.scene.boxes(), source.eye, ray);
  site.lot = lot_within(source, region.centre, region.inner_radius() - 1);
  Vector3f& place = site.lot->places.emplace_back(
      source.eye + ray * (hit ? std::min(hit->distance, source.horizon / 2) : source.horizon / 4));
  if (!hit) return;
  const bool is_top = hit->box != nullptr && std::abs(place.y() - hit->box->max[1]) < 0.01;
  if (!is_top) place.y() = 0;
  if (hit->box != nullptr) site.subject = studio::object_of(hit->box->name);
}

/// On the ground ahead, and far enough to be seen whole.
Lot lot_ahead(const SceneSource& source) {
  const Vector2f middle = scene_camera(source).middle();
  Lot lot = lot_within(source, middle, middle.minCoeff());
  for (int step = 2; step <= 8; ++step) {
    const float distance = source.horizon * static_cast<float>(step) / 16;
    lot.places.emplace_back(source.eye.x() + distance * std::sin(source.heading), 0,
                            source.eye.z() - distance * std::cos(source.heading));
  }
  return lot;
}

/// To the right of all that there is, or to the left, and a little back: where it hides nothing.
Vector3f beside(std::span<const SceneBox> boxes, bool is_right) {
  constexpr double room = 8;
  double x = 0;
  for (const SceneBox& box : boxes)
    x = is_right ? std::max(x, box.max[0] + room) : std::min(x, box.min[0] - room);
  return Eigen::Vector3d(x, 0, -std::abs(x) / 3).cast<float>();
}

/// It stops half way to a box that is in the way.
void walk_on(SceneSource& source, const World& world, const Pose& pose, const Scene& scene) {
  const Camera view = world.camera(pose, world.home.width, world.home.height);
  const Matrix3f to_scene = scene_camera(source).rotation.transpose();
  const Vector3f eye = source.eye + to_scene * view.eye;
  const Vector3f ahead = to_scene * view.rotation.row(2).transpose();
  const Vector3f way = Vector3f(ahead.x(), 0, ahead.z()).normalized();
  const std::optional<Hit> hit = first_hit(scene.boxes(), eye, way);
  const float length =
      std::min(stride * world.distances.nearest, hit ? hit->distance / 2 : HUGE_VALF);
  aim(source, eye + length * way, std::atan2(way.x(), -way.z()));
}

/// How far from the region's centre the pictures differ, in the home view's pixels.
float reach_of_change(Image& before, Image& after, const Region& region) {
  float reach = 0;
  Cell{0, 0, after.width(), after.height()}.for_each(
      [&, old = before.view(), now = after.view()](int x, int y) {
        if (std::memcmp(old.at(x, y), now.at(x, y), 3) != 0)
          reach = std::max(reach, (Eigen::Vector2i(x, y).cast<float>() / 2 - region.centre).norm());
      });
  return reach;
}

World edited(const World& world, const SceneSource& source, const Region& region) {
  Image before = picture_of(*world.source);
  Shot shot = shot_of(source);
  if (before.bytes() == shot.picture.bytes())
    throw Error{"that changes nothing that can be seen from here"};
  if (const float reach = reach_of_change(before, shot.picture, region);
      reach > region.inner_radius())
    throw make_error(ErrorCode::bad_value, "that would reach outside the circle; make the circle ",
                     std::ceil(10 * (reach + region.rim) / region.radius) / 10,
                     " times as wide, which is a radius of ", std::ceil(reach + region.rim),
                     " in the home view");
  World changed = must(patched(world, region, std::move(shot)));
  changed.source = source;
  return changed;
}

}  // namespace

World world_of_scene(const SceneSource& source, const LiftOptions& options) {
  World world = must(lift(shot_of(source), options));
  const Camera camera = scene_camera(source);
  world.home = {.width = camera.width,
                .height = camera.height,
                .focal = camera.focal,
                .nearest = world.home.nearest};
  world.source = source;
  return world;
}

World make_with_scene(const World& world, const Order& order, const GetWriter& writer,
                      const Watch& watch) {
  const bool is_fresh = order.change == Change::fresh;
  if (!is_fresh && !world.source)
    throw Error{
        "this world does not come from a scene, so only the image models can change it; start with "
        "--models",
        ErrorCode::unsupported};
  SceneSource source = is_fresh ? SceneSource() : *world.source;
  Site site = {scene_of(source), source.light};
  if (order.change == Change::onward) {
    walk_on(source, world, order.pose, site.scene);
    site.lot = lot_ahead(source);
  } else if (order.region) {
    point_at(site, source, *order.region);
  }
  bool is_right = false;
  for (const std::string& sentence : sentences_of(order.text)) {
    if (is_fresh) site.lot = Lot{{beside(site.scene.boxes(), std::exchange(is_right, !is_right))}};
    site.obey(sentence, order, writer, watch);
  }
  if (is_fresh && site.scene.boxes().empty())
    throw Error{"that builds nothing; to change a world, transform it, or name it with --world",
                ErrorCode::bad_call};
  source.program = site.scene.to_program();
  source.light = site.light;
  watch.step("Drawing the scene, and lifting it");
  if (order.region) return edited(world, source, *order.region);
  return world_of_scene(is_fresh ? source_of(site.scene, site.light) : source);
}

}  // namespace neuralengine::lucid
