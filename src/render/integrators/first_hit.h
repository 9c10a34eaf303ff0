#pragma once

#include <functional>

#include "render/integrators/integrator.h"

namespace nr {

/// Shows what a function makes of each ray's first hit, such as its depth or its normal.
class FirstHitIntegrator final : public Integrator {
 public:
  using ColorOf = std::function<Color(const SurfaceInteraction&)>;

  FirstHitIntegrator(const View& view, ColorOf color_of, Color of_a_miss)
      : tracer_(*view.world, *view.kernel), color_of_(std::move(color_of)), of_a_miss_(of_a_miss) {}

  void integrate(const SampleBatch& batch, SampleColors& samples) override {
    const LaneMask hit = tracer_.find_closest(batch.packet);
    tracer_.describe(surfaces_);
    for (const std::size_t lane : SetBits(batch.packet.active)) {
      const bool is_hit = (hit & lane_bit(lane)) != 0;
      samples.colors.set(lane, is_hit ? color_of_(surfaces_[lane]) : of_a_miss_);
      samples.alpha[lane] = 1;
    }
    counts_.add({std::popcount(batch.packet.active), std::popcount(hit), 0, 0});
  }

  RayCounts counts() const override { return counts_; }

 private:
  InteractionLanes surfaces_;
  Tracer tracer_;
  ColorOf color_of_;
  Color of_a_miss_;
  RayCounts counts_;
};

}  // namespace nr
