// Splits a motion capture file into words, and holds the checks that the three formats share.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/source.h"
#include "base/text.h"

namespace nr {

/// Acclaim takes commas and parentheses for spaces. In Biovision `{`, `}` and `:` are words of
/// their own. In both, `#` starts a comment, but in Biovision not inside a word, which may be a
/// name.
enum class MocapSyntax { Acclaim, Biovision };

/// Reads words from a file; a copy of it can look ahead. Where there is no word to give, it gives
/// an empty span at the end of the last word, which is where a message should point.
class MocapWords {
 public:
  MocapWords(const SourceFile& file, MocapSyntax syntax) : file_(&file), syntax_(syntax) {}

  /// Takes the next word, on this line or a later one.
  Span next();
  Span next_on_line();
  Span peek() const { return MocapWords(*this).next(); }
  Span peek_on_line() const { return MocapWords(*this).next_on_line(); }
  /// Takes the next word only if it is this one.
  bool take(std::string_view keyword);
  /// Takes the rest of the line, or what stands before a `{`, without the spaces around it.
  Span phrase();
  void skip_line();

 private:
  bool is_space_at(std::size_t offset) const;
  bool ends_word(std::size_t offset) const;
  bool stands_alone(char letter) const;
  Span take_up_to(std::size_t end);
  Span nothing() const;

  const SourceFile* file_;
  MocapSyntax syntax_;
  std::size_t at_ = 0;
  std::size_t end_of_last_word_ = 0;
};

inline bool is_missing(const Span& word) {
  return word.length == 0;
}

inline bool spells(const Span& word, std::string_view keyword) {
  return equal_ignoring_case(word.text(), keyword);
}

/// Parses a number, but not one so large that sums and products of it could overflow.
std::optional<double> mocap_number(const Span& word);
/// `what` names the value, as in "the length of bone 'head'".
[[noreturn]] void refuse_mocap_number(const Span& word, std::string_view what);
double required_mocap_number(const Span& word, std::string_view what);

/// Names a bone for a message, as in "bone 'head'".
std::string bone_called(std::string_view name);

/// Fails at `place` if a clip of this size would not fit in memory.
void check_clip_size(const Span& place, double frames, std::size_t bones);

}  // namespace nr
