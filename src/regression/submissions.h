// A suite is run on one submission, or with `--each` on every student's.
#pragma once

#include "regression/test_run.h"

namespace nr {

struct Submission {
  std::string name;
  std::vector<CaseResult> results;
};

/// Runs the cases for each folder, on all the threads. `on_done` gets the submissions in order, one
/// at a time. A student is named after the folder, or by its whole path if two would share a name.
std::vector<Submission> run_class(const TestRequest& request, const std::vector<TestCase>& suite,
                                  const std::vector<TestCase>& cases,
                                  const std::vector<std::filesystem::path>& folders,
                                  const std::function<void(const Submission&)>& on_done);

inline double points_of(const CaseResult& result) {
  return result.has_passed ? result.test.points : 0;
}
double points_of(const std::vector<CaseResult>& results);

/// Words the points as in "7.5 of 10 points".
std::string marks_text(const std::vector<CaseResult>& results);

/// Has the columns `name`, one for each case, and `points`.
std::string marks_csv(const std::vector<Submission>& submissions);

}  // namespace nr
