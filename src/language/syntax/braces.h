// Guessing where a forgotten '}' belongs. The end of the file, where it is missed, is no help.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "language/syntax/lexer.h"

namespace nr {

struct BraceCount {
  int missing = 0;  ///< How many more '{' than '}' there are, outside comments and strings.
  /// The comments at the ends of lines that hold exactly the missing ones, if any do.
  std::vector<Span> hiding_comments;
};

BraceCount count_braces(const SourceFile& file);

std::string hiding_comment_message(std::string_view comment);

/// The width of the blanks that start the line holding `offset`, a tab counting to a multiple of 4.
int indent_of_line(std::string_view text, std::uint32_t offset);

/// The token's indent, if it is the first thing on its line.
std::optional<int> indent_if_first(std::string_view text, const Token& token);

}  // namespace nr
