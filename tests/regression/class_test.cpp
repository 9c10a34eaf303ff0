#include <nlohmann/json.hpp>

#include "inspect/student.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

student::World homework_world() {
  using Step = student::Step;
  student::World world{{0.5F, 4, 7}, {-0.05F, -0.5F, -1}, 40, {0.1F, 0.2F, 0.4F}, 0.2F, {}, {}};
  world.lights = {{false, {-0.6F, -1, -0.3F}, 0.7F}};
  world.objects = {
      {false,
       {{Step::Translate, {-1, 0.6F, 0}}, {Step::ZRotate, {30}}, {Step::Scale, {1.4F, 0.6F, 0.9F}}},
       {0.9F, 0.3F, 0.1F}},
      {true, {{Step::Translate, {0, -0.7F, 0}}}, {0.5F, 0.6F, 0.4F}}};
  return world;
}

void write_program(const Sandbox& box, const std::string& path, const std::string& script) {
  std::filesystem::permissions(box.write(path, "#!/bin/sh\n" + script + "\n"),
                               std::filesystem::perms::owner_all);
}

TEST_CASE("regression: a class of thirty is marked by one command, with the causes") {
  const Sandbox box;
  student::World bare = homework_world();
  bare.objects[0].steps.clear();
  box.write("hw/ball.txt", student::scene_file(bare));
  box.write("hw/egg.txt", student::scene_file(homework_world()));
  box.write("hw/hw.suite", R"(Case ball { }  Case egg { points 2.5 }
    Suite { edition mit2004  options "-size 64 48 -shadows" })");
  REQUIRE(box.nestray("test hw/hw.suite --update").status == 0);

  struct Kind {
    student::Program program;
    std::string script;  ///< It runs before the picture is copied.
    double points;
    std::string cause;
  };
  const std::vector<Kind> kinds{{{}, "case \"$*\" in *edition*) exit 9;; esac", 3.5, ""},
                                {{{}, student::Aim::BottomLeft}, "", 3.5, ""},
                                {{}, "yes | head -c 50000000", 3.5, ""},
                                {{{"normal by matrix"}}, "", 1, "normal-as-direction"},
                                {{{"premultiplies"}}, "", 1, "transform-order"},
                                {{{"rows upward"}}, "", 0, "flipped-vertically"},
                                {{}, "[ $2 = ball.txt ] || kill -SEGV $$", 1, ""},
                                {{}, "exit 0", 0, ""}};
  const auto folder_of = [](std::size_t i) { return "students/s" + std::to_string(10 + i) + "/"; };
  for (std::size_t i = 0; i < 28; ++i) {
    const Kind& kind = kinds[i % kinds.size()];
    box.write(folder_of(i) + "ball.txt.ppm", student::picture_file(bare, kind.program));
    box.write(folder_of(i) + "egg.txt.ppm", student::picture_file(homework_world(), kind.program));
    write_program(box, folder_of(i) + "raytracer",
                  kind.script + "\nfor out; do :; done; cp \"${0%/*}/$2.ppm\" \"$out\"");
  }
  write_program(box, "students/t, \"hangs\"/raytracer", "[ $2 = egg.txt ] || sleep 600");
  box.write("students/=1+1/Makefile", "");
  box.write("students/README", "");

  const Outcome outcome = box.nestray(
      "test hw/hw.suite --each students/* --renderer '{dir}/raytracer -input {scene} {options} "
      "-output {out}' "
      "--out-format ppm --case-time-limit 5 --csv marks.csv --report class.html --json");
  CHECK(outcome.status == 1);
  const nlohmann::json students = nlohmann::json::parse(outcome.out).at("students");
  REQUIRE(students.size() == 30);
  for (std::size_t i = 0; i < 28; ++i) {
    INFO(students[1 + i].dump());
    CHECK(students[1 + i]["points"] == kinds[i % kinds.size()].points);
    CHECK_THAT(students[1 + i]["cases"][1]["cause"].get<std::string>(),
               holds(kinds[i % kinds.size()].cause));
  }
  CHECK_THAT(students[29]["cases"][0]["reason"].get<std::string>(), holds("did not finish"));
  const std::string csv = box.read("marks.csv");
  CHECK(csv.starts_with("name,ball,egg,points\n'=1+1,0,0,0\ns10,1,2.5,3.5\n"));
  CHECK(csv.ends_with("\"t, \"\"hangs\"\"\",0,0,0\n"));
  CHECK_THAT(box.read("class.html"), holds(">normal-as-direction</a>"));
}

TEST_CASE("regression: a case may be of depths or normals, and writes nothing among the scenes") {
  const Sandbox box;
  box.write("hw/ball.txt", student::scene_file(homework_world()));
  box.write("hw/hw.suite", R"(Suite { edition mit2004  options "-size 40 30" }
    Case depths { scene ball.txt  options "-depth 5 10 d.tga" }
    Case normals { scene ball.txt  options "-normals n.tga" })");
  REQUIRE(box.nestray("test hw/hw.suite --update").status == 0);
  CHECK(box.shell("nestray -input hw/ball.txt --edition mit2004 -size 40 30 -depth 5 10 d.tga "
                  "-normals n.tga && "
                  "nestray diff d.tga hw/reference/depths.png && nestray diff n.tga "
                  "hw/reference/normals.png")
            .status == 0);
  CHECK(box.nestray("test hw/hw.suite --renderer 'nestray -input {scene} --edition mit2004 "
                    "{options} -output {out}'")
            .status == 0);
  CHECK(!box.has("hw/d.tga"));
}

TEST_CASE("regression: test and diagnose give another program's picture one verdict") {
  const Sandbox box;
  box.write("s.txt", student::scene_file(homework_world()));
  box.write("s.suite", "Case s { options \"--edition mit2004 -size 64 48 -shadows\" }");
  box.nestray("test s.suite --update");
  for (const auto& [program, status] :
       std::vector<std::pair<student::Program, int>>{{{{}, student::Aim::TopLeft}, 0},
                                                     {{{}, student::Aim::Jittered, 4}, 0},
                                                     {{{"no ambient"}}, 1}}) {
    box.write("p.ppm", student::picture_file(homework_world(), program));
    CHECK(box.nestray("test s.suite --renderer 'cp p.ppm {out}'").status == status);
    CHECK(box.nestray("diagnose s.txt p.ppm --edition mit2004 -shadows").status == status);
  }
}

TEST_CASE("regression: another program may not lose a thin wire either") {
  const Sandbox box;
  box.write(
      "wire.txt",
      R"(Settings { size 200 200 }  Param on 1  OrthographicCamera { center 0 0 9 }  Sphere { }
    If on { Box { min 1.5 0 0  max 2 0.02 0.1 } })");
  box.nestray("test . --update");
  CHECK(box.nestray("test . --renderer 'nestray {scene} -D on=0 -o {out}' --keep kept").status ==
        1);
  CHECK(box.nestray("diagnose wire.txt kept/wire.png").status == 1);
}

TEST_CASE("regression: a right picture of a few stars is right, whichever rows are sampled") {
  const Sandbox box;
  box.write("stars.txt", R"(OrthographicCamera { center 0 0 9 }
    Repeat i 40 { Sphere { center (4 * random(i) - 2) (4 * random(i, 1) - 2) 0  radius 0.005 } })");
  CHECK(box.shell("nestray stars.txt && nestray diagnose stars.txt stars.png").status == 0);
}

TEST_CASE("regression: --update warns of a reference that can test little") {
  const Sandbox box;
  box.write("flat.txt", "Background { color 1 0 0 }");
  box.write("glass.txt", R"(PerspectiveCamera { center 0 0 5 }  Background { color 0 1 0 }
    Material { diffuseColor 0 0 0  transparentColor 0.9 0.9 0.9  indexOfRefraction 1.5 }  Sphere { })");
  box.write("s.suite", R"(Suite { edition mit2004  options "-size 30 30 -bounces 3" }
    Case flat { }  Case glass { }  Case clear { scene glass.txt  options -shade_back })");
  CHECK_THAT(box.nestray("test s.suite flat --update").err, holds("all one colour"));
  CHECK_THAT(box.nestray("test s.suite glass --update").err, holds("add -shade_back"));
  CHECK_THAT(box.nestray("test s.suite clear --update").err, !holds("warning"));
}

TEST_CASE(
    "regression: a statistical case passes under another seed, and says where light is lost") {
  const Sandbox box;
  box.write("s.txt", R"(Settings { integrator path  size 96 96  samples 32 }  Param tint 1
    Background { color 0 0 0 }  AreaLight { center 0 9 0  direction 0 -1 0  size 1 1  color 90 90 90 }
    PerspectiveCamera { center 0 2 4  lookAt 0 0 0  angle 30 }  Plane floor { }
    PhysicalMaterial { color tint tint tint  transmission 1  roughness 0 }  Sphere ball { center 0 1.5 0  radius 0.5 })");
  box.write("s.suite", "Case s { reference s.pfm  statistical on }");
  box.nestray("test s.suite --update");
  CHECK_THAT(box.nestray("test s.suite --seed 5 --samples 8").out, holds("ok    s: a bias of "));
  CHECK_THAT(box.nestray("test s.suite --seed 5 -D tint=0.3").out,
             holds("% darker on /floor, under /ball"));
}

}  // namespace
}  // namespace nr::test
