// compressed/ holds one textured model four times. gltfpack made meshopt.glb from plain.glb, and
// glTF Transform made draco.glb. In webp.gltf its picture is a lossless WebP file.

#include "base/system/companion.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

TEST_CASE(
    "formats: a compressed glTF file looks like the plain one, and a damaged one is refused") {
  const std::string file = GENERATE("draco.glb", "meshopt.glb", "webp.gltf");
  const Sandbox box;
  const auto draw = [&](const std::filesystem::path& model, const std::string& picture) {
    return box.nestray("'" + model.string() + "' " + picture +
                       " --size 80x80 --strict --view 3 3 5 0 0 0 0 1 0 40");
  };
  const std::filesystem::path folder = in_project("tests/formats/compressed");
  const Outcome outcome = draw(folder / file, "packed.png");
  if (!find_companion("libnestray_" + file.substr(0, file.find('.')) + ".so")) {
    CHECK_THAT(outcome.err, holds("built without"));
    return;
  }
  draw(folder / "plain.glb", "plain.png");
  CHECK(box.nestray("diff plain.png packed.png --tolerance 6 --stray 1").status == 0);

  const std::string spoil =
      "sed -e 's/DRACO/DRAKO/; s/ATTRIBUTES/ATTRIBUTEZ/; s/base64,UklGR/base64,UklGA/' ";
  box.shell("LC_ALL=C " + spoil + "'" + (folder / file).string() + "' > " + file);
  CHECK(draw(file, "spoilt.png").status == 2);
}

}  // namespace
}  // namespace nr::test
