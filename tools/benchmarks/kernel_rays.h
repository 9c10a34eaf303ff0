// The rays that the kernel benchmark gives to both engines, and what each finds.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "accel/packet.h"
#include "scene/graph/node.h"

namespace nr::bench {

/// Every packet is full. Rays that lie side by side came from neighbouring pixels.
struct RaySet {
  std::string name;
  bool wants_any_hit = false;
  bool is_coherent = true;
  std::vector<RayPacket> packets;
};

/// For each ray the distance to its hit, or infinity. For a set that wants any hit, 0 for a hit.
using Distances = std::vector<float>;

/// One engine, in one of its settings.
struct Contender {
  std::string engine;
  std::string setting;
  /// Traces packets, and returns the seconds that took. It first copies them to the engine's own
  /// format, which is not timed and leaves them in the cache, where a renderer has them.
  std::function<double(const RaySet&, std::span<const RayPacket>, std::span<float>)> trace;
};

/// Embree in each setting that may be its best, in its watertight mode and its default one.
/// `subject` is a mesh, or a graph of spheres that are scaled alike along every axis.
std::vector<Contender> embree_contenders(const Node& subject);

}  // namespace nr::bench
