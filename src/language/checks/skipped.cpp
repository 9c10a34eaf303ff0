#include "language/checks/skipped.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/text.h"

namespace nr {
namespace {

struct SkippedTally {
  Span first;
  std::string_view message;
  int count = 0;
};

std::vector<SkippedTally> tally_skipped(const Sources& sources) {
  std::vector<SkippedTally> tallies;
  std::unordered_map<std::string_view, std::size_t> positions;
  for (const Tree& tree : sources.trees()) {
    for (const SkippedWord& word : tree.skipped) {
      const auto [known, is_new] = positions.try_emplace(word.key, tallies.size());
      if (is_new) {
        tallies.push_back({tree.span_of(word.first), word.message});
      }
      tallies[known->second].count += word.count;
    }
  }
  return tallies;
}

}  // namespace

void warn_of_skipped_words(const Sources& sources, Diagnostics& diagnostics) {
  // The rest share one warning, so that the cap on warnings hides neither them nor later ones.
  constexpr std::size_t kMostAlone = limits::kReportedWarnings / 2;
  const std::vector<SkippedTally> tallies = tally_skipped(sources);
  std::vector<std::string> rest;
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    const SkippedTally& tally = tallies[i];
    const std::string times = tally.count > 1 ? " (" + counted(tally.count, "time") + ")" : "";
    if (i < kMostAlone) {
      diagnostics.warning(tally.first, std::string(tally.message) + times,
                          sources.include_chain(tally.first.file));
    } else {
      rest.push_back(quote(tally.first.text()) + times);
    }
  }
  if (!rest.empty()) {
    diagnostics.warning(tallies[kMostAlone].first, "also skipping " + listed(rest));
  }
}

bool warn_of_skipped_light(const Sources& sources, Reporter& reporter) {
  for (const Tree& tree : sources.trees()) {
    if (tree.skipped_light) {
      // A place gets only one warning, and the word's own has taken this one.
      const Span word = tree.span_of(*tree.skipped_light);
      reporter.warning({},
                       fmt::format("no light is left without {}, so one is put at the camera",
                                   quote(word.text())),
                       {remark_at(word, "it was skipped here")});
      return true;
    }
  }
  return false;
}

}  // namespace nr
