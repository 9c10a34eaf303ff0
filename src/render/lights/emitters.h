// The glowing shapes of a world, as a hierarchy that is the DAG itself. Each aggregate has one
// `LightTree` over its emitters, in its own frame, however many instances it has. A sample goes
// down through instances as a ray does: the receiver is taken into each frame by the inverse
// matrix.
#pragma once

#include <map>
#include <span>

#include "accel/tracer.h"
#include "render/lights/light_tree.h"
#include "render/lights/rectangle_warp.h"

namespace nr {

struct EmitterSample {
  Vector toward;  ///< This is a unit vector in the world's frame.
  // A ray that way hits the emitter between these distances, whatever the rounding.
  double nearest;
  double farthest;
  double pdf;  ///< This is by solid angle, and includes the choice of the emitter.
  /// An area light has this radiance. That of a glowing shape is found where a ray hits it.
  const Color* radiance;

  /// This is far more than the rounding of a hit, and than the offset of the ray's origin.
  [[gnu::always_inline]] static double margin(Point from, double distance) {
    return 0x1p-24 * distance + 0x1p-33 * (magnitude(from) + distance);
  }
};

struct AreaLightChoice {
  const Rectangle* rectangle;  ///< This is in the world's frame.
  const Color* radiance;
  double chance;
};

class Emitters {
 public:
  enum class Kind { AreaLights, All };

  /// Takes from `previous` the trees of the aggregates that both worlds share.
  Emitters(std::shared_ptr<const World> world, Kind kind, const Emitters* previous = nullptr);

  bool empty() const { return top_->tree.empty(); }
  /// Whether every emitter is an area light under no transform.
  bool are_plain_lights() const { return are_plain_lights_; }

  /// The receiver is in the world's frame. Returns none for a sample that brings no light.
  std::optional<EmitterSample> sample(const Receiver& receiver, Uv u) const;

  /// Where all `are_plain_lights`, this makes the choice that `sample` makes, and stretches `u` so
  /// that it is uniform again. Returns none if that leaves `u` too few bits, or if all are hidden.
  std::optional<AreaLightChoice> choose_area_light(const Receiver& receiver, double& u) const;

  /// Returns the density with which `sample` gives `point`, on the `part` of the shape that these
  /// primitives lead down to.
  double pdf(Receiver receiver, std::span<const Primitive* const> primitives, std::uint32_t part,
             Point point) const;

 private:
  struct Key {
    const Aggregate* aggregate;
    bool may_inherit;     ///< The material from above may glow, so unpainted shapes count.
    bool uses_materials;  ///< A mesh's triangles have their file's materials.

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads the comparison with 0.
    auto operator<=>(const Key&) const = default;
  };

  struct EmitterSet;
  struct Emitter {
    std::uint32_t index;                ///< This is that of a primitive, or of a mesh's triangle.
    std::optional<double> emission;     ///< This is none where the material comes from above.
    bool is_moved = false;              ///< Its frame is not that of its aggregate.
    const EmitterSet* below = nullptr;  ///< An instance or a mesh has this.
  };

  struct EmitterSet {
    Key key;
    std::vector<Emitter> emitters;  ///< These are the tree's items, by rising `index`.
    LightTree tree;
    Extent extent;
  };

  struct Draft;
  struct Descent;

  const Primitive* choose(double& u, Descent& down, std::uint32_t& part) const;
  std::optional<RectangleWarp> warp_of(const Shape& shape, const Receiver& receiver) const;
  double emission_of(const Material* material) const;
  std::optional<Key> add_primitives(Draft& draft, const Emitters* previous);
  void add_triangles(Draft& draft) const;
  const EmitterSet* known_set(const Key& key, const Emitters* previous);

  std::shared_ptr<const World> world_;
  Kind kind_;
  std::map<Key, std::shared_ptr<const EmitterSet>> sets_;
  const EmitterSet* top_ = nullptr;
  bool are_plain_lights_ = false;
};

}  // namespace nr
