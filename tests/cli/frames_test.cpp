// Runs of frames, and films.

#include <fmt/format.h>

#include "support/catch.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

const std::string kRollingBall = R"(
  PerspectiveCamera { center 0 1 6  lookAt 0 0 0 }  DirectionalLight { direction 1 -2 -1 }
  Settings { size 33 21  fps 10  duration 0.5 }
  Transform { Keyframes { key 0 { Translate -1 0 0 }  key 0.5 { Translate 1 0 0 } }  Sphere { } }
)";

std::string probed(const Sandbox& box, const std::string& film) {
  return box
      .shell(
          "ffprobe -v error -count_frames -of csv=p=0 "
          "-show_entries stream=width,height,nb_read_frames ./" +
          film)
      .out;
}

TEST_CASE("cli: frame 57 alone has the bytes of frame 57 of a whole run") {
  const Sandbox box;
  for (const std::string name : {"ants", "reach", "flight", "wave", "slerp", "gimbal", "car"}) {
    INFO(name);
    const std::string render = fmt::format("'{}' --size 64x48 --samples 2 ",
                                           in_project("scenes/" + name + ".txt").string());
    REQUIRE(box.nestray(render + "all####.png --frames 0-58").status == 0);
    REQUIRE(box.nestray(render + "one####.png --frames 57").status == 0);
    REQUIRE(box.nestray(render + "timed.png --time 2.375").status == 0);
    CHECK(box.read("one0057.png") == box.read("all0057.png"));
    CHECK(box.read("timed.png") == box.read("all0057.png"));
    CHECK(box.read("all0020.png") != box.read("all0057.png"));
  }
}

TEST_CASE("cli: --frames names its files, and --fps gives their times") {
  const Sandbox box;
  box.write("ball.txt", kRollingBall);
  CHECK(box.nestray("ball.txt --frames 0-4x2,11").out ==
        "ball_0000.png\nball_0002.png\nball_0004.png\nball_0011.png\n");
  CHECK(box.nestray("ball.txt fast##.png --frames 8 --fps 40").out == "fast08.png\n");
  CHECK(box.read("fast08.png") == box.read("ball_0002.png"));
  CHECK(box.nestray("ball.txt a####.png").out ==
        "a0000.png\na0001.png\na0002.png\na0003.png\na0004.png\n");
  CHECK(box.nestray("ball.txt a####.png --frames 3-5 --skip-existing").out == "a0005.png\n");
}

TEST_CASE("cli: with no duration, the frames run to the last pose, or once round a loop") {
  const Sandbox box;
  const auto frames_of = [&](const std::string& scene) {
    box.write("s.txt", scene);
    return box.shell("nestray s.txt s##.png --size 4x4 --fps 10 | wc -l").out;
  };
  const std::string keys = "key 0 { }  key 1 { Translate 1 0 0 } } Sphere { } }";
  CHECK(frames_of("Transform { Keyframes { " + keys) == "11\n");
  CHECK(frames_of("Transform { Keyframes { loop " + keys) == "10\n");
  CHECK(frames_of("Let time (time - 2)  Transform { Keyframes { " + keys) == "31\n");
  CHECK(frames_of("Track r { key 0 1  key 2 3 }  Track unused { key 9 0 }  Sphere { radius (r(time "
                  "- 1)) }") == "31\n");
  const std::string tracks = "Track a { key 0 1  key 1 2 }  Track b { key 1 2  key 3 1 }\n";
  CHECK(frames_of(tracks + "If (time > 1) { Sphere { radius (b(time)) } } "
                           "Else { Sphere { radius (a(time)) } }") == "31\n");
  CHECK(frames_of(tracks + "Sphere { radius (a(time / 4)) }") == "41\n");
  CHECK(frames_of(tracks + "Sphere { radius (a(time * 0.8)) }") == "14\n");
  CHECK(frames_of(tracks + "Sphere { radius (a(time) * (1.05 - time)) }") == "11\n");
  CHECK(frames_of(tracks + "Sphere { radius (a(time % 1)) }") == "11\n");
}

TEST_CASE("cli: frames that cannot be written as asked are refused before any is") {
  const Sandbox box;
  box.write("ball.txt", kRollingBall);
  box.write("endless.txt", "Sphere { radius (1 + time) }");
  for (const auto& [words, cause] : std::vector<std::pair<std::string, std::string>>{
           {"ball.txt b.png --frames 0-3", "put #### in its name"},
           {"ball.txt --frames 5-2", "runs backward"},
           {"ball.txt --frames 0-9x0", "at least 1"},
           {"ball.txt --frames 1..9", "expected frames such as"},
           {"ball.txt --frames 0-1 --fps 0", "--fps"},
           {"ball.txt --frames 0-1 --fps 30/0", "a ratio such as"},
           {"ball.txt --frames 0 --frames 2", "given twice"},
           {"ball.txt b.mp4 --alpha", "cannot hold --alpha"},
           {"endless.txt --frames all", "how long it lasts"}}) {
    const Outcome outcome = box.nestray(words);
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, holds(cause));
  }
  CHECK(box.shell("ls").out == "ball.txt\nendless.txt\n");
}

TEST_CASE("cli: a film holds every frame, under any name") {
  const Sandbox box;
  box.write("ball.txt", kRollingBall);
  CHECK(box.nestray("ball.txt 'a:b; touch $X.mp4'").status == 0);
  CHECK(probed(box, "'a:b; touch $X.mp4'") == "34,22,5\n");
  CHECK(box.nestray("ball.txt ./-i.webm --frames 0-2").status == 0);
  CHECK(probed(box, "-i.webm") == "34,22,3\n");
  CHECK(box.nestray("ball.txt b%d.GIF").status == 0);
  CHECK(probed(box, "b%d.GIF") == "33,21,5\n");
  CHECK(box.shell("ls -A | wc -l").out == "4\n");
}

TEST_CASE("cli: a film's frames are the pictures") {
  const Sandbox box;
  box.write("ball.txt", kRollingBall);
  REQUIRE(box.shell("nestray ball.txt b.gif && nestray ball.txt --frames 2,3 && "
                    "ffmpeg -v error -i b.gif -start_number 0 -pix_fmt rgb24 g%d.png")
              .status == 0);
  CHECK(box.nestray("diff g3.png ball_0003.png --tolerance 12").status == 0);
  CHECK(box.nestray("diff g3.png ball_0002.png --tolerance 12").status == 1);
}

TEST_CASE("cli: a film lasts as long as its frames, at a rate that players honour") {
  const Sandbox box;
  box.write("ball.txt", kRollingBall);
  const auto probe = [&](const std::string& words, const std::string& entries) {
    return box
        .shell(fmt::format("ffprobe -v error -of csv=p=0 -show_entries {} $(nestray ball.txt {}) | "
                           "uniq -c | xargs",
                           entries, words))
        .out;
  };
  // A GIF's packets last for hundredths of a second.
  CHECK(probe("a.gif --fps 60 --frames 0-59", "packet=duration") == "50 2\n");
  CHECK(probe("a.gif --fps 200 --frames 0-39", "packet=duration") == "10 2\n");
  CHECK(probe("a.gif --fps 25 --frames 0-6", "packet=duration") == "7 4\n");
  CHECK(probe("a.mp4 --fps 30000/1001", "stream=r_frame_rate") == "1 30000/1001\n");
  for (const std::string name : {"a.mp4", "a.webm"}) {
    CHECK(probe(name, "format=duration") == "1 0.500000\n");
    CHECK(probe(name, "stream=color_transfer,color_primaries") == "1 iec61966-2-1,bt709\n");
  }
  // A player can start before the whole file has come.
  CHECK(box.read("a.mp4").find("moov") < box.read("a.mp4").find("mdat"));
}

TEST_CASE("cli: without ffmpeg, a film says how to get it before it reads the scene") {
  const Sandbox box;
  const Outcome outcome = box.shell("p=$(command -v nestray); PATH=/nowhere $p missing.txt b.mp4");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, holds("needs ffmpeg") && holds("apt install ffmpeg"));
}

TEST_CASE("cli: a film that fails leaves the old one as it was") {
  const Sandbox box;
  box.write("b.mp4", "old");
  box.write("shrinks.txt", "Settings { size 16 16 }  Sphere { radius (sqrt(0.1 - time)) }");
  const Outcome late = box.nestray("shrinks.txt b.mp4 --frames 0-9");
  CHECK(late.status == 2);
  CHECK_THAT(late.err, holds("in frame 3, where time is 0.125"));
  box.write("bin/ffmpeg", "#!/bin/sh\necho no such encoder >&2\nexit 1\n");
  const Outcome broken =
      box.shell("chmod +x bin/ffmpeg; PATH=$PWD/bin:$PATH nestray shrinks.txt b.mp4 --frames 0-1");
  CHECK(broken.status == 2);
  CHECK_THAT(broken.err, holds("it said: no such encoder"));
  CHECK(box.read("b.mp4") == "old");
  CHECK(box.shell("ls -A").out == "b.mp4\nbin\nshrinks.txt\n");
}

}  // namespace
}  // namespace nr::test
