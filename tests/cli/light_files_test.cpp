// Files of floats, --exposure, --tonemap and --denoise, through the commands.

#include "image/codecs/decode.h"
#include "support/denoiser.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

class GlowingBox : public Sandbox {
 public:
  GlowingBox() {
    write("s.txt",
          "Settings { size 40 40  samples 1 }  Background { color 0.26 0.26 0.26 }\n"
          "OrthographicCamera { center 0 0 9  size 8 }\n"
          "Material { diffuseColor 0 0 0  emissiveColor 4 2 0.5 }  Transform ball { Sphere { "
          "radius 2 } }");
  }

  Picture picture(const std::string& name, const std::string& options = "") const {
    REQUIRE(nestray("s.txt " + name + " " + options).status == 0);
    return read_picture(*this / name);
  }
};

TEST_CASE("cli: exposure and the tone map change bytes, and leave floats alone") {
  const GlowingBox box;
  CHECK(box.picture("a.png", "--exposure 1").bytes()[0] == 133);
  CHECK(box.picture("a.png", "--tonemap neutral").bytes()[0] == 56);
  CHECK(box.picture("a.png", "--exposure 2 --tonemap neutral --samples 4").bytes()[0] == 224);
  for (const char* name : {"a.exr", "a.pfm", "a.hdr"}) {
    CHECK(box.picture(name, "--exposure 2 --tonemap neutral --encoding srgb").stored(20, 20) ==
          Color{4, 2, 0.5});
  }
}

TEST_CASE("cli: axes are drawn over the exposed picture") {
  const GlowingBox box;
  const Picture picture = box.picture("a.png", "--exposure -3 --axes --size 200x200");
  CHECK(picture.stored(108, 100) == Color{1, 0, 0});
}

TEST_CASE("cli: a film is exposed as a picture is") {
  const GlowingBox box;
  box.shell("nestray s.txt a.mp4 --frames 0 --exposure 1 && ffmpeg -i a.mp4 a.png");
  CHECK(near(read_picture(box / "a.png").stored(0, 0), grey(0.52), 0.02));
}

TEST_CASE("cli: a suite keeps references of floats, and sees a change beyond white") {
  const std::string name = GENERATE("a.exr", "a.pfm");
  const GlowingBox box;
  box.write("all.suite", "Case a { scene s.txt  reference " + name + " }");
  REQUIRE(box.nestray("test all.suite --update").status == 0);
  CHECK(read_picture(box / name).stored(20, 20) == Color{4, 2, 0.5});
  CHECK(box.nestray("test all.suite").status == 0);
  CHECK(box.shell("sed -i 's/Color 4/Color 5/' s.txt; nestray test all.suite --keep kept").status ==
        1);
  CHECK(box.nestray("diff kept/" + name + " " + name).status == 1);
  CHECK(box.shell("head -c 300 " + name + " > cut; nestray diff cut cut").status == 2);
}

TEST_CASE("cli: parts merge only into a file that a whole render would equal") {
  const GlowingBox box;
  box.shell("for name in a a.hdr a.exr; do nestray s.txt --shard 1/1 -o $name.part; done");
  CHECK_THAT(box.nestray("merge a.part -o b.exr").err, holds("-o NAME.exr.part"));
  CHECK_THAT(box.nestray("merge a.hdr.part -o b.exr").err, holds("only into an HDR file"));
  CHECK_THAT(box.nestray("merge a.exr.part -o b.png").err, holds("only into an EXR, PFM or HDR"));
  CHECK_THAT(box.nestray("s.txt --alpha --shard 1/1 -o a.pfm.part").err, holds("cannot hold it"));
  CHECK(box.read("a.hdr.part").starts_with("nestray part 1\n"));
  CHECK(box.read("a.exr.part").starts_with("nestray part 2\n"));
}

TEST_CASE("cli: without Open Image Denoise the job stops, and says how to get it") {
  const GlowingBox box;
  // The second is a library, but not that one.
  const std::string library = GENERATE("/no/such/library.so", "libm.so.6");
  const Outcome outcome =
      box.shell("NESTRAY_OIDN=" + library +
                " nestray s.txt --denoise --size 2000x2000 --samples 60000 --time-limit 20");
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, holds("--denoise needs Open Image Denoise") && holds("conda install") &&
                              holds(library));
  CHECK(!box.has("s.png"));
}

TEST_CASE("cli: denoising keeps the region, the alpha, the exposure and the light beyond white") {
  if (skips_denoising()) {
    return;
  }
  const GlowingBox box;
  const Picture picture = box.picture("a.exr", "--denoise --alpha --region 10 0 30 36");
  REQUIRE((picture.width() == 30 && picture.height() == 36));
  CHECK(near(picture.stored(10, 20), {4, 2, 0.5}, 0.2));
  CHECK((picture.alpha(10, 20) == 1 && picture.alpha(29, 0) == 0));
  CHECK(near(box.picture("a.png", "--denoise --exposure 1").stored(4, 4), grey(0.52), 0.04));
  CHECK_THAT(box.nestray("s.txt --denoise --axes --shard 1/2").err, holds("--axes cannot"));
  REQUIRE(box.nestray("s.txt --denoise --shard 1/1 -o 1.part").status == 0);
  CHECK(box.shell("NESTRAY_OIDN=none nestray merge 1.part -o b.png").status == 0);
  CHECK_THAT(box.shell("for i in 1 2; do nestray s.txt --denoise --shard $i/2 -o $i.part; done\n"
                       "NESTRAY_OIDN=none nestray merge ?.part -o c.png")
                 .err,
             holds("made with --denoise, which needs"));
}

}  // namespace
}  // namespace nr::test
