// A parsed file. It is flat arrays, so that neither its size nor its depth is a burden.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/source.h"
#include "base/system/big_vector.h"
#include "language/syntax/keyword.h"

namespace nr {

/// A run of bytes in the tree's own file.
struct Piece {
  std::uint32_t offset = 0;
  std::uint32_t length = 0;

  std::uint32_t end() const { return offset + length; }
};

enum class Operator : std::uint8_t {
  Number,  ///< Pushes `number`.
  String,  ///< Pushes the text at `piece`.
  Name,    ///< Pushes what `piece` names. With a `count` of 1, it stands where a path is wanted.
  Word,    ///< Pushes the string that `piece` names, or else its own text.
  Label,   ///< Says that the top value is for the parameter named at `piece`.
  Call,    ///< Replaces `count` values by the function named at `piece`.
  Index,   ///< Replaces a list and a position by that item.
  Member,  ///< Replaces a list by its item at `count`.
  BeginList,
  EndList,  ///< Replaces all that was pushed since its `BeginList` by one list.
  // These pop a count or a list, and run the `count` operations up to their `EndLoop` for each
  // value of the name at `piece`.
  LoopOverCount,
  LoopOverList,
  EndLoop,
  Negate,
  Not,
  Truth,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Power,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  Equal,
  NotEqual,
  // These skip the next `count` operations: always; on popping zero; on a zero or a non-zero,
  // which stays, where any other value is popped.
  Skip,
  SkipIfZero,
  And,
  Or,
};

/// One step of an expression, which is a program for a stack.
struct Operation {
  Operator op = Operator::Number;
  std::uint32_t count = 0;
  Piece piece;
  double number = 0;
};

/// A run of the tree's operations, with its text.
struct Expression {
  Piece piece;
  std::uint32_t first_operation = 0;
  std::uint32_t operation_count = 0;
};

/// A place where a value stands. A generated file has millions of these and of entries, so each
/// takes 16 bytes, and what few of them have lies apart.
struct Operand {
  double literal = 0;  ///< This is zero for an expression.
  /// A literal's text. An expression's has no length, and its offset is the expression's index.
  Piece place;

  bool is_expression() const { return place.length == 0; }
};

/// A statement, a step or a field. Those inside it follow it directly.
struct Entry {
  Keyword keyword = Keyword::Group;
  bool has_body : 1 = false;
  bool is_damaged : 1 = false;  ///< An error was reported in it, so its parts may be missing.
  bool has_names : 1 = false;
  /// Its word may instead be a name that the statement before it takes as a number, as in
  /// "top b radius radius". Only evaluation tells, since that depends on whether `b` is a list.
  bool is_tentative : 1 = false;
  bool has_tentative : 1 = false;  ///< Some statement directly inside it is tentative.
  std::uint16_t word_length : 11 = 0;
  std::uint16_t arity : 5 = 0;  ///< Its operands give this many numbers, if it takes only numbers.
  std::uint32_t word_offset = 0;
  std::uint32_t end = 0;  ///< The index past the last entry inside it.
  /// The index of its `Names` if it has any, and otherwise of its first operand. Its operands end
  /// where those of the next entry begin.
  std::uint32_t rest = 0;

  Piece word() const { return {word_offset, word_length}; }
};

struct Names {
  Piece name;   ///< This may be a path or a choice too. It has no quotes.
  Piece label;  ///< This follows `as`. It is also a Repeat's `in`, and what `Replace` puts in.
  std::uint32_t first_operand = 0;
};

/// An unknown word that --lenient passed over.
struct SkippedWord {
  std::string key;  ///< Equal for those that one warning covers.
  Piece first;
  std::string message;
  int count = 0;
};

struct Tree {
  std::shared_ptr<const SourceFile> file;
  BigVector<Entry> entries;  ///< The first stands for the whole file.
  BigVector<Operand> operands;
  std::vector<Names> names;
  std::vector<Expression> expressions;
  std::vector<Operation> operations;
  std::vector<SkippedWord> skipped;
  std::optional<Piece> skipped_light;  ///< The first skipped block that seems to be a light.
  /// An error left its structure in doubt, so evaluating it would only report more of the same.
  bool is_garbled = false;

  Span span_of(Piece piece) const { return {file.get(), piece.offset, piece.length}; }
  std::string_view text_of(Piece piece) const { return span_of(piece).text(); }

  Piece piece_of(const Operand& operand) const {
    return operand.is_expression() ? expressions[operand.place.offset].piece : operand.place;
  }
  std::span<const Operation> operations_of(const Operand& operand) const {
    const Expression run =
        operand.is_expression() ? expressions[operand.place.offset] : Expression{};
    return std::span(operations).subspan(run.first_operation, run.operation_count);
  }
  Names names_of(const Entry& entry) const {
    return entry.has_names ? names[entry.rest] : Names{{}, {}, entry.rest};
  }
  /// `index` may be one past the last entry.
  std::size_t first_operand(std::size_t index) const {
    return index < entries.size() ? names_of(entries[index]).first_operand : operands.size();
  }

  /// Adds an entry with nothing inside it, and returns its index. It owns the operands added next.
  std::uint32_t add_entry(Keyword keyword, Piece word) {
    const auto index = static_cast<std::uint32_t>(entries.size());
    constexpr std::uint32_t kLongestWord = 2047;
    Entry entry{.keyword = keyword,
                .word_offset = word.offset,
                .end = index + 1,
                .rest = static_cast<std::uint32_t>(operands.size())};
    entry.word_length = std::min(word.length, kLongestWord) & kLongestWord;
    entries.push_back(entry);
    return index;
  }
  Names& names_to_fill(std::size_t index) {
    Entry& entry = entries[index];
    if (!entry.has_names) {
      names.push_back(names_of(entry));
      entry.rest = static_cast<std::uint32_t>(names.size() - 1);
      entry.has_names = true;
    }
    return names[entry.rest];
  }
};

/// A view of one entry, for reading a tree.
class Statement {
 public:
  class Range;

  Statement() = default;
  Statement(const Tree& tree, std::uint32_t index) : tree_(&tree), index_(index) {}

  const Tree& tree() const { return *tree_; }
  const Entry& entry() const { return tree_->entries[index_]; }
  Keyword keyword() const { return entry().keyword; }
  bool is_damaged() const { return entry().is_damaged; }

  Span span() const { return tree_->span_of(entry().word()); }
  std::string_view word() const { return span().text(); }
  Span name_span() const { return tree_->span_of(tree_->names_of(entry()).name); }
  std::string_view name() const { return name_span().text(); }
  std::string_view label() const { return tree_->text_of(tree_->names_of(entry()).label); }
  Span label_span() const { return tree_->span_of(tree_->names_of(entry()).label); }
  std::span<const Operand> operands() const {
    const std::size_t first = tree_->first_operand(index_);
    return std::span(tree_->operands).subspan(first, tree_->first_operand(index_ + 1) - first);
  }
  Span operand_span(std::size_t i) const { return tree_->span_of(tree_->piece_of(operands()[i])); }

  /// The statements directly inside it.
  Range body() const;
  /// The same, less its parameters or its arguments.
  Range statements() const;
  /// The first statement directly inside it with this keyword, unless that is damaged. It may be a
  /// tentative one, so evaluation asks `Fields`.
  std::optional<Statement> field(Keyword keyword) const;
  /// Whether a statement with this keyword stands anywhere inside it.
  bool contains(Keyword keyword) const;
  /// Calls `visit` with each statement inside it, at any depth.
  template <class Visit>
  void for_each_inside(Visit visit) const {
    for (std::uint32_t i = index_ + 1; i < entry().end; ++i) {
      visit(Statement(*tree_, i));
    }
  }
  /// The tentative statements that follow it directly.
  Range tentative_followers() const;

  // A statement is its own iterator, which steps to the next sibling.
  const Statement& operator*() const { return *this; }
  Statement& operator++() {
    index_ = entry().end;
    return *this;
  }
  bool operator==(const Statement&) const = default;

 private:
  const Tree* tree_ = nullptr;
  std::uint32_t index_ = 0;
};

class Statement::Range {
 public:
  Range() = default;
  Range(Statement first, Statement last) : first_(first), last_(last) {}

  Statement begin() const { return first_; }
  Statement end() const { return last_; }
  bool empty() const { return first_ == last_; }
  Statement take_first() {
    const Statement first = first_;
    ++first_;
    return first;
  }

 private:
  Statement first_;
  Statement last_;
};

inline Statement::Range Statement::body() const {
  return {{*tree_, index_ + 1}, {*tree_, entry().end}};
}

inline Statement::Range Statement::statements() const {
  Range rest = body();
  while (!rest.empty() && (rest.begin().keyword() == Keyword::Parameter ||
                           rest.begin().keyword() == Keyword::Argument)) {
    rest.take_first();
  }
  return rest;
}

inline Statement::Range Statement::tentative_followers() const {
  std::uint32_t end = entry().end;
  while (end < tree_->entries.size() && tree_->entries[end].is_tentative) {
    ++end;
  }
  return {{*tree_, entry().end}, {*tree_, end}};
}

inline std::optional<Statement> Statement::field(Keyword keyword) const {
  for (const Statement statement : body()) {
    if (statement.keyword() == keyword) {
      return statement.is_damaged() ? std::nullopt : std::optional(statement);
    }
  }
  return std::nullopt;
}

inline bool Statement::contains(Keyword keyword) const {
  for (std::uint32_t i = index_ + 1; i < entry().end; ++i) {
    if (tree_->entries[i].keyword == keyword) {
      return true;
    }
  }
  return false;
}

inline Statement whole_file(const Tree& tree) {
  return {tree, 0};
}

}  // namespace nr
