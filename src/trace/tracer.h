// Rays against a world. This header is all that the rest of the program needs of the kernel.
#pragma once

#include <memory>

#include "scene/walk.h"
#include "trace/hits.h"
#include "trace/kernel.h"
#include "trace/local_surface.h"
#include "trace/packet.h"
#include "trace/world.h"

namespace nr {

/// A hit in the frame where a solid texture was made current.
struct PatternPlace {
  Point point;
  double scale = 1;  ///< About how long a world unit is there.
};

/// What a ray hit, in the world's frame.
struct Surface {
  double t = 0;
  Point point;
  Normal outward;  ///< A unit vector, out of the shape, on whichever side the ray came from.
  Normal shading;  ///< The same, but for a smooth mesh.
  /// A ray that starts this far off the surface cannot hit it again through rounding.
  double clearance = 0;
  const Mesh* bulging_mesh = nullptr;  ///< See LocalSurface.
  const Material* material = nullptr;  ///< Null if none is current.
  PatternPlace pattern;
  TexturePlace texture;  ///< Set only if the material has an image texture.
};

/// The same for a packet.
struct SurfaceLanes {
  PerLane<double> t{};
  TripleLanes<Point> point;
  TripleLanes<Normal> outward;
  TripleLanes<Normal> shading;
  PerLane<double> clearance{};
  PerLane<const Mesh*> bulging_mesh{};
  PerLane<const Material*> material{};
  // These two are set only where the material needs them.
  PerLane<PatternPlace> pattern{};
  PerLane<TexturePlace> texture{};

  Surface operator[](std::size_t lane) const {
    return {t[lane],        point[lane],     outward[lane],
            shading[lane],  clearance[lane], bulging_mesh[lane],
            material[lane], pattern[lane],   texture[lane]};
  }
};

struct HitShape {
  const Shape* shape = nullptr;
  double local_volume = 1;  ///< The volume of the world's unit cube, in the shape's frame.
};

/// A surface that coincides with a ray's closest hit.
struct Tie {
  Surface surface;
  HitShape shape;
  Visit place;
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

  /// The lanes that hit something. The packet must outlive the questions about them.
  LaneMask find_closest(const RayPacket& packet);
  /// The same, but quicker, and with nothing to ask afterwards.
  LaneMask find_any(const RayPacket& packet);

  /// For the lanes that hit something.
  const PerLane<double>& distances() const;
  /// Fills in the lanes that hit something.
  void describe(SurfaceLanes& surfaces);
  HitShape shape(std::size_t lane) const;
  /// Lists the surfaces that coincide with the lane's hit, which is `closest`.
  void list_ties(std::size_t lane, const Surface& closest, std::vector<Tie>& list);
  /// Returns the t from which the same ray meets neither that hit nor its ties again.
  double t_beyond(std::size_t lane, const Surface& closest) const;
  /// From the root to the shape.
  Route route(std::size_t lane);

 private:
  /// A ray's passage through one item on the way down.
  struct Descent {
    const Item* item;
    double reach;  ///< The size of the ray's numbers in the level that holds the item.
  };

  LaneMask find_nearest_surface(const RayPacket& packet);
  LaneMask find_past_holes(const RayPacket& packet);
  bool is_hole(std::size_t lane, const Candidate& hit);
  HitShape shape_at(Visit place) const;
  LaneMask lanes_in_holes(LaneMask lanes);
  LaneMask describe_plane(LaneMask lanes, SurfaceLanes& surfaces) const;
  LaneMask describe_facets(const Item& item, LaneMask lanes, SurfaceLanes& surfaces) const;
  void describe_lane(std::size_t lane, SurfaceLanes& surfaces);
  const Surface& surface_of(std::size_t lane, const Candidate& hit);
  Ray descend(Ray ray, const Candidate& hit, Surface& surface);
  void describe_shape(const Ray& ray, std::uint32_t part, Surface& surface);
  void ascend(double error, Surface& surface) const;

  const World& world_;
  const Kernel& kernel_;
  std::unique_ptr<Workspace> workspace_;
  Culling culling_;
  std::unique_ptr<RayPacket> retraced_;  ///< Only if some material has holes, or is culled.
  std::vector<const Item*> items_;
  std::vector<Descent> descents_;
  Surface surface_;
};

}  // namespace nr
