#pragma once

#include "base/system/flag_parser.h"
#include "cli/console.h"
#include "job/load.h"

namespace nr {

/// What the commands that ask about a scene share: its flags, `--json`, and loading it.
class SceneRequest {
 public:
  SceneRequest(const char* usage, const char* closing, Console& console)
      : parser_(usage, closing), console_(console) {}

  /// A command adds its own flags here, before parsing.
  FlagParser& parser() { return parser_; }

  /// Makes parsing accept the flags that name a render's files, though none is written.
  void accept_outputs() { accepts_outputs_ = true; }

  Job& job() { return job_; }
  bool wants_json() const { return wants_json_; }
  bool is_quiet() const { return is_quiet_; }

  /// Returns the words that are no flags, at least one, or nothing if it has printed the help.
  std::optional<Words> parse_many(const Words& arguments,
                                  const std::string& wanted = "a scene to read");

  /// Loads the one scene named, and prints what `describe` makes of it. Returns the exit status.
  int answer(const Words& arguments, const std::function<std::string(const Scene&)>& describe);

  /// Returns the exit status of `work`; or shows its failure, as a document too under `--json`.
  int report(const std::function<int(MessageLog&)>& work);

 private:
  FlagParser parser_;
  Console& console_;
  Job job_;

  bool accepts_outputs_ = false;
  bool wants_json_ = false;
  bool is_quiet_ = false;
};

}  // namespace nr
