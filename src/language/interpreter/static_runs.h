// Many static statements in a row, in a block that moves, become one `Static` node. Later frames
// skip those statements, and keep the node and its BVH. Without that, twelve frames of 100,000
// spheres beside one moving box take 65% longer.
#pragma once

#include <optional>
#include <vector>

#include "language/interpreter/cache.h"

namespace nr {

/// Statements in a row that only add children and choose materials, and read no `time`.
struct Run {
  Statement::Range from;  ///< Starts with its first statement.
  Statement::Range rest;  ///< Starts with the one after its last.
  // Positions among the block's children.
  std::size_t first_child = 0;
  std::size_t end_child = 0;
  /// The children before it take the material from before the run, which may move.
  std::optional<std::size_t> first_painted = std::nullopt;
  MaterialPtr material_before = nullptr;
  MaterialPtr last_material = nullptr;  ///< This is null if it chose none.
  Dependencies dependencies = 0;
};

/// The runs of one block.
class StaticRuns {
 public:
  // What the latest statement did.
  void note_dependencies(Dependencies dependencies) { latest_dependencies_ |= dependencies; }
  void note_material() { has_chosen_ = true; }

  /// Called between statements. Adds the one that has just ended to the run, or starts another.
  void advance(Run& run, Statement::Range rest, std::size_t children, const MaterialPtr& material);
  void end(const Run& run);

  /// Replaces the children of each long run by one node, which `cache` keeps.
  void gather(std::vector<Child>& children, Cache& cache) const;

 private:
  std::vector<Run> long_runs_;
  Dependencies latest_dependencies_ = 0;
  bool has_chosen_ = false;
};

}  // namespace nr
