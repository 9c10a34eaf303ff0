#include "language/syntax/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/limits.h"
#include "base/text.h"

namespace nr {
namespace {

struct Infix {
  std::string_view symbol;
  Operator op;
  int strength;
};

constexpr std::array<Infix, 13> kInfixes{{
    {"||", Operator::Or, 1},
    {"&&", Operator::And, 2},
    {"==", Operator::Equal, 3},
    {"!=", Operator::NotEqual, 3},
    {"<", Operator::Less, 4},
    {"<=", Operator::LessOrEqual, 4},
    {">", Operator::Greater, 4},
    {">=", Operator::GreaterOrEqual, 4},
    {"+", Operator::Add, 5},
    {"-", Operator::Subtract, 5},
    {"*", Operator::Multiply, 6},
    {"/", Operator::Divide, 6},
    {"%", Operator::Remainder, 6},
}};

const Infix* infix_of(const Token& token) {
  const auto* found = std::find_if(kInfixes.begin(), kInfixes.end(),
                                   [&](const Infix& infix) { return token.is(infix.symbol); });
  return found != kInfixes.end() ? found : nullptr;
}

std::optional<std::uint32_t> axis_named(std::string_view word) {
  const std::size_t axis = word.size() == 1 ? std::string_view("xyz").find(word[0]) : 3;
  return axis < 3 ? std::optional(static_cast<std::uint32_t>(axis)) : std::nullopt;
}

/// Whether it is a name, perhaps with members as in p.x.
bool is_plain_name(std::string_view word) {
  while (word.size() > 2 && word[word.size() - 2] == '.' &&
         axis_named(word.substr(word.size() - 1))) {
    word.remove_suffix(2);
  }
  return is_identifier(word);
}

}  // namespace

Operand ExpressionParser::expression() {
  const std::uint32_t start = peek().start;
  conditional();
  return finish(start);
}

std::optional<Operand> ExpressionParser::operand() {
  const Token token = lexer_.peek();
  if (token.is_word()) {
    if (const std::optional<double> value = parse_number(token.text)) {
      lexer_.take(token);
      return Operand{*value, token.piece};
    }
  } else if (token.kind != TokenKind::Quoted && !token.is("(") && !token.is("[")) {
    return std::nullopt;
  }
  plain_operand(token);
  return finish(token.start);
}

Operand ExpressionParser::bare_list() {
  const Token open = lexer_.next();
  if (!plain_point(open)) {
    tree_.operations.resize(first_);
    lexer_.rewind(open.end);
    list(open);
  }
  return finish(open.start);
}

/// The courses write a point as three numbers, among which a comma counts as a space. Returns
/// whether that is what stands here.
bool ExpressionParser::plain_point(const Token& open) {
  emit(Operator::BeginList, open.piece);
  for (int axis = 0; axis < 3; ++axis) {
    const Token token = lexer_.peek();
    if (const std::optional<double> value = parse_number(token.text)) {
      emit(Operator::Number, lexer_.next().piece, 0, *value);
    } else if (token.is("(") || (token.is_word() && is_identifier(token.text.substr(
                                                        token.text.starts_with('-') ? 1 : 0)))) {
      plain_operand(token);
    } else {
      return false;
    }
    if (lexer_.peek().is("(") && lexer_.touches(lexer_.peek()) &&
        !constants_.contains(token.text)) {
      return false;
    }
  }
  const Token close = lexer_.next();
  emit(Operator::EndList, {open.start, close.end - open.start});
  return close.is("]");
}

Operand ExpressionParser::single(Operator op, const Token& token, std::uint32_t count) {
  lexer_.take(token);
  emit(op, token.piece, count);
  return finish(token.start);
}

/// Outside parentheses, a word runs to the next space, and a name is never called.
void ExpressionParser::plain_operand(const Token& token) {
  const Glyph first = glyph_at(token.text, 0);
  const std::uint32_t minus = token.is_word() && first.ascii == '-' ? first.size : 0;
  lexer_.take(token);
  const Token after = lexer_.peek();
  const bool is_lone_minus =
      minus == token.text.size() && lexer_.touches(after) && (after.is("(") || after.is("["));
  if (token.is_word() && !is_lone_minus && !is_plain_name(token.text.substr(minus))) {
    throw SyntaxError{lexer_.span_of(token), bad_word_message(token.text)};
  }
  lexer_.rewind(token.start + minus);
  if (token.is_word() && !is_lone_minus) {
    emit(Operator::Name, next().piece);
  } else {
    primary();
  }
  const std::uint32_t end = lexer_.position();
  postfixes();
  if (const Token rest = lexer_.peek();
      lexer_.position() != end && rest.is_word() && lexer_.touches(rest)) {
    const Span whole = tree_.span_of({token.start, rest.end - token.start});
    throw SyntaxError{whole, bad_word_message(whole.text())};
  }
  if (minus > 0) {
    emit(Operator::Negate, token.piece);
  }
}

void ExpressionParser::emit(Operator op, Piece piece, std::uint32_t count, double number) {
  tree_.operations.push_back({op, count, piece, number});
}

Operand ExpressionParser::finish(std::uint32_t start) {
  tree_.expressions.push_back({{start, lexer_.position() - start},
                               static_cast<std::uint32_t>(first_),
                               static_cast<std::uint32_t>(tree_.operations.size() - first_)});
  return {0, {static_cast<std::uint32_t>(tree_.expressions.size() - 1), 0}};
}

void ExpressionParser::enter() {
  if (++depth_ > limits::kExpressionDepth) {
    throw SyntaxError{lexer_.span_of(peek()),
                      "this expression nests too deeply; name its parts with Let"};
  }
}

std::size_t ExpressionParser::begin_skip(Operator op, const Token& token) {
  emit(op, token.piece);
  return tree_.operations.size() - 1;
}

void ExpressionParser::end_skip(std::size_t skip) {
  tree_.operations[skip].count = static_cast<std::uint32_t>(tree_.operations.size() - skip - 1);
}

/// Inside its own brackets, no space splits it into a list's items.
void ExpressionParser::inner_expression() {
  Items* const outer = std::exchange(items_, nullptr);
  conditional();
  items_ = outer;
}

void ExpressionParser::conditional() {
  enter();
  binary(1);
  if (const Token question = peek(); question.is("?")) {
    lexer_.take(question);
    const std::size_t to_otherwise = begin_skip(Operator::SkipIfZero, question);
    conditional();
    if (!peek().is(":")) {
      throw SyntaxError{lexer_.span_of(question), "this '?' has no ':'; write test ? a : b"};
    }
    const std::size_t to_end = begin_skip(Operator::Skip, next());
    end_skip(to_otherwise);
    conditional();
    end_skip(to_end);
  }
  --depth_;
}

void ExpressionParser::binary(int weakest) {
  unary();
  while (true) {
    const Token token = peek();
    const Infix* infix = infix_of(token);
    if (infix == nullptr || infix->strength < weakest || starts_item(token)) {
      return;
    }
    lexer_.take(token);
    if (infix->op == Operator::And || infix->op == Operator::Or) {
      const std::size_t skip = begin_skip(infix->op, token);
      binary(infix->strength + 1);
      end_skip(skip);
      emit(Operator::Truth, token.piece);
    } else {
      binary(infix->strength + 1);
      emit(infix->op, token.piece);
    }
  }
}

void ExpressionParser::unary() {
  enter();
  if (const Token sign = peek(); sign.is("-") || sign.is("!") || sign.is("+")) {
    lexer_.take(sign);
    unary();
    if (!sign.is("+")) {
      emit(sign.is("-") ? Operator::Negate : Operator::Not, sign.piece);
    }
  } else {
    const Token first = peek();
    primary();
    if (first.is_word() && is_identifier(first.text) && peek().is("(") && !starts_item(peek())) {
      tree_.operations.pop_back();
      call(first);
    }
    // In [[1 2][3 4]], the second list is an item, and no index.
    if (items_ == nullptr || !first.is("[")) {
      postfixes();
    }
    if (const Token caret = peek(); caret.is("^")) {
      lexer_.take(caret);
      unary();
      emit(Operator::Power, caret.piece);
    }
  }
  --depth_;
}

void ExpressionParser::primary() {
  const Token token = peek();
  if (token.is("(")) {
    lexer_.take(token);
    inner_expression();
    close_parenthesis(lexer_, token);
  } else if (token.is("[")) {
    lexer_.take(token);
    list(token);
  } else if (token.kind == TokenKind::Quoted) {
    lexer_.take(token);
    emit(Operator::String, token.piece);
  } else if (!token.is_word()) {
    throw SyntaxError{
        lexer_.span_of(token),
        fmt::format("expected a number, a name or '(', but found {}{}", describe(token),
                    token.is("*")   ? "; a power is 2^3"
                    : token.is("<") ? "; a vector is written as in [1, 2, 3]"
                    : token.is("'") ? "; a string goes in double quotes"
                                    : "")};
  } else if (is_identifier(token.text)) {
    lexer_.take(token);
    emit(Operator::Name, token.piece);
  } else {
    lexer_.take(token);
    number(token);
  }
}

void ExpressionParser::number(const Token& token) {
  const std::optional<double> value = parse_number(token.text);
  if (!value) {
    const std::size_t name = token.text.find_first_not_of("0123456789.");
    const bool is_product = name != std::string_view::npos && name > 0 &&
                            to_lower(token.text[name]) != 'e' &&
                            is_identifier(token.text.substr(name));
    throw SyntaxError{lexer_.span_of(token),
                      is_product ? fmt::format("a product needs its '*'; write {} * {}",
                                               token.text.substr(0, name), token.text.substr(name))
                                 : bad_word_message(token.text)};
  }
  emit(Operator::Number, token.piece, 0, *value);
}

/// An index or a member touches what it is taken from.
void ExpressionParser::postfixes() {
  const std::string_view text = tree_.file->text();
  while (text.substr(lexer_.position()).starts_with('[') ||
         text.substr(lexer_.position()).starts_with('.')) {
    const Token token = peek();
    if (token.is("[")) {
      lexer_.take(token);
      inner_expression();
      if (!peek().is("]")) {
        throw SyntaxError{lexer_.span_of(peek()),
                          fmt::format("expected ']', but found {}; an index is one number, as in "
                                      "p[0] or rows[1][2]",
                                      describe(peek()))};
      }
      emit(Operator::Index, {token.start, next().end - token.start});
    } else if (token.is(".")) {
      lexer_.take(token);
      const Token member = next();
      const std::optional<std::uint32_t> axis = axis_named(member.text);
      if (!axis) {
        throw SyntaxError{lexer_.span_of(member), bad_member_message(member.text)};
      }
      emit(Operator::Member, {token.start, member.end - token.start}, *axis);
    } else {
      return;
    }
  }
}

void ExpressionParser::call(const Token& name) {
  const Token open = next();
  std::uint32_t count = 0;
  for (bool more = !peek().is(")"); more; ++count) {
    const bool is_path =
        count == 0 && equal_ignoring_case(name.text, "at") && !constants_.contains(name.text);
    is_path ? path_argument() : argument();
    more = peek().is(",");
    if (more) {
      next();
    }
  }
  close_parenthesis(lexer_, open);
  emit(Operator::Call, name.piece, count);
}

void ExpressionParser::argument() {
  const std::uint32_t start = lexer_.position();
  const Token name = next();
  const bool is_named = name.is_word() && is_identifier(name.text) && next().is("=");
  if (!is_named) {
    lexer_.rewind(start);
  }
  inner_expression();
  if (is_named) {
    emit(Operator::Label, name.piece);
  }
}

/// A path with no quotes would otherwise be reported as a division, or as an unknown name.
void ExpressionParser::path_argument() {
  const Token first = peek();
  const std::string_view rest = tree_.file->text().substr(first.start);
  const std::string_view written = rest.substr(0, rest.find_first_of("(), \"\n"));
  const bool is_value = constants_.contains(first.text) ||
                        equal_ignoring_case(first.text, "time") || parse_number(first.text);
  if (written.find('/') != std::string_view::npos && !is_value && !first.is("'")) {
    throw SyntaxError{tree_.span_of({first.start, static_cast<std::uint32_t>(written.size())}),
                      unquoted_path_message(written)};
  }
  const std::size_t position = tree_.operations.size();
  argument();
  if (Operation& operation = tree_.operations[position]; operation.op == Operator::Name) {
    operation.count = 1;
  }
}

}  // namespace nr
