#pragma once

#include "base/limits.h"
#include "language/expressions/calculator.h"

namespace nr {

/// Reads the fields of one block. A field that is missing, or has an error, gives its default.
class Fields {
 public:
  Fields(const Statement& block, Calculator& calculator, Reporter& reporter)
      : block_(block),
        calculator_(calculator),
        reporter_(reporter),
        is_sound_(!block.is_damaged()) {}

  const Statement& block() const { return block_; }
  Calculator& calculator() { return calculator_; }
  Reporter& reporter() { return reporter_; }
  bool has(Keyword keyword) const { return block_.field(keyword).has_value(); }
  /// The fields of a block inside this one. Pass them to `absorb` once they are read.
  Fields inner(const Statement& block) { return {block, calculator_, reporter_}; }
  void absorb(const Fields& inner);

  double number(Keyword keyword, double otherwise);
  /// Zero or more.
  double length(Keyword keyword, double otherwise);
  int whole(Keyword keyword, int otherwise, int lowest, int highest, std::size_t index = 0);
  /// A whole number that is `lowest` if it is missing.
  int limited(Keyword keyword, int lowest, Limit limit);
  Vector vector(Keyword keyword, Vector otherwise);
  /// A unit vector.
  Vector direction(Keyword keyword, Vector otherwise);
  Point point(Keyword keyword, Point otherwise);
  Color color(Keyword keyword, Color otherwise);
  std::optional<bool> is_on(Keyword keyword) const;

  /// One operand of a field or a step; NaN after an error.
  double operand(const Statement& field, std::size_t index);

  /// What the name `time` means here; NaN after an error.
  double time();

  /// An error at the field, or at the block if the field is not written. It is left out after
  /// another error in the block, which may be its cause.
  void error(Keyword keyword, const std::string& message);
  void error(const std::string& message) { error(block_.keyword(), message); }
  void warning(Keyword keyword, const std::string& message);
  /// The field's word as the user spelt it, in quotes.
  std::string quoted_word(Keyword keyword) const;

  /// What all the numbers so far were computed from.
  Dependencies dependencies() const { return dependencies_; }
  void add_dependencies(Dependencies dependencies) { dependencies_ |= dependencies; }
  bool depends_on_time() const { return is_timed(dependencies_); }
  bool is_sound() const { return is_sound_; }

 private:
  double noted(const Value& value);
  Span span_of(Keyword keyword) const { return block_.field(keyword).value_or(block_).span(); }

  Statement block_;
  Calculator& calculator_;
  Reporter& reporter_;
  Dependencies dependencies_ = 0;
  bool is_sound_;
};

/// The nearest whole number, if the value is one but for rounding.
std::optional<double> as_whole(double value);

}  // namespace nr
