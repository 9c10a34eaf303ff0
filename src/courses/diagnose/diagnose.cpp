#include "courses/diagnose/diagnose.h"

#include <fmt/format.h>

#include <map>

#include "base/files/read.h"
#include "base/files/write.h"
#include "base/text.h"
#include "courses/diagnose/search.h"
#include "image/codecs/decode.h"
#include "image/codecs/encode.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

/// Scores how surely `picture` is the file that an option names; 0 is not at all. The ending counts
/// least, since a picture is often converted to be looked at.
int likeness_of(const fs::path& picture, const fs::path& named) {
  if (picture.stem() != named.stem()) {
    return 0;
  }
  const auto folder_of = [](const fs::path& path) {
    return file_identity(fs::absolute(path).parent_path());
  };
  const int by_folder = folder_of(picture) == folder_of(named) ? 2 : 0;
  return 1 + by_folder + (picture.extension() == named.extension() ? 1 : 0);
}

PictureKind kind_named(const fs::path& picture, const Job& job) {
  std::multimap<int, PictureKind, std::greater<>> kinds;
  if (job.output) {
    kinds.emplace(likeness_of(picture, *job.output), PictureKind::Colors);
  }
  if (job.depths) {
    kinds.emplace(likeness_of(picture, job.depths->path), PictureKind::Depths);
  }
  if (job.normals) {
    kinds.emplace(likeness_of(picture, *job.normals), PictureKind::Normals);
  }
  kinds.erase(0);
  if (!kinds.empty() && kinds.count(kinds.begin()->first) > 1) {
    fail(quote(picture.string()) +
         " is named like two of the options' pictures; give its whole name to the one that it is");
  }
  return kinds.empty() ? PictureKind::Colors : kinds.begin()->second;
}

Job sized_like(const Picture& picture, const DiagnoseRequest& request, const Scene& scene) {
  Job job = request.job;
  job.region = scene.settings.region;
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
  if (holds_floats(file_format_of(path))) {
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

/// Such pixels are a fault however few they are, and they hide any other.
Cause non_finite_cause(const std::vector<Pixel>& pixels) {
  return {
      "not-finite",
      fmt::format("The picture has NaN or infinity in {}, first at ({}, {}).",
                  counted(static_cast<double>(pixels.size()), "pixel"), pixels[0].x, pixels[0].y),
      "Look for a division by zero, a zero vector that is normalised, or a root or a power of "
      "a negative number.",
      std::nullopt, std::nullopt};
}

/// Returns the right render, but with the picture's own pixels where those agree no better
/// than `best`.
Picture faults_of(const Canvas& picture, const Canvas& render, const FileTolerance& file_tolerance,
                  Agreement best) {
  Canvas faults = render;
  for (const Pixel pixel : pixels_at_best(best, picture, render, file_tolerance)) {
    faults.tones[faults.index_of(pixel)] = picture.at(pixel);
  }
  return picture_from(faults);
}

/// Returns how many levels a ray at the limit of `-weight` can add to a pixel.
float faintest_ray_level(const Shading& shading) {
  return shading.bounces > 0 ? kWhiteLevel * static_cast<float>(shading.least_weight) : 0;
}

/// A program whose edges fall exactly where nestray's do has no excuse for a wire or a star that
/// differs. So such a picture is held to the rule of a regression test.
bool loses_detail(const Canvas& canvas, const Fit& fit, const FileTolerance& file_tolerance,
                  MistakeRenderer& renderer) {
  constexpr double kNearlyExact = 0.005;
  if (fit.inexact == 0 || fit.inexact > kNearlyExact * fit.pixels || fit.chance > 0 ||
      file_tolerance.color_blurs > 0) {
    return false;
  }
  const Tolerance rule{std::ceil(file_tolerance.tolerance + file_tolerance.patch_slack),
                       100 * kNearlyExact, true};
  const Picture picture = picture_from(canvas);
  // The search chose its habit by a few rows, which may have held no detail.
  return std::ranges::none_of(renderer.habits(), [&](const Habit& habit) {
    const Canvas render =
        renderer.draw({{}, habit}, {{{0, canvas.height}}, canvas, file_tolerance}).value();
    return compare(picture_from(render), picture, rule).is_same;
  });
}

bool is_only_negative_light(const std::vector<Trial>& explaining) {
  return !explaining.empty() && explaining.front().recipe.attempts.size() == 1 &&
         std::holds_alternative<Darken>(
             explaining.front().recipe.attempts.front().way->changes.front());
}

bool is_wrongly_blank(const Canvas& picture, const Canvas& render) {
  return is_one_color(picture) && !is_one_color(render) && fit_of(picture, render, {}).wrong > 0;
}

}  // namespace

Diagnosis diagnose(const DiagnoseRequest& request, Diagnostics& diagnostics) {
  if (request.job.scene == "-") {
    fail("diagnose reads the scene many times, so it needs a file and not standard input");
  }
  Files files;
  const Scene scene = load_scene(request.job, files, diagnostics);
  fail_if_strict(request.job, diagnostics);
  const std::string file = request.bytes ? *request.bytes : read_bytes(request.picture);
  const Picture picture = decode_picture(file, request.picture);
  if (request.heat_map) {
    check_heat_map(request, files);
  }
  const PictureKind kind = kind_named(request.picture, request.job);
  const bool is_for_display = kind == PictureKind::Colors && !picture.format().is_always_linear;
  MistakeRenderer renderer(sized_like(picture, request, scene), scene, files, kind, is_for_display);

  Canvas canvas;
  append_rows(picture, {}, canvas);
  const Canvas render = renderer.draw({}, {{{0, canvas.height}}, canvas, {}, 1}).value();
  const bool is_blank = is_wrongly_blank(canvas, render);
  FileTolerance file_tolerance =
      is_blank ? FileTolerance{} : file_tolerance_for(file, canvas, render);
  // The render is not rounded to bytes, which moves a value by up to one level.
  file_tolerance.tolerance =
      std::max(static_cast<float>(request.tolerance.value_or(file_tolerance.tolerance)), 1.0F);
  file_tolerance.strays = request.stray ? *request.stray / 100 : file_tolerance.strays;
  file_tolerance.patch_slack = faintest_ray_level(renderer.right_view().options.shading);
  // The search is skipped for a blank picture: any mistake that turns the camera away would fit.
  Findings findings = is_blank ? Findings{{{}, fit_of(canvas, render, file_tolerance)}, render, {}}
                               : search_mistakes(renderer, canvas, file_tolerance);
  if (scene.edition.conventions.allows_negative_light &&
      !renderer.right_view().options.shading.shadows &&
      is_only_negative_light(findings.explaining)) {
    findings.right = std::exchange(findings.explaining, {}).front();
    findings.right_render =
        renderer.draw(findings.right.recipe, {{{0, canvas.height}}, canvas, file_tolerance})
            .value();
  }

  const Picture right = picture_from(findings.right_render);
  // A course's own program leaves strays even where it agrees with nestray in all else.
  const bool has_lost_detail = !scene.edition.conventions.is_course && !request.stray &&
                               loses_detail(canvas, findings.right.fit, file_tolerance, renderer);
  const Picture faults = faults_of(canvas, findings.right_render, file_tolerance,
                                   has_lost_detail ? Agreement::Shifted : Agreement::Wrong);
  if (request.heat_map) {
    write_file(*request.heat_map,
               encode_picture(heat_map(right, faults, {}), file_format_of(*request.heat_map)));
  }
  const bool is_same = !is_blank && !has_lost_detail && findings.explaining.empty() &&
                       is_faithful(findings.right.fit);
  Diagnosis diagnosis{is_same,
                      is_blank,
                      std::string(scene.edition.conventions.name),
                      findings.right.fit.percent_matched(),
                      causes_of(findings.explaining),
                      difference_of(right, faults, {}, &renderer.right_view())};
  if (const std::vector<Pixel> spoilt = non_finite_pixels(picture); !spoilt.empty()) {
    diagnosis.is_same = diagnosis.is_blank = false;
    diagnosis.causes = {non_finite_cause(spoilt)};
  }
  return diagnosis;
}

}  // namespace nr
