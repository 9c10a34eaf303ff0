// What a user asked for. An empty option is left to the scene's Settings and then to the defaults.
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

struct Job {
  // The scene.
  std::filesystem::path scene;
  bool is_course_command = false;  ///< It was named with `-input`.
  std::optional<std::string> edition;
  std::optional<Conventions> conventions;  ///< In place of any edition's.
  Inputs inputs;
  std::optional<std::string> camera;
  bool is_strict = false;
  bool is_lenient = false;

  // The picture.
  std::optional<PictureSize> size;
  std::optional<Region> region;
  std::optional<Lookout> lookout;
  std::optional<int> samples;
  SamplePattern pattern = SamplePattern::Grid;
  bool has_uniform_samples = false;  ///< A word that the courses do not agree on.
  bool is_threefold = false;
  std::uint64_t seed = 0;
  Filter filter;
  std::optional<int> bounces;
  std::optional<bool> shadows;
  bool transparent_shadows = false;
  std::optional<double> least_weight;
  bool lights_back_faces = false;
  bool fades_highlights = false;
  bool has_alpha = false;
  bool draws_axes = false;
  bool draws_gradient = false;

  // The frames. Frame k is at `inputs.time` + k / fps.
  std::optional<FrameList> frames;
  std::optional<double> fps;
  bool skips_existing = false;
  std::optional<Shard> shard;

  // The files to write.
  std::optional<std::filesystem::path> output;
  std::optional<DepthOutput> depths;
  std::optional<std::filesystem::path> normals;
  std::optional<ZoomedOutput> sample_diagram;
  std::optional<ZoomedOutput> filter_diagram;

  int threads = 0;  ///< Zero is one for each core.
};

}  // namespace nr
