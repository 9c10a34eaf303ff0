// Blocks of fields to the values in the graph's leaves. After an error each gives some valid value.
#pragma once

#include "language/assets.h"
#include "language/rules.h"
#include "language/statements/fields.h"
#include "scene/builder.h"

namespace nr {

/// The block's keyword; for a component, that of the shape or the light that its `type` names.
Keyword kind_of_leaf(Fields& fields);

/// A Shape, or for a `Grid`, a curve or a `Text` a Group of them.
Content read_shape(Fields& fields, const LanguageRules& rules, Assets& assets,
                   SceneBuilder& builder);
Shape read_surface_of_revolution(Fields& fields, SceneBuilder& builder);
Shape read_extrusion(Fields& fields);
Shape read_polygon_mesh(Fields& fields);
/// One Transform for each letter, around that letter's shared mesh.
Group read_text(Fields& fields, Assets& assets, SceneBuilder& builder);
/// A curve alone, as a tube.
Group read_wire(Fields& fields, SceneBuilder& builder);
Light read_light(Fields& fields, const LanguageRules& rules);
Camera read_sized_camera(Fields& fields);
Background read_background(Fields& fields, Assets& assets);

}  // namespace nr
