#include "courses/exported.h"

namespace nr::test {
namespace {

/// Runs an export that must fail and leave the folder as it was. Returns its messages.
std::string refusal_of(const Sandbox& box, const std::string& arguments) {
  const std::string list = "find . -type f -exec cksum {} + | grep -v '\\./\\.' | sort; ls -AR";
  const std::string before = box.shell(list).out;
  const Outcome outcome = box.nestray("export " + arguments);
  CHECK(outcome.status == 2);
  CHECK(box.shell(list).out == before);
  return outcome.err;
}

}  // namespace

TEST_CASE("export: the example scenes keep to every course's grammar") {
  const std::string edition = GENERATE(from_range(course_names()));
  const std::string name = GENERATE("car", "humanoid", "lamp", "robot-arm", "stopwatch", "table");
  const Sandbox box;
  const std::string scene = in_project("scenes/" + name + ".txt").string();
  REQUIRE(box.nestray("export '" + scene + "' --to " + edition).status == 0);
  const std::string fault = strict_fault(edition, box / (name + "-" + edition + ".txt"));
  INFO(name << " in " << edition << ": " << fault);
  CHECK(fault.empty());
}

TEST_CASE("export: -D, --time, --camera and --size choose what is written") {
  const Exported copy = exported(R"(Param r 1  Sphere { center time 0 0  radius r }
      PerspectiveCamera wide { center 0 0 9  angle 70 }  PerspectiveCamera { center 0 0 5 })",
                                 "tsinghua", "-D r=3 --time 2 --camera wide --size 64x48");
  CHECK_THAT(copy.text, holds("Sphere { center 2 0 0  radius 3 }"));
  CHECK_THAT(copy.text, holds("angle 70\n  width 64\n  height 48\n"));
  CHECK_THAT(copy.warnings, holds("stretches a picture"));
}

TEST_CASE("export: paths are single words that lead from where the course's program runs") {
  const Sandbox box;
  box.write("in.txt", "Box { }");
  box.shell("mkdir testcases 'my work'");
  REQUIRE(box.nestray("export in.txt --to tsinghua -o testcases/a.txt").status == 0);
  CHECK(strict_fault("tsinghua", box / "testcases/a.txt", box / "").empty());
  for (const std::string& name : {std::string("a b"), std::string("a_b"), std::string(150, 'x')}) {
    REQUIRE(box.nestray("export in.txt --to mit2004 -o 'my work/" + name + ".txt'").status == 0);
    CHECK(strict_fault("mit2004", box / ("my work/" + name + ".txt")).empty());
  }
  CHECK(box.shell("ls my*/*.obj | wc -l").out == "3\n");
}

TEST_CASE("export: a scene past the limit is refused without being expanded") {
  const Sandbox box;
  const std::string tower =
      "Define d(n) { If (n) { Repeat i 10 { Instance d(n - 1) } } Else { Sphere { } } }\n";
  box.write("in.txt", tower + "Instance d(12)");
  CHECK_THAT(refusal_of(box, "in.txt --to gloo"),
             holds("1,000,000,000,000 shapes, and the limit of an export is 1,000,000"));
  std::string mesh = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
  for (int i = 0; i < 1001; ++i) {
    mesh += "f 1 2 3\n";
  }
  box.write("a.obj", mesh);
  box.write("in.txt",
            "Define a { Repeat i 1000 { TriangleMesh { obj_file a.obj } } }  Repeat i 100 { "
            "Instance a }");
  CHECK_THAT(refusal_of(box, "in.txt --to gloo"), holds("100,100,000 primitives"));
  box.write("in.txt", "Repeat i 2001 { Cone { topRadius (i / 2001) } }");
  CHECK_THAT(refusal_of(box, "in.txt --to gloo"), holds("more than 2,000 files"));
  // What is not drawn does not count.
  CHECK_THAT(exported(tower + "Transform { Scale time 1 1  Instance d(12) }", "mit2004").text,
             holds("numObjects 0"));
}

TEST_CASE("export: the limits count what is written") {
  const Sandbox box;
  // A capsule is three objects, and a torus 64 x 32 x 2 triangles.
  box.write("in.txt", "Define a { Repeat i 1000 { Capsule { } } }  Repeat i 334 { Instance a }");
  CHECK_THAT(refusal_of(box, "in.txt --to mit2004"), holds("more than 1,000,000 objects"));
  box.write("in.txt", "Define a { Repeat i 1000 { Torus { } } }  Repeat i 25 { Instance a }");
  CHECK_THAT(refusal_of(box, "in.txt --to mit2004"), holds("more than 100,000,000 primitives"));
  box.write("in.txt", R"(
      Define d(n) { If (n) { Repeat i 100 { Instance d(n - 1) } } Else { Sphere { } } }
      Instance d(160))");
  CHECK_THAT(refusal_of(box, "in.txt --to mit2004"), holds("has too many shapes to count"));
}

TEST_CASE("export: a file beside the scene is replaced only if an earlier export made it") {
  const Sandbox box;
  box.write("out-box.obj", "my own");
  box.write("out-torus.obj/mine", "");
  const std::string names = "out-box-2.obj\nout-box.obj\nout-torus-2.obj\nout-torus.obj\n";
  const auto listing = [&] { return box.shell("ls -d *.obj | LC_ALL=C sort").out; };
  CHECK_THAT(exported(box, "Box { }  Torus { }", "mit2004").text, holds("obj_file out-box-2.obj"));
  CHECK(listing() == names);

  const std::string thin_torus = box.read("out-torus-2.obj");
  exported(box, "Box { }  Torus { minor 0.5 }", "mit2004");
  CHECK(box.read("out-torus-2.obj") != thin_torus);
  CHECK(listing() == names);

  // With the old scene gone, only equal bytes vouch for a file.
  box.shell("rm out.txt");
  CHECK_THAT(exported(box, "Box { }  Torus { }", "mit2004").text, holds("out-torus-3.obj"));
  CHECK(!box.has("out-box-3.obj"));
  CHECK(box.read("out-box.obj") == "my own");

  // The old scene names this one, but the new one reads it.
  CHECK_THAT(exported(box, "Box { }  TriangleMesh { obj_file out-box-2.obj }", "mit2004").text,
             holds("out-box-3.obj"));
}

TEST_CASE("export: a mesh that the user made or changed stays, though the old scene names it") {
  const Sandbox box;
  box.write("out.txt", "TriangleMesh { obj_file out-box.obj }");
  box.write("out-box.obj", "my own");
  CHECK_THAT(exported(box, "Box { }", "mit2004").text, holds("obj_file out-box-2.obj"));
  CHECK(box.read("out-box.obj") == "my own");
  const std::string changed = box.read("out-box-2.obj") + "f 1 2 3\n";
  box.write("out-box-2.obj", changed);
  CHECK_THAT(exported(box, "Box { }", "mit2004").text, holds("obj_file out-box-3.obj"));
  CHECK(box.read("out-box-2.obj") == changed);
}

TEST_CASE("export: the default name replaces only an export as it was written") {
  const Sandbox box;
  box.write("in.txt", "Param r 1  Sphere { radius r }");
  REQUIRE(box.nestray("export in.txt --to gloo").status == 0);
  CHECK(box.nestray("export in.txt --to gloo -D r=2").status == 0);
  box.write("in-gloo.txt", box.read("in-gloo.txt") + "\n");
  CHECK_THAT(refusal_of(box, "in.txt --to gloo"), holds("with -o"));
  CHECK(box.nestray("export in.txt --to gloo -o in-gloo.txt").status == 0);
}

TEST_CASE("export: the summary has the course's flags for what its scenes cannot say") {
  const std::string mirror = "Material { reflectiveColor 1 1 1 }  Sphere { }";
  const std::string glass = "Material { transparentColor 1 1 1 }  Sphere { }";
  const auto [source, edition, flags] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {"Settings { bounces 3 }" + mirror, "mit2016", "-shadows -bounces 3"},
      {"Settings { shadows off  size 30 20 }  Sphere { }", "mit2003", "-size 30 20 -no_shadows"},
      {"Settings { shadows off }" + glass, "mit2004", "-bounces 5 -shade_back"},
      {"PerspectiveCamera { center 0 0 0 }  Box { }", "aalto", "-shadows -shade_back"},
  }));
  const Sandbox box;
  box.write("in.txt", source);
  CHECK_THAT(box.nestray("export in.txt -o out.txt --to " + edition).err,
             holds("these flags: " + flags + "\n"));
  CHECK(box.nestray("out.txt a.png --edition " + edition + " " + flags).status == 0);
}

TEST_CASE("export: shadows that were asked for warn where the course has none") {
  CHECK_THAT(exported("Settings { shadows on }  Sphere { }", "mit2012-a4").warnings,
             holds("casts no shadows"));
}

TEST_CASE("export: a job that cannot be done writes nothing") {
  const Sandbox box;
  box.write("in.txt", "Box { }  Torus { }  SpotLight { }  TriangleMesh { obj_file b-box.obj }");
  box.write("b-box.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  box.write("c.txt/taken", "");
  CHECK_THAT(refusal_of(box, "in.txt --to mit2004 -o ./in.txt"), holds("this job reads 'in.txt'"));
  CHECK_THAT(refusal_of(box, "in.txt --to mit2004 -o b-box.obj"),
             holds("this job reads 'b-box.obj'"));
  CHECK_THAT(refusal_of(box, "in.txt --to mit2004 -o c.txt"), holds("it is a folder"));
  CHECK_THAT(refusal_of(box, "in.txt --to mit2004 -o no/c.txt"), holds("there is no folder"));
  CHECK_THAT(refusal_of(box, "in.txt --to mit2004 -o -"), holds("standard output"));
  CHECK_THAT(refusal_of(box, "in.txt --to mit2004 --strict"), holds("has no SpotLight"));
  CHECK_THAT(refusal_of(box, "in.txt --to native"), holds("choose mit2003, mit2004"));
  CHECK_THAT(refusal_of(box, "in.txt"), holds("name the course with --to"));
  CHECK_THAT(refusal_of(box, "in.txt out.txt --to gloo"), holds("with -o"));
  CHECK_THAT(refusal_of(box, "--to gloo"), holds("name a scene"));
}

TEST_CASE("export: a Rectangle keeps its outline, and a setting that is lost is named") {
  const Sandbox box;
  box.write("s.txt",
            "PerspectiveCamera { center 1 2 6  lookAt 0 0 0 }  Background { ambientLight 1 1 1 }"
            "Material { diffuseColor 1 0 0 }  Rectangle { size 3 1  normal 1 2 3 }  Settings { "
            "axes on }");
  CHECK_THAT(box.nestray("export s.txt --to mit2004 -o e.txt").err, holds("without 'axes'"));
  REQUIRE(box.nestray("s.txt a.png --size 64x64 --samples 1").status == 0);
  REQUIRE(box.nestray("e.txt b.png --size 64x64 --samples 1 --edition native").status == 0);
  CHECK(box.nestray("diff a.png b.png").status == 0);
}

}  // namespace nr::test
