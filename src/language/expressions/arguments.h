#pragma once

#include "language/expressions/calculator.h"

namespace nr {

struct Call {
  Scope::Mark mark;            ///< Leave this once the definition's body is done.
  Statement::Range body;       ///< The definition's statements, after its parameters.
  std::vector<double> values;  ///< One for each parameter.
  Dependencies dependencies = 0;
  bool is_sound = true;
};

/// Works out the instance's arguments where it stands, then enters the definition's scope and
/// binds its parameters. A default may use the parameters before it.
Call enter_call(const Statement& instance, const Statement& definition, Calculator& calculator,
                Reporter& reporter);

/// Reports what `enter_call` would, but for faults in the values.
void check_arguments(const Statement& instance, const Statement& definition, Reporter& reporter);

/// "wheel(1, 2)", or "wheel" alone.
std::string call_text(std::string_view name, const std::vector<double>& values);

}  // namespace nr
