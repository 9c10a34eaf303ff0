#pragma once

#include "courses/export/dialect.h"
#include "exports/losses.h"
#include "exports/side_files.h"

namespace nr {

/// What every part of one export works with.
struct Translation {
  const Conventions& source;
  const Dialect& target;
  Losses& losses;
  SideFiles& files;
};

}  // namespace nr
