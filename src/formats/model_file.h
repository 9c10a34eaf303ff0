#pragma once

#include "animation/skeleton/model.h"
#include "formats/files.h"

namespace nr {

struct ModelFile {
  Model model;
  std::vector<Diagnostic> warnings;
};

}  // namespace nr
