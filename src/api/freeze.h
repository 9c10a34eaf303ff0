// A graph that is made in code, to the immutable one that the stages take.
#pragma once

#include "base/diagnostic.h"
#include "nestray/node.h"
#include "scene/scene.h"

namespace nr {

struct Frozen {
  Scene scene;
  /// The loaded scenes whose nodes it holds, and so their text.
  std::vector<std::shared_ptr<const void>> owners;
  std::vector<Diagnostic> warnings = {};  ///< Of the leaves and materials that were made in code.
};

Frozen freeze(const nestray::Node& root, Encoding encoding);

}  // namespace nr
