// The documents that `--json` prints, through nlohmann-json, whose header stays in json.cpp.
#pragma once

#include "base/diagnostic.h"
#include "inspect/info.h"
#include "scene/path.h"

namespace nr {

std::string diagnostics_json(const std::vector<Diagnostic>& diagnostics);
std::string info_json(const Scene& scene, const SceneInfo& info);
std::string nodes_json(const NodeList& list);

}  // namespace nr
