#include "language/syntax/lexer.h"

#include "support/catch.h"
#include "support/dice.h"

namespace nr::test {
namespace {

/// Lists the tokens: a word as it is, a string in <>, and a symbol in ''. Any messages follow.
std::string tokens_of(const std::string& text, LexMode mode = LexMode::Plain) {
  const SourceFile file("f", text);
  Diagnostics diagnostics;
  Lexer lexer(file, diagnostics);
  std::string list;
  for (Token token = lexer.next(mode); token.kind != TokenKind::End; token = lexer.next(mode)) {
    const std::string word(token.text);
    const std::string marked = token.is_text() ? "<" + word + ">" : "'" + word + "'";
    list += (list.empty() ? "" : " ") + (token.is_word() ? word : marked);
  }
  return list + Failure(diagnostics.all()).what();
}

TEST_CASE("language: the lexer's mode decides where a word ends") {
  const std::string text = "a(1)-2.obj}";
  CHECK(tokens_of(text) == "a '(' 1 ')' -2.obj '}'");
  CHECK(tokens_of(text, LexMode::Path) == "a(1)-2.obj '}'");
  CHECK(tokens_of(text, LexMode::Expression) == "a '(' 1 ')' '-' 2.obj '}'");
  CHECK(tokens_of("1e-3-e-3<=.5&&!x,y", LexMode::Expression) ==
        "1e-3 '-' e '-' 3 '<=' .5 '&&' '!' x ',' y");
  CHECK(tokens_of("1, 2,\n3,5 4,}") == "1 2 3,5 4 '}'");
  CHECK(tokens_of(R"("a # {b}" "")") == "<a # {b}> <>");
}

TEST_CASE("language: the lexer skips comments, and reports what is never closed") {
  CHECK(tokens_of("a # \xE9 \"\nb // {\nc/* \n */d e#f") == "a b c d e#f");
  CHECK_THAT(tokens_of("a /* b"), holds("f:1:3: error: this comment is never closed"));
  CHECK_THAT(tokens_of("\"a b\n\"c\""), holds("<a> b <c>") && holds("f:1:1: error: this string"));
  CHECK_THAT(tokens_of("#include \"a\""), holds("warning") && holds("write Include"));
}

TEST_CASE("language: the lexer reads pasted punctuation as ASCII, and keeps the bytes of names") {
  CHECK(tokens_of("a\u00A0b\u3000\u201Cc\u00A0\u2013d\u201De") == "a b <c\u00A0\u2013d> e");
  CHECK(tokens_of("x\u2212y\u20131e\u22122", LexMode::Expression) == "x '-' y '-' 1e\u22122");
  CHECK(parse_number("\u22121e\u22122") == -0.01);
  CHECK(tokens_of("\xC4\xA3\xD0\xCD \"caf\xE9\"") == "\xC4\xA3\xD0\xCD <caf\xE9>");
  CHECK(is_identifier("größe_2"));
  CHECK_FALSE(is_identifier("a\u2212b"));
  CHECK_FALSE(is_identifier("2a"));
}

TEST_CASE("language: on any bytes the lexer moves on, and gives a token again after a rewind") {
  constexpr std::array kParts{"a", "1", "e", "-", ".", ",", " ",    "\n",     "\"",     "#",
                              "/", "*", "{", "(", "<", "=", "\xE2", "\u2212", "\u201C", "\u00A0"};
  Dice dice(1);
  for (int round = 0; round < 1000; ++round) {
    std::string text;
    while (text.size() < 16) {
      text += kParts[dice.pick(kParts.size())];
    }
    const auto mode = static_cast<LexMode>(round % 3);
    CAPTURE(text, round);
    const SourceFile file("f", text);
    Diagnostics diagnostics;
    Lexer lexer(file, diagnostics);
    for (Token token = lexer.peek(mode); token.kind != TokenKind::End; token = lexer.peek(mode)) {
      REQUIRE(
          (lexer.position() <= token.start && token.start < token.end && token.end <= text.size()));
      lexer.rewind(token.start);
      REQUIRE(lexer.next(mode).text == token.text);
      REQUIRE(lexer.position() == token.end);
    }
  }
}

}  // namespace
}  // namespace nr::test
