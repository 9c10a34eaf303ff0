#include "language/checks/skipped.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/text.h"
#include "scene/lights/survey.h"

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

bool has_any_light(const SceneGraph& scene) {
  const LightSurvey survey = survey_lights(*scene.root);
  return scene.root->summary().lights + survey.area_lights > 0 ||
         (survey.has_glow && scene.settings.integrator != IntegratorKind::Whitted);
}

}  // namespace

void warn_of_skipped_words(const Sources& sources, Diagnostics& diagnostics) {
  // The rest share one warning, so that the cap on warnings hides neither them nor later ones.
  constexpr std::size_t kMostAlone = limits::kReportedWarnings / 2;
  const std::vector<SkippedTally> tallies = tally_skipped(sources);
  std::map<std::string_view, std::pair<Span, std::vector<std::string>>> rest_by_verb;
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    const SkippedTally& tally = tallies[i];
    const std::string times = tally.count > 1 ? " (" + counted(tally.count, "time") + ")" : "";
    if (i < kMostAlone) {
      diagnostics.warning(tally.first, std::string(tally.message) + times,
                          sources.include_chain(tally.first.file));
    } else {
      auto& [first, words] = rest_by_verb[words_of(tally.message).front()];
      first = words.empty() ? tally.first : first;
      words.push_back(quote(tally.first.text()) + times);
    }
  }
  for (const auto& [verb, rest] : rest_by_verb) {
    diagnostics.warning(rest.first, fmt::format("also {} {}", verb, listed(rest.second)));
  }
}

bool warn_of_skipped_light(const Sources& sources, const SceneGraph& scene, Reporter& reporter) {
  for (const Tree& tree : sources.trees()) {
    if (tree.skipped_light && !has_any_light(scene)) {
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

bool warn_of_needing_path(const SceneGraph& scene, Diagnostics& diagnostics) {
  if (scene.settings.integrator) {
    return false;
  }
  const LightSurvey survey = survey_lights(*scene.root);
  const bool needs_path = survey.has_glow && !survey.has_lamp;
  if (needs_path) {
    diagnostics.warning({},
                        "only emitters light this scene, so it is drawn with --integrator path");
  }
  return needs_path;
}

}  // namespace nr
