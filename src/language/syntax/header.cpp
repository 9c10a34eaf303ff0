#include "language/syntax/header.h"

#include <fmt/format.h>

#include <utility>

#include "base/text.h"

namespace nr {

void HeaderParser::parse(const Rule& rule, Context context) {
  index_ = static_cast<std::uint32_t>(tree_.entries.size() - 1);
  context_ = context;
  rule_ = &rule;
  field_words_.clear();
  switch (rule.form) {
    case Form::Numbers:
      return numbers(rule.arity);
    case Form::If:
    case Form::Values:
      return values(rule.arity);
    case Form::MaybeNumber:
      return maybe_number();
    case Form::Step:
      return step(rule.arity);
    case Form::Points:
      return points();
    case Form::Word:
      has_includes_ |= rule.keyword == Keyword::Include;
      return path_or_name();
    case Form::Text:
      return text();
    case Form::Choice:
      return choice(rule);
    case Form::Block:
      if (rule.keyword == Keyword::Children && lexer_.peek().is("(")) {
        throw SyntaxError{lexer_.span_of(lexer_.peek()),
                          "'Children' stands alone, with no parentheses"};
      }
      return;
    case Form::Else:
      return;
    case Form::NamedBlock:
      return optional_name(rule);
    case Form::Material:
      return computed_name() ? void() : optional_name(rule);
    case Form::Define:
      names().name = required_name("Define wheel { ... }");
      definitions_.insert(statement().name());
      return parenthesised_list(Keyword::Parameter, [&](std::size_t index) { parameter(index); });
    case Form::Instance:
      return instance();
    case Form::Repeat:
      return repeat();
    case Form::Let:
      constant("Let size 2");
      return values(1);
    case Form::Param:
      constant("Param size 2");
      values(1);
      return take_word("range") ? values(3) : void();
    case Form::Function:
      return function();
    case Form::Print:
      return print();
    case Form::Assert:
      return assertion();
    case Form::Attach:
      return attach();
    case Form::Replace:
      return replace();
  }
}

bool HeaderParser::take_word(std::string_view keyword) {
  const Token token = lexer_.peek();
  const bool is_there = token.is_word() && equal_ignoring_case(token.text, keyword);
  if (is_there) {
    lexer_.take(token);
  }
  return is_there;
}

void HeaderParser::path_or_name() {
  const Token token = lexer_.peek(LexMode::Path);
  if (!token.is_text() || (token.text.empty() && entry().keyword != Keyword::Options)) {
    throw SyntaxError{statement().span(), fmt::format("{} needs a name after it", quote(word()))};
  }
  lexer_.take(token);
  names().name = token.piece;
  // The lexer has reported a string that is never closed.
  entry().is_damaged |= token.kind == TokenKind::Quoted && token.end == token.piece.end();
}

/// A word in parentheses may be a file's name too, as in (1).obj.
void HeaderParser::text() {
  const Token token = lexer_.peek(LexMode::Path);
  if (token.is_word() && token.text.starts_with('(')) {
    const std::size_t dot = token.text.rfind('.');
    if (dot == std::string_view::npos || !is_identifier(token.text.substr(dot + 1)) ||
        token.text.find('"') != std::string_view::npos) {
      tree_.operands.push_back(*parser().operand());
      return;
    }
  }
  path_or_name();
  if (token.is_word() && is_identifier(token.text)) {
    tree_.operands.push_back(parser().single(Operator::Word, token));
  }
}

void HeaderParser::choice(const Rule& rule) {
  const Token token = lexer_.peek();
  std::vector<std::string> choices;
  for (const std::string_view choice : words_of(rule.choices)) {
    if (take_word(choice)) {
      names().name = token.piece;
      return rule.arity > 0 ? maybe_number() : void();
    }
    choices.push_back(quote(choice));
  }
  throw SyntaxError{lexer_.span_of(token), fmt::format("{} is {}, not {}", quote(word()),
                                                       listed(choices, "or"), describe(token))};
}

void HeaderParser::optional_name(const Rule& rule) {
  const Token token = lexer_.peek();
  if (!token.is_text()) {
    return;
  }
  lexer_.take(token);
  const Token after = lexer_.peek();
  // In "Sphere radius 1" the braces were forgotten, and "radius" is no name.
  const bool has_value = after.is("(") || after.is("[") || parse_number(after.text).has_value();
  const bool is_field = find_rule(rule.body, token.text) != nullptr;
  if (!after.is("{") &&
      (rule.form == Form::Material ? is_field && has_value : is_field || has_value)) {
    lexer_.rewind(token.start);
    return;
  }
  names().name = node_name(token);
}

Piece HeaderParser::node_name(const Token& token) {
  if (token.text.find_first_of("/[]") != std::string_view::npos) {
    throw SyntaxError{lexer_.span_of(token),
                      "a name cannot hold '/', '[' or ']', since paths are written with them"};
  }
  return token.piece;
}

Piece HeaderParser::required_name(std::string_view example) {
  const Token token = lexer_.peek();
  if (!token.is_text() || token.text.empty()) {
    throw SyntaxError{statement().span(),
                      fmt::format("{} needs a name, as in {}", quote(word()), example)};
  }
  lexer_.take(token);
  return node_name(token);
}

Piece HeaderParser::constant_name(LexMode mode, std::string_view example) {
  const Token token = lexer_.peek(mode);
  if (!token.is_word() || !is_identifier(token.text)) {
    throw SyntaxError{
        lexer_.span_of(token),
        fmt::format("expected a name of letters, digits and '_', as in {}, but found {}", example,
                    describe(token))};
  }
  lexer_.take(token);
  constants_.insert(token.text);
  return token.piece;
}

void HeaderParser::constant(std::string_view example) {
  // So that after "Let size=2" the uses of "size" are not reported too.
  const Token likely_name = lexer_.peek(LexMode::Expression);
  names().name = likely_name.is_word() ? likely_name.piece : Piece{};
  constant_name(LexMode::Plain, example);
  if (const Token equals = lexer_.peek(); equals.text.starts_with('=')) {
    throw SyntaxError{lexer_.span_of(equals), fmt::format("leave out the '=', as in {}", example)};
  }
}

void HeaderParser::repeat() {
  constant("Repeat i 10 { ... }");
  const Token in = lexer_.peek();
  if (take_word("in") && lexer_.peek().is("{")) {
    lexer_.rewind(in.start);  // It is a constant, and the count.
  } else if (lexer_.position() == in.end) {
    names().label = in.piece;
    return tree_.operands.push_back(parser().expression());
  }
  values(1);
}

void HeaderParser::function() {
  constexpr std::string_view kExample = "Function half(x) (x / 2)";
  const bool was_constant = is_constant(lexer_.peek().text);
  names().name = constant_name(LexMode::Plain, kExample);
  if (!was_constant) {
    constants_.erase(statement().name());
  }
  if (!lexer_.peek().is("(")) {
    throw SyntaxError{lexer_.span_of(lexer_.peek()),
                      fmt::format("a Function's parameters go in parentheses, as in {}", kExample)};
  }
  parenthesised_list(Keyword::Parameter, [&](std::size_t index) { parameter(index); });
  const Token first = lexer_.peek();
  if (!first.is("(") && !first.is("[")) {
    throw SyntaxError{
        lexer_.span_of(first),
        fmt::format("expected '(', but found {}; a Function's value is one expression "
                    "in parentheses, with no '=', braces or 'return', as in {}",
                    describe(first), kExample)};
  }
  tree_.add_entry(Keyword::Result, first.piece);
  tree_.operands.push_back(*parser().operand());
}

/// It takes the rest of its line, up to the next statement.
void HeaderParser::print() {
  for (Token token = lexer_.peek();
       lexer_.is_on_this_line(token) && (rule_for(token) == nullptr || is_constant(token.text));
       token = lexer_.peek()) {
    if (!add_operand()) {
      return;
    }
  }
}

void HeaderParser::assertion() {
  values(1);
  const Token token = lexer_.peek();
  if (token.is_word() && token.text.find_first_of("<>=!&|") == 0) {
    throw SyntaxError{lexer_.span_of(token),
                      "a test goes in parentheses, as in Assert (n > 0) \"n must be positive\""};
  }
  if (token.kind == TokenKind::Quoted || token.is("(") ||
      (lexer_.is_on_this_line(token) && is_constant(token.text))) {
    values(2);
  }
}

void HeaderParser::attach() {
  const Token token = lexer_.peek(LexMode::Path);
  if (token.is_word() && is_identifier(token.text)) {
    return tree_.operands.push_back(parser().single(Operator::Name, token, 1));
  }
  if (token.is_word() && !token.text.starts_with('(') && !is_constant(lexer_.peek().text)) {
    if (token.text.starts_with("at(")) {
      throw SyntaxError{lexer_.span_of(token),
                        "Attach takes the path itself, as in Attach \"hand\""};
    }
    lexer_.take(token);
    throw SyntaxError{lexer_.span_of(token), unquoted_path_message(token.text)};
  }
  if (!add_operand()) {
    throw SyntaxError{statement().span(), "'Attach' needs a node's path, as in Attach \"hand\""};
  }
}

void HeaderParser::replace() {
  constexpr std::string_view kExample = "Replace paint blue";
  const Token theirs = lexer_.peek(LexMode::Path);
  if (!theirs.is_text()) {
    required_name(kExample);
  }
  lexer_.take(theirs);
  names().name = theirs.piece;
  const Token ours = lexer_.peek();
  if (!ours.is_text() && !ours.is("(")) {
    throw SyntaxError{statement().span(),
                      fmt::format("'Replace' needs a material of the file and then one of the "
                                  "scene, as in {}",
                                  kExample)};
  }
  if (!computed_name()) {
    names().label = required_name(kExample);
  }
}

/// Takes an operand such as (test ? a : b) or parts[i], where a plain name might stand.
bool HeaderParser::computed_name() {
  const Token token = lexer_.peek();
  const bool is_indexed = token.is_word() && is_constant(token.text) &&
                          tree_.file->text().substr(token.end).starts_with('[');
  if (token.is("(") || is_indexed) {
    tree_.operands.push_back(*parser().operand());
  }
  return token.is("(") || is_indexed;
}

/// Reads "(a, b, ...)" if it is there, making an entry for each item.
template <class ParseOne>
void HeaderParser::parenthesised_list(Keyword keyword, ParseOne parse_one) {
  const Token open = lexer_.peek();
  if (!open.is("(")) {
    return;
  }
  lexer_.take(open);
  for (bool more = !lexer_.peek(LexMode::Expression).is(")"); more;) {
    parse_one(tree_.add_entry(keyword, lexer_.peek(LexMode::Expression).piece));
    more = lexer_.peek(LexMode::Expression).is(",");
    if (more) {
      lexer_.next(LexMode::Expression);
    }
  }
  close_parenthesis(lexer_, open);
}

void HeaderParser::parameter(std::size_t index) {
  tree_.names_to_fill(index).name =
      constant_name(LexMode::Expression, "Define car(length, height = 1)");
  if (lexer_.peek(LexMode::Expression).is("=")) {
    lexer_.next(LexMode::Expression);
    tree_.operands.push_back(parser().expression());
  }
}

void HeaderParser::argument(std::size_t index) {
  const std::uint32_t start = lexer_.position();
  const Token name = lexer_.next(LexMode::Expression);
  if (name.is_word() && is_identifier(name.text) && lexer_.next(LexMode::Expression).is("=")) {
    tree_.names_to_fill(index).name = name.piece;
  } else {
    lexer_.rewind(start);
  }
  tree_.operands.push_back(parser().expression());
  if (const Span span = tree_.span_of(tree_.piece_of(tree_.operands.back()));
      lexer_.peek().is("{") && is_keyword(span.text())) {
    Lexer ahead = lexer_;
    for (int depth = 1; depth > 0 && ahead.peek().kind != TokenKind::End;) {
      const Token token = ahead.next();
      depth += static_cast<int>(token.is("(")) - static_cast<int>(token.is(")"));
      lexer_.rewind(depth == 0 ? token.end : lexer_.position());
    }
    throw SyntaxError{span,
                      "an argument cannot be a block; give the material or the definition a name "
                      "first, and pass that name"};
  }
}

void HeaderParser::instance() {
  if (!computed_name()) {
    names().name = required_name("Instance wheel");
  }
  parenthesised_list(Keyword::Argument, [&](std::size_t index) { argument(index); });
  if (take_word("as")) {
    names().label = required_name("Instance wheel as spare");
  }
}

}  // namespace nr
