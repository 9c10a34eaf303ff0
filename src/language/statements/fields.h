#pragma once

#include "base/limits.h"
#include "language/assets.h"
#include "language/expressions/arithmetic.h"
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

  /// Returns the field, unless it is missing or damaged.
  std::optional<Statement> find(FieldName name) const;
  /// Returns all the statements in the block, but for tentative ones that turn out to be names.
  const std::vector<Statement>& all() const;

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
  /// The numbers of a field or a step; all NaN after an error.
  std::array<double, 16> numbers_of(const Statement& field);
  Vector vector_of(const Statement& field);
  /// One operand of a field that takes values of any kind.
  Computed value_of(const Statement& field, std::size_t operand);
  /// A field's path or name. Returns none if it is missing, or after an error.
  std::optional<WrittenText> text(Keyword keyword);

  /// What the name `time` means here; NaN after an error.
  double time();

  using FieldReader::error;
  void error(const std::string& message) { error(block_.keyword(), message); }

  /// What all the numbers so far were computed from.
  Dependencies dependencies() const { return dependencies_; }
  void add_dependencies(Dependencies dependencies) { dependencies_ |= dependencies; }
  /// Says that an error in this block has been reported elsewhere.
  void give_up() { is_sound_ = false; }
  bool is_sound() const { return is_sound_; }

 private:
  const Computed& noted(const Computed& computed);
  void check_is_new(const Statement& field) const;
  Span span_of(FieldName name) const { return find(name).value_or(block_).span(); }

  Statement block_;
  Calculator& calculator_;
  Reporter& reporter_;
  // Telling tentative statements from names reads their operands, which these record.
  mutable Dependencies dependencies_ = 0;
  mutable bool is_sound_;
  mutable std::optional<std::vector<Statement>> all_;
};

/// Takes off `rest` the tentative statements whose words are operands of `statement`, which stands
/// before them. Returns its numbers. If those are unknown, it takes them all.
Numbers skip_taken_words(const Statement& statement, Statement::Range& rest, Calculator& calculator,
                         Reporter& reporter);

}  // namespace nr
