#include "syntax/braces.h"

#include <algorithm>

namespace nr {

int count_missing_braces(const SourceFile& file) {
  const std::string_view text = file.text();
  if (std::count(text.begin(), text.end(), '{') == std::count(text.begin(), text.end(), '}')) {
    return 0;  // Nearly every file ends here, and is read only once.
  }
  int missing = 0;
  Diagnostics reported_later;
  Lexer lexer(file, reported_later);
  for (Token token = lexer.next(); token.kind != TokenKind::End && !reported_later.has_errors();
       token = lexer.next()) {
    missing += static_cast<int>(token.is("{")) - static_cast<int>(token.is("}"));
  }
  return reported_later.has_errors() ? 0 : missing;
}

int indent_of_line(std::string_view text, std::uint32_t offset) {
  // Looking only so far back keeps a file that is one long line from taking quadratic time.
  const std::uint32_t reach = std::min<std::uint32_t>(offset, 4096);
  const std::string_view before = text.substr(offset - reach, reach);
  int indent = 0;
  for (const char byte : before.substr(before.rfind('\n') + 1)) {
    if (byte != ' ' && byte != '\t') {
      break;
    }
    indent = byte == '\t' ? indent / 4 * 4 + 4 : indent + 1;
  }
  return indent;
}

std::optional<int> indent_if_first(std::string_view text, const Token& token) {
  const std::size_t before = text.substr(0, token.start).find_last_not_of(" \t");
  if (before != std::string_view::npos && text[before] != '\n') {
    return std::nullopt;
  }
  return indent_of_line(text, token.start);
}

}  // namespace nr
