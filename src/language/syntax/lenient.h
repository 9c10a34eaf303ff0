// Passing over a field or a block whose word is unknown, and whose form can only be guessed.
#pragma once

#include <string>
#include <string_view>

#include "language/syntax/grammar.h"
#include "language/syntax/lexer.h"

namespace nr {

/// Whether what follows the rule's word does not fit it, in a way that shows that a student gave it
/// a meaning of their own: `specular 0.5`, a `smooth` alone, or a component of a new type.
bool is_used_otherwise(const Rule& rule, Lexer lexer);

/// Whether the block that starts here has another block inside it.
bool holds_a_block(Lexer lexer);

/// For an unknown word among materials. Every course gives its kinds of material a capital.
constexpr bool stands_for_material(std::string_view word, bool has_body) {
  return has_body || (word.front() >= 'A' && word.front() <= 'Z');
}

/// Whether the name of an unknown block says that it gives light.
bool sounds_like_light(std::string_view word);

/// Takes what follows the unknown word, up to the next word that can start a statement, or through
/// one pair of braces. Returns whether there were braces.
bool skip_values_and_body(Lexer& lexer, Context context, const SourceFile& file);

/// The warning. `block` is the word that opened the block, and empty at the top level.
std::string skipped_message(const Token& token, Context context, std::string_view block,
                            bool has_body);

}  // namespace nr
