// Materials from code.
#pragma once

#include "api/from_code.h"
#include "nestray/material.h"

namespace nr {

// Each throws a Failure.
std::unique_ptr<const FromCode<MaterialPtr>> read_material(const nestray::Phong& phong);
std::unique_ptr<const FromCode<MaterialPtr>> read_material(
    const nestray::PhysicalMaterial& physical);

}  // namespace nr
