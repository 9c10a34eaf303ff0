#pragma once

#include "export/dialect.h"
#include "export/losses.h"
#include "export/side_files.h"

namespace nr {

/// What every part of one export works with.
struct Translation {
  const Conventions& source;
  const Dialect& target;
  Losses& losses;
  SideFiles& files;
};

}  // namespace nr
