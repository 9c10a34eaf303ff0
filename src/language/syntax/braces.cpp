#include "language/syntax/braces.h"

#include <algorithm>

#include "language/syntax/hex_color.h"

namespace nr {
namespace {

std::string_view rest_of_line(std::string_view text, std::size_t offset) {
  return text.substr(offset, text.find('\n', offset) - offset);
}

int surplus_of_closing_braces(std::string_view text) {
  return static_cast<int>(std::count(text.begin(), text.end(), '}') -
                          std::count(text.begin(), text.end(), '{'));
}

/// A quick look, which takes a `marker` in a string for a comment's too.
bool may_hide_brace(std::string_view text, std::string_view marker) {
  for (std::size_t at = text.find(marker); at != std::string_view::npos;) {
    const std::string_view comment = rest_of_line(text, at);
    if (surplus_of_closing_braces(comment) > 0) {
      return true;
    }
    at = text.find(marker, at + comment.size());
  }
  return false;
}

/// The comment that follows the token on its line. Empty if there is none. With no blank before
/// it, a marker may be part of a path, as in a(1)#2.obj.
Span comment_after(const Token& token, const SourceFile& file) {
  const std::string_view text = file.text();
  const std::size_t start = std::min(text.find_first_not_of(" \t,", token.end), text.size());
  const bool is_comment = start > token.end && (text.substr(start).starts_with('#') ||
                                                text.substr(start).starts_with("//"));
  return {&file, static_cast<std::uint32_t>(start),
          static_cast<std::uint32_t>(is_comment ? rest_of_line(text, start).size() : 0)};
}

}  // namespace

BraceCount count_braces(const SourceFile& file) {
  const std::string_view text = file.text();
  const bool seems_balanced = surplus_of_closing_braces(text) == 0;
  if (seems_balanced && !may_hide_brace(text, "#") && !may_hide_brace(text, "//")) {
    return {};  // Nearly every file ends here, and is read only once.
  }
  BraceCount count;
  int hidden = 0;
  Diagnostics reported_later;
  Lexer lexer(file, reported_later);
  for (Token token = lexer.next(); token.kind != TokenKind::End && !reported_later.has_errors();
       token = lexer.next()) {
    count.missing += static_cast<int>(token.is("{")) - static_cast<int>(token.is("}"));
    const Span comment = comment_after(token, file);
    if (const int surplus = surplus_of_closing_braces(comment.text()); surplus > 0) {
      hidden += surplus;
      count.hiding_comments.push_back(comment);
    }
  }
  if (hidden != count.missing) {
    count = {seems_balanced ? 0 : count.missing, {}};
  }
  return reported_later.has_errors() ? BraceCount{} : count;
}

std::string hiding_comment_message(std::string_view comment) {
  if (const std::string_view color = hex_color_at(comment); !color.empty()) {
    return hex_color_message(color);
  }
  return std::string(comment.starts_with('#') ? "this '#'" : "this '//'") +
         " starts a comment, which hides the '}' on its line; put the '}' before it";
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
