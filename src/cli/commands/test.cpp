#include <fmt/format.h>

#include "base/files/write.h"
#include "base/system/parallel.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/comparing.h"
#include "cli/json.h"
#include "cli/scene_request.h"
#include "job/load.h"
#include "regression/reports.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

constexpr const char* kTestUsage =
    R"(Renders a suite of scenes, and compares each picture with its reference.

Usage: nestray test SUITE [CASE...] [options]
       nestray test SUITE [CASE...] --each FOLDER... --renderer COMMAND [options]

SUITE is a .suite file, or a folder in which each NAME.txt has its reference in reference/NAME.png.
)";
constexpr const char* kTestClosing = R"(Examples:
  nestray test scenes/all.suite slider --report report.html
  nestray test scenes/all.suite slider --renderer 'nestray {scene} {options} -o {out}'

Exit status: 0 all passed, 1 some failed, 2 the suite could not be run.
)";

struct TestOutputs {
  std::optional<fs::path> report;
  std::optional<fs::path> junit;
  std::optional<fs::path> csv;
};

void add_test_flags(FlagParser& parser, TestRequest& request, OtherRenderer& renderer,
                    TestOutputs& outputs, std::vector<fs::path>& folders) {
  using Values = const FlagValues&;
  add_tolerance_flags(parser, request.tolerance);
  parser.add_switch("--update", "write the references that are new or changed", request.updates);
  const auto add_report = [&](const char* flag, const char* help, TextKind kind,
                              std::optional<fs::path>& path) {
    parser.add_once(flag, "FILE", help, [&path, flag, kind](Values values) {
      check_same_kind(values.text(), kind, flag);
      path = values.text();
    });
  };
  add_report("--report", "write one HTML page that shows what changed", kHtmlReport,
             outputs.report);
  add_report("--junit", "write JUnit XML, for CI", kJunitReport, outputs.junit);
  add_report("--csv", "write the points of each case, with a row for each student", kMarksTable,
             outputs.csv);
  parser.add_once("--keep", "DIR", "keep the pictures made",
                  [&](Values values) { request.keep = values.text(); });
  parser.add_once("--renderer", "COMMAND",
                  "test another program; {scene}, {options} and {out} are filled in",
                  [&](Values values) { renderer.words = renderer_words(values.text()); });
  parser.add("--each", "FOLDER...",
             "test the program of each of these, which is {dir} in the command",
             [&](Values values) { folders.emplace_back(values.text()); });
  parser.add("--out-format", "ENDING", "of that program's {out} (default png)", [&](Values values) {
    const Words endings{"png", "tga", "bmp", "ppm", "jpg", "jpeg", "hdr", "exr", "pfm"};
    renderer.ending = endings[values.choice(endings)];
  });
  parser.add("--case-time-limit", "S", "seconds that program gets for a case (default 60)",
             [&](Values values) { renderer.seconds = amount_of(values); });
}

/// A shell expands `--each students/*` to many words, so each gets the flag before it.
Words with_each_repeated(const Words& arguments) {
  Words words;
  bool is_listing = false;
  for (const std::string& word : arguments) {
    if (is_listing && !word.starts_with('-') && words.back() != "--each") {
      words.emplace_back("--each");
    }
    is_listing = word == "--each" || (is_listing && !word.starts_with('-'));
    words.push_back(word);
  }
  return words;
}

/// Leaves out the plain files that a shell's * has caught, where the command looks inside {dir}.
void check_class(const OtherRenderer& renderer, std::vector<fs::path>& folders, Console& console) {
  const auto holds = [&](std::string_view blank) {
    return std::ranges::any_of(
        renderer.words, [&](const std::string& word) { return word.find(blank) != word.npos; });
  };
  if (holds("{dir}") == folders.empty()) {
    fail(
        "--each and a --renderer with {dir} go together, as in --each students/* --renderer "
        "'{dir}/raytracer -input {scene} {options} -output {out}'");
  }
  if (!holds("{dir}/")) {
    return;
  }
  MessageLog log(console);
  std::erase_if(folders, [&](const fs::path& path) {
    std::error_code error;
    const bool is_file = fs::is_regular_file(path, error);
    if (is_file) {
      log.diagnostics().add(
          {Severity::Warning,
           {std::nullopt, quote(path.string()) + " is no folder, so it is not marked"},
           {}});
    }
    return is_file;
  });
  log.show_new();
  if (folders.empty()) {
    fail("--each names no folder");
  }
}

/// Returns the command as it was given, less what only writes files.
Words command_to_repeat(const std::string& suite, const FlagParser& parser) {
  const std::set<std::string> left_out{"--update", "--report", "--junit", "--csv",
                                       "--each",   "--keep",   "--json",  "--quiet"};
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
  return headline_of("FAIL  " + result.test.name, verdict_of(result)) +
         indented(detail_lines(result));
}

/// Another program gets only the cases' own options, so any given here would be lost without a
/// word.
void refuse_picture_flags(const FlagParser& parser) {
  const std::set<std::string> harmless{"--tolerance",   "--stray",      "--update",
                                       "--report",      "--junit",      "--keep",
                                       "--renderer",    "--out-format", "--case-time-limit",
                                       "--json",        "--quiet",      "--edition",
                                       "--threads",     "--each",       "--csv",
                                       "--statistical", "--root",       "--time-limit"};
  for (const Words& flag : parser.given()) {
    if (!harmless.contains(flag.front()) && !flag.front().starts_with("--max-")) {
      fail(flag.front() +
           " would not reach the --renderer; write it in that command, or in a case's options");
    }
  }
}

/// A case that was lost leaves its reference behind, and the suite passes without it.
void warn_of_orphans(const fs::path& suite, const std::vector<TestCase>& cases, const Job& job,
                     Console& console) {
  MessageLog log(console);
  for (const fs::path& orphan : orphan_references(suite, cases)) {
    log.diagnostics().add({Severity::Warning,
                           {std::nullopt, "no case uses the reference " + quote(orphan.string()) +
                                              "; bring back its scene, or remove it"},
                           {}});
  }
  log.show_new();
  fail_if_strict(job, log.diagnostics());
}

/// Shows each result as soon as it is known.
std::vector<CaseResult> run_cases(TestRun& run, const std::vector<TestCase>& cases,
                                  bool is_other_renderer, SceneRequest& flags, Console& console) {
  std::vector<CaseResult> results;
  for (const TestCase& test : cases) {
    with_threads(flags.job().threads, [&] { results.push_back(run.run(test)); });
    const CaseResult& result = results.back();
    // A failed case shows them among its details.
    if (result.has_passed && !is_other_renderer) {
      console.message(result.output);
    }
    const bool is_news = !result.has_passed || result.is_updated;
    if (!flags.wants_json() && (is_news || !flags.is_quiet())) {
      console.result(case_text(result));
    }
  }
  return results;
}

std::string student_text(const Submission& submission) {
  std::vector<std::string> failures;
  for (const CaseResult& result : submission.results) {
    if (!result.has_passed) {
      failures.push_back(result.test.name + ": " +
                         (result.cause.empty() ? result.reason : result.cause));
    }
  }
  return headline_of(submission.name, marks_text(submission.results)) + indented(failures);
}

}  // namespace

int test_command(const Words& arguments, Console& console) {
  SceneRequest flags(kTestUsage, kTestClosing, console);
  TestRequest request;
  OtherRenderer renderer;
  TestOutputs outputs;
  std::vector<fs::path> folders;
  add_test_flags(flags.parser(), request, renderer, outputs, folders);
  const std::optional<Words> words = flags.parse_many(with_each_repeated(arguments), "a suite");
  if (!words) {
    return kDone;
  }
  const std::string& suite = words->front();
  const std::vector<TestCase> all = read_suite(suite);
  const std::vector<TestCase> cases = pick_cases(all, {words->begin() + 1, words->end()});
  check_class(renderer, folders, console);
  if (!renderer.words.empty()) {
    refuse_picture_flags(flags.parser());
  }
  for (const std::optional<fs::path>& report : {outputs.report, outputs.junit, outputs.csv}) {
    if (report) {
      request.reports.push_back(*report);
    }
  }
  request.suite = suite;
  request.job = flags.job();
  request.renderer = renderer.words.empty() ? std::nullopt : std::optional(renderer);
  request.wants_pictures = outputs.report.has_value();
  request.has_given_levels = std::ranges::any_of(
      flags.parser().given(), [](const Words& flag) { return flag.front() == "--tolerance"; });

  warn_of_orphans(suite, all, request.job, console);
  const bool is_class = !folders.empty();
  std::vector<Submission> submissions;
  if (is_class) {
    with_threads(request.job.threads, [&] {
      submissions = run_class(request, all, cases, folders, [&](const Submission& submission) {
        console.result(flags.wants_json() || flags.is_quiet() ? "" : student_text(submission));
      });
    });
  } else {
    TestRun run(request, all);
    submissions = {{suite, run_cases(run, cases, request.renderer.has_value(), flags, console)}};
  }
  if (const Words command = command_to_repeat(suite, flags.parser()); outputs.report) {
    write_file(*outputs.report, is_class
                                    ? class_report(suite, submissions, folders, command)
                                    : html_report(suite, submissions.front().results, command));
  }
  if (outputs.junit) {
    write_file(*outputs.junit, junit_report(submissions));
  }
  if (outputs.csv) {
    write_file(*outputs.csv, marks_csv(submissions));
  }
  const auto perfect = std::ranges::count_if(submissions, [](const Submission& submission) {
    return count_passed(submission.results) == submission.results.size();
  });
  console.result(flags.wants_json() ? results_json(submissions, is_class)
                 : is_class
                     ? fmt::format("{} of {} passed every case\n", perfect,
                                   counted(static_cast<double>(submissions.size()), "student"))
                     : tally_of(submissions.front().results) + "\n");
  return perfect == std::ssize(submissions) ? kDone : kDifferent;
}

}  // namespace nr
