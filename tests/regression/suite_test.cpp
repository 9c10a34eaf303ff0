#include <nlohmann/json.hpp>

#include "accel/traverse/kernel.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

std::string two_balls(const std::string& second) {
  return "Settings { size 60 40 }  OrthographicCamera { center 0 0 9  size 6 }\n"
         "Define ball { Sphere { } }  Group pair { Transform { Translate -1.5 0 0  Instance ball "
         "}\n"
         "Transform { Translate 1.5 0 0 " +
         second + " Instance ball } }";
}

const std::string kRecoloured = two_balls("Material { diffuseColor 1 0 0 }");

void make_suite(const Sandbox& box) {
  box.write("suite/a.txt", two_balls(""));
  box.write("suite/b b.txt", two_balls(""));
  box.write("suite/parts/no case.txt", "broken");
  REQUIRE(box.nestray("test suite --update").status == 0);
}

}  // namespace

TEST_CASE("regression: diff gives its verdict as a status, and names the nodes that changed") {
  const Sandbox box;
  box.write("old.txt", two_balls(""));
  box.write("new.txt", kRecoloured);
  box.shell(
      "nestray old.txt; nestray old.txt old.tga; nestray new.txt; nestray old.txt small.png --size "
      "9 9");
  CHECK(box.nestray("diff old.png old.tga").status == 0);
  CHECK(box.nestray("diff old.png small.png").status == 1);
  CHECK(box.nestray("diff old.png old.txt").status == 2);
  CHECK(box.nestray("diff old.png new.png -o old.png").status == 2);
  const Outcome outcome = box.nestray("diff old.png new.png --scene new.txt -o heat.png");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, holds("in the box at (35, 10), 20 x 20\n") &&
                              holds("pixels on /pair/ball[1]\n") && !holds("ball[0]"));
  CHECK(box.has("heat.png"));
  const auto same = nlohmann::json::parse(box.nestray("diff old.png old.tga --json").out);
  CHECK((same["same"] == true && same["differing_pixels"] == 0 && same["psnr"].is_null()));
}

TEST_CASE("regression: diff pairs two folders' pictures by name, whatever their formats") {
  const Sandbox box;
  box.write("s.txt", two_balls(""));
  box.shell(
      "mkdir -p a/in b/in; nestray s.txt a/in/x.png; nestray s.txt b/in/x.bmp; touch a/notes.txt");
  CHECK(box.nestray("diff a b").out == "in/x.png: same\n1 same, 0 different\n");
  box.shell("cp a/in/x.png b/y.png");
  CHECK(box.nestray("diff a b").status == 1);
  box.write("a/y.png", "not a picture");
  CHECK(box.nestray("diff a b").status == 2);
}

TEST_CASE("regression: a folder is a suite, and one broken case does not stop the others") {
  const Sandbox box;
  make_suite(box);
  CHECK(box.nestray("test suite").out == "ok    a\nok    b b\n2 passed, 0 failed\n");
  box.write("suite/a.txt", "Spere { }");
  box.write("suite/c.txt", two_balls(""));
  const Outcome outcome = box.nestray("test suite --junit out.xml");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, holds("a.txt:1:1: error") && holds("FAIL  c: there is no reference"));
  CHECK(outcome.out.ends_with("\n1 passed, 2 failed\n"));
  CHECK_THAT(box.read("out.xml"),
             holds(R"(tests="3" failures="2")") && holds("did you mean &#39;Sphere&#39;?"));
  CHECK(box.nestray("test suite 'b b'").status == 0);
  CHECK(box.nestray("test suite d").status == 2);
  CHECK(box.nestray("test suite/reference").status == 2);
}

TEST_CASE(
    "regression: --update writes only what is new or changed, and never from a failed render") {
  const Sandbox box;
  make_suite(box);
  const std::string before = box.read("suite/reference/a.png");
  box.write("suite/a.txt", "Spere { }");
  box.write("suite/c.txt", kRecoloured);
  box.shell("touch -t 200001010000 'suite/reference/b b.png'");
  const Outcome outcome = box.nestray("test suite --update");
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, holds("WROTE c: new reference suite/reference/c.png"));
  CHECK(box.read("suite/reference/a.png") == before);
  CHECK(box.shell("find suite/reference -mtime +9").out == "suite/reference/b b.png\n");
  box.write("suite/a.txt", kRecoloured);
  CHECK_THAT(box.nestray("test suite --update").out, holds("WROTE a: updated"));
  CHECK(box.read("suite/reference/a.png") == box.read("suite/reference/c.png"));
  CHECK(box.nestray("test suite --keep suite/reference").status == 2);
}

TEST_CASE("regression: no result is written over a file that the job reads") {
  const Sandbox box;
  make_suite(box);
  box.write("suite/parts/stage.txt", "Material { texture a.png }");
  box.write("suite/z.txt", "Include parts/stage.txt  Box { }");
  box.shell(
      "cp -r suite/reference old; cp -r old old2; mv old2 old/in; cp -r old new; cp old/a.png "
      "suite/; cp -r suite saved");
  for (const char* command :
       {"test suite --keep suite", "test suite --junit suite/parts/stage.txt",
        "test suite --junit x --report x",
        "diff old/a.png new/a.png --scene suite/z.txt -o suite/a.png", "diff old new -o old/in"}) {
    INFO(command);
    CHECK(box.nestray(command).status == 2);
  }
  CHECK(box.shell("diff -r suite saved && diff -r old new").status == 0);
}

TEST_CASE("regression: a .suite file gives each case its own options and tolerance") {
  const Sandbox box;
  box.write("work/s.txt", "Param red 0.5  Background { color red 0 0 }");
  box.write("work/my.suite", R"(
    Case exact { scene s.txt  reference one.png  options "-size 8 8" }
    Case near { scene s.txt  reference one.png  options "-size 8 8 -D red=0.52"  tolerance 5 }
    Case "too far" { scene s.txt  reference one.png  options "-size 8 8 -D red=0.52" }
    Case odd { scene s.txt  options "--sampels 1" })");
  CHECK_THAT(box.nestray("test work/my.suite --update").out,
             holds("an earlier case has the same reference"));
  const auto json = nlohmann::json::parse(box.nestray("test work/my.suite --json").out);
  CHECK((json["passed"] == 2 && json["failed"] == 2));
  CHECK(json["cases"][2]["max_error"] == 5);
  CHECK_THAT(json["cases"][3]["reason"].get<std::string>(), holds("did you mean '--samples'?"));
  box.write("bad.suite", "Case a {\n  tolerence 3 }");
  CHECK_THAT(box.nestray("test bad.suite").err,
             holds("bad.suite:2:3: error: unknown field 'tolerence'"));
  box.write("empty.suite", "# nothing yet");
  CHECK(box.nestray("test empty.suite").status == 2);
}

TEST_CASE("regression: a speck that vanishes fails a case, unless the user allows strays") {
  const Sandbox box;
  box.write("s/a.txt",
            "Settings { size 100 100 }  OrthographicCamera { center 0 0 9  size 100 }\n"
            "Param on 1  If (on) { Sphere { } }");
  box.write("s/loose.suite", "Case a { stray 0.1 }");
  REQUIRE(box.nestray("test s --update").status == 0);
  CHECK_THAT(box.nestray("test s -D on=0").out, holds("FAIL  a") && holds("no edge that moved"));
  CHECK(box.nestray("test s -D on=0 --stray 0.1").status == 0);
  CHECK(box.nestray("test s/loose.suite -D on=0").status == 0);
}

TEST_CASE("regression: a shaded ball that moves by a tenth of a pixel passes its case") {
  const Sandbox box;
  box.write("s/a.txt",
            "Settings { size 400 400 }  Background { color 0.2 0.3 0.6 }\n"
            "OrthographicCamera { center 0 0 9  size 40 }\n"
            "Param x 0  Sphere { center x 0 0  radius 2 }");
  REQUIRE(box.nestray("test s --update").status == 0);
  CHECK_THAT(box.nestray("test s -D x=0.01").out, holds("forgiven as strays"));
}

TEST_CASE("regression: test warns of what a scene warns of, and of references that no case uses") {
  const Sandbox box;
  make_suite(box);
  box.write("suite/more.suite", "Case other { scene a.txt }");
  REQUIRE(box.nestray("test suite/more.suite --update").err.empty());
  CHECK(box.nestray("test suite").err.empty());
  box.shell("mv 'suite/b b.txt' .");
  CHECK_THAT(box.nestray("test suite").err, holds("warning: no case uses") && holds("b b.png"));
  CHECK_THAT(box.shell("cd suite; nestray test more.suite").err, holds("'reference/b b.png'"));
  CHECK(box.nestray("test suite --strict").status == 2);
  box.write("suite/b b.txt", two_balls("") + "\nDefine idle { Box { } }");
  const Outcome outcome = box.nestray("test suite --quiet");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, holds("warning") && holds("idle"));
}

TEST_CASE("regression: another renderer is judged by its picture, its status and its time") {
  const Sandbox box;
  make_suite(box);
  const auto with = [&](const std::string& script, const std::string& flags = "") {
    box.write("student", "#!/bin/sh\n" + script);
    return box.shell(
        "chmod +x student; nestray test suite 'b b' --renderer './student {scene} {options} "
        "{out}' " +
        flags);
  };
  CHECK(with(R"(nestray "$1" "$2")", "--out-format tga --keep kept").status == 0);
  CHECK(box.has("kept/b b.tga"));
  CHECK_THAT(with(R"(nestray "$1" "$2" --edition mit2004 --size 60 40)").out,
             holds("pixels on /pair/ball[0]"));
  CHECK_THAT(with("echo 'line 9'; kill -SEGV $$").out,
             holds("the renderer crashed") && holds("  line 9\n"));
  CHECK_THAT(with(R"(nestray "$1" "$2"; exit 3)").out, holds("exited with status 3"));
  CHECK_THAT(with("yes", "--case-time-limit 0.2").out, holds("did not finish in 0.2 s"));
  CHECK_THAT(with("true").out, holds("wrote no picture"));
  CHECK_THAT(with(R"(echo P6 > "$2")").out, holds("cannot be read"));
  CHECK_THAT(with("false", "--renderer 'nestray {scene} {out}'").err, holds("given twice"));
  CHECK(with("true", "--update").status == 2);
  CHECK_THAT(with("true", "--size 9 9").err, holds("--size would not reach"));
  CHECK(box.nestray("test suite --renderer './absent {out}'").status == 2);
}

TEST_CASE("regression: one NaN on a black ground fails diff, diagnose and a renderer's test") {
  const Sandbox box;
  box.write("suite/s.txt", two_balls("") + " Background { color 0 0 0 }");
  box.shell("nestray test suite --update; nestray suite/s.txt good.pfm");
  const std::string good = box.read("good.pfm");
  box.write("bad.pfm", good.substr(0, good.size() - 2) + "\xC0\x7F");
  const auto test = [&](const std::string& name) {
    return box.nestray("test suite --out-format pfm --renderer 'cp ../" + name + " {out}'");
  };
  CHECK(test("good.pfm").status == 0);
  CHECK_THAT(test("bad.pfm").out, holds("FAIL  s: not-finite; 1 pixel became NaN"));
  CHECK(box.nestray("diagnose suite/s.txt good.pfm").status == 0);
  CHECK_THAT(box.nestray("diagnose suite/s.txt bad.pfm").out,
             holds("different: ") && holds("in 1 pixel, first at (59, 0)"));
  CHECK_THAT(box.nestray("diff good.pfm bad.pfm --statistical --scene suite/s.txt").out,
             holds("first at (59, 0)") && holds("1 pixel on the background"));
}

TEST_CASE("regression: a report replaces no file of another kind") {
  const auto [flag, name] = GENERATE(table<std::string, std::string>(
      {{"--report", "r.HTML"}, {"--junit", "r.xml"}, {"--csv", "r.csv"}}));
  const Sandbox box;
  make_suite(box);
  const std::string command = "test suite " + flag + " ";
  const std::string mine = GENERATE("name,email\n", "<!doctype html>\n", "<?xml version?>\n");
  box.write("notes.txt", mine);
  const Outcome refused = box.nestray(command + "notes.txt");
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, holds(flag + " would replace 'notes.txt'"));
  CHECK(box.read("notes.txt") == mine);

  box.write(name, "older");
  CHECK(box.nestray(command + name + " " + flag + " " + name).status == 0);
  box.write("empty", "");
  CHECK(box.nestray(command + "empty").status == 0);
  CHECK(box.read("empty").substr(0, 10) == box.read(name).substr(0, 10));
  CHECK(box.nestray(command + "empty").status == 0);
}

TEST_CASE("regression: a renderer's words never pass through a shell") {
  const Sandbox box;
  box.write("a; touch b {out}.txt", "");
  box.write("s.suite", R"(Case a { scene "a; touch b {out}.txt"  options "$HOME 'x y' >c" })");
  const Outcome outcome =
      box.nestray(R"(test s.suite --renderer "printf '[%s]' {scene} {options} {out}")");
  CHECK_THAT(outcome.out, holds("[a; touch b {out}.txt][$HOME][x y][>c]["));
}

// Too slow for the sanitizers' build, which leaves out the tests whose names start so.
TEST_CASE("pictures: the example scenes match their references") {
  const Outcome outcome =
      Sandbox().nestray("test '" + in_project("scenes/all.suite").string() + "'");
  INFO(outcome.out);
  CHECK(outcome.status == 0);
}

TEST_CASE("regression: the project's own suite passes on every SIMD target") {
  const Kernel kernel = GENERATE(from_range(available_kernels()));
  const Outcome outcome = Sandbox().shell("NESTRAY_SIMD=" + kernel.name + " nestray test '" +
                                          in_project("tests/pictures/all.suite").string() + "'");
  INFO(kernel.name << "\n" << outcome.out);
  CHECK(outcome.status == 0);
}

}  // namespace nr::test
