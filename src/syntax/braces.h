// Guessing where a forgotten '}' belongs. The end of the file, where it is missed, is no help.
#pragma once

#include <optional>

#include "syntax/lexer.h"

namespace nr {

/// How many more '{' than '}' the file has, outside comments and strings.
int count_missing_braces(const SourceFile& file);

/// The width of the blanks that start the line holding `offset`, a tab counting to a multiple of 4.
int indent_of_line(std::string_view text, std::uint32_t offset);

/// The token's indent, if it is the first thing on its line.
std::optional<int> indent_if_first(std::string_view text, const Token& token);

}  // namespace nr
