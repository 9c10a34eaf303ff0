// A parsed file. It is flat arrays, so that neither its size nor its depth is a burden.
#pragma once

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
  Name,    ///< Pushes the constant named at `piece`.
  Call,    ///< Replaces `count` values by the function named at `piece`.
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

/// A place where a number stands.
struct Operand {
  Piece piece;
  double literal = 0;  ///< The value, when there are no operations.
  std::uint32_t first_operation = 0;
  std::uint32_t operation_count = 0;
};

/// A statement, a step or a field. Those inside it follow it directly.
struct Entry {
  Keyword keyword = Keyword::Group;
  bool has_body = false;
  bool is_damaged = false;  ///< An error was reported in it, so its parts may be missing.
  Piece word;
  Piece name;   ///< This may be a path or a choice too. It has no quotes.
  Piece label;  ///< This follows `as`.
  std::uint32_t first_operand = 0;
  std::uint32_t operand_count = 0;
  std::uint32_t end = 0;  ///< The index past the last entry inside it.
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
  std::vector<Operation> operations;
  std::vector<SkippedWord> skipped;
  std::optional<Piece> skipped_light;  ///< The first skipped block that seems to be a light.
  /// An error left its structure in doubt, so evaluating it would only report more of the same.
  bool is_garbled = false;

  Span span_of(Piece piece) const { return {file.get(), piece.offset, piece.length}; }
  std::string_view text_of(Piece piece) const { return span_of(piece).text(); }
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

  Span span() const { return tree_->span_of(entry().word); }
  std::string_view word() const { return span().text(); }
  Span name_span() const { return tree_->span_of(entry().name); }
  std::string_view name() const { return name_span().text(); }
  std::string_view label() const { return tree_->text_of(entry().label); }
  std::span<const Operand> operands() const {
    return std::span(tree_->operands).subspan(entry().first_operand, entry().operand_count);
  }
  Span operand_span(std::size_t i) const { return tree_->span_of(operands()[i].piece); }

  /// The statements directly inside it.
  Range body() const;
  /// The first statement directly inside it with this keyword, unless that is damaged.
  std::optional<Statement> field(Keyword keyword) const;
  /// Whether a statement with this keyword stands anywhere inside it.
  bool contains(Keyword keyword) const;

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
