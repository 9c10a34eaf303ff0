#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "nestray/values.h"

namespace nestray {

struct Diagnostic {
  bool is_error = true;  ///< Otherwise it is a warning.
  std::string message;
  std::string file;  ///< Empty if it has no place, and then the line and the column are 0.
  int line = 0;      ///< From 1.
  int column = 0;    ///< From 1.
  std::string text;  ///< As the program prints it, with the source line and any notes.
};

/// What every function here throws for bad input. `what()` is the text of all its diagnostics.
class NESTRAY_API Error : public std::runtime_error {
 public:
  explicit Error(std::vector<Diagnostic> diagnostics);

  /// At least one error, and any warnings found on the way.
  const std::vector<Diagnostic>& diagnostics() const { return diagnostics_; }

 private:
  std::vector<Diagnostic> diagnostics_;
};

/// A render's `progress` returned false.
class NESTRAY_API Cancelled : public Error {
 public:
  Cancelled();
};

}  // namespace nestray
