#pragma once

#include "image/denoise.h"
#include "support/catch.h"

namespace nr::test {

/// A test that needs Open Image Denoise returns at once if this is true.
inline bool skips_denoising() {
  const bool is_missing = missing_denoiser().has_value();
  if (is_missing) {
    WARN("skipped, since Open Image Denoise is not installed");
  }
  return is_missing;
}

}  // namespace nr::test
