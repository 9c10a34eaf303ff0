#pragma once

#include <map>
#include <string>

namespace nr {

/// All that a scene is a function of.
struct Inputs {
  double time = 0;                           ///< Seconds.
  std::map<std::string, double> parameters;  ///< Those that override the file's.

  bool operator==(const Inputs&) const = default;
};

}  // namespace nr
