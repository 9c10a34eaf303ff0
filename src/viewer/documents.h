// The JSON that the page reads. page/server.js has the same shapes as types.
#pragma once

#include "render/view.h"
#include "viewer/live_scene.h"
#include "viewer/question.h"

namespace nr {

/// `view` is null if there is no good scene to see.
std::string scene_document(const Sighting& sighting, const Job& job, const View* view);
std::string children_document(const Question& question, const Node& root);
std::string node_document(const Question& question, const Sighting& sighting, const View& view);
std::string pick_document(const Question& question, const ReadyScene& ready, const View& view);

}  // namespace nr
