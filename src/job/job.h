// A job is what a user asked for, and this folder carries it out:
//   job_flags   fills a Job from a command line, with a flag for each row of scene/settings.h.
//   load        turns a Job into a Scene, layers the settings, and makes the View that is rendered.
//   frames      tells which frames there are, and what their files are called.
//   render_job  loads, renders and writes each frame, or one shard's share of them.
//   output/     draws each picture asked for, and writes it as a file, a movie or a part. Its
//               fingerprint tells one job's parts and frames from another's.
//   watch       waits until a file of the scene changes.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "job/frames.h"
#include "language/inputs.h"
#include "render/options.h"

namespace nr {

struct DepthOutput {
  std::filesystem::path path;
  double near = 0;
  double far = 1;
};

struct ZoomedOutput {
  std::filesystem::path path;
  int zoom = 1;
};

/// The inherited settings are the strongest layer: they beat the scene's and the defaults.
struct Job : Settings {
  // The scene.
  std::filesystem::path scene;
  bool is_course_command = false;  ///< The scene was named with `-input`.
  std::optional<std::string> edition;
  std::optional<Conventions> conventions;  ///< These replace any edition's.
  Inputs inputs;
  bool is_strict = false;
  bool is_lenient = false;

  // The frames. Frame k is at `inputs.time` + k / fps.
  std::optional<FrameList> frames;
  bool skips_existing = false;
  std::optional<Shard> shard;

  // The files to write.
  std::optional<std::filesystem::path> output;
  std::optional<DepthOutput> depths;
  std::optional<std::filesystem::path> normals;
  std::optional<ZoomedOutput> sample_diagram;
  std::optional<ZoomedOutput> filter_diagram;

  int threads = 0;  ///< Zero asks for one thread on each core.
};

}  // namespace nr
