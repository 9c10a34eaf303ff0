#include "image/codecs/decode.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

const std::string kSmall = "Settings { size 16 12 }  Sphere { }";

/// A shell function that waits, for a minute at most, until a command succeeds.
const std::string kUntil = R"(wait_for() {
  tries=0
  until "$@"; do
    tries=$((tries + 1))
    [ $tries -lt 1200 ] || { kill $!; exit 9; }
    sleep 0.05
  done
}
)";

}  // namespace

TEST_CASE("cli: a picture takes the scene's name, in the working directory") {
  const Sandbox box;
  box.write("models/ball.v2.txt", kSmall);
  const Outcome outcome = box.nestray("models/ball.v2.txt");
  CHECK(outcome.status == 0);
  CHECK(outcome.out == "ball.v2.png\n");
  CHECK_THAT(outcome.err, holds("1 primitive, 16 x 12, 9 samples, edition native (the default)"));
  CHECK(read_picture(box / "ball.v2.png").width() == 16);
  CHECK(box.nestray("render - a.png --quiet < models/ball.v2.txt").err.empty());
  CHECK(box.read("a.png") == box.read("ball.v2.png"));
  CHECK(box.shell("NESTRAY_OUTPUT_FOLDER=models nestray models/ball.v2.txt").out ==
        "models/ball.v2.png\n");
  CHECK_THAT(box.nestray("models/ball.v2.txt --stats").out, holds("camera rays  1,728\n"));
}

TEST_CASE("cli: a PNG file says whether it is sRGB") {
  // The length, the type, the perceptual intent, and the CRC that zlib gives.
  const std::string chunk("\0\0\0\1sRGB\0\xAE\xCE\x1C\xE9", 13);
  const Sandbox box;
  box.write("lit.txt", "Settings { encoding srgb  size 4 4 }  Sphere { }");
  box.write("plain.txt", kSmall);
  REQUIRE(box.shell("nestray lit.txt --normals n.png && nestray plain.txt").status == 0);
  CHECK(box.read("lit.png").find(chunk) < box.read("lit.png").find("IDAT"));
  CHECK(box.read("n.png").find("sRGB") == std::string::npos);
  CHECK(box.read("plain.png").find("sRGB") == std::string::npos);
}

TEST_CASE("cli: a mesh alone is a scene") {
  const Sandbox box;
  box.write("my part.OBJ", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
  CHECK(box.nestray("'my part.OBJ' --size 32 32 --alpha").status == 0);
  CHECK(read_picture(box / "my part.png").alpha(13, 18) == 1);
}

TEST_CASE("cli: a course's command line writes only the files that it names") {
  const Sandbox box;
  box.write("s.txt", "Material { }  Sphere { }");
  const Outcome outcome = box.nestray(
      "-input s.txt -size 9 9 -depth 0 9 d.tga -render_samples s.tga 4 -render_filter f.tga 4");
  CHECK_THAT(outcome.err, holds("edition mit2004 (the default with -input)"));
  CHECK(box.shell("ls").out == "d.tga\nf.tga\ns.tga\ns.txt\n");
  CHECK(read_picture(box / "s.tga").stored(18, 17) == grey(1));
  CHECK(read_picture(box / "f.tga").stored(18, 18) == grey(1));
  CHECK(read_picture(box / "f.tga").stored(2, 2) == Color{0, 0, 127 / 255.0});
}

TEST_CASE("cli: the edition comes from the first rule that applies") {
  const Sandbox box;
  box.write("told.txt", "Edition mit2004  Group { num_objects 0 }");
  box.write("old.txt", "Group { num_objects 0 }");
  const auto edition = [&](const std::string& command) {
    return box.shell(command + " | head -1").out;
  };
  CHECK_THAT(edition("nestray info told.txt --edition native"), holds("native (from --edition)"));
  CHECK_THAT(edition("NESTRAY_EDITION=native nestray info told.txt"),
             holds("mit2004 (from its Edition line)"));
  CHECK_THAT(edition("NESTRAY_EDITION=native nestray info old.txt"),
             holds("native (from NESTRAY_EDITION)"));
  CHECK_THAT(edition("nestray info -input old.txt"), holds("mit2003 (it writes num_objects)"));
}

TEST_CASE("cli: a job that fails gives status 2 and the place, and leaves the old picture") {
  const auto [text, place] = GENERATE(table<std::string, std::string>({
      {"\nTriangleMesh { obj_file gone.obj }", "s.txt:2:25: error"},
      {"Spere { }", "s.txt:1:1: error"},
      {"Group {\n  Sphere { }", "s.txt:1:7: error"},
      {"Materials { Material { } }\nMaterialIndex 1", "s.txt:2:15: error"},
      {"Transform { Scale 1 0 1  Sphere { } }", "s.txt:1:13: error"},
  }));
  const Sandbox box;
  box.write("s.txt", text);
  box.write("s.png", "old");
  const Outcome outcome = box.nestray("s.txt");
  CHECK(outcome.status == 2);
  CHECK(outcome.err.starts_with(place));
  CHECK(box.read("s.png") == "old");
  CHECK(box.shell("ls -A").out == "s.png\ns.txt\n");
}

TEST_CASE("cli: a job that cannot be done says why") {
  const auto [command, reason] = GENERATE(table<std::string, std::string>({
      {"nestray", "name a scene"},
      {"nestray bal.txt", "no such file; did you mean 'ball.txt'?"},
      {"nestray chek ball.txt", "did you mean 'check'?"},
      {"nestray .", "cannot read '.'"},
      {"nestray ball.txt ball.txt", "png"},
      {"nestray ball.txt a.png b.png", "one word too many"},
      {"nestray ball.txt -o a.png -o b.png", "given twice, with 'a.png' and 'b.png'"},
      {"nestray ball.txt -jitter --samples 4", "always take 9 samples"},
      {"nestray ball.txt -random_samples 4 -filter", "always take 9 samples"},
      {"nestray ball.txt missing/a.png", "there is no folder 'missing'"},
      {"nestray ball.txt --normals ./ball.png", "two results"},
      {"nestray ball.txt a.jpg --alpha", "cannot hold it"},
      {"nestray ball.txt --edition mit1999", "the editions are"},
      {"nestray ball.txt --camera top", "no node is named 'top'"},
      {"nestray ball.txt --axes --strict", "a warning fails"},
      {"NESTRAY_SIMD=mmx nestray ball.txt", "this machine runs only"},
      {"ulimit -f 1; nestray ball.txt --size 99 99 --normals n.bmp", "cannot write"},
      {"nestray info ball.txt > /dev/full", "cannot write to standard output"},
  }));
  const Sandbox box;
  box.write("ball.txt", kSmall);
  box.nestray("ball.txt --size 3x3");
  const std::string old = box.read("ball.png");
  const Outcome outcome = box.shell(command);
  INFO(command);
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, holds(reason));
  CHECK(box.read("ball.png") == old);
  CHECK(box.shell("ls -A").out == "ball.png\nball.txt\n");
}

TEST_CASE("cli: a picture is never written over a file that the scene reads") {
  const Sandbox box;
  box.write("ball.txt", kSmall);
  box.write("wood.txt", "Material { texture wood.png }  Box { }");
  box.nestray("ball.txt wood.png");
  const std::string texture = box.read("wood.png");
  CHECK_THAT(box.nestray("wood.txt").err, holds("this job reads 'wood.png'"));
  CHECK(box.read("wood.png") == texture);
}

TEST_CASE("cli: --axes draws a named node's frame in red, green and blue") {
  const Sandbox box;
  box.write("s.txt",
            "OrthographicCamera { center 0 0 5  size 4 }  Plane { normal 0 0 1 }\n"
            "Transform a { Translate -1 0 0 }  Transform b { Translate 1 0 0  YRotate 90 }");
  REQUIRE(box.nestray("s.txt --size 200 200 --samples 1 --axes").status == 0);
  const Picture picture = read_picture(box / "s.png");
  CHECK(picture.stored(60, 100) == Color{1, 0, 0});
  CHECK(picture.stored(50, 90) == Color{0, 1, 0});
  CHECK(picture.stored(160, 100) == Color{0, 0, 1});
  CHECK(picture.stored(40, 100) == grey(0.8));
}

TEST_CASE("cli: a long render shows its progress, and Ctrl-C ends it with 130 and no file") {
  const Sandbox box;
  box.write("s.txt", "Sphere { }");
  const Outcome outcome = box.shell(kUntil + R"(
    nestray s.txt --size 8000 8000 --samples 400 --threads 1 2> ../log &
    wait_for grep -qs 'rendering: .*%, .* left' ../log
    kill -INT $!
    wait $!)");
  CHECK(outcome.status == 130);
  CHECK(box.shell("ls -A").out == "s.txt\n");
}

TEST_CASE("cli: --watch follows every file of the scene, and survives errors") {
  const Sandbox box;
  box.write(
      "s.txt",
      "Settings { size 8 8 }  Include part.txt  Sphere { center 99 0 0 }  PerspectiveCamera { }");
  const Outcome outcome = box.shell(kUntil + R"(
    has_run() { [ $(grep -c watching log) -ge $1 ]; }
    save() { echo "$1" > new; mv new part.txt; }
    : > log
    nestray s.txt --watch 2>> log &
    wait_for has_run 1
    save 'Background { color 1 0 0 }'
    wait_for has_run 2
    cp s.png first.png
    save 'Background { color 1 0 }'
    wait_for has_run 3
    cp s.png kept.png
    save 'Background { color 0 0 1 }'
    wait_for has_run 4
    kill -INT $!
    wait $!)");
  CHECK(outcome.status == 130);
  CHECK_THAT(box.read("log"),
             holds("cannot find the file 'part.txt'") && holds("part.txt:1:14: error"));
  CHECK(read_picture(box / "first.png").stored(0, 0) == Color{1, 0, 0});
  CHECK(box.read("kept.png") == box.read("first.png"));
  CHECK(read_picture(box / "s.png").stored(0, 0) == Color{0, 0, 1});
}

}  // namespace nr::test
