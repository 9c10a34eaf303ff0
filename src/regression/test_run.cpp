#include "regression/test_run.h"

#include <fmt/format.h>

#include "base/files/read.h"
#include "base/files/write.h"
#include "base/system/stopwatch.h"
#include "base/text.h"
#include "image/codecs/decode.h"
#include "image/codecs/encode.h"
#include "job/load.h"
#include "job/output/ledger.h"
#include "job/output/named_files.h"
#include "job/output/outputs.h"
#include "job/output/own_file.h"
#include "regression/case_job.h"
#include "regression/weak_references.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

/// A case is rendered in its reference's format if that holds floats, and else as a PNG file.
std::string own_ending_for(const fs::path& reference) {
  return holds_floats(find_file_format(reference).value_or(FileFormat::Png))
             ? lower_case(reference.extension().string())
             : ".png";
}

std::string png_of(const Picture& picture) {
  if (!picture.format().is_float) {
    return encode_picture(picture, FileFormat::Png);
  }
  Picture bytes(picture.width(), picture.height(), {.has_alpha = picture.format().has_alpha});
  for (int y = 0; y < picture.height(); ++y) {
    for (int x = 0; x < picture.width(); ++x) {
      bytes.set(x, y, picture.stored(x, y), picture.alpha(x, y));
    }
  }
  return encode_picture(bytes, FileFormat::Png);
}

/// Returns the picture as its file will hold it. An HDR file keeps only 8 bits of each value.
Picture as_stored_in(FileFormat format, Picture picture) {
  return holds_floats(format) ? decode_picture(encode_picture(picture, format), "the render")
                              : std::move(picture);
}

std::optional<Picture> read_reference(const fs::path& path, std::string& reason) {
  std::error_code error;
  if (!fs::exists(path, error)) {
    reason = fmt::format("there is no reference {}; --update makes it", quote(path.string()));
    return std::nullopt;
  }
  try {
    return read_picture(path);
  } catch (const Failure& failure) {
    reason = failure.reason();
    return std::nullopt;
  }
}

/// A ledger records the kept pictures, since another program's have no mark of ours.
Ledger ledger_in(const fs::path& keep_folder) {
  return Ledger(keep_folder / "kept");
}

}  // namespace

TestRun::TestRun(TestRequest request, const std::vector<TestCase>& suite)
    : request_(std::move(request)) {
  if (request_.updates && request_.renderer) {
    fail(
        "--update and --renderer cannot go together: references come from nestray, not from the "
        "program under test");
  }
  std::vector<fs::path> outputs = request_.reports;
  for (const fs::path& report : request_.reports) {
    check_writable(report);
  }
  if (request_.keep) {
    for (const TestCase& test : suite) {
      outputs.push_back(kept_path(test));
    }
  }
  const bool replaces = std::any_of(outputs.begin(), outputs.end(),
                                    [](const fs::path& path) { return fs::exists(path); });
  check_distinct(outputs, files_of(suite, replaces));
  if (request_.keep) {
    const Ledger ledger = ledger_in(*request_.keep);
    for (const TestCase& test : suite) {
      if (!ledger.lists(test.name, kept_path(test))) {
        check_own_file(kept_path(test), "give --keep another folder");
      }
    }
    make_folder(*request_.keep);
  }
}

/// Finding the files that a scene names means loading it, so that is done only if one is at risk.
std::vector<fs::path> TestRun::files_of(const std::vector<TestCase>& suite,
                                        bool loads_scenes) const {
  std::vector<fs::path> paths{request_.suite};
  for (const TestCase& test : suite) {
    Files files;
    try {
      if (Diagnostics unheard; loads_scenes) {
        const std::vector<fs::path> named =
            named_files(load_scene(job_for(test, request_.job), files, unheard), files);
        paths.insert(paths.end(), named.begin(), named.end());
      }
    } catch (const Failure&) {
      // The case will report the fault when it runs.
    }
    paths.insert(paths.end(), {test.scene, test.reference});
    paths.insert(paths.end(), files.read().begin(), files.read().end());
  }
  return paths;
}

CaseResult TestRun::run(const TestCase& test) {
  const Stopwatch stopwatch;
  CaseResult result;
  result.test = test;
  const Attempt attempt = request_.renderer ? render_by_other(result) : render_ourselves(result);
  if (attempt.picture) {
    judge(attempt, result);
    if (request_.updates) {
      update(*attempt.picture, result);
    }
  }
  result.seconds = stopwatch.seconds();
  return result;
}

TestRun::Attempt TestRun::render_ourselves(CaseResult& result) const {
  const fs::path name = "a" + own_ending_for(result.test.reference);
  Attempt attempt;
  Diagnostics diagnostics;
  try {
    Files files;
    const Job job = job_for(result.test, request_.job);
    attempt.scene = load_scene(job, files, diagnostics);
    attempt.view = view_of(job, attempt.scene);
    open_shutter(*attempt.view, job, attempt.scene);
    const Output output{output_of_case(job).kind, name};
    const Shot shot{job, attempt.scene, *attempt.view};
    Picture picture = draw_output(output, shot, diagnostics).picture;
    if (request_.updates) {
      warn_of_weak_reference(picture, output, shot, diagnostics);
    }
    fail_if_strict(job, diagnostics);
    attempt.picture = as_stored_in(file_format_of(name), std::move(picture));
    result.output = Failure(diagnostics.all()).what();
  } catch (const Failure& failure) {
    result.reason = "it cannot be rendered: " + failure.reason();
    result.output = Failure(everything_found(diagnostics, failure)).what();
    return {};
  }
  if (request_.keep) {
    keep(result.test, encode_picture(*attempt.picture, file_format_of(name)));
  }
  return attempt;
}

TestRun::Attempt TestRun::render_by_other(CaseResult& result) const {
  OtherPicture other = run_renderer(*request_.renderer, result.test);
  result.reason = other.fault;
  result.output = other.output;
  if (request_.keep && !other.file.empty()) {
    keep(result.test, other.file);
  }
  Attempt attempt{std::move(other.picture), {}, std::nullopt, std::move(other.file)};
  if (!attempt.picture) {
    return attempt;
  }
  try {
    Files files;
    Diagnostics unheard;
    Job job = job_for(result.test, request_.job);
    attempt.scene = load_scene(job, files, unheard);
    if (!attempt.scene.settings.region) {
      job.size = {attempt.picture->width(), attempt.picture->height()};
    }
    attempt.view = view_of(job, attempt.scene);
  } catch (const Failure&) {
    // The scene or its options are for that program alone, so its nodes cannot be named.
    attempt.view.reset();
  }
  return attempt;
}

fs::path TestRun::kept_path(const TestCase& test) const {
  return *request_.keep / (test.name + (request_.renderer ? picture_ending(*request_.renderer, test)
                                                          : own_ending_for(test.reference)));
}

void TestRun::keep(const TestCase& test, std::string_view bytes) const {
  ledger_in(*request_.keep).add_bytes(test.name, bytes);
  write_file(kept_path(test), bytes);
}

void TestRun::judge(const Attempt& attempt, CaseResult& result) const {
  const Picture& picture = *attempt.picture;
  const Tolerance tolerance{result.test.tolerance.value_or(request_.tolerance.levels),
                            result.test.stray.value_or(request_.tolerance.stray_percent),
                            request_.tolerance.wants_moved_edges && !result.test.stray,
                            result.test.is_statistical.value_or(request_.tolerance.is_statistical)};
  const std::optional<Picture> reference = read_reference(result.test.reference, result.reason);
  if (reference) {
    result.difference =
        difference_of(*reference, picture, tolerance, attempt.view ? &*attempt.view : nullptr);
    result.has_passed = result.difference.comparison.is_same;
    result.reason = result.difference.comparison.reason;
    result.difference.is_of_new_scene = !request_.renderer;
    // `diagnose` sees neither alpha nor light beyond white.
    const bool is_plain = !reference->format().is_always_linear && !reference->format().has_alpha;
    if (request_.renderer && attempt.view && result.difference.comparison.has_figures && is_plain &&
        !tolerance.is_statistical) {
      examine(attempt, tolerance, result);
    }
  }
  // A class's report shows only the failures.
  if (!request_.wants_pictures ||
      (result.has_passed && request_.renderer && !request_.renderer->folder.empty())) {
    return;
  }
  result.size = {picture.width(), picture.height()};
  result.result_png = png_of(picture);
  if (reference && !result.has_passed) {
    result.reference_png = png_of(*reference);
    result.heat_map_png = result.difference.comparison.has_figures
                              ? png_of(heat_map(*reference, picture, tolerance))
                              : "";
  }
}

/// Right programs differ, as in where their rays cross a pixel, and `diagnose` knows how.
void TestRun::examine(const Attempt& attempt, const Tolerance& tolerance,
                      CaseResult& result) const {
  DiagnoseRequest request;
  request.job = job_for(result.test, request_.job);
  request.picture = output_of_case(request.job).path;
  if (result.test.tolerance || request_.has_given_levels) {
    request.tolerance = tolerance.levels;
  }
  if (!tolerance.wants_moved_edges) {
    request.stray = tolerance.stray_percent;
  }
  const auto diagnosis_of = [&](std::string bytes) {
    request.bytes = std::move(bytes);
    return request_.examiner->diagnosis_of(result.test.name, request);
  };
  const std::optional<Diagnosis> of_reference = diagnosis_of(read_bytes(result.test.reference));
  const std::optional<Diagnosis> diagnosis =
      of_reference && of_reference->is_same ? diagnosis_of(attempt.file) : std::nullopt;
  if (!diagnosis) {
    result.reason += result.has_passed
                         ? ""
                         : " from the reference, which is not what nestray now draws for this case";
    return;
  }
  if (diagnosis->is_same != result.has_passed) {
    result.reason =
        diagnosis->is_same ? "it differs only as right programs do" : "it has a faint mistake";
  }
  result.has_passed = diagnosis->is_same;
  result.cause = cause_names(*diagnosis);
  for (const Cause& cause : diagnosis->causes) {
    result.advice.push_back(fmt::format("{}: {} {}", cause.name, cause.symptom, cause.remedy));
  }
}

void TestRun::update(const Picture& picture, CaseResult& result) {
  const fs::path& path = result.test.reference;
  const bool is_settled = !settled_.insert(file_identity(path)).second;
  if (result.has_passed) {
    return;
  }
  const std::optional<FileFormat> format = find_file_format(path);
  if (is_settled || !format || format == FileFormat::Jpeg) {
    result.reason +=
        is_settled
            ? "; it is not updated, since an earlier case has the same reference"
            : "; it is not updated, since only PNG, TGA, BMP, HDR, EXR and PFM references can be";
    return;
  }
  const bool is_new = !fs::exists(path);
  try {
    make_folder(fs::absolute(path).parent_path());
    write_file(path, encode_picture(picture, *format));
  } catch (const Failure& failure) {
    result.reason = failure.reason();
    return;
  }
  result.reason = is_new ? "new reference " + path.string()
                         : fmt::format("updated {}: {}", path.string(), result.reason);
  result.has_passed = true;
  result.is_updated = true;
}

std::string tally_of(const std::vector<CaseResult>& results) {
  return fmt::format("{} passed, {} failed", count_passed(results),
                     results.size() - count_passed(results));
}

}  // namespace nr
