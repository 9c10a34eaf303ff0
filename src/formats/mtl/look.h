// What an MTL file's numbers and maps mean, in each tool's way of writing them.
#pragma once

#include "formats/mtl/maps.h"

namespace nr {

Phong phong_of(const MtlEntry& entry, bool is_from_blender, MtlMaps& maps);

}  // namespace nr
