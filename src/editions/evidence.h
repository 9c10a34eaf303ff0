// What a file's own words say about the course that it comes from.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "editions/scene.h"
#include "language/syntax/tree.h"

namespace nr {

struct Evidence {
  std::set<std::string_view> words;  ///< Every keyword in the file, as it is spelt there.
  bool has_noise_in_material = false;
  bool has_tilted_camera = false;  ///< Its `up` is not at right angles to its direction.
  std::string cube_face_ending;  ///< This is in lower case with its dot, or empty with no cube map.

  /// Ignores letter case.
  bool has(std::string_view word) const;
};

Evidence gather_evidence(const Tree& tree);

/// The edition that the file's words point to, if they do.
std::optional<Edition> told_by(const Evidence& evidence);

/// A sentence on the other courses whose parsers read this file, and whose pictures of it differ
/// from that of `taken`. Empty if there are none. Less than a pixel counts only if `is_exacting`.
std::string doubt_about(const Conventions& taken, const Evidence& evidence, bool is_exacting);

}  // namespace nr
