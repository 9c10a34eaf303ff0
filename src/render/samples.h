// The samples of a region, a packet at a time.
#pragma once

#include <functional>

#include "accel/packet.h"
#include "render/lens.h"

namespace nr {

struct SamplePlace {
  int x = 0;  ///< The pixel.
  int y = 0;
  Offset offset;  ///< This lies within the pixel.
};

struct SampleBatch {
  RayPacket packet;  ///< Its first `count` lanes are active.
  // Each lane's pixel, and its sample's number and offset there.
  PerLane<int> x{};
  PerLane<int> y{};
  PerLane<int> sample{};
  PerLane<double> offset_x;
  PerLane<double> offset_y;
  std::size_t count = 0;
  const Sampler* sampler = nullptr;

  SampleStream stream(std::size_t lane) const {
    return sampler->stream(x[lane], y[lane], sample[lane]);
  }
  SamplePlace place(std::size_t lane) const {
    return {x[lane], y[lane], {offset_x[lane], offset_y[lane]}};
  }
};

/// What a packet's samples saw. The colours are multiplied by their alpha.
struct SampleColors {
  TripleLanes<Color> colors;
  PerLane<double> alpha{};
};

/// Goes through blocks of 8 x 8 pixels row by row, and through each block in Z order, so that a
/// packet's rays lie close together. The blocks are fixed on the whole picture, so any two samples
/// come in the same order whatever the region.
void for_each_batch(const Region& region, const Lens& lens, const Sampler& sampler, int samples,
                    const std::function<void(const SampleBatch&)>& use);

}  // namespace nr
