// What the page asks, read from a query. Nothing in it names a file.
#pragma once

#include <map>

#include "job/job.h"
#include "scene/graph/walk.h"

namespace nr {

using Query = std::multimap<std::string, std::string>;

enum class PictureMode { Shaded, Normals, Depths };

struct Question {
  Job job;  ///< The command line's, with the page's time, parameters and camera.
  PictureMode mode = PictureMode::Shaded;
  /// A quick picture of one sample, at this size in place of the job's.
  std::optional<PictureSize> draft;
  Route route;
  std::string path;  ///< Where the route starts; by default at the root.
  std::size_t first_child = 0;
  int x = 0;
  int y = 0;
};

/// Fails on an unknown name or a bad value.
Question question_in(const Query& query, Job job);

}  // namespace nr
