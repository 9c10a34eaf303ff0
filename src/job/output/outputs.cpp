#include "job/output/outputs.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/system/environment.h"
#include "base/text.h"
#include "image/codecs/encode.h"
#include "image/denoise.h"
#include "job/load.h"
#include "job/output/movie.h"
#include "job/output/part_file.h"
#include "render/axes.h"
#include "render/diagrams.h"
#include "render/guides.h"
#include "scene/graph/path.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostAxes = 10'000;

PixelFormat format_for(const fs::path& path, const View& view) {
  PixelFormat format;
  format.is_float = is_float_output(path);
  format.rounding = view.rules.rounding;
  return format;
}

bool can_hold_alpha(const fs::path& path) {
  if (is_movie(path)) {
    return !equal_ignoring_case(path.extension().string(), ".mp4");
  }
  return holds_alpha(is_part(path) ? format_of_part(path) : file_format_of(path));
}

std::optional<fs::path> main_output(const Job& job) {
  if (job.output || job.is_course_command) {
    return job.output;
  }
  const fs::path folder = environment_variable("NESTRAY_OUTPUT_FOLDER").value_or("");
  const std::string stem = job.scene == "-" ? "scene" : job.scene.stem().string();
  if (job.shard && !job.frames) {
    return folder / fmt::format("{}_{}of{}.part", stem, job.shard->index + 1, job.shard->count);
  }
  return folder / (stem + (job.frames ? "_####.png" : ".png"));
}

int checked_zoom(const ZoomedOutput& output, PictureSize size) {
  const std::int64_t width = std::int64_t{size.width} * output.zoom + 1;
  const std::int64_t height = std::int64_t{size.height} * output.zoom + 1;
  if (std::max(width, height) > limits::kPictureSide || width * height > limit_of(Limit::Pixels)) {
    fail(fmt::format("a zoom of {} makes {} too large; use a smaller zoom or size", output.zoom,
                     quote(output.path.string())));
  }
  return output.zoom;
}

void add_axes(const Shot& shot, Picture& picture, Diagnostics& diagnostics) {
  const NodeList list = list_named_nodes(placed_root(*shot.scene.root), kMostAxes, INT32_MAX);
  // The axes blend with what is shown, which must not be exposed a second time.
  PixelFormat format = picture.format();
  format.exposure = 0;
  format.tone_map = ToneMap::None;
  picture.relabel(format);
  draw_axes(shot.view, list.nodes, picture);
  if (list.is_truncated) {
    diagnostics.warning({}, "--axes shows only the first " + counted(kMostAxes, "named node"));
  } else if (list.nodes.empty()) {
    diagnostics.warning(
        {},
        "--axes shows named nodes, and there are none; name one, as in Transform elbow { ... }");
  }
}

Rendered draw_denoised(const Settings& settings, const View& view, const PixelFormat& format,
                       const Progress& progress) {
  if (const std::optional<std::string> advice = missing_denoiser()) {
    settings.refuse("denoise", *advice);
  }
  const bool is_whole = view.options.shard.count == 1;
  if (!is_whole && *settings.draws_axes) {
    settings.refuse("axes", "cannot be drawn on a still that is both sharded and denoised");
  }
  Rendered rendered = render_with_guides(view, format, progress);
  if (is_whole) {
    rendered.picture = denoised(rendered.picture, format.is_float);
  }
  return rendered;
}

Rendered draw_colors(const fs::path& name, const Shot& shot, Diagnostics& diagnostics,
                     const Progress& progress) {
  const auto& [job, scene, view] = shot;
  const Settings settings = settings_for(job, scene);
  if (*settings.has_alpha && !can_hold_alpha(name)) {
    settings.refuse("alpha", "needs a PNG, TGA, BMP, EXR, WebM or GIF file; " +
                                 quote(name.string()) + " cannot hold it");
  }
  PixelFormat format = pixel_format_of(settings, view);
  format.is_float = is_float_output(name);
  if (*settings.draws_gradient ||
      (scene.edition.conventions.empty_is_gradient && scene.root->summary().primitives == 0)) {
    return {draw_gradient(view.options, format), {}};
  }
  Rendered rendered = *settings.denoises ? draw_denoised(settings, view, format, progress)
                                         : render_colors(view, format, progress);
  if (*settings.draws_axes) {
    add_axes(shot, rendered.picture, diagnostics);
  }
  return rendered;
}

}  // namespace

std::vector<Output> outputs_of(const Job& job) {
  std::vector<Output> outputs;
  if (const std::optional<fs::path> path = main_output(job)) {
    outputs.push_back({OutputKind::Colors, *path, job.output.has_value()});
  }
  if (job.depths) {
    outputs.push_back({OutputKind::Depths, job.depths->path});
  }
  if (job.normals) {
    outputs.push_back({OutputKind::Normals, *job.normals});
  }
  if (job.sample_diagram) {
    outputs.push_back({OutputKind::SampleDiagram, job.sample_diagram->path});
  }
  if (job.filter_diagram) {
    outputs.push_back({OutputKind::FilterDiagram, job.filter_diagram->path});
  }
  return outputs;
}

PixelFormat pixel_format_of(const Settings& settings, const View& view) {
  return {.has_alpha = settings.has_alpha.value_or(false),
          .encoding = encoding_of(settings),
          .rounding = view.rules.rounding,
          .exposure = settings.exposure.value_or(0),
          .tone_map = settings.tone_map.value_or(ToneMap::None)};
}

bool is_float_output(const fs::path& path) {
  return !is_movie(path) &&
         holds_floats(is_part(path) ? format_of_part(path) : file_format_of(path));
}

Rendered draw_output(const Output& output, const Shot& shot, Diagnostics& diagnostics,
                     const Progress& progress) {
  const Job& job = shot.job;
  const View& view = shot.view;
  const PictureSize size = view.options.size;
  const PixelFormat format = format_for(output.path, view);
  switch (output.kind) {
    case OutputKind::Depths:
      return render_depths(view, job.depths->near, job.depths->far, format);
    case OutputKind::Normals:
      return render_normals(view, format);
    case OutputKind::SampleDiagram:
      return {draw_samples(view, checked_zoom(*job.sample_diagram, size), format), {}};
    case OutputKind::FilterDiagram:
      return {draw_filter(view.options, checked_zoom(*job.filter_diagram, size), format), {}};
    case OutputKind::Colors:
      break;
  }
  Rendered rendered = draw_colors(output.path, shot, diagnostics, progress);
  if (const PixelFormat drawn = rendered.picture.format();
      view.options.shard.count > 1 && !drawn.has_guides) {
    rendered.picture = only_own_tiles(rendered.picture, view.options);
    rendered.picture.relabel(drawn);
  }
  return rendered;
}

}  // namespace nr
