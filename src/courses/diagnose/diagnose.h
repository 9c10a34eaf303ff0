// `nestray diagnose`: which mistake would make a scene look like a picture.
#pragma once

#include "base/diagnostic.h"
#include "job/job.h"
#include "regression/difference.h"

namespace nr {

struct DiagnoseRequest {
  Job job;  ///< That the picture was made with. None of its files is written.
  std::filesystem::path picture;
  std::optional<double> tolerance;  ///< In levels. By default it suits the kind of picture.
  std::optional<std::filesystem::path> heat_map;
};

struct Cause {
  std::string name;
  std::string symptom;  ///< A sentence each.
  std::string remedy;
  double match = 0;                 ///< Percent of the pixels.
  std::optional<std::string> with;  ///< The other of a pair that explains it only together.
};

struct Diagnosis {
  bool is_same = false;
  /// The picture is all one colour, and should not be. Too many faults do that for any to be named.
  bool is_blank = false;
  std::string edition;
  double match = 0;           ///< Percent of the pixels, with no mistake.
  std::vector<Cause> causes;  ///< One pair; or single mistakes, the best first.
  /// From the right picture, leaving out what a shift of a pixel accounts for.
  Difference difference;
};

/// Fails on a bad scene or picture, and on a size that is not the picture's.
Diagnosis diagnose(const DiagnoseRequest& request, Diagnostics& diagnostics);

}  // namespace nr
