// A job to a scene, and a scene to a view of it.
#pragma once

#include "formats/files.h"
#include "job/job.h"
#include "render/view.h"

#include <memory>

namespace nr {

class SceneLoader;

/// Reads and parses the scene, once for any number of frames.
std::unique_ptr<SceneLoader> open_scene(const Job& job, Files& files, Diagnostics& diagnostics);

/// The same for text that is in no file.
std::unique_ptr<SceneLoader> open_source(std::shared_ptr<const SourceFile> source, const Job& job,
                                         Files& files, Diagnostics& diagnostics);

/// Warnings go to `diagnostics`. A Failure holds those found before it as well.
Scene load_scene(const Job& job, Files& files, Diagnostics& diagnostics);

/// Strongest first: the job, the scene's Settings, its camera's size, and the defaults of a course
/// or of a good picture.
RenderOptions options_for(const Job& job, const Scene& scene);

/// Builds the BVHs, but for those that the `previous` frame already has.
View view_of(const Job& job, const Scene& scene, const World* previous = nullptr);
/// For a world that is built already.
View view_of(const Job& job, const Scene& scene, std::shared_ptr<const World> world);

/// The fastest, or the one that NESTRAY_SIMD names.
const Kernel& chosen_kernel();

/// For a view in which no ray from the camera hits anything.
void warn_of_empty_view(const Scene& scene, const View& view, Diagnostics& diagnostics);

/// Under `--strict`, throws the warnings as a Failure.
void fail_if_strict(const Job& job, const Diagnostics& diagnostics);

}  // namespace nr
