// Shapes, lights, cameras and backgrounds from code.
#pragma once

#include "api/from_code.h"
#include "nestray/leaves.h"

namespace nr {

/// Throws a Failure.
std::unique_ptr<const FromCode<NodePtr>> read_leaf(const nestray::Leaf& leaf,
                                                   const std::string& name);

/// A program decides for itself how many nodes it makes, so this builder has no limit on them.
SceneBuilder builder_for_code();

}  // namespace nr
