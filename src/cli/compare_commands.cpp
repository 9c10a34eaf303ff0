// The commands that compare pictures.

#include <fmt/core.h>

#include "base/parallel.h"
#include "base/text.h"
#include "base/write_file.h"
#include "cli/commands.h"
#include "cli/scene_request.h"
#include "inspect/json.h"
#include "inspect/reports.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

constexpr const char* kDiffUsage =
    R"(Compares two pictures, or two folders of them. It is exact unless told otherwise.

Usage: nestray diff A B [options]
)";
constexpr const char* kDiffClosing = R"(Examples:
  nestray diff scenes/reference/car.png scenes/reference/car.png --scene scenes/car.txt -o heat.png
  nestray diff scenes/reference scenes/reference --tolerance 2 --stray 0.1

Exit status: 0 the same, 1 different, 2 a file could not be read.
)";

constexpr const char* kTestUsage =
    R"(Renders a suite of scenes, and compares each picture with its reference.

Usage: nestray test SUITE [CASE...] [options]

SUITE is a .suite file, or a folder in which each NAME.txt has its reference in reference/NAME.png.
)";
constexpr const char* kTestClosing = R"(Examples:
  nestray test scenes slider --report report.html
  nestray test scenes slider --renderer 'nestray {scene} {options} -o {out}' --out-format tga

Exit status: 0 all passed, 1 some failed, 2 the suite could not be run.
)";

double amount_of(const FlagValues& values) {
  if (values.number() < 0) {
    values.refuse("it cannot be negative");
  }
  return values.number();
}

void add_tolerance_flags(FlagParser& parser, Tolerance& tolerance) {
  parser.add("--tolerance", "N",
             fmt::format("allow N/255 on each channel (default {:g})", tolerance.levels),
             [&](const FlagValues& values) { tolerance.levels = amount_of(values); });
  parser.add("--stray", "P",
             fmt::format("forgive P percent of the pixels, if scattered or on edges (default {:g})",
                         tolerance.stray_percent),
             [&](const FlagValues& values) { tolerance.stray_percent = amount_of(values); });
}

std::string indented(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) {
    text += "  " + printable(line) + "\n";
  }
  return text;
}

std::string headline_of(std::string_view verdict, const std::string& reason) {
  return printable(fmt::format("{}{}{}", verdict, reason.empty() ? "" : ": ", reason)) + "\n";
}

std::string difference_text(const std::string& prefix, const Difference& difference) {
  const Comparison& comparison = difference.comparison;
  return headline_of(prefix + (comparison.is_same ? "same" : "different"), comparison.reason) +
         indented(difference_lines(difference));
}

struct Verdict {
  bool is_same;
  std::string text;
};

Verdict diff_paths(const fs::path& a, const fs::path& b, const DiffRequest& request,
                   bool wants_json, Diagnostics& diagnostics) {
  std::error_code error;
  if (!fs::is_directory(a, error) || !fs::is_directory(b, error)) {
    const Difference difference = diff_pictures(a, b, request, diagnostics);
    return {difference.comparison.is_same,
            wants_json ? difference_json(difference) : difference_text("", difference)};
  }
  const std::vector<NamedDifference> all = diff_folders(a, b, request, diagnostics);
  std::string text;
  std::size_t same = 0;
  for (const NamedDifference& named : all) {
    text += difference_text(named.name + ": ", named.difference);
    same += named.difference.comparison.is_same ? 1 : 0;
  }
  text += fmt::format("{} same, {} different\n", same, all.size() - same);
  return {same == all.size(), wants_json ? differences_json(all) : text};
}

struct TestOutputs {
  std::optional<fs::path> report;
  std::optional<fs::path> junit;
};

void add_test_flags(FlagParser& parser, TestRequest& request, OtherRenderer& renderer,
                    TestOutputs& outputs) {
  using Values = const FlagValues&;
  add_tolerance_flags(parser, request.tolerance);
  parser.add_switch("--update", "write the references that are new or changed", request.updates);
  parser.add("--report", "FILE", "write one HTML page that shows what changed",
             [&](Values values) { outputs.report = values.text(); });
  parser.add("--junit", "FILE", "write JUnit XML, for CI",
             [&](Values values) { outputs.junit = values.text(); });
  parser.add("--keep", "DIR", "keep the pictures made",
             [&](Values values) { request.keep = values.text(); });
  parser.add("--renderer", "COMMAND",
             "test another program; {scene}, {options} and {out} are filled in",
             [&](Values values) { renderer.words = renderer_words(values.text()); });
  parser.add("--out-format", "ENDING", "of that program's {out} (default png)", [&](Values values) {
    const Words endings{"png", "tga", "bmp", "ppm", "jpg", "jpeg", "hdr"};
    renderer.ending = endings[values.choice(endings)];
  });
  parser.add("--case-time-limit", "S", "seconds that program gets for a case (default 60)",
             [&](Values values) { renderer.seconds = amount_of(values); });
}

/// The command as it was given, less what only writes files.
Words command_to_repeat(const std::string& suite, const FlagParser& parser) {
  const std::set<std::string> left_out{"--update", "--report", "--junit",
                                       "--keep",   "--json",   "--quiet"};
  Words command{"nestray", "test", suite};
  for (const Words& flag : parser.given()) {
    if (!left_out.contains(flag.front())) {
      command.insert(command.end(), flag.begin(), flag.end());
    }
  }
  return command;
}

std::string case_text(const CaseResult& result) {
  if (result.has_passed) {
    return headline_of((result.is_updated ? "WROTE " : "ok    ") + result.test.name, result.reason);
  }
  return headline_of("FAIL  " + result.test.name, result.reason) + indented(detail_lines(result));
}

/// Another program gets only the cases' own options, so any given here would be lost without a
/// word.
void refuse_picture_flags(const FlagParser& parser) {
  const std::set<std::string> harmless{"--tolerance",       "--stray", "--update",   "--report",
                                       "--junit",           "--keep",  "--renderer", "--out-format",
                                       "--case-time-limit", "--json",  "--quiet",    "--edition",
                                       "--threads"};
  for (const Words& flag : parser.given()) {
    if (!harmless.contains(flag.front())) {
      fail(flag.front() +
           " would not reach the --renderer; write it in that command, or in a case's options");
    }
  }
}

}  // namespace

int diff_command(const Words& arguments, Console& console) {
  SceneRequest flags(kDiffUsage, kDiffClosing, console);
  DiffRequest request;
  std::optional<fs::path> scene;
  add_tolerance_flags(flags.parser(), request.tolerance);
  flags.parser().add("-o,--output", "FILE", "write a heat map; for two folders, a folder of them",
                     [&](const FlagValues& values) { request.heat_map = values.text(); });
  flags.parser().add("--scene", "FILE",
                     "name the nodes of this scene that are seen where they differ",
                     [&](const FlagValues& values) { scene = values.text(); });
  const std::optional<Words> paths = flags.parse_many(arguments, "two pictures or two folders");
  if (!paths) {
    return kDone;
  }
  if (paths->size() != 2) {
    fail("diff takes two pictures or two folders, as in 'nestray diff old.png new.png'");
  }
  if (scene) {
    request.scene = flags.job();
    request.scene->scene = *scene;
  }
  MessageLog log(console);
  const Verdict verdict =
      diff_paths((*paths)[0], (*paths)[1], request, flags.wants_json(), log.diagnostics());
  log.show_new();
  console.result(flags.is_quiet() && !flags.wants_json() ? "" : verdict.text);
  if (log.diagnostics().has_errors()) {
    return kFailed;
  }
  return verdict.is_same ? kDone : kDifferent;
}

int test_command(const Words& arguments, Console& console) {
  SceneRequest flags(kTestUsage, kTestClosing, console);
  TestRequest request;
  OtherRenderer renderer;
  TestOutputs outputs;
  add_test_flags(flags.parser(), request, renderer, outputs);
  const std::optional<Words> words = flags.parse_many(arguments, "a suite");
  if (!words) {
    return kDone;
  }
  const std::string& suite = words->front();
  const std::vector<TestCase> all = read_suite(suite);
  if (!renderer.words.empty()) {
    refuse_picture_flags(flags.parser());
  }
  for (const std::optional<fs::path>& report : {outputs.report, outputs.junit}) {
    if (report) {
      request.reports.push_back(*report);
    }
  }
  request.suite = suite;
  request.job = flags.job();
  request.renderer = renderer.words.empty() ? std::nullopt : std::optional(renderer);
  request.wants_pictures = outputs.report.has_value();

  TestRun run(request, all);
  std::vector<CaseResult> results;
  for (const TestCase& test : pick_cases(all, {words->begin() + 1, words->end()})) {
    with_threads(request.job.threads, [&] { results.push_back(run.run(test)); });
    const CaseResult& result = results.back();
    const bool is_shown =
        !flags.wants_json() && (!flags.is_quiet() || !result.has_passed || result.is_updated);
    console.result(is_shown ? case_text(result) : "");
  }
  if (outputs.report) {
    write_file(*outputs.report,
               html_report(suite, results, command_to_repeat(suite, flags.parser())));
  }
  if (outputs.junit) {
    write_file(*outputs.junit, junit_report(suite, results));
  }
  console.result(flags.wants_json() ? results_json(results) : tally_of(results) + "\n");
  return count_passed(results) == results.size() ? kDone : kDifferent;
}

}  // namespace nr
