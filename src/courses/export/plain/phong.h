// One material's colours, as a course has them.
#pragma once

#include <string>

#include "courses/export/translation.h"
#include "exports/average.h"

namespace nr {

/// Its line in a Materials block, with `more` as the last fields. Its texture plays no part.
/// `used_at` is the place for warnings.
std::string phong_line(Phong phong, const std::string& more, const Span& used_at,
                       const Translation& translation);

}  // namespace nr
