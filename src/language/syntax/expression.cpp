#include "language/syntax/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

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

/// Why a word is neither a number nor a name.
std::string bad_word_message(std::string_view word) {
  const auto has_any = [&](std::string_view letters, std::size_t from = 0) {
    return word.find_first_of(letters, from) != std::string_view::npos;
  };
  if (std::count(word.begin(), word.end(), ',') > 1 || word.starts_with('<')) {
    return quote(word) + " is not a number; write numbers with spaces between, as in 1 2 3";
  }
  if (has_any(",")) {
    return quote(word) +
           " has a decimal comma; write a point, as in 0.5, or a space after the "
           "comma if these are two numbers";
  }
  if (const std::size_t dot = word.find('.'); dot != std::string_view::npos &&
                                              is_identifier(word.substr(0, dot)) &&
                                              is_identifier(word.substr(dot + 1))) {
    return fmt::format("a name has no '.' in it; for a built-in one, write {} alone",
                       quote(word.substr(dot + 1)));
  }
  if (word.ends_with(';')) {
    return quote(word) + " is not a number; leave out the ';'";
  }
  if (has_any("=")) {
    return "a value follows its word with no '=', as in 'radius 2'";
  }
  if (word.find_first_not_of("0123456789.eE+-") == std::string_view::npos &&
      word.find_first_of("eE") != std::string_view::npos) {
    return quote(word) + " is not a number, or is too large for one";
  }
  if (word.size() == 1 && has_any("+-*/%^")) {
    return quote(word) + " cannot stand here; arithmetic goes in parentheses, as in (2 * r)";
  }
  if (has_any("+-*/%^<>", 1)) {
    return fmt::format("arithmetic goes in parentheses; write ({})", shortened(word, 60));
  }
  return quote(word) + " is neither a number nor a name";
}

/// Precedence climbing. Its recursion is bounded by limits::kExpressionDepth.
class ExpressionParser {
 public:
  ExpressionParser(Lexer& lexer, Tree& tree)
      : lexer_(lexer),
        expressions_(tree.expressions),
        operations_(tree.operations),
        first_(operations_.size()) {}

  Operand finish(std::uint32_t start) {
    expressions_.push_back({{start, lexer_.position() - start},
                            static_cast<std::uint32_t>(first_),
                            static_cast<std::uint32_t>(operations_.size() - first_)});
    return {0, {static_cast<std::uint32_t>(expressions_.size() - 1), 0}};
  }

  void emit(Operator op, Piece piece, std::uint32_t count = 0, double number = 0) {
    operations_.push_back({op, count, piece, number});
  }

  void conditional() {
    enter();
    binary(1);
    if (const Token question = peek(); question.is("?")) {
      lexer_.take(question);
      const std::size_t to_otherwise = begin_skip(Operator::SkipIfZero, question);
      conditional();
      if (!peek().is(":")) {
        throw SyntaxError{lexer_.span_of(question), "this '?' has no ':'; write test ? a : b"};
      }
      const std::size_t to_end = begin_skip(Operator::Skip, lexer_.next(LexMode::Expression));
      end_skip(to_otherwise);
      conditional();
      end_skip(to_end);
    }
    --depth_;
  }

 private:
  Token peek() { return lexer_.peek(LexMode::Expression); }

  void enter() {
    if (++depth_ > limits::kExpressionDepth) {
      throw SyntaxError{lexer_.span_of(peek()),
                        "this expression nests too deeply; name its parts with Let"};
    }
  }

  std::size_t begin_skip(Operator op, const Token& token) {
    emit(op, token.piece);
    return operations_.size() - 1;
  }

  void end_skip(std::size_t skip) {
    operations_[skip].count = static_cast<std::uint32_t>(operations_.size() - skip - 1);
  }

  void binary(int weakest) {
    unary();
    while (true) {
      const Token token = peek();
      const Infix* infix = infix_of(token);
      if (infix == nullptr || infix->strength < weakest) {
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

  void unary() {
    enter();
    if (const Token sign = peek(); sign.is("-") || sign.is("!") || sign.is("+")) {
      lexer_.take(sign);
      unary();
      if (!sign.is("+")) {
        emit(sign.is("-") ? Operator::Negate : Operator::Not, sign.piece);
      }
    } else {
      primary();
      if (const Token caret = peek(); caret.is("^")) {
        lexer_.take(caret);
        unary();
        emit(Operator::Power, caret.piece);
      }
    }
    --depth_;
  }

  void primary() {
    const Token token = peek();
    if (token.is("(")) {
      lexer_.take(token);
      conditional();
      close_parenthesis(lexer_, token);
      return;
    }
    if (!token.is_word()) {
      throw SyntaxError{lexer_.span_of(token),
                        fmt::format("expected a number, a name or '(', but found {}{}",
                                    describe(token), token.is("*") ? "; a power is 2^3" : "")};
    }
    lexer_.take(token);
    if (!is_identifier(token.text)) {
      number(token);
    } else if (peek().is("(")) {
      call(token);
    } else {
      emit(Operator::Name, token.piece);
    }
  }

  void number(const Token& token) {
    const std::optional<double> value = parse_number(token.text);
    if (!value) {
      const std::size_t name = token.text.find_first_not_of("0123456789.");
      const bool is_product = name != std::string_view::npos && name > 0 &&
                              to_lower(token.text[name]) != 'e' &&
                              is_identifier(token.text.substr(name));
      throw SyntaxError{lexer_.span_of(token),
                        is_product
                            ? fmt::format("a product needs its '*'; write {} * {}",
                                          token.text.substr(0, name), token.text.substr(name))
                            : bad_word_message(token.text)};
    }
    emit(Operator::Number, token.piece, 0, *value);
  }

  void call(const Token& name) {
    const Token open = lexer_.next(LexMode::Expression);
    std::uint32_t count = 0;
    for (bool more = !peek().is(")"); more; ++count) {
      conditional();
      more = peek().is(",");
      if (more) {
        lexer_.next(LexMode::Expression);
      }
    }
    close_parenthesis(lexer_, open);
    emit(Operator::Call, name.piece, count);
  }

  Lexer& lexer_;
  std::vector<Expression>& expressions_;
  std::vector<Operation>& operations_;
  std::size_t first_;
  int depth_ = 0;
};

}  // namespace

Operand parse_expression(Lexer& lexer, Tree& tree) {
  const std::uint32_t start = lexer.peek(LexMode::Expression).start;
  ExpressionParser parser(lexer, tree);
  parser.conditional();
  return parser.finish(start);
}

std::optional<Operand> parse_operand(Lexer& lexer, Tree& tree) {
  const Token token = lexer.peek();
  if (!token.is_word() && !token.is("(")) {
    return std::nullopt;
  }
  lexer.take(token);
  if (const std::optional<double> value = parse_number(token.text)) {
    return Operand{*value, token.piece};
  }
  ExpressionParser parser(lexer, tree);
  const std::uint32_t minus =
      glyph_at(token.text, 0).ascii == '-' ? glyph_at(token.text, 0).size : 0;
  const Token after = lexer.peek();
  if (token.is("(") || (minus == token.text.size() && after.is("(") && after.start == token.end)) {
    const Token open = token.is("(") ? token : lexer.next();
    parser.conditional();
    close_parenthesis(lexer, open);
  } else if (is_identifier(token.text.substr(minus))) {
    parser.emit(Operator::Name, {token.start + minus, token.piece.length - minus});
  } else {
    throw SyntaxError{lexer.span_of(token), bad_word_message(token.text)};
  }
  if (minus > 0) {
    parser.emit(Operator::Negate, token.piece);
  }
  return parser.finish(token.start);
}

void close_parenthesis(Lexer& lexer, const Token& open) {
  const Token token = lexer.peek(LexMode::Expression);
  if (token.is(")")) {
    lexer.take(token);
    return;
  }
  const Span here = lexer.span_of(token);
  // It was closed if a ')' comes before the line or the block ends.
  const std::string_view rest = here.file->text().substr(token.start);
  const std::size_t stop = rest.find_first_of("(){}\n");
  const bool is_closed_later = stop != std::string_view::npos && rest[stop] == ')';
  if (token.is("(") && token.start == lexer.position()) {
    throw SyntaxError{here, "a product needs its '*' before this '('"};
  }
  if (token.is("=")) {
    throw SyntaxError{here, "write '==' to compare two numbers"};
  }
  if (token.is_word() && (token.text == "and" || token.text == "or" || token.text == "if")) {
    throw SyntaxError{here, "the operators for tests are &&, ||, ! and test ? a : b"};
  }
  if (token.is(",") && is_closed_later) {
    throw SyntaxError{here,
                      "parentheses hold one number, so a ',' cannot stand here; write 1 2 3 with "
                      "no parentheses, or 0.5 with a point"};
  }
  if (is_closed_later ||
      (token.kind == TokenKind::Symbol && !token.is("{") && !token.is("}") && !token.is("("))) {
    throw SyntaxError{here, fmt::format("expected an operator, a ',' between arguments, or ')', "
                                        "but found {}",
                                        describe(token))};
  }
  throw SyntaxError{lexer.span_of(open),
                    "this '(' is never closed; expected ')' before " + describe(token)};
}

}  // namespace nr
