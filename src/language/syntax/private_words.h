// The words that students usually add to their own parsers, which --lenient reads as ours.
#pragma once

#include <optional>
#include <string>

#include "language/syntax/grammar.h"
#include "language/syntax/lexer.h"

namespace nr {

struct PrivateWord {
  Rule rule;            ///< The parser goes on by this.
  std::string meaning;  ///< This ends the warning "reading 'albedo' as ...".
};

/// Returns null unless the table has the word for this block, and what follows it fits. A count
/// before a curve's points is taken from the lexer.
const PrivateWord* take_private_word(std::string_view word, Context context, Lexer& lexer);

enum class Finish { Matt, Mirror, Glass, Glow };

/// Reads the likes of `SPEC`, `glass` and `DiffuseMaterial`.
std::optional<Finish> finish_named(std::string_view word);

}  // namespace nr
