// Rays against a world. This header is all that the rest of the program needs of the kernel.
#pragma once

#include <memory>

#include "scene/walk.h"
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
  double bulge = 0;                    ///< See LocalSurface. It is along `outward`.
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
  PerLane<double> bulge{};
  PerLane<const Material*> material{};
  // These two are set only where the material needs them.
  PerLane<PatternPlace> pattern{};
  PerLane<TexturePlace> texture{};

  Surface operator[](std::size_t lane) const {
    return {t[lane],     point[lane],    outward[lane], shading[lane], clearance[lane],
            bulge[lane], material[lane], pattern[lane], texture[lane]};
  }
};

/// One for each thread. It keeps the latest packet's hits, to be asked about.
class Tracer {
 public:
  Tracer(const World& world, const Kernel& kernel);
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
  /// From the root to the shape.
  Route route(std::size_t lane);

 private:
  /// A ray's passage through one item on the way down.
  struct Descent {
    const Item* item;
    double reach;  ///< The size of the ray's numbers in the level that holds the item.
  };

  struct Retrace {
    RayPacket packet;
    SurfaceLanes surfaces;
  };

  LaneMask find_nearest_surface(const RayPacket& packet);
  LaneMask find_past_holes(const RayPacket& packet);
  LaneMask describe_plane(LaneMask lanes, SurfaceLanes& surfaces) const;
  LaneMask describe_facets(const Item& item, LaneMask lanes, SurfaceLanes& surfaces) const;
  void describe_lane(std::size_t lane, SurfaceLanes& surfaces);
  Ray descend(std::size_t lane, Surface& surface);
  void describe_shape(const Ray& ray, std::uint32_t part, Surface& surface);
  void ascend(double error, Surface& surface) const;

  const World& world_;
  const Kernel& kernel_;
  std::unique_ptr<Workspace> workspace_;
  std::unique_ptr<Retrace> retrace_;  ///< Only if some material has holes.
  std::vector<const Item*> items_;
  std::vector<Descent> descents_;
  Surface surface_;
};

}  // namespace nr
