#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "math/bounds.h"

namespace nr {

/// A point that gathers light, in the frame of a tree.
struct Receiver {
  Point point;
  /// Light counts only on the side of this unit vector. It is zero if both sides count.
  Normal normal;
};

/// The power of some lights. Part of it may depend on a material from above, so that one tree
/// serves an instance in any material.
struct LightPower {
  double own = 0;
  double unpainted_area = 0;

  double under(double inherited_emission) const {
    return own + inherited_emission * unpainted_area;
  }
};

/// A binary tree that picks one of many lights, by an estimate of what each node sends to the
/// receiver (Conty Estevez and Kulla 2018). It has no cones of direction, since nearly every
/// emitter shines from both sides.
class LightTree {
 public:
  struct Item {
    Bounds bounds;
    LightPower power;
  };
  struct Choice {
    std::uint32_t item;
    double chance;
  };

  explicit LightTree(const std::vector<Item>& items = {});

  bool empty() const { return nodes_.empty(); }
  LightPower power() const { return nodes_.front().power; }

  /// Stretches `u` so that it is uniform again. Returns none if no light can reach the receiver.
  std::optional<Choice> choose(const Receiver& receiver, double inherited_emission,
                               double& u) const;
  double chance_of(std::uint32_t item, const Receiver& receiver, double inherited_emission) const;

 private:
  struct TreeNode {
    Point center;
    Vector half_size;
    LightPower power;
    std::uint32_t parent = 0;
    std::uint32_t first_child = 0;  ///< The second follows it. A leaf has 0.
    std::uint32_t item = 0;
  };

  static double importance(const TreeNode& node, const Receiver& receiver,
                           double inherited_emission);

  std::vector<TreeNode> nodes_;
  std::vector<std::uint32_t> leaves_;  ///< This holds each item's node.
};

}  // namespace nr
