// Gives the arguments of an instance or of a call to the parameters of its declaration.
#pragma once

#include "language/expressions/calculator.h"

namespace nr {

struct Argument {
  Span name;  ///< This is empty for one that is given by its position.
  Span span;
  Computed computed = {};
};

/// Returns an instance's arguments, with no values yet.
std::vector<Argument> arguments_of(const Statement& instance);

/// Returns each parameter's argument, which is null where its default serves. Returns none after
/// an error. `declaration` is a Define or a Function, and `call` is where it is named.
std::optional<std::vector<const Argument*>> match_arguments(const Statement& declaration,
                                                            const Span& call,
                                                            std::span<const Argument> arguments,
                                                            Reporter& reporter);

struct Call {
  Scope::Mark mark;           ///< Leave this once the declaration's body is done.
  std::vector<Value> values;  ///< One for each parameter.
  Dependencies dependencies = 0;
  bool is_sound = true;
};

/// Enters the declaration's scope and binds its parameters. A default may use those before it.
Call enter_call(const Statement& declaration, const Span& call, std::span<const Argument> arguments,
                Calculator& calculator, Reporter& reporter);

/// Returns the value as the body sees it. Other values would give another node, so the body's node
/// need not depend on what they do.
inline Computed as_passed(Computed computed) {
  computed.dependencies = is_timed(computed.dependencies) ? kPassedFromTime : 0;
  return computed;
}

/// "wheel(1, 2)", or "wheel" alone.
std::string call_text(std::string_view name, std::span<const Value> values);

}  // namespace nr
