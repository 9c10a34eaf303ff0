// What to tell someone whose word has no meaning where it stands.
#pragma once

#include <string>
#include <string_view>

#include "language/syntax/grammar.h"
#include "language/syntax/lexer.h"

namespace nr {

struct Misplaced {
  std::string message;
  const Rule* meant = nullptr;  ///< The rule that the parser may go on with, if one is plain.
  bool is_unknown = false;      ///< It may be a word that someone added to their own parser.
};

/// `block` is the word that opened the block, and empty at the top level.
Misplaced explain_misplaced(const Token& token, Context context, std::string_view block);

}  // namespace nr
