// What a course takes from its command line, and not from the scene.
#pragma once

#include <string>
#include <vector>

#include "courses/export/plain/material_list.h"
#include "job/job.h"

namespace nr {

/// The flags with which the course's program draws the export as nestray draws the scene. Warns
/// where there is none for it.
std::vector<std::string> drawing_flags(const Job& job, const Scene& scene, const Optics& optics,
                                       const Translation& translation);

}  // namespace nr
