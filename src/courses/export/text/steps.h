#pragma once

#include <string>

#include "courses/export/dialect.h"
#include "courses/export/geometry/factors.h"

namespace nr {

/// The steps that do anything. Empty for the identity.
std::string steps_text(const Factors& factors, const Dialect& dialect);

}  // namespace nr
