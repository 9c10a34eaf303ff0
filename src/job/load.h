// Loads a job's scene, and makes the view of it that is rendered.
#pragma once

#include "formats/files.h"
#include "job/job.h"
#include "render/view.h"

#include <memory>

namespace nr {

class SceneLoader;

/// Reads and parses the scene, once for any number of frames.
std::unique_ptr<SceneLoader> open_scene(const Job& job, Files& files, Diagnostics& diagnostics);

/// Parses a scene whose text is already in memory.
std::unique_ptr<SceneLoader> open_source(std::shared_ptr<const SourceFile> source, const Job& job,
                                         Files& files, Diagnostics& diagnostics);

/// Warnings go to `diagnostics`. A Failure holds those found before it as well.
Scene load_scene(const Job& job, Files& files, Diagnostics& diagnostics);

/// Layers the settings. The job's beat the scene's, which beat a course's defaults and then the
/// table's. Only `camera`, `lookout`, `region` and `duration` may be left empty.
Settings settings_for(const Job& job, const Scene& scene);

/// Gives the layered settings to the renderer. A camera's own size beats the default sizes.
RenderOptions options_for(const Job& job, const Scene& scene);

/// Builds the BVHs and the trees of lights, but for those that the `previous` view already has.
View view_of(const Job& job, const Scene& scene, const View* previous = nullptr);
/// Makes a view of a world whose BVHs are built already.
View view_of(const Job& job, const Scene& scene, std::shared_ptr<const World> world,
             const View* previous = nullptr);

using SceneAt = std::function<Scene(double seconds_later)>;

/// Makes the view blur what moves while the shutter is open. `scene_at` is called during the
/// render.
void open_shutter(View& view, const Job& job, const Scene& scene, SceneAt scene_at);
/// Does that with a loader of its own, for a scene that was evaluated from the job's inputs.
void open_shutter(View& view, const Job& job, const Scene& scene);

/// Returns the fastest SIMD kernel, or the one that NESTRAY_SIMD names.
const Kernel& chosen_kernel();

/// Warns that no camera ray hits anything, and says why that may be.
void warn_of_empty_view(const Scene& scene, const View& view, Diagnostics& diagnostics);

/// Warns of a path-traced picture that is black for want of any light.
void warn_of_darkness(const Scene& scene, const View& view, const Picture& picture,
                      Diagnostics& diagnostics);

/// Under `--strict`, throws the warnings as a Failure.
void fail_if_strict(const Job& job, const Diagnostics& diagnostics);

}  // namespace nr
