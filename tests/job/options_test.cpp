#include <set>

#include "base/system/process.h"
#include "editions/course_flags.h"
#include "job/job_flags.h"
#include "job/load.h"
#include "job/output/fingerprint.h"
#include "support/catch.h"
#include "support/sandbox.h"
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

TEST_CASE("job: every setting is a field, a flag that beats it, and a fact of the fingerprint") {
  struct Example {
    std::string field;
    std::string flag;
    std::string other_flag;
  };
  const std::map<std::string_view, Example> examples{
      {"camera", {"a", "a", "b"}},
      {"size", {"(2 * 4) 6", "8x6", "6 8"}},
      {"region", {"1 2 3 4", "1 2 3 4", "1 2 3 5"}},
      {"view",
       {"0 0 9 0 0 0 0 1 0 (1 / 3)", "0 0 9 0 0 0 0 1 0 0.3333333333333333",
        "0 0 9 0 0 0 0 1 0 0.3333"}},
      {"samples", {"(0.1 * 3 * 10)", "3", "4"}},
      {"sampling", {"Random", "random", "grid"}},
      {"seed", {"7", "7", "0"}},
      {"filter", {"tent (3 / 2)", "tent:1.5", "tent"}},
      {"bounces", {"2", "2", "0"}},
      {"weight", {"0.5", "0.5", "0"}},
      {"encoding", {"srgb", "srgb", "linear"}},
      {"integrator", {"path", "path", "whitted"}},
      {"exposure", {"-1.5", "-1.5", "1"}},
      {"tonemap", {"neutral", "neutral", "none"}},
      {"shutter", {"(1 / 4)", "1/4", "0"}},
      {"fps", {"(30000 / 1001)", "30000/1001", "25"}},
      {"duration", {"2", "2", "3"}}};
  for (const Setting& setting : setting_table()) {
    INFO(setting.name);
    const bool is_switch = setting.form == Setting::Form::Switch;
    const Example example = is_switch ? Example{"on", "", ""} : examples.at(setting.name);
    const Job job = job_of(split_words(setting.flag() + " " + example.flag));
    const Job other = job_of(split_words(is_switch ? "--no-" + setting.flag().substr(2)
                                                   : setting.flag() + " " + example.other_flag));
    const auto facts = [](const Job& of) {
      return facts_of(of, std::array{Frame()}, of.fps.value_or(kUsualFps));
    };
    CHECK(std::set{facts(job), facts(other), facts({})}.size() == 3);
    if (!setting.help.empty()) {
      const Scene scene =
          scene_of("Settings { " + std::string(setting.name) + " " + example.field + " }");
      CHECK(setting.text(settings_for({}, scene)) == setting.text(job));
      CHECK(setting.text(settings_for(other, scene)) == setting.text(other));
    }
  }
}

TEST_CASE("job: Settings draw the picture that the same flags draw") {
  const auto [fields, flags] = GENERATE(table<std::string, std::string>(
      {{"filter gaussian  sampling random  seed 3", "--filter gaussian --sampling random --seed 3"},
       {"region 2 3 9 7  alpha on  axes on", "--region 2 3 9 7 --alpha --axes"},
       {"view 3 2 4 0 0 0 0 1 0 50", "--view 3 2 4 0 0 0 0 1 0 50"},
       {"encoding srgb", "--encoding srgb"}}));
  const Sandbox box;
  box.write("t.txt", "Background { color 0.5 0.3 0.1 }");
  REQUIRE(box.nestray("t.txt t.bmp --size 2 2").status == 0);
  const std::string text = "Settings { size 16 12 }  Material { texture t.bmp }  Sphere ball { }";
  box.write("plain.txt", text);
  box.write("set.txt", text + "  Settings { " + fields + " }");
  REQUIRE(box.shell("nestray plain.txt && nestray set.txt && nestray plain.txt flags.png " + flags)
              .status == 0);
  CHECK(box.read("set.png") == box.read("flags.png"));
  CHECK(box.read("set.png") != box.read("plain.png"));
}

TEST_CASE("job: --duration beats the scene's, and --camera drops its view") {
  const Sandbox box;
  box.write("s.txt", "Settings { size 4 4  fps 2  duration 9 }  Sphere { radius (1 + time) }");
  CHECK(box.nestray("s.txt f##.png --duration 1").out == "f00.png\nf01.png\n");
  const Scene scene = scene_of("Settings { view 0 0 9 0 0 0 0 1 0 40 }  PerspectiveCamera a { }");
  CHECK(!settings_for(job_of({"--camera", "a"}), scene).lookout);
}

TEST_CASE("job: an error in Settings has its place, though only the render finds it") {
  const auto [fields, message] = GENERATE(table<std::string, std::string>(
      {{"seed 1.5", "s.txt:2:1: error: 'seed': expected a whole number"},
       {"filter tent 99", "s.txt:2:1: error: 'filter': the radius"},
       {"filter cubic", "s.txt:2:8: error: 'filter' is 'box', 'tent' or 'gaussian'"},
       {"size 5 5", "s.txt:2:1: error: 'size' is already set"},
       {"camera top", "s.txt:2:8: error: no node is named 'top'"},
       {"region 0 0 9 9", "s.txt:2:1: error: 'region' 0 0 9 9 reaches outside"},
       {"view 0 0 0 0 0 0 0 1 0 40", "s.txt:2:1: error: 'view' needs a target"},
       {"alpha on", "s.txt:2:1: error: 'alpha' needs a PNG"}}));
  const Sandbox box;
  box.write("s.txt", "Sphere { }  Settings { size 4 4\n" + fields + " }");
  const Outcome outcome = box.nestray("s.txt a.jpg");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, holds(message));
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
  CHECK((job.filter->kind == FilterKind::Tent && job.filter->radius == 1.5));
  CHECK(job.normals == "n.tga");
}

TEST_CASE("job: a flag may be repeated, and its value may be negative") {
  const Job job = job_of({"-D", "a=1", "-Db=-2", "--time", "-.5", "-D", "a=3", "--size", "1", "2",
                          "--size=3x4", "--depth", "-2", "-1", "d.png"});
  CHECK(job.inputs.parameters == std::map<std::string, Value>{{"a", Value(std::string("3"))},
                                                              {"b", Value(std::string("-2"))}});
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
  CHECK_THROWS_WITH(job_of({"--region", "9"}), holds("--region needs 4 values after it"));
  CHECK_THROWS_WITH(job_of({"--seed"}), holds("--seed needs 1 value after it: --seed N"));
  CHECK_THROWS_WITH(job_of({"--filter", "cubic"}), holds("box, tent or gaussian"));
  CHECK_THROWS_WITH(job_of({"-D", "speed"}), holds("NAME=VALUE"));
  CHECK_THROWS_WITH(job_of({"-visualize_grid"}), holds("nestray has none"));
  CHECK_THROWS_WITH(defaults_of("", {"--region", "700", "0", "101", "1"}),
                    holds("outside the picture"));
  CHECK_THROWS_WITH(defaults_of("", {"--size", "60000x60000"}), holds("too large"));
}

TEST_CASE("job: transparentShadows turns shadows on, but never against a written off") {
  CHECK(defaults_of("Edition mit2004  Settings { transparentShadows on }")[2] == 1);
  CHECK(defaults_of("Settings { shadows off  transparentShadows on }")[2] == 0);
  CHECK(defaults_of("Settings { transparentShadows on  shadows off }")[2] == 0);
  CHECK(defaults_of("Settings { shadows off }", {"--transparent-shadows"})[2] == 1);
}

}  // namespace nr::test
