#include "render/samples.h"

namespace nr {
namespace {

constexpr int kBlockSide = 8;

/// Every second bit of a block's six, from the lowest.
constexpr int even_bits(int index) {
  return (index & 1) | (index >> 1 & 2) | (index >> 2 & 4);
}

struct Step {
  int x;
  int y;
};

constexpr std::array<Step, kLanes> kZOrder = [] {
  std::array<Step, kLanes> steps{};
  for (int i = 0; i < kBlockSide * kBlockSide; ++i) {
    steps[static_cast<std::size_t>(i)] = {even_bits(i), even_bits(i >> 1)};
  }
  return steps;
}();

class Batcher {
 public:
  Batcher(const Lens& lens, const Sampler& sampler,
          const std::function<void(const SampleBatch&)>& use)
      : lens_(lens), sampler_(sampler), use_(use) {}

  [[gnu::always_inline]] void add_pixel(int x, int y, int samples) {
    for (int sample = 0; sample < samples; ++sample) {
      const Offset offset = sampler_.offset(x, y, sample);
      batch_.places[batch_.count] = {x, y, offset};
      x_[batch_.count] = x + offset.x;
      y_[batch_.count] = y + offset.y;
      if (++batch_.count == kLanes) {
        flush();
      }
    }
  }

  void flush() {
    if (batch_.count > 0) {
      batch_.packet.active = ~LaneMask{0} >> (kLanes - batch_.count);
      lens_.aim(x_, y_, batch_.packet);
      use_(batch_);
    }
    batch_.count = 0;
  }

 private:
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
      for (const Step step : kZOrder) {
        if (is_inside || region.contains(left + step.x, top + step.y)) {
          batcher.add_pixel(left + step.x, top + step.y, samples);
        }
      }
      batcher.flush();
    }
  }
}

}  // namespace nr
