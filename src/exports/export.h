// A scene as glTF or OBJ, for other programs. geometries.h makes each shape one mesh, and
// flatten.h lists where they are drawn, which is all that obj.h needs. gltf/ keeps the hierarchy.
// courses/ shares the losses, the averages and the side files.
#pragma once

#include "editions/loader.h"
#include "exports/side_files.h"
#include "job/job.h"

namespace nr {

enum class ModelFormat { Glb, Gltf, Obj };

/// Tells the format by the name's ending, in any letter case.
std::optional<ModelFormat> find_model_format(const std::filesystem::path& path);

struct ExportedModel {
  std::vector<ExportedFile> files;  ///< The model's own is the last.
  std::string summary;              ///< This counts what is in it, as in "3 nodes, 1 mesh".
};

/// Prepares the job's output, and writes nothing. `scene` is the loader's at the job's time. What
/// the format cannot carry goes to `diagnostics`, as warnings.
ExportedModel export_model(const Job& job, ModelFormat format, SceneLoader& loader,
                           const Scene& scene, const std::vector<std::filesystem::path>& inputs,
                           Diagnostics& diagnostics);

}  // namespace nr
