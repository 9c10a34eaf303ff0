// The values of operands and of the names in them.
#pragma once

#include "evaluate/declarations.h"
#include "evaluate/inputs.h"
#include "evaluate/scope.h"

namespace nr {

class Calculator {
 public:
  Calculator(const Declarations& declarations, const Inputs& inputs, Reporter& reporter);

  Scope& scope() { return scope_; }

  /// Reports any error, and then gives NaN.
  Value value_of(const Statement& statement, std::size_t operand);
  /// The value of the Param at this position, which is worked out once.
  Value parameter(std::size_t position);

  /// Notes where a top-level statement stands among the top-level constants.
  void place(const Statement& declaration, Viewpoint viewpoint);
  Viewpoint viewpoint_of(const Statement& declaration) const;

 private:
  enum class Progress { Waiting, Started, Done };
  struct Parameter {
    Progress progress = Progress::Waiting;
    Value value;
  };

  Value run(const Tree& tree, const Operand& operand);
  Value constant(const Span& name);
  std::string unknown_name_message(std::string_view name) const;
  Value written_parameter(const Statement& statement, Reads own_bit);

  const Declarations& declarations_;
  const Inputs& inputs_;
  Reporter& reporter_;
  Scope scope_;
  std::vector<Parameter> parameters_;
  int parameters_started_ = 0;
  std::unordered_map<const Entry*, Viewpoint> viewpoints_;
  std::vector<double> stack_;
};

}  // namespace nr
