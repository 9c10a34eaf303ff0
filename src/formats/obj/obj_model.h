#pragma once

#include "animation/skeleton/model.h"
#include "formats/obj/obj.h"

namespace nr {

/// Makes a node of each object, and one inside it of each group. Faces in neither get a node with
/// no name.
Model model_of(const ObjFile& file);

}  // namespace nr
