#include "render/samples.h"

namespace nr {
namespace {

constexpr int kBlockSide = 8;

/// Every second bit of a block's six, from the lowest.
constexpr int even_bits(int index) {
  return (index & 1) | (index >> 1 & 2) | (index >> 2 & 4);
}

class Batcher {
 public:
  Batcher(const Lens& lens, const Sampler& sampler,
          const std::function<void(const SampleBatch&)>& use)
      : lens_(lens), sampler_(sampler), use_(use) {}

  void add_pixel(int x, int y, int samples) {
    for (int sample = 0; sample < samples; ++sample) {
      const Offset offset = sampler_.offset(x, y, sample);
      batch_.places[batch_.count] = {x, y, offset};
      batch_.packet.add(batch_.count, lens_.ray_through({x + offset.x, y + offset.y}),
                        lens_.t_min());
      if (++batch_.count == kLanes) {
        flush();
      }
    }
  }

  void flush() {
    if (batch_.count > 0) {
      use_(batch_);
    }
    batch_.count = 0;
    batch_.packet.active = 0;
  }

 private:
  const Lens& lens_;
  const Sampler& sampler_;
  const std::function<void(const SampleBatch&)>& use_;
  SampleBatch batch_;
};

}  // namespace

void for_each_batch(const Region& region, const Lens& lens, const Sampler& sampler, int samples,
                    const std::function<void(const SampleBatch&)>& use) {
  Batcher batcher(lens, sampler, use);
  for (int top = region.y - region.y % kBlockSide; top < region.bottom(); top += kBlockSide) {
    for (int left = region.x - region.x % kBlockSide; left < region.right(); left += kBlockSide) {
      for (int i = 0; i < kBlockSide * kBlockSide; ++i) {
        const int x = left + even_bits(i);
        const int y = top + even_bits(i >> 1);
        if (region.contains(x, y)) {
          batcher.add_pixel(x, y, samples);
        }
      }
      batcher.flush();
    }
  }
}

}  // namespace nr
