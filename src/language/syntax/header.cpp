#include "language/syntax/header.h"

#include <fmt/format.h>

#include <utility>

#include "base/text.h"
#include "language/syntax/hex_color.h"

namespace nr {

void HeaderParser::parse(const Rule& rule, Context context) {
  index_ = static_cast<std::uint32_t>(tree_.entries.size() - 1);
  context_ = context;
  switch (rule.form) {
    case Form::Numbers:
    case Form::If:
      return numbers(rule.arity);
    case Form::MaybeNumber:
      return maybe_number();
    case Form::Step:
      return step(rule.arity);
    case Form::Points:
      return points();
    case Form::Word:
      has_includes_ |= rule.keyword == Keyword::Include;
      return path_or_name();
    case Form::Choice:
      return choice(rule);
    case Form::Block:
    case Form::Else:
      return;
    case Form::NamedBlock:
    case Form::Material:
      return optional_name(rule);
    case Form::Define:
      names().name = required_name("Define wheel { ... }");
      definitions_.insert(statement().name());
      return parenthesised_list(Keyword::Parameter, [&](std::size_t index) { parameter(index); });
    case Form::Instance:
      return instance();
    case Form::Repeat:
      return constant("Repeat i 10 { ... }");
    case Form::Let:
      return constant("Let size 2");
    case Form::Param:
      constant("Param size 2");
      return take_word("range") ? numbers(3) : void();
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

/// Reads operands until the entry has `arity` of them.
void HeaderParser::numbers(int arity) {
  bool has_names = false;
  if (arity > 0) {
    check_no_hex_color();
  }
  for (auto found = statement().operands().size(); std::cmp_less(found, arity); ++found) {
    const std::optional<Operand> operand = parse_operand(lexer_, tree_);
    if (!operand) {
      check_no_keyword_was_taken(arity);
      too_few_numbers(arity, found);
    }
    tree_.operands.push_back(*operand);
    if (operand->is_expression()) {
      has_names = true;
      check_no_call(*operand);
    }
  }
  const Keyword keyword = entry().keyword;
  if (has_names && keyword != Keyword::If && keyword != Keyword::Repeat &&
      keyword != Keyword::Param) {
    const Token next = lexer_.peek();
    if (!next.is("}") && next.kind != TokenKind::End && find_rule(context_, next.text) == nullptr) {
      check_no_keyword_was_taken(arity);
    }
  }
}

/// A constant may be spelt like a field. It is taken for the field if a value follows it.
void HeaderParser::maybe_number() {
  const Token token = lexer_.peek();
  if (token.is("}") || token.kind == TokenKind::End) {
    return;
  }
  if (find_rule(context_, token.text) != nullptr) {
    lexer_.take(token);
    const Token after = lexer_.peek();
    lexer_.rewind(token.start);
    if (!is_constant(token.text) ||
        (!after.is("}") && find_rule(context_, after.text) == nullptr)) {
      return;
    }
  }
  numbers(1);
}

void HeaderParser::step(int arity) {
  const Token open = lexer_.peek();
  if (!open.is("{")) {
    return numbers(arity);
  }
  lexer_.take(open);
  try {
    numbers(arity);
    if (const Token close = lexer_.peek(); !close.is("}")) {
      throw SyntaxError{lexer_.span_of(close),
                        fmt::format("{} takes {}; expected '}}', but found {}", quote(word()),
                                    counted(arity, "number"), describe(close))};
    }
    lexer_.next();
  } catch (const SyntaxError&) {
    // Its '}' must not close the Transform.
    while (lexer_.peek().is_word() && find_rule(context_, lexer_.peek().text) == nullptr) {
      lexer_.next();
    }
    if (lexer_.peek().is("}")) {
      lexer_.next();
    }
    throw;
  }
}

void HeaderParser::points() {
  const auto expect = [&](std::string_view bracket) {
    const Token token = lexer_.peek();
    if (!token.is(bracket)) {
      throw SyntaxError{
          lexer_.span_of(token),
          fmt::format("expected '{}', but found {}; each point is written as in [ 1 2 0 ]", bracket,
                      describe(token))};
    }
    lexer_.take(token);
  };
  do {
    expect("[");
    for (int axis = 0; axis < 3; ++axis) {
      const std::optional<Operand> operand = parse_operand(lexer_, tree_);
      if (!operand) {
        throw SyntaxError{lexer_.span_of(lexer_.peek()),
                          "a point needs 3 numbers, as in [ 1 2 0 ]"};
      }
      tree_.operands.push_back(*operand);
    }
    expect("]");
  } while (lexer_.peek().is("["));
}

// No word is reserved, so in "center 0 0 radius 1" the word "radius" was read as a name. That
// shows only when what follows makes no sense.
void HeaderParser::check_no_keyword_was_taken(int arity) {
  for (std::size_t i = 0; i < statement().operands().size(); ++i) {
    const Span span = statement().operand_span(i);
    if (find_rule(context_, span.text()) != nullptr && !is_constant(span.text())) {
      lexer_.rewind(span.offset);
      too_few_numbers(arity, i);
    }
  }
}

/// A comment that only looks like a colour is legal, if the numbers follow on the next line.
void HeaderParser::check_no_hex_color() {
  const std::string_view text = tree_.file->text();
  std::uint32_t start = lexer_.position();
  while (start < text.size() && (text[start] == ' ' || text[start] == '\t')) {
    ++start;
  }
  const std::string_view color = hex_color_at(text.substr(start));
  if (color.empty()) {
    return;
  }
  const Token next = lexer_.peek();
  if (next.is_word() ? is_keyword(next.text) && !is_constant(next.text) : !next.is("(")) {
    const Piece piece{start, static_cast<std::uint32_t>(color.size())};
    lexer_.rewind(piece.end());  // The rest of the line was meant to be read.
    throw SyntaxError{tree_.span_of(piece), hex_color_message(color)};
  }
}

void HeaderParser::check_no_call(const Operand& operand) {
  const Piece piece = tree_.piece_of(operand);
  const std::string_view text = tree_.text_of(piece);
  const Token next = lexer_.peek();
  const bool looks_like_call = next.is("(") && next.start == piece.end() && !text.ends_with(')') &&
                               text != "time" && text != "pi";
  if (looks_like_call && !has_includes_ &&
      !is_constant(tree_.text_of(tree_.operations_of(operand).front().piece))) {
    throw SyntaxError{tree_.span_of(piece),
                      fmt::format("a call goes in parentheses of its own; write ({}(...))", text)};
  }
}

void HeaderParser::too_few_numbers(int arity, std::size_t found) {
  const Keyword keyword = entry().keyword;
  std::string message =
      fmt::format("{} needs {}, but has {}", quote(word()), counted(arity, "number"),
                  found == 0 ? "none" : std::to_string(found));
  const std::string_view rest = tree_.file->text().substr(lexer_.position());
  if (lexer_.peek().is("[")) {
    message += "; write them with spaces between, and no brackets";
  } else if (const std::size_t at = rest.find_first_not_of(" \t");
             at != std::string_view::npos && rest[at] == '#') {
    message += "; a '#' starts a comment";
  } else if (keyword == Keyword::Scale && found == 1) {
    message += "; 'UniformScale' takes one";
  } else if (arity == 3 && lower_case(word()).ends_with("color")) {
    message += "; write its red, green and blue, as in 1 0.5 0";
  } else if (keyword == Keyword::Rotate) {
    message += "; write an axis and an angle, or use XRotate, YRotate or ZRotate";
  } else if (keyword == Keyword::Key) {
    message += arity == 2 ? "; write a time and a value, as in key 1.5 30"
                          : "; write its time, as in key 1.5 { Translate 0 1 0 }";
  } else if (keyword == Keyword::If) {
    message = "'If' needs a test, as in If (n > 0) { ... }";
  } else if (keyword == Keyword::Repeat) {
    message = "'Repeat' needs a name and a count, as in Repeat i 10 { ... }";
  } else if (keyword == Keyword::Param && arity == 3) {
    message = "'range' needs 2 numbers, as in Param size 2 range 0 10";
  }
  throw SyntaxError{statement().span(), message};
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
  const bool has_value = after.is("(") || parse_number(after.text).has_value();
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
  numbers(1);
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
    tree_.operands.push_back(parse_expression(lexer_, tree_));
  }
}

void HeaderParser::argument(std::size_t index) {
  const std::uint32_t start = lexer_.position();
  const Token name = lexer_.next(LexMode::Expression);
  if (is_identifier(name.text) && lexer_.next(LexMode::Expression).is("=")) {
    tree_.names_to_fill(index).name = name.piece;
  } else {
    lexer_.rewind(start);
  }
  tree_.operands.push_back(parse_expression(lexer_, tree_));
}

void HeaderParser::instance() {
  names().name = required_name("Instance wheel");
  parenthesised_list(Keyword::Argument, [&](std::size_t index) { argument(index); });
  if (take_word("as")) {
    names().label = required_name("Instance wheel as spare");
  }
  if (const Token brace = lexer_.peek(); brace.is("{")) {
    throw SyntaxError{lexer_.span_of(brace),
                      "an Instance has no braces; to place it, put a Transform around it"};
  }
}

}  // namespace nr
