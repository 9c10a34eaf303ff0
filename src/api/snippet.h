// A leaf or a material from code is written as one statement, and read as a file would be. So it
// meets the same rules, with the same messages, and gives the same numbers.
#pragma once

#include <mutex>

#include "base/diagnostic.h"
#include "nestray/leaves.h"
#include "nestray/material.h"
#include "scene/graph/node.h"

namespace nr {

class Snippet {
 public:
  /// Both throw a Failure.
  explicit Snippet(const nestray::Leaf& leaf);
  explicit Snippet(const nestray::Phong& phong);

  /// Its leaf, or a shape in its material.
  const Child& under(Encoding encoding) const;

  const std::vector<Diagnostic>& warnings() const { return warnings_; }

 private:
  std::string text_;  ///< Empty unless it names a file, whose colours depend on the encoding.
  Child linear_;
  std::vector<Diagnostic> warnings_;
  mutable std::once_flag decoding_;
  mutable Child srgb_;
};

}  // namespace nr
