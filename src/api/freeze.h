// A graph that is made in code, to the immutable one that the stages take.
#pragma once

#include <atomic>

#include "base/diagnostic.h"
#include "editions/scene.h"
#include "nestray/node.h"

namespace nr {

struct Frozen {
  Scene scene;
  /// The loaded scenes whose nodes it holds, and so their text.
  std::vector<std::shared_ptr<const void>> owners;
  std::vector<Diagnostic> warnings =
      {};  ///< These concern the leaves and materials that were made in code.
  std::shared_ptr<std::atomic<bool>> is_current = std::make_shared<std::atomic<bool>>(true);
};

Frozen freeze(const nestray::Node& root, Encoding encoding);

}  // namespace nr
