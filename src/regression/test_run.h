// `nestray test` renders a suite's cases, and compares each with its reference. suite.h reads the
// cases, and a TestRun draws each itself or through other_renderer.h, whose pictures examiner.h
// judges. submissions.h does that for a whole class, and reports.h writes HTML and JUnit XML.
// diff.h is `nestray diff`.
#pragma once

#include <set>

#include "inspect/difference.h"
#include "job/job.h"
#include "regression/examiner.h"
#include "regression/other_renderer.h"

namespace nr {

struct TestRequest {
  std::filesystem::path suite;
  std::vector<std::filesystem::path> reports;  ///< The caller will write these.
  Job job;                                     ///< Each case's options add to this job.
  Tolerance tolerance{2, 0.1, true};           ///< A case may override this.
  bool has_given_levels = false;               ///< The user set `tolerance.levels`.
  std::shared_ptr<Examiner> examiner = std::make_shared<Examiner>();
  bool updates = false;
  std::optional<OtherRenderer> renderer;
  std::optional<std::filesystem::path> keep;  ///< The pictures made go to this folder.
  bool wants_pictures = false;                ///< A report needs the pictures.
};

struct CaseResult {
  TestCase test;
  bool has_passed = false;
  bool is_updated = false;
  std::string reason;
  std::string cause;  ///< This names the mistakes that would give another program's picture.
  std::vector<std::string> advice;
  std::string output;  ///< Holds the scene's messages, or what the other renderer printed.
  Difference difference;
  double seconds = 0;
  PictureSize size;  ///< This is of the picture made.

  // These hold PNG files. Each is empty if there is no such picture, or no report to show it.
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
  /// Threads may run another program's cases at once.
  CaseResult run(const TestCase& test);

 private:
  /// Holds a case's picture, and the scene that it shows if nestray can read that.
  struct Attempt {
    std::optional<Picture> picture;
    Scene scene;
    std::optional<View> view;
    std::string file = {};  ///< These are the bytes that another program wrote.
  };

  std::vector<std::filesystem::path> files_of(const std::vector<TestCase>& suite,
                                              bool loads_scenes) const;
  Attempt render_ourselves(CaseResult& result) const;
  Attempt render_by_other(CaseResult& result) const;
  std::filesystem::path kept_path(const TestCase& test) const;
  void keep(const TestCase& test, std::string_view bytes) const;
  void judge(const Attempt& attempt, CaseResult& result) const;
  void examine(const Attempt& attempt, const Tolerance& tolerance, CaseResult& result) const;
  void update(const Picture& picture, CaseResult& result);

  TestRequest request_;
  /// An earlier case has agreed with these references, so a later one must not replace them.
  std::set<std::filesystem::path> settled_;
};

inline std::size_t count_passed(const std::vector<CaseResult>& results) {
  return static_cast<std::size_t>(std::count_if(
      results.begin(), results.end(), [](const CaseResult& result) { return result.has_passed; }));
}

/// Sums up the results, as in "3 passed, 1 failed".
std::string tally_of(const std::vector<CaseResult>& results);

}  // namespace nr
