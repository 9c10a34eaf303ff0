// Results go to one stream and messages to another.
#pragma once

#include <cstdio>
#include <string_view>

#include "base/diagnostic.h"
#include "base/system/stopwatch.h"

namespace nr {

class Console {
 public:
  Console(std::FILE* results, std::FILE* messages);

  /// Fails if the result cannot be written, as on a full disk.
  void result(std::string_view text);
  void message(std::string_view text);
  void show(const Diagnostic& diagnostic);

  /// Shows a bar on a terminal, and a line now and then elsewhere. A quick job shows neither.
  void start_progress();
  void progress(double share);

 private:
  void erase_bar();

  std::FILE* results_;
  std::FILE* messages_;
  bool is_terminal_;
  bool is_coloured_;
  Stopwatch stopwatch_;
  double shown_at_ = 0;  ///< The progress was last shown at this second.
  bool has_bar_ = false;
};

/// A job's diagnostics, each shown once.
class MessageLog {
 public:
  explicit MessageLog(Console& console) : console_(console) {}

  Diagnostics& diagnostics() { return diagnostics_; }
  void show_new();
  /// Shows what is new, and then what the failure holds besides.
  void show(const Failure& failure);

 private:
  Console& console_;
  Diagnostics diagnostics_;
  std::size_t shown_ = 0;
};

}  // namespace nr
