// A Model block to nodes of the graph.
#pragma once

#include "language/assets.h"
#include "language/statements/fields.h"

namespace nr {

/// Told how many nodes are about to be made, so that it can refuse.
using NodeCounter = std::function<void(std::int64_t)>;

/// An empty group after an error.
Group read_model(Fields& fields, Assets& assets, const NodeCounter& count_nodes);

}  // namespace nr
