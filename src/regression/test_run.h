// `nestray test`: rendering a suite's cases, and comparing each with its reference.
#pragma once

#include <set>

#include "job/job.h"
#include "regression/difference.h"
#include "regression/other_renderer.h"

namespace nr {

struct TestRequest {
  std::filesystem::path suite;
  std::vector<std::filesystem::path> reports;  ///< That the caller will write.
  Job job;                                     ///< What each case's options add to.
  Tolerance tolerance{2, 0.1, true};           ///< For a case that gives none.
  bool updates = false;
  std::optional<OtherRenderer> renderer;
  std::optional<std::filesystem::path> keep;  ///< A folder for the pictures made.
  bool wants_pictures = false;                ///< For a report.
};

struct CaseResult {
  TestCase test;
  bool has_passed = false;
  bool is_updated = false;
  std::string reason;
  std::string output;  ///< The scene's messages, or what the other renderer printed.
  Difference difference;
  double seconds = 0;
  int width = 0;  ///< Of the picture made.
                  // PNG files. Each is empty if there is no such picture, or no report to show it.
  std::string reference_png;
  std::string result_png;
  std::string heat_map_png;
};

class TestRun {
 public:
  /// Fails on a request that would write over a file of the suite, or keep a picture over one that
  /// nestray did not make.
  TestRun(TestRequest request, const std::vector<TestCase>& suite);

  /// A fault of the case is in its result. Only one of the whole run, such as a full disk, throws.
  CaseResult run(const TestCase& test);

 private:
  /// A case's picture, and the scene that it shows if nestray can read that.
  struct Attempt {
    std::optional<Picture> picture;
    Scene scene;
    std::optional<View> view;
  };

  std::vector<std::filesystem::path> files_of(const std::vector<TestCase>& suite,
                                              bool loads_scenes) const;
  Job job_for(const TestCase& test) const;
  Attempt render_ourselves(CaseResult& result) const;
  Attempt render_by_other(CaseResult& result) const;
  std::filesystem::path kept_path(const TestCase& test) const;
  void keep(const TestCase& test, std::string_view bytes) const;
  void judge(const Attempt& attempt, CaseResult& result) const;
  void update(const Picture& picture, CaseResult& result);

  TestRequest request_;
  /// References that an earlier case has agreed with, which a later one must not replace.
  std::set<std::filesystem::path> settled_;
};

inline std::size_t count_passed(const std::vector<CaseResult>& results) {
  return static_cast<std::size_t>(std::count_if(
      results.begin(), results.end(), [](const CaseResult& result) { return result.has_passed; }));
}

/// "3 passed, 1 failed".
std::string tally_of(const std::vector<CaseResult>& results);

}  // namespace nr
