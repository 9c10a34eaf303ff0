// Passing over a field or a block whose word is unknown, and whose form can only be guessed.
#pragma once

#include <string>
#include <string_view>

#include "syntax/grammar.h"
#include "syntax/lexer.h"

namespace nr {

/// Takes what follows the unknown word, up to the next word that can start a statement, or through
/// one pair of braces. Returns whether there were braces.
bool skip_values_and_body(Lexer& lexer, Context context, const SourceFile& file);

/// The warning. `block` is the word that opened the block, and empty at the top level.
std::string skipped_message(const Token& token, Context context, std::string_view block,
                            bool has_body);

}  // namespace nr
