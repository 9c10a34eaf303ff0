// The documents that `--json` prints, through nlohmann-json.
#pragma once

#include "base/diagnostic.h"
#include "courses/diagnose/diagnose.h"
#include "inspect/explain.h"
#include "inspect/info.h"
#include "regression/diff.h"
#include "regression/submissions.h"
#include "scene/graph/path.h"

namespace nr {

std::string diagnostics_json(const std::vector<Diagnostic>& diagnostics);
std::string info_json(const Scene& scene, const SceneInfo& info);
std::string nodes_json(const NodeList& list);
std::string difference_json(const Difference& difference);
std::string differences_json(const std::vector<NamedDifference>& all);
std::string diagnosis_json(const Diagnosis& diagnosis);
std::string results_json(const std::vector<Submission>& submissions, bool is_class);
std::string explanation_json(const Explanation& explanation);

}  // namespace nr
