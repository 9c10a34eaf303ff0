#include "render/samples.h"

#include "accel/lane_loops.h"

namespace nr {
namespace {

constexpr int kBlockSide = 8;

/// Every second bit of a block's six, from the lowest.
constexpr int even_bits(int index) {
  return (index & 1) | (index >> 1 & 2) | (index >> 2 & 4);
}

constexpr PerLane<int> z_order(int shift) {
  PerLane<int> steps{};
  for (int i = 0; i < kBlockSide * kBlockSide; ++i) {
    steps[static_cast<std::size_t>(i)] = even_bits(i >> shift);
  }
  return steps;
}
constexpr PerLane<int> kStepsRight = z_order(0);
constexpr PerLane<int> kStepsDown = z_order(1);

class Batcher {
 public:
  Batcher(const Lens& lens, const Sampler& sampler,
          const std::function<void(const SampleBatch&)>& use)
      : lens_(lens), sampler_(sampler), use_(use) {
    batch_.sampler = &sampler;
  }

  void add_pixel(int x, int y, int samples) {
    sampler_.for_each_sample(x, y, samples, [&](int sample) {
      set(batch_.count, x, y, sample,
          sampler_.is_sobol() ? Offset{} : sampler_.offset(x, y, sample));
      if (++batch_.count == kLanes) {
        flush();
      }
    });
  }

  /// Those of a block that lie in the region.
  void add_pixels(int left, int top, const Region& region, int samples) {
    for (std::size_t i = 0; i < kLanes; ++i) {
      if (region.contains(left + kStepsRight[i], top + kStepsDown[i])) {
        add_pixel(left + kStepsRight[i], top + kStepsDown[i], samples);
      }
    }
  }

  /// Adds a block that has one sample in each pixel, all at the same offset.
  void add_block(int left, int top, Offset offset) {
    flush();
    for_lanes(~LaneMask{0}, [this, left, top, offset](std::size_t lane) NESTRAY_LANE_CODE {
      set(lane, left + kStepsRight[lane], top + kStepsDown[lane], 0, offset);
    });
    batch_.count = kLanes;
    flush();
  }

  void flush() {
    if (batch_.count > 0) {
      batch_.packet.active = ~LaneMask{0} >> (kLanes - batch_.count);
      // Placing these all at once takes a twelfth off a path-traced mesh under a sky.
      for_lanes(sampler_.is_sobol() ? batch_.packet.active : 0,
                [this, &sampler = sampler_](std::size_t lane) NESTRAY_LANE_CODE {
                  const int x = batch_.x[lane];
                  const int y = batch_.y[lane];
                  const Uv place =
                      sampler.stream(x, y, batch_.sample[lane]).pair(SampleStream::kPixel);
                  set(lane, x, y, batch_.sample[lane], {place.u, place.v});
                });
      lens_.aim(x_, y_, batch_.packet);
      for (std::size_t lane = 0; lens_.has_aperture() && lane < batch_.count; ++lane) {
        lens_.defocus(batch_.stream(lane).pair(SampleStream::kLens), lane, batch_.packet);
      }
      use_(batch_);
    }
    batch_.count = 0;
  }

 private:
  [[gnu::always_inline]] void set(std::size_t lane, int x, int y, int sample, Offset offset) {
    batch_.sample[lane] = sample;
    batch_.x[lane] = x;
    batch_.y[lane] = y;
    batch_.offset_x[lane] = offset.x;
    batch_.offset_y[lane] = offset.y;
    x_[lane] = x + offset.x;
    y_[lane] = y + offset.y;
  }

  const Lens& lens_;
  const Sampler& sampler_;
  const std::function<void(const SampleBatch&)>& use_;
  SampleBatch batch_;
  PerLane<double> x_{};
  PerLane<double> y_{};
};

}  // namespace

void for_each_batch(const Region& region, const Lens& lens, const Sampler& sampler, int samples,
                    const std::function<void(const SampleBatch&)>& use) {
  Batcher batcher(lens, sampler, use);
  for (int top = region.y - region.y % kBlockSide; top < region.bottom(); top += kBlockSide) {
    for (int left = region.x - region.x % kBlockSide; left < region.right(); left += kBlockSide) {
      const bool is_inside = region.contains(left, top) &&
                             region.contains(left + kBlockSide - 1, top + kBlockSide - 1);
      if (is_inside && sampler.is_one_fixed_sample()) {
        batcher.add_block(left, top, sampler.offset(left, top, 0));
      } else {
        batcher.add_pixels(left, top, region, samples);
      }
    }
  }
  batcher.flush();
}

}  // namespace nr
