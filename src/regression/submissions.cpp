#include "regression/submissions.h"

#include <fmt/format.h>

#include <regex>

#include "base/system/interrupt.h"
#include "base/system/parallel.h"
#include "base/text.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> student_names(const std::vector<fs::path>& folders) {
  std::vector<std::string> short_names;
  std::vector<std::string> whole_names;
  std::set<fs::path> seen;
  for (const fs::path& folder : folders) {
    std::error_code error;
    if (!fs::exists(folder, error)) {
      fail("--each: there is no folder " + quote(folder.string()) +
           "; the names of cases go before --each");
    }
    const fs::path tidy = (fs::absolute(folder) / "").lexically_normal().parent_path();
    if (!seen.insert(tidy).second) {
      fail("--each names " + quote(folder.string()) + " twice");
    }
    short_names.push_back(tidy.filename().string());
    whole_names.push_back((folder / "").parent_path().string());
  }
  for (std::size_t i = 0; i < folders.size(); ++i) {
    whole_names[i] =
        std::ranges::count(short_names, short_names[i]) > 1 ? whole_names[i] : short_names[i];
  }
  return whole_names;
}

/// A spreadsheet runs what starts as a formula does, and rewrites 007, 1e5 and 3-4. An apostrophe
/// keeps each as text.
std::string csv_text(std::string text) {
  static const std::regex kPlainNumber("[1-9][0-9]{0,14}");
  static const std::regex kRewritten(
      R"(\s*[-=+@].*|true|false|[0-9.][-0-9e.,/:% ]*|([0-9]+[- ])?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[- ][0-9]+)",
      std::regex::icase);
  text = printable(text);
  if (std::regex_match(text, kRewritten) && !std::regex_match(text, kPlainNumber)) {
    text.insert(0, 1, '\'');
  }
  if (text.find_first_of("\",;\t\r\n") == text.npos) {
    return text;
  }
  std::string quoted = "\"";
  for (const char letter : text) {
    quoted.append(letter == '"' ? 2 : 1, letter);
  }
  return quoted + '"';
}

}  // namespace

std::vector<Submission> run_class(const TestRequest& request, const std::vector<TestCase>& suite,
                                  const std::vector<TestCase>& cases,
                                  const std::vector<fs::path>& folders,
                                  const std::function<void(const Submission&)>& on_done) {
  for (const TestCase& test : cases) {
    for (const fs::path& needed : {test.scene, test.reference}) {
      if (std::error_code error; !fs::exists(needed, error)) {
        fail(fmt::format("nobody could pass the case {}, since there is no {}{}", quote(test.name),
                         quote(needed.string()),
                         needed == test.reference ? "; make it with --update" : ""));
      }
    }
  }
  std::vector<Submission> submissions;
  std::vector<TestRun> runs;
  for (const std::string& name : student_names(folders)) {
    TestRequest own = request;
    own.renderer.emplace(request.renderer.value_or(OtherRenderer())).folder = folders[runs.size()];
    own.reports.resize(runs.empty() ? own.reports.size() : 0);
    if (own.keep) {
      std::string flat = name;
      std::ranges::replace(flat, '/', '_');
      *own.keep /= flat;
    }
    runs.emplace_back(std::move(own), suite);
    submissions.push_back({name, std::vector<CaseResult>(cases.size())});
  }
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::vector<std::size_t> finished(submissions.size());
  std::size_t shown = 0;
  // Each thread takes the next case in order, so that a program that hangs holds up only itself.
  parallel_each(static_cast<std::size_t>(thread_count()), [&](std::size_t /*thread*/) {
    for (std::size_t at = 0; (at = next++) < runs.size() * cases.size() && !is_interrupted();) {
      const std::size_t student = at / cases.size();
      in_isolation([&] {
        submissions[student].results[at % cases.size()] =
            runs[student].run(cases[at % cases.size()]);
      });
      const std::lock_guard lock(mutex);
      ++finished[student];
      for (; shown < finished.size() && finished[shown] == cases.size(); ++shown) {
        on_done(submissions[shown]);
      }
    }
  });
  return submissions;
}

double points_of(const std::vector<CaseResult>& results) {
  double points = 0;
  for (const CaseResult& result : results) {
    points += points_of(result);
  }
  return points;
}

std::string marks_text(const std::vector<CaseResult>& results) {
  double most = 0;
  for (const CaseResult& result : results) {
    most += result.test.points;
  }
  return fmt::format("{:.10g} of {:.10g} points", points_of(results), most);
}

std::string marks_csv(const std::vector<Submission>& submissions) {
  std::string csv = "name";
  for (const CaseResult& result : submissions.front().results) {
    csv += ',' + csv_text(result.test.name);
  }
  csv += ",points\n";
  for (const Submission& submission : submissions) {
    csv += csv_text(submission.name);
    for (const CaseResult& result : submission.results) {
      csv += fmt::format(",{:.10g}", points_of(result));
    }
    csv += fmt::format(",{:.10g}\n", points_of(submission.results));
  }
  return csv;
}

}  // namespace nr
