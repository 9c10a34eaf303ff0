#include "inspect/difference.h"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "accel/tracer.h"
#include "base/text.h"
#include "image/statistics/noisy.h"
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

using Counts = std::map<Route, std::int64_t>;

/// Counts the nodes that pixels show, or else those straight above what they show. The empty route
/// stands for the background.
Counts count_by_node(const View& view, const std::vector<Pixel>& pixels, bool looks_up) {
  const Node& root = *view.world->top().node;
  const Lens lens(view);
  Tracer tracer(*view.world, *view.kernel);
  Counts counts;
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
    LaneMask hit = tracer.find_closest(packet);
    if (looks_up) {
      packet.active = hit;
      for (const std::size_t lane : SetBits(hit)) {
        constexpr double kJustShort = 0.9999;
        packet.set(lane,
                   {packet.rays.origin[lane] +
                        kJustShort * tracer.distances()[lane] * packet.rays.direction[lane],
                    {0, 1, 0}},
                   0, kInfinity);
      }
      hit = tracer.find_closest(packet);
    }
    for (const std::size_t lane : SetBits(packet.active)) {
      ++counts[(hit & lane_bit(lane)) != 0 ? route_to_name(root, tracer.route(lane)) : Route{}];
    }
  }
  return counts;
}

bool is_lamp(const Node& root, const Route& route) {
  const Node* node = &root;
  return std::ranges::any_of(route, [&](std::uint32_t index) {
    node = node->children()[index].node.get();
    return node->is(GroupKind::AreaLight);
  });
}

/// Names a node that is over much of a region, unless it is over all else too, as a ceiling is.
std::string node_above(const View& view, const std::vector<Pixel>& pixels) {
  constexpr int kGridSide = 32;
  constexpr double kLeastShare = 0.1;
  std::vector<Pixel> everywhere(kGridSide * kGridSide);
  for (int i = 0; i < kGridSide * kGridSide; ++i) {
    everywhere[static_cast<std::size_t>(i)] = {
        view.options.region.width * (i % kGridSide) / kGridSide,
        view.options.region.height * (i / kGridSide) / kGridSide};
  }
  Counts usual = count_by_node(view, everywhere, true);
  Counts seen = count_by_node(view, pixels, false);
  std::string name;
  double most = kLeastShare;
  for (const auto& [route, count] : count_by_node(view, pixels, true)) {
    const double share = static_cast<double>(count) / static_cast<double>(pixels.size());
    if (!route.empty() && share > most && seen[route] < count &&
        !is_lamp(*view.world->top().node, route) &&
        share > 2 * static_cast<double>(usual[route]) / static_cast<double>(everywhere.size())) {
      most = share;
      name = route_text(*view.world->top().node, route);
    }
  }
  return name;
}

/// Says where a statistical test found a change, as in "on /floor, under /ball".
std::string place_text(const ChangedRegion& region, const Picture& picture) {
  constexpr double kMostOfIt = 0.6;
  if (static_cast<double>(region.pixels) > kMostOfIt * picture.width() * picture.height()) {
    return "over most of the picture";
  }
  if (region.nodes.empty()) {
    return fmt::format("in the box at ({}, {}), {} x {}", region.box.x, region.box.y,
                       region.box.width, region.box.height);
  }
  return "on " + region.nodes.front().name +
         (region.under.empty() ? "" : ", under " + region.under);
}

std::vector<SeenNode> nodes_seen(const View& view, const std::vector<Pixel>& pixels) {
  const Counts counts = count_by_node(view, pixels, false);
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
    if (difference.comparison.sensitivity) {
      difference.regions.back().change = change_text(patch);
      difference.regions.back().under = view != nullptr ? node_above(*view, patch.pixels) : "";
    }
  }
  if (difference.comparison.sensitivity && !patches.empty()) {
    difference.comparison.reason += " " + place_text(difference.regions.front(), a);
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
  std::vector<std::string> lines;
  if (!comparison.sensitivity) {
    lines.push_back(fmt::format("max error {:.4g} at ({}, {}), mean error {:.3g}, PSNR {:.1f} dB",
                                comparison.max_error, comparison.worst.x, comparison.worst.y,
                                comparison.mean_error, comparison.psnr));
  }
  if (difference.is_of_new_scene && !difference.regions.empty()) {
    lines.emplace_back(
        "names are from the new scene, so a part that was removed shows as what lay behind it");
  }
  for (const ChangedRegion& region : difference.regions) {
    lines.push_back(fmt::format("{}{} in the box at ({}, {}), {} x {}{}", pixels(region.pixels),
                                region.change.empty() ? "" : " are " + region.change, region.box.x,
                                region.box.y, region.box.width, region.box.height,
                                region.under.empty() ? "" : ", under " + region.under));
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
