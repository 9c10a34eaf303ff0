// Rays against a graph. A `World` makes an `Aggregate`, which is a BVH over primitives, for each
// shared subgraph and each mesh (`build/`). The SIMD kernel in `traverse/` finds each ray's closest
// hit, or any hit, and hands a solid to `solids/`. The `Tracer` here expands a hit into a
// `SurfaceInteraction` on demand, and is all that the rest of the program needs.
#pragma once

#include <memory>

#include "accel/packet.h"
#include "accel/traverse/hits.h"
#include "accel/traverse/kernel.h"
#include "accel/world.h"
#include "scene/graph/walk.h"

namespace nr {

/// A hit in the frame where a solid texture was made current.
struct PatternPlace {
  Point point;
  double scale = 1;  ///< About how long a world unit is there.
};

/// What a ray hit, in the world's frame.
struct SurfaceInteraction {
  double t = 0;
  Point point;
  Normal outward;  ///< A unit vector, out of the shape, on whichever side the ray came from.
  Normal shading;  ///< The same, but for a smooth mesh.
  /// A ray that starts this far off the surface cannot hit it again through rounding.
  double error_bound = 0;
  Bulge bulge;
  const Material* material = nullptr;  ///< This is null if none is current.
  PatternPlace pattern;
  TexturePlace texture;  ///< This is set only under an image texture.
};

/// This holds a `SurfaceInteraction` for each lane of a packet.
struct InteractionLanes {
  PerLane<double> t{};
  TripleLanes<Point> point;
  TripleLanes<Normal> outward;
  TripleLanes<Normal> shading;
  PerLane<double> error_bound{};
  PerLane<Bulge> bulge{};
  PerLane<const Material*> material{};
  // These two are set only where the material needs them.
  PerLane<PatternPlace> pattern{};
  PerLane<TexturePlace> texture{};

  SurfaceInteraction operator[](std::size_t lane) const {
    return {t[lane],     point[lane],    outward[lane], shading[lane], error_bound[lane],
            bulge[lane], material[lane], pattern[lane], texture[lane]};
  }
};

struct HitShape {
  /// The outermost solid that the shape is part of.
  struct Solid {
    Visit place;
    double volume = 0;  ///< This is its box's, in its own frame.
  };

  const Shape* shape = nullptr;
  /// The volume of the world's unit cube, in the frame of the solid, or else of the shape.
  double local_volume = 1;
  std::optional<Solid> solid = std::nullopt;
};

/// A surface that coincides with a ray's closest hit.
struct Tie {
  SurfaceInteraction surface;
  HitShape shape;
  Candidate hit;
};

/// Whether a tracer's rays hit the backs of one-sided materials, as shadow rays do.
enum class Culling { BackFaces, None };

/// One for each thread. It keeps the latest packet's hits, to be asked about.
class Tracer {
 public:
  Tracer(const World& world, const Kernel& kernel, Culling culling = Culling::BackFaces);
  ~Tracer();
  Tracer(const Tracer&) = delete;
  Tracer& operator=(const Tracer&) = delete;

  /// Returns the lanes that hit something. The packet must outlive the questions about them.
  LaneMask find_closest(const RayPacket& packet);
  /// Returns those lanes too, but sooner, and leaves no hit to ask about.
  LaneMask find_any(const RayPacket& packet);

  /// Returns the t of each lane that hit something.
  const PerLane<double>& distances() const;
  /// Fills in the lanes that hit something.
  void describe(InteractionLanes& surfaces);
  HitShape shape(std::size_t lane) const;
  /// Where this is false, `list_ties` lists nothing.
  bool has_ties(std::size_t lane) const;
  /// Lists the surfaces that coincide with the lane's hit, which is `closest`.
  void list_ties(std::size_t lane, const SurfaceInteraction& closest, std::vector<Tie>& list);
  /// Returns the t from which the same ray intersects neither that hit nor its ties again.
  double t_beyond(std::size_t lane, const SurfaceInteraction& closest) const;
  Candidate closest(std::size_t lane) const;
  /// Returns the primitives from the top of the world down to a hit. They last until the next call.
  std::span<const Primitive* const> primitives_to(const Candidate& hit);
  /// Returns the route from the root to the shape that the lane hit.
  Route route(std::size_t lane);

 private:
  /// A ray's passage through one primitive on the way down.
  struct Descent {
    const Primitive* primitive;
    double coordinate_size;  ///< The size of the ray's numbers in the aggregate that holds the
                             ///< primitive.
  };

  LaneMask find_nearest_surface(const RayPacket& packet);
  LaneMask find_past_holes(const RayPacket& packet);
  void prefer_decal(std::size_t lane);
  bool is_hole(std::size_t lane, const Candidate& hit);
  HitShape shape_at(Visit place) const;
  LaneMask lanes_in_holes(LaneMask lanes);
  LaneMask describe_plane(LaneMask lanes, InteractionLanes& surfaces) const;
  LaneMask describe_facets(const Primitive& primitive, LaneMask lanes,
                           InteractionLanes& surfaces) const;
  LaneMask describe_flat(const Primitive& primitive, LaneMask lanes,
                         InteractionLanes& surfaces) const;
  void describe_lane(std::size_t lane, InteractionLanes& surfaces);
  const SurfaceInteraction& surface_of(std::size_t lane, const Candidate& hit);
  Ray descend(Ray ray, const Candidate& hit, SurfaceInteraction& surface);
  void describe_shape(const Ray& ray, std::uint32_t part, SurfaceInteraction& surface);
  void ascend(double error, SurfaceInteraction& surface) const;

  const World& world_;
  const Kernel& kernel_;
  std::unique_ptr<Workspace> workspace_;
  Culling culling_;
  std::unique_ptr<RayPacket> retraced_;  ///< Only holes and culling need this.
  std::vector<const Primitive*> primitives_;
  std::vector<Descent> descents_;
  SurfaceInteraction surface_;
};

}  // namespace nr
