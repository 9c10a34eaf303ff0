#include "regression/case_job.h"

#include "base/text.h"
#include "editions/course_flags.h"
#include "job/job_flags.h"

namespace nr {

Job job_for(const TestCase& test, Job job) {
  FlagParser parser("", "");
  add_scene_flags(parser, job);
  add_picture_flags(parser, job);
  add_diagram_flags(parser, job);
  parser.add("--stats", "", "", [](const FlagValues& /*none*/) {});
  const std::optional<Words> rest = parser.parse(translate_flags(test.options, parser));
  if (!rest || !rest->empty()) {
    fail("a case's options hold only flags that change the picture, not " +
         quote(rest ? rest->front() : "--help"));
  }
  if (job.depths && job.normals) {
    fail("a case is one picture, so depths and normals need a case each");
  }
  job.scene = test.scene;
  job.edition = test.edition ? test.edition : job.edition;
  return job;
}

Output output_of_case(const Job& job) {
  if (job.depths) {
    return {OutputKind::Depths, job.depths->path};
  }
  return job.normals ? Output{OutputKind::Normals, *job.normals}
                     : Output{OutputKind::Colors, "picture"};
}

// Another program may have options that nestray lacks, so they are not parsed as a whole.
std::optional<std::string> named_picture(const TestCase& test) {
  const std::vector<std::string>& words = test.options;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "-depth" || *word == "--depth" || *word == "-normals" || *word == "--normals" ||
        *word == "-normal") {
      const auto file = std::find_if(word + 1, words.end(),
                                     [](const std::string& value) { return !parse_number(value); });
      return file != words.end() ? std::optional(*file) : std::nullopt;
    }
  }
  return std::nullopt;
}

}  // namespace nr
