// Inventor's transforms stand between shapes, and move all that follows. A model's hold what they
// move. This turns the one into the other.
#pragma once

#include <utility>

#include "formats/inventor/coin/motion.h"

namespace nr::coin {

/// Adds nodes to a scene. A source that comes out the same under two states gives one node.
class ModelNodes {
 public:
  ModelNodes(const Sources& sources, InventorScene& scene) : sources_(sources), scene_(scene) {}

  /// `node` takes its place and its motion from the step. `serial` tells a source's nodes apart.
  std::size_t add(const SoNode& source, std::size_t serial, ModelNode node, const Step& step);

  /// Refuses `source` if so many more nodes would pass the limit.
  void make_room(const SoNode& source, double count) const;

 private:
  const Sources& sources_;
  InventorScene& scene_;
  std::map<std::pair<const SoNode*, std::string>, std::size_t> known_;
};

/// Appends a step with no name, merging the ones that stand still.
void append_step(Step step, std::vector<Step>& steps);

/// Builds one group's node from its steps and children, in their order. The steps before the first
/// child become the group's own matrix, so that a `Part` of it turns about its joint.
class Frames {
 public:
  Frames(const SoNode& source, ModelNodes& nodes) : source_(source), nodes_(nodes), open_(1) {}

  void add_step(const Step& step);
  void add_child(std::size_t child);
  /// Returns none for a group with no name and nothing in it.
  std::optional<std::size_t> finish(std::string name);

 private:
  struct Frame {
    Step step;
    std::vector<std::size_t> children;
  };

  void close_innermost();
  /// Ends the frame of `loose_`, if one is open.
  void close_loose();

  const SoNode& source_;
  ModelNodes& nodes_;
  std::vector<Frame> open_;
  /// The still steps since the last child. They make siblings, so that a long run does not nest.
  Affine loose_;
  bool is_loose_open_ = false;
  std::size_t serial_ = 0;
};

}  // namespace nr::coin
