#include "editions/course_flags.h"
#include "job/job_flags.h"
#include "job/load.h"
#include "support/catch.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

Job job_of(const Words& words) {
  Job job;
  FlagParser parser("", "");
  add_scene_flags(parser, job);
  add_picture_flags(parser, job);
  add_output_flags(parser, job);
  parser.parse(translate_flags(words, parser));
  return job;
}

std::array<int, 4> defaults_of(const std::string& text, const Words& words = {}) {
  const RenderOptions options = options_for(job_of(words), scene_of(text));
  return {options.size.width, options.sampling.count, options.shading.shadows ? 1 : 0,
          options.shading.bounces};
}

}  // namespace

TEST_CASE("job: flags beat Settings, which beat the defaults of a course or of a good picture") {
  CHECK(defaults_of("") == std::array{800, 9, 1, 1000});
  CHECK(defaults_of("Edition native") == std::array{800, 9, 1, 1000});
  CHECK(defaults_of("Group { num_objects 0 }") == std::array{800, 9, 1, 5});
  CHECK(defaults_of("Edition mit2004") == std::array{100, 1, 0, 0});
  CHECK(defaults_of("Edition mit2003") == std::array{100, 1, 1, 0});
  CHECK(defaults_of("", {"-input", "s.txt"}) == std::array{100, 1, 0, 0});
  const std::string settings = "Settings { size 30 20  samples 2  shadows off  bounces 7 }";
  CHECK(defaults_of(settings, {"-input", "s.txt"}) == std::array{30, 2, 0, 7});
  CHECK(defaults_of(settings, {"--size", "9x9", "--samples=3", "--shadows", "--bounces", "1"}) ==
        std::array{9, 3, 1, 1});
}

TEST_CASE("job: a course's flags become the same options as ours") {
  const Job job = job_of({"-input",
                          "s.txt",
                          "-size",
                          "20",
                          "10",
                          "-gui",
                          "-depth",
                          "d.tga",
                          "-1",
                          "2.5",
                          "-grid",
                          "1",
                          "2",
                          "3",
                          "-jittered_samples",
                          "16",
                          "-tent_filter",
                          "1.5",
                          "-tessellation",
                          "9",
                          "9",
                          "-normal",
                          "n.tga"});
  CHECK(job.scene == "s.txt");
  CHECK(job.size == PictureSize{20, 10});
  CHECK((job.depths->path == "d.tga" && job.depths->near == -1 && job.depths->far == 2.5));
  CHECK((job.samples == 16 && job.pattern == SamplePattern::Jittered));
  CHECK((job.filter.kind == FilterKind::Tent && job.filter.radius == 1.5));
  CHECK(job.normals == "n.tga");
}

TEST_CASE("job: a flag may be repeated, and its value may be negative") {
  const Job job = job_of({"-D", "a=1", "-Db=-2", "--time", "-.5", "-D", "a=3", "--size", "1", "2",
                          "--size=3x4", "--depth", "-2", "-1", "d.png"});
  CHECK(job.inputs.parameters == std::map<std::string, double>{{"a", 3}, {"b", -2}});
  CHECK(job.inputs.time == -0.5);
  CHECK(job.size == PictureSize{3, 4});
  CHECK(job.depths->near == -2);
}

TEST_CASE("job: a bad flag is named as it was typed, with what to do") {
  CHECK_THROWS_WITH(job_of({"--sampels", "4"}), holds("did you mean '--samples'?"));
  CHECK_THROWS_WITH(job_of({"-shadow"}), holds("did you mean '-shadows'?"));
  CHECK_THROWS_WITH(job_of({"-size", "0", "9"}),
                    holds("error: -size: expected a whole number from 1"));
  CHECK_THROWS_WITH(job_of({"-size", "9", "-gui"}), holds("-size needs 2 values"));
  CHECK_THROWS_WITH(job_of({"--size", "9", "--alpha"}), holds("--size needs 2 values"));
  CHECK_THROWS_WITH(job_of({"--filter", "cubic"}), holds("box, tent or gaussian"));
  CHECK_THROWS_WITH(job_of({"-D", "speed"}), holds("NAME=VALUE"));
  CHECK_THROWS_WITH(job_of({"-visualize_grid"}), holds("nestray has none"));
  CHECK_THROWS_WITH(defaults_of("", {"--region", "700", "0", "101", "1"}),
                    holds("outside the picture"));
  CHECK_THROWS_WITH(defaults_of("", {"--size", "60000x60000"}), holds("too large"));
}

}  // namespace nr::test
