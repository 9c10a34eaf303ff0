#include "regression/submissions.h"

#include <fmt/format.h>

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
      fail("--each: there is no folder " + quote(folder.string()));
    }
    const fs::path tidy = (fs::absolute(folder) / "").lexically_normal().parent_path();
    if (!seen.insert(tidy).second) {
      fail("--each names " + quote(folder.string()) + " twice");
    }
    short_names.push_back(tidy.filename().string());
    whole_names.push_back((folder / "").parent_path().string());
  }
  const bool are_distinct =
      std::set(short_names.begin(), short_names.end()).size() == folders.size();
  return are_distinct ? short_names : whole_names;
}

/// A spreadsheet runs what starts as a formula does, and rewrites 007, 1e5 and 3-4. An apostrophe
/// keeps each as text.
std::string csv_text(std::string text) {
  constexpr std::size_t kExactDigits = 15;
  const auto is_made_of = [&](const char* letters) {
    return text.find_first_not_of(letters) == text.npos;
  };
  const bool is_plain_number =
      is_made_of("0123456789") && !text.starts_with('0') && text.size() <= kExactDigits;
  const bool is_rewritten =
      text.find_first_of("0123456789") == 0 && is_made_of("0123456789eE.,-/:% ");
  if (trimmed(text).find_first_of("=+-@") == 0 || text.find_first_of("\t\r\n") == 0 ||
      (is_rewritten && !is_plain_number)) {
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
