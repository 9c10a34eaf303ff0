// Whitted's recursion, a packet at a time. A lane keeps its place in the shadow, mirror and glass
// packets that follow from it, so those rays stay near their neighbours, and its sum is always
// taken in the same order.
#pragma once

#include <memory>

#include "render/lens.h"
#include "render/ray_log.h"
#include "render/shadows.h"

namespace nr {

/// One for each thread.
class Shader {
 public:
  explicit Shader(const View& view);

  /// Sets the colour of each active lane. Returns those that hit something.
  LaneMask shade(const RayPacket& camera_rays, PerLane<Color>& colors);

  /// Shades a packet of one ray, and writes down each step.
  RayLog explain(const RayPacket& one_ray, Color& color);

  const RayCounts& counts() const { return counts_; }

 private:
  /// What a ray carries down from the camera.
  struct Burden {
    Color share;    ///< Of its colour in the sample's.
    double weight;  ///< The courses' measure of that share.
    double width;   ///< Of its cone at its origin, in world units.
  };

  struct Wave {
    RayPacket packet;
    PerLane<Burden> burdens;
    RayKind kind;
    int depth;
  };

  struct Patch {
    Surface surface;
    Finish finish;
    Normal normal;   ///< The one that lights see.
    Point lit_from;  ///< Just off the surface, on that normal's side.
    bool is_back;
    double width;
    Color color;  ///< Its own, without mirror and glass.
  };

  LaneMask shade_wave(const Wave& wave, PerLane<Color>& colors);
  bool prepare(const Wave& wave, std::size_t lane);
  template <class Kind>
  void add_light(const Kind& light, const Wave& wave, LaneMask lanes);
  Reflectance reflectance_at(const Wave& wave, std::size_t lane, Vector to_light) const {
    return reflectance_of(patches_[lane].finish, patches_[lane].normal, to_light,
                          -wave.packet.rays[lane].direction, view_.conventions.highlight);
  }
  void bounce(const Wave& wave, LaneMask lanes);
  void bounce_lane(const Wave& wave, std::size_t lane, Wave& mirror, Wave& glass);
  void send(Wave& next, std::size_t lane, Vector direction, Color color,
            const Burden& burden) const;
  std::unique_ptr<Wave> new_wave(RayKind kind, int depth);

  void log_ray(const Wave& wave, bool is_hit, bool is_lit);
  void log_light(const Wave& wave, const Arrival& arrival, bool is_lit);

  const View& view_;
  FinishRules rules_;
  Tracer tracer_;
  Shadows shadows_;
  double first_width_;
  double spread_;

  std::vector<std::unique_ptr<Wave>> waiting_;
  std::vector<std::unique_ptr<Wave>> spare_;
  PerLane<Patch> patches_{};
  RayPacket shadow_rays_;
  PerLane<Color> light_{};
  RayCounts counts_;
  RayLog* log_ = nullptr;
};

}  // namespace nr
