// CLI11 parses a command line, counts each flag's values and lays out the help. This wrapper keeps
// its slow header in one file, and words its errors as nestray's others.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace nr {

using Words = std::vector<std::string>;

/// The values of one flag, or of one field of Settings. A reader that fails names it.
class FlagValues {
 public:
  FlagValues(std::string flag, Words words) : flag_(std::move(flag)), words_(std::move(words)) {}

  const std::string& text(std::size_t i = 0) const { return words_[i]; }
  const Words& words() const { return words_; }
  double number(std::size_t i = 0) const;
  int whole(int lowest, int highest, std::size_t i = 0) const;
  /// Returns the position of the word among the choices, in any letter case.
  std::size_t choice(const Words& choices, std::size_t i = 0) const;
  /// Returns other words under the same name.
  FlagValues with(Words words) const { return {flag_, std::move(words)}; }
  /// Returns the first word as two, cut at its first separator, or as it is if it has none.
  FlagValues split_at(char separator) const;
  [[noreturn]] void refuse(const std::string& reason) const;

 private:
  std::string flag_;
  Words words_;
};

class FlagParser {
 public:
  using Action = std::function<void(const FlagValues&)>;

  /// `usage` opens the help, and `closing` ends it.
  FlagParser(std::string usage, std::string closing);
  ~FlagParser();
  FlagParser(const FlagParser&) = delete;
  FlagParser& operator=(const FlagParser&) = delete;

  /// Sets the heading under which the help lists the flags added from now on.
  void group(std::string heading) { heading_ = std::move(heading); }
  /// Leaves the flags added from now on out of the help, as an empty `help` does for one flag.
  void hide_later_flags() { is_hiding_ = true; }
  /// `names` is like "-o,--output". `values` names each word that follows, like "W H". The action
  /// runs for each use, in the order written, but an early one runs before all that are not.
  void add(const std::string& names, const std::string& values, const std::string& help,
           Action action, bool is_early = false);
  /// Adds a flag that asks for a thing to be read, run or written. A second use
  /// with other words is an error, since the first would be dropped.
  void add_once(const std::string& names, const std::string& values, const std::string& help,
                Action action);
  void add_switch(const std::string& names, const std::string& help, bool& is_on);
  /// Makes messages about `flag` use the spelling that the user typed.
  void show_as(const std::string& flag, const std::string& typed);

  /// Returns the words that belong to no flag, or nothing if the user asked for help.
  std::optional<Words> parse(const Words& arguments);
  /// Returns each flag that was given, with its values, in order.
  const std::vector<Words>& given() const;
  std::string help() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
  std::string heading_ = "Options";
  bool is_hiding_ = false;
};

}  // namespace nr
