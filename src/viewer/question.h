// What the page asks, read from a query. Nothing in it names a file.
#pragma once

#include <map>

#include "job/job.h"
#include "scene/graph/walk.h"

namespace nr {

using Query = std::multimap<std::string, std::string>;

enum class PictureMode { Shaded, Normals, Depths };

struct Question {
  Job job;  ///< The command line's, with the page's time, parameters, camera and light.
  PictureMode mode = PictureMode::Shaded;
  /// A quick picture, at this size and with these samples in place of the job's.
  std::optional<PictureSize> draft;
  int draft_samples = 1;
  std::string
      page;  ///< A page's picture gives way to that page's next. One with no page never does.
  /// A node is asked for by its trail, if that is not empty, and is then described with its new
  /// one.
  std::optional<std::vector<std::uint32_t>> trail;
  Route route;
  std::string path;  ///< Where the route starts; by default at the root.
  std::size_t first_child = 0;
  int x = 0;
  int y = 0;
};

/// Fails on an unknown name or a bad value.
Question question_in(const Query& query, Job job);

}  // namespace nr
