// A random first-person scene, both as a cartridge and as a ray caster's list of solids.
#pragma once

#include <functional>
#include <string>

#include "neuralengine/authoring.hpp"
#include "support/dice.hpp"
#include "support/ray_caster.hpp"

namespace neuralengine::testing {

class RandomWorld {
 public:
  /// One in three is a level with a ceiling. The others are heaps of solids that intersect.
  explicit RandomWorld(std::uint64_t seed);

  /// Sets the eye and all that moves, at random, and returns what the caster should see. Often the
  /// eye is on a face, on its plane, or in a corner.
  std::pair<CastScene, CastView> shuffle(Engine& engine);

  [[nodiscard]] const Cartridge& cartridge() const { return cartridge_.value(); }

 private:
  /// What the state is in one view.
  struct Moment {
    Triple shift;
    std::int64_t size;
    bool is_on;
    int frame;
  };
  struct Moving {
    Point3 shift;
    Signal size;
    Bit is_on;
    Signal frame;
  };
  struct Dressed {
    Material material;
    CastMaterial cast;
  };

  std::int64_t length(int low, int high, int parts);
  Triple place();
  Dressed material();
  void add_level(NeuralScene3D& scene);
  void add_solid(Painter& paint, NeuralScene3D& scene, const Moving& moving);
  void add_sprite(NeuralScene3D& scene, const Moving& moving);
  void add_box(CastScene& scene, const Triple& low, const Triple& high,
               const std::array<CastMaterial, 3>& materials, bool is_fixed);

  Dice dice_;
  Triple middle_;
  double field_of_view_;
  int eye_parts_;
  CastScene base_;
  std::vector<std::function<void(CastScene&, const Moment&)>> additions_;
  std::vector<std::array<Triple, 2>> boxes_;  // of the scene that is being made
  std::optional<Cartridge> cartridge_;
};

}  // namespace neuralengine::testing
