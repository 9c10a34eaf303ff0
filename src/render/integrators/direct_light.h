// Next-event estimation for a packet of paths. Each hit asks for one sample of the emitters, one of
// the sky, and some of the punctual lights. Their shadow rays then go out as one packet of each
// kind.
#pragma once

#include "render/bsdf/scattering.h"
#include "render/lights/emitters.h"
#include "render/lights/punctual.h"
#include "render/lights/shadows.h"
#include "render/path_stream.h"

namespace nr {

/// Returns the weight of a sample that was drawn with the density `own`, beside another way to draw
/// it.
[[gnu::always_inline]] inline double power_heuristic(double own, double other) {
  const double ratio = other / own;
  return 1 / (1 + ratio * ratio);
}

/// A hit from which rays go on.
struct ShadingPoint {
  const Bsdf& bsdf;
  Vector facing;      ///< This is the true normal, on the side that the path came from.
  Receiver receiver;  ///< Its point is just off that side.
  Point far_side;     ///< This is just off the other.
  Medium medium;
  Medium medium_beyond;
  bool has_scattered;
};

struct UvLanes {
  PerLane<double> u{};
  PerLane<double> v{};

  [[gnu::always_inline]] Uv operator[](std::size_t lane) const { return {u[lane], v[lane]}; }
  [[gnu::always_inline]] void set(std::size_t lane, Uv pair) {
    u[lane] = pair.u;
    v[lane] = pair.v;
  }
};

/// A packet's hits on flat matt surfaces.
struct MattPoints {
  TripleLanes<Point> point;  ///< This is just off the surface.
  TripleLanes<Vector> facing;
  TripleLanes<Color> reflected;  ///< This is the path's throughput times the surface's colour.
  PerLane<Medium> medium{};
  UvLanes for_emitters;

  [[gnu::always_inline]] Receiver receiver(std::size_t lane) const {
    return {point[lane], as_normal(facing[lane])};
  }
};

class DirectLight {
 public:
  /// `sample` takes this many pairs of dimensions.
  static constexpr std::uint32_t kDimensions = 6;

  DirectLight(const View& view, const MaterialRules& rules, Media& media);

  /// Queues the shadow rays of one lane.
  void sample(std::size_t lane, const ShadingPoint& at, Color throughput, const PathStream& stream,
              std::uint32_t dimension);

  // Together these do the same for flat matt surfaces.
  void sample_emitters_on_matt(LaneMask lanes, const MattPoints& points);
  bool has_more_than_emitters() const { return view_.samples_sky() || !view_.stage.lights.empty(); }
  void sample_the_rest(std::size_t lane, const ShadingPoint& at, Color throughput,
                       const PathStream& stream, std::uint32_t dimension);

  /// Traces the queued rays, which start from `origins`. Calls `add(lane, light)` for those that
  /// arrive.
  template <class Add>
  void trace(const InteractionLanes& origins, Add add) {
    for (std::size_t i = 0; i < queues_.size(); ++i) {
      for (const std::size_t lane : SetBits(trace_queue(i, origins))) {
        add(lane, queues_[i].light[lane]);
      }
    }
  }

  std::int64_t shadow_rays() const { return shadow_rays_; }

 private:
  struct Queue {
    RayPacket rays;
    TripleLanes<Color> light;
    PerLane<Medium> media{};
    /// A ray to a glowing shape arrives if it hits that from here on, and takes its radiance there.
    PerLane<double> arrival{};
  };

  /// The area light that each lane has chosen.
  struct ChosenLights {
    TripleLanes<Point> center;
    TripleLanes<Vector> u;
    TripleLanes<Vector> v;
    TripleLanes<Color> radiance;
    PerLane<double> chance{};
    UvLanes numbers;
  };

  LaneMask sample_area_lights(LaneMask lanes, const MattPoints& points);
  static void queue(Queue& queue, std::size_t lane, const ShadingPoint& at, Vector toward,
                    double distance, Color light);
  void sample_punctual(std::size_t which, std::size_t lane, const ShadingPoint& at,
                       Color throughput, Uv u);
  void queue_emitter(std::size_t lane, Point origin, Medium medium, const EmitterSample& emitter,
                     Color weight);
  LaneMask trace_punctual(Queue& queue, const InteractionLanes& origins);
  LaneMask trace_queue(std::size_t index, const InteractionLanes& origins);
  LaneMask pass_straight_through(Queue& queue, bool ends_on_shapes);
  bool pass_surface(Queue& queue, std::size_t lane);

  const View& view_;
  Media& media_;
  Scattering scattering_;
  PunctualLights punctual_;
  Shadows punctual_shadows_;
  Tracer tracer_;
  bool is_all_opaque_;
  InteractionLanes surfaces_;
  ChosenLights chosen_;
  std::vector<Queue> queues_;
  std::int64_t shadow_rays_ = 0;
};

}  // namespace nr
