#include "render/lights/light_tree.h"

#include <numeric>
#include <span>

#include "render/warp.h"

namespace nr {
namespace {

/// Splits across the middle of the longest side. Returns how many items go first.
std::size_t split_items(std::span<std::uint32_t> part, const std::vector<LightTree::Item>& items,
                        int depth) {
  // Past this depth the items are halved, so that a tree of uneven gaps stays shallow.
  constexpr int kDeepestByPlace = 40;
  Bounds centers;
  for (const std::uint32_t item : part) {
    centers.include(items[item].bounds.center());
  }
  const Vector size = centers.size();
  const std::size_t wider = size.x >= size.y ? 0 : 1;
  const std::size_t axis = size[wider] >= size.z ? wider : 2;
  const auto is_low = [&, middle = centers.center()[axis]](std::uint32_t item) {
    return items[item].bounds.center()[axis] < middle;
  };
  const auto low =
      static_cast<std::size_t>(std::partition(part.begin(), part.end(), is_low) - part.begin());
  return low == 0 || low == part.size() || depth > kDeepestByPlace ? part.size() / 2 : low;
}

}  // namespace

LightTree::LightTree(const std::vector<Item>& items) : leaves_(items.size()) {
  if (items.empty()) {
    return;
  }
  struct Task {
    std::uint32_t node;
    std::span<std::uint32_t> part;
    int depth;
  };
  std::vector<std::uint32_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  nodes_.reserve(2 * items.size() - 1);
  nodes_.emplace_back();
  for (std::vector<Task> tasks{{0, order, 0}}; !tasks.empty();) {
    const Task task = tasks.back();
    tasks.pop_back();
    TreeNode& node = nodes_[task.node];
    Bounds bounds;
    for (const std::uint32_t item : task.part) {
      bounds.include(items[item].bounds);
      node.power.own += items[item].power.own;
      node.power.unpainted_area += items[item].power.unpainted_area;
    }
    node.center = bounds.center();
    node.half_size = 0.5 * bounds.size();
    if (task.part.size() == 1) {
      node.item = task.part[0];
      leaves_[node.item] = task.node;
      continue;
    }
    const std::size_t low = split_items(task.part, items, task.depth);
    node.first_child = static_cast<std::uint32_t>(nodes_.size());
    tasks.push_back({node.first_child, task.part.first(low), task.depth + 1});
    tasks.push_back({node.first_child + 1, task.part.subspan(low), task.depth + 1});
    nodes_.resize(nodes_.size() + 2, {{}, {}, {}, task.node});
  }
}

/// This is 0 only where the node is dark, or lies wholly behind the receiver. The distance that
/// counts lies between the box's nearest and its usual one. By the usual one alone, each of a
/// city's twenty levels would lose a third of the samples to districts far away.
double LightTree::importance(const TreeNode& node, const Receiver& receiver,
                             double inherited_emission) {
  constexpr double kLeastNear = 1.0 / 256;  // This is a share of the box's own size, squared.
  const auto absolute = [](auto v) { return Vector{std::abs(v.x), std::abs(v.y), std::abs(v.z)}; };
  const Vector offset = node.center - receiver.point;
  const Vector beyond = absolute(offset) - node.half_size;
  const Vector gap = 0.5 * (beyond + absolute(beyond));
  const double size = dot(node.half_size, node.half_size) + 1e-140;
  const double near = dot(gap, gap) + kLeastNear * size;
  const double usual = dot(offset, offset) + 0.5 * size;
  const double height =
      std::max(dot(receiver.normal, offset) + dot(absolute(receiver.normal), node.half_size), 0.0);
  const double cosine_squared =
      receiver.normal == Normal{} ? 1 : std::min(height * height / (dot(gap, gap) + 1e-280), 1.0);
  return node.power.under(inherited_emission) * std::sqrt(cosine_squared / (near * usual));
}

std::optional<LightTree::Choice> LightTree::choose(const Receiver& receiver,
                                                   double inherited_emission, double& u) const {
  double chance = 1;
  const TreeNode* node = nodes_.data();
  while (node->first_child != 0) {
    const TreeNode* first = &nodes_[node->first_child];
    const double own = importance(first[0], receiver, inherited_emission);
    const double share = own / (own + importance(first[1], receiver, inherited_emission));
    if (std::isnan(share)) {
      return std::nullopt;
    }
    const bool is_first = chooses_first(u, share);
    chance *= is_first ? share : 1 - share;
    node = is_first ? first : first + 1;
  }
  return Choice{node->item, chance};
}

double LightTree::chance_of(std::uint32_t item, const Receiver& receiver,
                            double inherited_emission) const {
  double chance = 1;
  for (std::uint32_t at = leaves_[item]; at != 0; at = nodes_[at].parent) {
    const std::uint32_t first = nodes_[nodes_[at].parent].first_child;
    const double own = importance(nodes_[at], receiver, inherited_emission);
    chance *= own / (own + importance(nodes_[at == first ? first + 1 : first], receiver,
                                      inherited_emission));
  }
  return chance > 0 ? chance : 0;
}

}  // namespace nr
