#include "job/render_job.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

#include "base/environment.h"
#include "base/limits.h"
#include "base/read_file.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "base/write_file.h"
#include "image/encode.h"
#include "render/axes.h"
#include "render/diagrams.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostAxes = 10'000;

PixelFormat format_for(const fs::path& path, const View& view) {
  PixelFormat format;
  format.is_float = file_format_of(path) == FileFormat::Hdr;
  format.rounding = view.conventions.rounding;
  return format;
}

std::optional<fs::path> main_output(const Job& job) {
  if (job.output || job.is_course_command) {
    return job.output;
  }
  const fs::path folder = environment_variable("NESTRAY_OUTPUT_FOLDER").value_or("");
  return folder / (job.scene == "-" ? "scene.png" : job.scene.filename().replace_extension(".png"));
}

void check_zoom(const ZoomedOutput& output, PictureSize size) {
  const std::int64_t width = std::int64_t{size.width} * output.zoom + 1;
  const std::int64_t height = std::int64_t{size.height} * output.zoom + 1;
  if (std::max(width, height) > limits::kPictureSide || width * height > limits::kPixels) {
    fail(fmt::format("a zoom of {} makes {} too large; use a smaller zoom or size", output.zoom,
                     quote(output.path.string())));
  }
}

class RenderRun {
 public:
  RenderRun(const Job& job, Diagnostics& diagnostics, const Listener& listener)
      : job_(job), diagnostics_(diagnostics), listener_(listener) {
    plan_outputs();
  }

  RenderReport run(Files& files) {
    check_outputs();
    report_.timings.load = timed([&] { report_.scene = load_scene(job_, files, diagnostics_); });
    check_distinct(output_paths(), files.read());
    announce_warnings();
    report_.timings.build = timed([&] { report_.view = view_of(job_, report_.scene); });
    std::vector<Picture> pictures;
    report_.timings.trace = timed([&] {
      for (const Output& output : outputs_) {
        Rendered rendered = output.draw(output.path);
        report_.rays.add(rendered.rays);
        pictures.push_back(std::move(rendered.picture));
      }
    });
    if (report_.rays.camera > 0 && report_.rays.camera_hits == 0 && !job_.region) {
      warn_of_empty_view(report_.scene, report_.view, diagnostics_);
    }
    announce_warnings();
    report_.timings.write = timed([&] { write(pictures); });

    return std::move(report_);
  }

 private:
  struct Output {
    fs::path path;
    std::function<Rendered(const fs::path&)> draw;
  };

  template <class Work>
  static double timed(Work work) {
    const Stopwatch stopwatch;
    work();
    return stopwatch.seconds();
  }

  void plan_outputs() {
    const View& view = report_.view;
    if (const std::optional<fs::path> path = main_output(job_)) {
      outputs_.push_back({*path, [&](const fs::path& name) {
                            return render_main_picture(job_, report_.scene, view, name,
                                                       diagnostics_, listener_.on_progress);
                          }});
    }
    if (job_.depths) {
      outputs_.push_back({job_.depths->path, [&](const fs::path& name) {
                            return render_depths(view, job_.depths->near, job_.depths->far,
                                                 format_for(name, view));
                          }});
    }
    if (job_.normals) {
      outputs_.push_back({*job_.normals, [&](const fs::path& name) {
                            return render_normals(view, format_for(name, view));
                          }});
    }
    if (job_.sample_diagram) {
      outputs_.push_back(
          {job_.sample_diagram->path, [&](const fs::path& name) {
             check_zoom(*job_.sample_diagram, view.options.size);
             return Rendered{draw_samples(view, job_.sample_diagram->zoom, format_for(name, view)),
                             {}};
           }});
    }
    if (job_.filter_diagram) {
      outputs_.push_back(
          {job_.filter_diagram->path, [&](const fs::path& name) {
             check_zoom(*job_.filter_diagram, view.options.size);
             return Rendered{
                 draw_filter(view.options, job_.filter_diagram->zoom, format_for(name, view)), {}};
           }});
    }
  }

  std::vector<fs::path> output_paths() const {
    std::vector<fs::path> paths(outputs_.size());
    std::transform(outputs_.begin(), outputs_.end(), paths.begin(),
                   [](const Output& output) { return output.path; });
    return paths;
  }

  void check_outputs() {
    for (const Output& output : outputs_) {
      file_format_of(output.path);
      check_writable(output.path);
    }
    check_distinct(output_paths(), {});
    if (outputs_.empty()) {
      diagnostics_.warning({},
                           "no picture is written, since the command names none; add -output FILE");
    }
  }

  void announce_warnings() const {
    if (listener_.on_warnings) {
      listener_.on_warnings();
    }
    fail_if_strict(job_, diagnostics_);
  }

  void write(const std::vector<Picture>& pictures) {
    std::vector<std::string> encoded;
    for (std::size_t i = 0; i < pictures.size(); ++i) {
      encoded.push_back(encode_picture(pictures[i], file_format_of(outputs_[i].path)));
    }
    std::deque<PendingFile> pending;
    for (std::size_t i = 0; i < pictures.size(); ++i) {
      pending.emplace_back(outputs_[i].path, encoded[i]);
    }
    for (std::size_t i = 0; i < pictures.size(); ++i) {
      pending[i].commit();
      report_.written.push_back(outputs_[i].path);
    }
  }

  const Job& job_;
  Diagnostics& diagnostics_;
  const Listener& listener_;
  std::vector<Output> outputs_;
  RenderReport report_;
};

}  // namespace

RenderReport run_render(const Job& job, Files& files, Diagnostics& diagnostics,
                        const Listener& listener) {
  return RenderRun(job, diagnostics, listener).run(files);
}

Rendered render_main_picture(const Job& job, const Scene& scene, const View& view,
                             const fs::path& name, Diagnostics& diagnostics,
                             const Progress& progress) {
  if (job.has_alpha && !holds_alpha(file_format_of(name))) {
    fail("--alpha needs a PNG, TGA or BMP file; " + quote(name.string()) + " cannot hold it");
  }
  PixelFormat format = format_for(name, view);
  format.has_alpha = job.has_alpha;
  format.encoding = scene.settings.encoding;
  if (job.draws_gradient ||
      (view.conventions.empty_is_gradient && scene.root->summary().primitives == 0)) {
    return {draw_gradient(view.options, format), {}};
  }
  Rendered rendered = render_colors(view, format, progress);
  if (job.draws_axes) {
    const NodeList list = list_named_nodes(placed_root(*scene.root), kMostAxes, INT32_MAX);
    draw_axes(view, list.nodes, rendered.picture);
    if (list.is_truncated) {
      diagnostics.warning({}, "--axes shows only the first " + counted(kMostAxes, "named node"));
    } else if (list.nodes.empty()) {
      diagnostics.warning(
          {},
          "--axes shows named nodes, and there are none; name one, as in Transform elbow { ... }");
    }
  }
  return rendered;
}

}  // namespace nr
