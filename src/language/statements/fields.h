#pragma once

#include "base/limits.h"
#include "language/expressions/calculator.h"
#include "scene/fields.h"

namespace nr {

/// Reads the fields of one block of a scene file, and notes what their numbers were computed from.
class Fields final : public FieldReader {
 public:
  Fields(const Statement& block, Calculator& calculator, Reporter& reporter)
      : block_(block),
        calculator_(calculator),
        reporter_(reporter),
        is_sound_(!block.is_damaged()) {}

  const Statement& block() const { return block_; }
  Calculator& calculator() { return calculator_; }
  Reporter& reporter() { return reporter_; }
  /// The fields of a block inside this one. Pass them to `absorb` once they are read.
  Fields inner(const Statement& block) { return {block, calculator_, reporter_}; }
  void absorb(const Fields& inner);

  bool has(FieldName name) const override { return find(name).has_value(); }
  bool numbers(FieldName name, std::span<double> values) override;
  std::optional<bool> is_on(FieldName name) override;
  /// A report is left out after an error in the same block, which may be its cause.
  void report(Severity severity, FieldName name, const std::string& message) override;
  std::string quoted_word(FieldName name) const override { return quote(span_of(name).text()); }
  bool is_computed(FieldName name) const override;
  bool depends_on_time() const override { return is_timed(dependencies_); }

  int whole(Keyword keyword, int otherwise, int lowest, int highest, std::size_t index = 0);
  /// A whole number that is `lowest` if it is missing.
  int limited(Keyword keyword, int lowest, Limit limit);
  /// One operand of a field or a step; NaN after an error.
  double operand(const Statement& field, std::size_t index);

  /// What the name `time` means here; NaN after an error.
  double time();

  using FieldReader::error;
  void error(const std::string& message) { error(block_.keyword(), message); }

  /// What all the numbers so far were computed from.
  Dependencies dependencies() const { return dependencies_; }
  void add_dependencies(Dependencies dependencies) { dependencies_ |= dependencies; }
  bool is_sound() const { return is_sound_; }

 private:
  double noted(const Value& value);
  std::optional<Statement> find(FieldName name) const;
  Span span_of(FieldName name) const { return find(name).value_or(block_).span(); }

  Statement block_;
  Calculator& calculator_;
  Reporter& reporter_;
  Dependencies dependencies_ = 0;
  bool is_sound_;
};

/// The nearest whole number, if the value is one but for rounding.
std::optional<double> as_whole(double value);

}  // namespace nr
