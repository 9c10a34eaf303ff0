#pragma once

#include "exports/export.h"
#include "exports/geometries.h"

namespace nr {

/// Makes one flat mesh in the world's frame, with its MTL file and its textures beside it.
ExportedModel export_obj(const Scene& scene, const std::filesystem::path& path,
                         const std::vector<std::filesystem::path>& inputs, Geometries& geometries,
                         Losses& losses);

}  // namespace nr
