// `Print` and `Assert`.
#pragma once

#include "language/statements/fields.h"

namespace nr {

/// Joins the statement's values with spaces. Returns none if one is unknown.
std::optional<std::string> line_to_print(Fields& print);

/// Reports an error if the test is false. Returns what it depends on.
Dependencies check_assertion(Fields assertion);

}  // namespace nr
