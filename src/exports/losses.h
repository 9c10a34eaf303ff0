#pragma once

#include <set>
#include <string>
#include <string_view>

#include "base/diagnostic.h"

namespace nr {

/// Warns of what a course or a format cannot express: once for each kind of loss, at its first
/// place.
class Losses {
 public:
  Losses(std::string_view target, Diagnostics& diagnostics)
      : target_(target), diagnostics_(diagnostics) {}

  /// `predicate` follows the target's name, as in "has no spot lights". It is the kind, too.
  void note(const Span& span, std::string_view predicate) {
    if (!noted_.contains(predicate)) {
      noted_.emplace(predicate);
      // `Diagnostics::warning` would drop a second kind of loss at the same place.
      diagnostics_.add(
          {Severity::Warning, remark_at(span, target_ + " " + std::string(predicate)), {}});
    }
  }

 private:
  std::string target_;
  Diagnostics& diagnostics_;
  std::set<std::string, std::less<>> noted_;
};

}  // namespace nr
