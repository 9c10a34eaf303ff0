// Converts Coin's graph. A node is converted once for each state that reaches it, so what a USE
// shares stays shared wherever it is drawn alike.
#pragma once

#include "formats/inventor/coin/sources.h"

namespace nr::coin {

void convert_graph(SoGroup& root, Sources& sources, InventorScene& scene);

}  // namespace nr::coin
