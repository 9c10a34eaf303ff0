#pragma once

#include "render/samples.h"
#include "render/view.h"

namespace nr {

/// Finds what camera rays see, a packet at a time. Each thread has one of its own.
class Integrator {
 public:
  virtual ~Integrator() = default;

  /// Sets each active lane. The result for a lane may depend on its own ray and sample alone.
  virtual void integrate(const SampleBatch& batch, SampleColors& samples) = 0;
  /// An integrator whose rays end at different times fills its packets from this many batches.
  virtual std::size_t batches_at_once() const { return 1; }
  virtual void integrate_all(std::span<const SampleBatch> batches,
                             std::span<SampleColors> samples) {
    for (std::size_t i = 0; i < batches.size(); ++i) {
      integrate(batches[i], samples[i]);
    }
  }
  virtual RayCounts counts() const = 0;
};

}  // namespace nr
