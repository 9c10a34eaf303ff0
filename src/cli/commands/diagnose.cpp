#include <fmt/format.h>

#include "base/system/parallel.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/comparing.h"
#include "cli/json.h"
#include "cli/scene_request.h"

namespace nr {
namespace {

constexpr const char* kDiagnoseUsage =
    R"(Says which classic mistake would make a scene look like a picture, and how to mend it.

Usage: nestray diagnose SCENE PICTURE [options]

Give the options that the picture was made with, such as --bounces and --no-shadows, or a course's
whole command line. The size comes from the picture.
)";
constexpr const char* kDiagnoseClosing = R"(Examples:
  nestray scenes/order.txt mine.png --size 80 60 --samples 1
  nestray diagnose scenes/order.txt mine.png

Exit status: 0 the picture is right, 1 it differs, 2 a file could not be read.
)";

constexpr const char* kBlankAdvice =
    R"(the picture is all one colour, which hides any one mistake. The usual reasons are:
  No ray hits anything: check the camera's rays, and the first values of t and tmin.
  Nothing is lit: check the lights' directions, the normals and the shadow rays' epsilon.
  The colours are NaN, or are cast to bytes before they are multiplied by 255.
  The pixels are never set, or the file is saved before they are.
)";

/// With `-input`, the scene is the last word, and `-output` may name the picture.
void name_files(Words words, DiagnoseRequest& request) {
  Job& job = request.job;
  if (job.is_course_command) {
    words.pop_back();
  } else {
    job.scene = words.front();
    words.erase(words.begin());
  }
  if (words.size() > 1) {
    fail(quote(words[1]) + " is one word too many; diagnose takes one scene and one picture");
  }
  if (words.empty() && !job.output) {
    fail("name the picture too, as in 'nestray diagnose scene.txt mine.png'");
  }
  request.picture = words.empty() ? *job.output : std::filesystem::path(words.front());
}

/// The share is rounded down, so that only a whole match is 100%.
std::string match_text(double percent) {
  return fmt::format("{:.1f}% of the pixels", std::floor(10 * percent) / 10);
}

std::string causes_text(const std::vector<Cause>& causes) {
  std::string text;
  for (const Cause& cause : causes) {
    const char* joint = cause.with ? "and " : "or ";
    text += fmt::format("{}{}{}{}\n", text.empty() ? "" : joint, cause.name,
                        cause.match ? ": matches " + match_text(*cause.match) : "",
                        cause.with ? ", with " + *cause.with : "");
    text += indented({cause.symptom, cause.remedy});
  }
  return text;
}

std::string diagnosis_text(const Diagnosis& diagnosis) {
  const std::string headline = headline_of(
      diagnosis.is_same ? "right" : "different",
      fmt::format("{} match under the edition {}", match_text(diagnosis.match), diagnosis.edition));
  if (diagnosis.is_blank) {
    return headline + kBlankAdvice;
  }
  if (diagnosis.is_same || !diagnosis.causes.empty()) {
    return headline + causes_text(diagnosis.causes);
  }
  return headline +
         "no known mistake explains it; check the scene and the options, then look here:\n" +
         indented(difference_lines(diagnosis.difference));
}

}  // namespace

int diagnose_command(const Words& arguments, Console& console) {
  SceneRequest flags(kDiagnoseUsage, kDiagnoseClosing, console);
  DiagnoseRequest request;
  flags.accept_outputs();
  flags.parser().add("--tolerance", "N", "allow N/255 on each channel (default 2.5; more if lossy)",
                     [&](const FlagValues& values) { request.tolerance = amount_of(values); });
  flags.parser().add("--stray", "P", "forgive P percent of the pixels, if scattered (default 0.2)",
                     [&](const FlagValues& values) { request.stray = amount_of(values); });
  flags.parser().add_once("--heat-map", "FILE", "write a picture of where it is wrong",
                          [&](const FlagValues& values) { request.heat_map = values.text(); });
  const std::optional<Words> words = flags.parse_many(arguments, "a scene and a picture of it");
  if (!words) {
    return kDone;
  }
  request.job = flags.job();
  name_files(*words, request);
  return flags.report([&](MessageLog& log) {
    Diagnosis diagnosis;
    with_threads(request.job.threads, [&] { diagnosis = diagnose(request, log.diagnostics()); });
    log.show_new();
    if (flags.wants_json()) {
      console.result(diagnosis_json(diagnosis));
    } else if (!flags.is_quiet()) {
      console.result(diagnosis_text(diagnosis));
    }
    return diagnosis.is_same ? kDone : kDifferent;
  });
}

}  // namespace nr
