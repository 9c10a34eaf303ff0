// `nestray diagnose` finds the mistake that would make a scene look like a student's picture.
// mistakes.h lists the classic mistakes. A MistakeRenderer draws the scene with some of them onto
// a Canvas, and fit.h scores that against the picture, within what its file format may have changed
// (tolerance.h). search.h picks the mistakes to try.
#pragma once

#include "base/diagnostic.h"
#include "inspect/difference.h"
#include "job/job.h"

namespace nr {

struct DiagnoseRequest {
  Job job;  ///< The picture was made with this job. None of its files is written.
  std::filesystem::path picture;
  std::optional<std::string> bytes;  ///< These stand in for the picture's file.
  std::optional<double> stray;       ///< This percentage of the pixels may be wrong, if scattered.
  std::optional<double> tolerance;   ///< This is in levels. The default suits the kind of picture.
  std::optional<std::filesystem::path> heat_map;
};

struct Cause {
  std::string name;
  std::string symptom;  ///< The symptom and the remedy are a sentence each.
  std::string remedy;
  std::optional<double> match;  ///< This percentage of the pixels match a render with the mistake.
  std::optional<std::string> with;  ///< This names a second mistake, if only the pair explains it.
};

struct Diagnosis {
  bool is_same = false;
  /// The picture is all one colour, and should not be. Too many faults do that for any to be named.
  bool is_blank = false;
  std::string edition;
  double match = 0;           ///< This percentage of the pixels match with no mistake.
  std::vector<Cause> causes;  ///< Holds one pair, or else single mistakes with the best first.
  /// Compares the picture with the right one, leaving out what a shift of a pixel accounts for.
  Difference difference;
};

/// Fails on a bad scene or picture, and on a size that is not the picture's.
Diagnosis diagnose(const DiagnoseRequest& request, Diagnostics& diagnostics);

}  // namespace nr
