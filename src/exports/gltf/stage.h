// Cameras and lights, which in glTF stand at their node's origin, and look down its -z.
#pragma once

#include "exports/gltf/gltf.h"
#include "exports/gltf/output.h"

namespace nr {

Affine frame_of_camera_or_light(const Node& node);

/// Both nodes are cameras, or both are lights.
bool differs_only_in_frame(const Node& first, const Node& second);

/// Gives a glTF node the camera or the light of `own`.
void add_camera_or_light(const HierarchyNode& own, const GltfSource& source, GltfOutput& output,
                         Json& node);

}  // namespace nr
