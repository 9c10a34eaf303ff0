#include "regression/difference.h"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "accel/tracer.h"
#include "base/text.h"
#include "inspect/figures.h"
#include "render/lens.h"
#include "scene/graph/path.h"

namespace nr {
namespace {

constexpr std::size_t kRegionsShown = 10;
constexpr std::size_t kNodesShown = 5;

/// Cuts the route after its last named node, if it has one.
Route route_to_name(const Node& root, Route route) {
  std::size_t length = route.size();
  const Node* node = &root;
  for (std::size_t i = 0; i < route.size(); ++i) {
    node = node->children()[route[i]].node.get();
    length = node->is_named() ? i + 1 : length;
  }
  route.resize(length);
  return route;
}

/// The empty route stands for the background.
std::map<Route, std::int64_t> count_by_node(const View& view, const std::vector<Pixel>& pixels) {
  const Node& root = *view.world->top().node;
  const Lens lens(view);
  Tracer tracer(*view.world, *view.kernel);
  std::map<Route, std::int64_t> counts;
  RayPacket packet;
  PerLane<double> x{};
  PerLane<double> y{};
  for (std::size_t first = 0; first < pixels.size(); first += kLanes) {
    packet.active = 0;
    for (std::size_t lane = 0; lane < kLanes && first + lane < pixels.size(); ++lane) {
      x[lane] = view.options.region.x + pixels[first + lane].x + 0.5;
      y[lane] = view.options.region.y + pixels[first + lane].y + 0.5;
      packet.active |= lane_bit(lane);
    }
    lens.aim(x, y, packet);
    const LaneMask hit = tracer.find_closest(packet);
    for (const std::size_t lane : SetBits(packet.active)) {
      ++counts[(hit & lane_bit(lane)) != 0 ? route_to_name(root, tracer.route(lane)) : Route{}];
    }
  }
  return counts;
}

std::vector<SeenNode> nodes_seen(const View& view, const std::vector<Pixel>& pixels) {
  const std::map<Route, std::int64_t> counts = count_by_node(view, pixels);
  std::vector<std::pair<Route, std::int64_t>> ranked(counts.begin(), counts.end());
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const auto& a, const auto& b) { return a.second > b.second; });
  ranked.resize(std::min(ranked.size(), kNodesShown));
  std::vector<SeenNode> nodes;
  nodes.reserve(ranked.size());
  for (const auto& [route, count] : ranked) {
    nodes.push_back(
        {route.empty() ? "the background" : route_text(*view.world->top().node, route), count});
  }
  return nodes;
}

}  // namespace

Difference difference_of(const Picture& a, const Picture& b, const Tolerance& tolerance,
                         const View* view) {
  Difference difference{compare(a, b, tolerance), {}, 0};
  const std::vector<Patch> patches = std::exchange(difference.comparison.patches, {});
  difference.region_count = patches.size();
  for (const Patch& patch : std::span(patches).first(std::min(patches.size(), kRegionsShown))) {
    difference.regions.push_back(
        {{patch.corner.x, patch.corner.y, patch.width, patch.height},
         std::ssize(patch.pixels),
         view != nullptr ? nodes_seen(*view, patch.pixels) : std::vector<SeenNode>()});
  }
  return difference;
}

std::vector<std::string> difference_lines(const Difference& difference) {
  const Comparison& comparison = difference.comparison;
  if (comparison.max_error == 0) {
    return {};
  }
  const auto pixels = [](std::int64_t count) {
    return counted(static_cast<double>(count), "pixel");
  };
  std::vector<std::string> lines{fmt::format(
      "max error {:.4g} at ({}, {}), mean error {:.3g}, PSNR {:.1f} dB", comparison.max_error,
      comparison.worst.x, comparison.worst.y, comparison.mean_error, comparison.psnr)};
  for (const ChangedRegion& region : difference.regions) {
    lines.push_back(fmt::format("{} in the box at ({}, {}), {} x {}", pixels(region.pixels),
                                region.box.x, region.box.y, region.box.width, region.box.height));
    for (const SeenNode& node : region.nodes) {
      lines.push_back(fmt::format("  {} on {}", pixels(node.pixels), node.name));
    }
  }
  if (const std::size_t more = difference.region_count - difference.regions.size(); more > 0) {
    lines.push_back("and " + counted(static_cast<double>(more), "smaller region"));
  }
  return lines;
}

}  // namespace nr
