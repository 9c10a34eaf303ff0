#include "inspect/diagnose.h"

#include <fmt/core.h>

#include <unordered_set>

#include "base/text.h"
#include "base/write_file.h"
#include "image/decode.h"
#include "image/encode.h"
#include "inspect/search.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

// In levels. The first covers floats, and truncation against rounding.
constexpr double kUsualTolerance = 2.5;
constexpr double kJpegTolerance = 12;
constexpr double kPaletteTolerance = 20;

constexpr std::size_t kPaletteColors = 256;

std::size_t colors_in(const Canvas& canvas) {
  std::unordered_set<long> colors;
  for (const Tone& tone : canvas.tones) {
    const auto byte = [&](std::size_t i) { return std::lround(std::min(tone[i], kWhiteLevel)); };
    colors.insert(byte(0) + 256 * (byte(1) + 256 * byte(2)));
  }
  return colors.size();
}

/// As a picture that was once a GIF is.
bool is_reduced_to_palette(const Canvas& picture, Studio& studio) {
  const std::size_t colors = colors_in(picture);
  if (colors > kPaletteColors) {
    return false;
  }
  const Target whole{{{0, picture.height}}, picture, 0, 1};
  return colors_in(studio.draw({}, whole).value()) > 3 * colors;
}

double tolerance_for(const fs::path& path, const Canvas& picture, Studio& studio) {
  const std::string ending = lower_case(path.extension().string());
  if (ending == ".jpg" || ending == ".jpeg") {
    return kJpegTolerance;
  }
  return is_reduced_to_palette(picture, studio) ? kPaletteTolerance : kUsualTolerance;
}

/// By its name without the ending, since a picture is often converted to be looked at.
PictureKind kind_named(const fs::path& picture, const Job& job) {
  const auto is_it = [&](const fs::path& path) { return path.stem() == picture.stem(); };
  if (job.output && is_it(*job.output)) {
    return PictureKind::Colors;
  }
  if (job.depths && is_it(job.depths->path)) {
    return PictureKind::Depths;
  }
  return job.normals && is_it(*job.normals) ? PictureKind::Normals : PictureKind::Colors;
}

Job sized_like(const Picture& picture, const DiagnoseRequest& request) {
  Job job = request.job;
  const PictureSize size{picture.width(), picture.height()};
  const PictureSize asked =
      job.region ? PictureSize{job.region->width, job.region->height} : job.size.value_or(size);
  if (asked != size) {
    fail(fmt::format("{} is {} x {}, but the options ask for {} x {}; give those it was made with",
                     quote(request.picture.string()), size.width, size.height, asked.width,
                     asked.height));
  }
  job.size = job.region ? job.size : size;
  return job;
}

void check_heat_map(const DiagnoseRequest& request, const Files& files) {
  const fs::path& path = *request.heat_map;
  if (file_format_of(path) == FileFormat::Hdr) {
    fail("a heat map is a PNG, JPEG, TGA or BMP file, not " + quote(path.string()));
  }
  check_distinct({path}, {request.picture});
  check_distinct({path}, files.read());
  check_writable(path);
}

std::vector<Cause> causes_of(const std::vector<Trial>& explaining) {
  std::vector<Cause> causes;
  for (const Trial& trial : explaining) {
    const std::vector<Attempt>& attempts = trial.recipe.attempts;
    for (std::size_t i = 0; i < attempts.size(); ++i) {
      const Mistake& mistake = *attempts[i].mistake;
      causes.push_back({std::string(mistake.name), attempts[i].way->symptom,
                        std::string(mistake.remedy), trial.fit.percent_matched(), std::nullopt});
      if (attempts.size() == 2) {
        causes.back().with = attempts[1 - i].mistake->name;
      }
    }
  }
  return causes;
}

/// The right render, but with the picture's own pixels where they are wrong.
Picture faults_of(const Canvas& picture, const Canvas& render, float tolerance) {
  Canvas faults = render;
  for (const Pixel pixel : pixels_at_best(Agreement::Wrong, picture, render, tolerance)) {
    faults.tones[faults.index_of(pixel)] = picture.at(pixel);
  }
  return picture_from(faults);
}

}  // namespace

Diagnosis diagnose(const DiagnoseRequest& request, Diagnostics& diagnostics) {
  if (request.job.scene == "-") {
    fail("diagnose reads the scene many times, so it needs a file and not standard input");
  }
  Files files;
  const Scene scene = load_scene(request.job, files, diagnostics);
  fail_if_strict(request.job, diagnostics);
  const Picture picture = read_picture(request.picture);
  if (request.heat_map) {
    check_heat_map(request, files);
  }
  const PictureKind kind = kind_named(request.picture, request.job);
  const bool is_encoded = kind == PictureKind::Colors && !picture.format().is_float;
  Studio studio(sized_like(picture, request), scene, files, kind,
                is_encoded ? scene.settings.encoding : Encoding::Linear);

  Canvas canvas;
  append_rows(picture, Encoding::Linear, canvas);
  const auto tolerance = static_cast<float>(
      request.tolerance ? *request.tolerance : tolerance_for(request.picture, canvas, studio));
  const Findings findings = search_mistakes(studio, canvas, tolerance);

  const Picture right = picture_from(findings.right_render);
  const Picture faults = faults_of(canvas, findings.right_render, tolerance);
  if (request.heat_map) {
    write_file(*request.heat_map,
               encode_picture(heat_map(right, faults, {}), file_format_of(*request.heat_map)));
  }
  return {findings.explaining.empty() && is_faithful(findings.right.fit),
          std::string(scene.edition.conventions.name), findings.right.fit.percent_matched(),
          causes_of(findings.explaining), difference_of(right, faults, {}, &studio.right_view())};
}

}  // namespace nr
