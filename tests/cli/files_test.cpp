// No job loses a file, or takes another job's for its own.

#include <fmt/format.h>

#include "support/catch.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

const std::string kSwellingBall =
    "Settings { size 12 12  fps 4  duration 1 }  PerspectiveCamera { center 0 0 9 }\n"
    "Param r 1  Sphere { radius (r + time) }\n";

TEST_CASE("cli: a name that the user did not give replaces only what nestray made") {
  const auto [options, name] = GENERATE(table<std::string, std::string>(
      {{"", "s.png"}, {"--frames all", "s_0003.png"}, {"--shard 1/2", "s_1of2.part"}}));
  const Sandbox box;
  box.write("s.txt", kSwellingBall);
  REQUIRE(box.shell("nestray s.txt a.bmp && ffmpeg -v error -i a.bmp -f image2 -c:v png " + name)
              .status == 0);
  const std::string photo = box.read(name);
  const Outcome refused = box.nestray("s.txt " + options);
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, holds(name) && holds("with -o"));
  CHECK(box.read(name) == photo);
  CHECK(box.shell("ls -A | wc -l").out == "3\n");

  REQUIRE(box.shell("rm " + name + "; nestray s.txt " + options).status == 0);
  const std::string first = box.read(name);
  CHECK(box.nestray("s.txt -D r=0.2 " + options).status == 0);
  CHECK(box.read(name) != first);
}

TEST_CASE("cli: kept pictures and heat maps replace only what nestray made") {
  const Sandbox box;
  box.write("suite/s.txt", kSwellingBall);
  box.write("mine/s.png", "a photo");
  REQUIRE(box.nestray("test suite --update --keep kept").status == 0);
  CHECK(box.nestray("test suite --keep kept -D r=2").status == 1);
  CHECK(box.nestray("test suite --keep mine").status == 2);
  CHECK(box.nestray("diff kept suite/reference -o mine").status == 2);
  CHECK(box.read("mine/s.png") == "a photo");
  for (int run = 0; run < 2; ++run) {
    CHECK(box.nestray("diff kept suite/reference -o heat").status == 1);
    CHECK(box.nestray("test suite --keep kept --out-format tga --renderer 'nestray {scene} {out}'")
              .status == 0);
  }
}

TEST_CASE("cli: no frame is written over a file that another frame reads") {
  const std::string late =
      GENERATE("Material { texture f01.png }", "Include late.txt", "Material { TEXTURE f01.png }",
               "TriangleMesh { obj_file m.obj }");
  const Sandbox box;
  box.write("s.txt", kSwellingBall + "If (time > 0.6) { " + late + " }");
  box.write("late.txt", "Material { texture f01.png }");
  box.write("m.obj", "mtllib m.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n");
  box.write("m.mtl", "newmtl a\nmap_Kd f01.png\n");
  REQUIRE(box.nestray("s.txt f01.png --size 3x3").status == 0);
  const std::string texture = box.read("f01.png");
  for (const std::string frames : {"", "--frames 1", "--shard 2/4", "--skip-existing"}) {
    INFO(late << " " << frames);
    CHECK_THAT(box.nestray("s.txt f##.png " + frames).err, holds("this job reads 'f01.png'"));
    CHECK(box.read("f01.png") == texture);
    CHECK(!box.has("f00.png"));
  }
}

TEST_CASE("cli: --skip-existing keeps a frame only if it is of this very job") {
  const std::string ending = GENERATE("png", "jpg", "tga", "bmp", "hdr");
  const Sandbox box;
  box.write("s.txt", kSwellingBall + "If (time > 0.6) { Material { texture t.ppm }  Box { } }");
  box.write("t.ppm", "P3 1 1 255 9 9 9\n");
  const std::string command = "nestray s.txt f##." + ending;
  const auto drawn = [&](const std::string& options) {
    return std::stoi(box.shell(command + " --skip-existing " + options + " | wc -l").out);
  };
  REQUIRE(box.shell(command + " --frames 3").status == 0);
  CHECK(drawn("") == 3);
  CHECK(drawn("--threads 1") == 0);
  for (const std::string other : {"--size 9x9", "-D r=2", "--fps 5 --frames 0-3", "--time 0.1"}) {
    INFO(other);
    CHECK(drawn(other) == 4);
    CHECK(drawn(other) == 0);
    CHECK(drawn("") >= 3);
  }
  box.shell(fmt::format("cp f00.{0} f02.{0}", ending));
  CHECK(drawn("") == 1);
  box.write("t.ppm", "P3 1 1 255 200 9 9\n");
  CHECK(drawn("") == 4);
}

TEST_CASE("cli: --skip-existing tells films, stills and depths of other jobs too") {
  const auto [job, other] = GENERATE(
      table<std::string, std::string>({{"a.gif", "a.gif --frames 0-1"},
                                       {"a.tga", "a.tga -D r=2"},
                                       {"a.png --depth 7 9 d.png", "a.png --depth 5 9 d.png"}}));
  const Sandbox box;
  box.write("s.txt", kSwellingBall);
  CHECK(!box.nestray("s.txt --skip-existing " + job).out.empty());
  CHECK_THAT(box.nestray("s.txt --skip-existing " + job).err, holds("nothing to do"));
  CHECK(!box.nestray("s.txt --skip-existing " + other).out.empty());
}

TEST_CASE("cli: a film on a full disk fails, and leaves the old one") {
  const std::string name = GENERATE("a.gif", "a.webm", "a.mp4");
  const std::string job = GENERATE("s.txt --size 200x200 --frames 0-19", "merge 1.part");
  const Sandbox box;
  if (box.shell("unshare -rm mount -t tmpfs none .").status != 0) {
    WARN("this user cannot mount a small disk");
    return;
  }
  box.write("s.txt",
            "Material { diffuseColor 1 0.5 0 }  Repeat i 300 { "
            "Sphere { center (sin(i * 77 + time * 99)) (cos(i * 31)) 0  radius 0.05 } }");
  box.nestray("s.txt --size 200x200 --frames 0-19 --samples 1 --shard 1/1 -o 1.part");
  box.write("run",
            fmt::format("mkdir disk; mount -t tmpfs -o size=8k none disk; echo old >disk/{0}\n"
                        "nestray {1} -o disk/{0}; echo $?; ls -A disk; cat disk/{0}",
                        name, job));
  const Outcome outcome = box.shell("unshare -rm sh run");
  CHECK(outcome.out == "2\n" + name + "\nold\n");
  CHECK_THAT(outcome.err, holds("No space left"));
}

TEST_CASE("cli: the viewer gives a browser a private file and no token, and removes the file") {
  const Sandbox box;
  box.write("s.txt", kSwellingBall);
  box.write("bin/xdg-open", R"sh(#!/bin/sh
echo "$@" >words; cp "$1" page; stat -c %a "$(dirname "$1")" "$1" >modes; touch opened
)sh");
  const Outcome outcome = box.shell(R"(chmod +x bin/*; mkdir tmp
      TMPDIR=$PWD/tmp PATH=$PWD/bin:$PATH DISPLAY=:none nestray view s.txt --time-limit 60 &
      while [ ! -e opened ] && kill -0 $!; do sleep 0.01; done; kill $!; wait; ls -A tmp >left)");
  const std::string address = outcome.out.substr(0, outcome.out.find('\n'));
  REQUIRE(address.starts_with("http://127.0.0.1:"));
  CHECK_THAT(box.read("page"), holds("content=\"0;url=" + address + "\""));
  CHECK_THAT(box.read("words"), !holds(address.substr(address.size() - 33, 32)));
  CHECK(box.read("modes") == "700\n600\n");
  CHECK(box.read("left").empty());
}

}  // namespace
}  // namespace nr::test
