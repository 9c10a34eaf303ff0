// Materials as modelling tools save them.
#include "assets/obj.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

const std::string kFloorFace = "v -1 0 1\nv 1 0 1\nv 0 0 -1\nvt 0.25 0.5\n";

Phong material_from(const std::string& lines) {
  const Sandbox box;
  box.write("my wood.ppm", "P3 1 1 255  9 9 9\n");
  box.write("m.mtl", "newmtl a b\n" + lines);
  Files files;
  const ObjFile file =
      read_obj(box.write("m.obj", "mtllib m.mtl\n" + kFloorFace + "usemtl a b\nf 1 2 3"),
               Encoding::Linear, files);
  return std::get<Phong>(file.mesh.materials.at(0)->look);
}

/// Under an ambient light of 1, at the origin.
Color color_of_mesh(const Sandbox& box, const std::string& fields = "") {
  Job job;
  job.size = {1, 1};
  const Scene scene = scene_of(
      "OrthographicCamera { center 0 1 0  direction 0 -1 0  size 0.001 } Background { ambientLight "
      "1 1 1 } "
      "TriangleMesh { obj_file m.obj " +
          fields + " }",
      {}, box / "s.txt");
  return picture_of(scene, job, {.is_float = true}).stored(0, 0);
}

}  // namespace

TEST_CASE("assets: each tool's way to write transparency is understood") {
  CHECK(near(material_from("d 0.25").transparent, grey(0.75)));
  CHECK(near(material_from("Tr 0.25").transparent, grey(0.25)));
  CHECK(near(material_from("d -halo 0.25").transparent, grey(0.75)));
  CHECK(near(material_from("Tr 1.000000\nillum 2").transparent, {}));
  CHECK(near(material_from("illum 4\nTf 0.75 0.75 0.75").transparent, grey(0.25)));
  CHECK(near(material_from("illum 2\nd 1\nTf 1 1 1").transparent, {}));
  CHECK(near(material_from("illum 7\nTf 1 1 1\nd 1").transparent, {}));
  CHECK(near(material_from("Kd 0 0 0\nmap_Kd gone.png").diffuse, grey(1)));
  CHECK(material_from("illum 2\nd 0.5\nNi 1.5").refraction_index == 1);
  CHECK(material_from("illum 7\nd 0.5\nNi 1.5").refraction_index == 1.5);
  CHECK(near(material_from("illum 4\nTf 1 1 1\nKs 0.5 0.5 0.5").reflective, {}));
  CHECK(near(material_from("illum 3\nKs 0.5 0.5 0.5").reflective, grey(0.5)));
  CHECK(near(material_from("\tkd 0.25 \\\n 0.5 1").diffuse, {0.25, 0.5, 1}));
}

TEST_CASE("assets: a material that is chosen again and again is one material") {
  const Sandbox box;
  box.write("m.mtl", "newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 1 0\n");
  const std::string faces = "usemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\nusemtl lost\nf 1 2 3\n";
  Files files;
  const ObjFile file = read_obj(box.write("m.obj", "mtllib m.mtl\n" + kFloorFace + faces + faces),
                                Encoding::Linear, files);
  CHECK(std::ranges::equal(file.mesh.material_indices, std::array{0U, 1U, 2U, 0U, 1U, 2U}));
  CHECK(file.material_warnings.size() == 1);
}

TEST_CASE("assets: the options of map_Kd may be short, and stand on either side of the name") {
  const Phong phong =
      material_from(GENERATE("map_Kd -s 2 3 -o 0.5 -clamp on -mm 0.1 0.5 -cc on my wood.ppm",
                             "Map_kd \"My Wood.PPM\" -clamp on -o 0.5 0 0 -s 2 3 1 -mm 0.1 0.5"));
  CHECK(phong.texture != nullptr);
  const TextureMapping& mapping = phong.mapping;
  CHECK(std::array{mapping.scale.u, mapping.scale.v, mapping.offset.u, mapping.offset.v} ==
        std::array{2.0, 3.0, 0.5, 0.0});
  CHECK(!mapping.repeats.u);
  CHECK(!mapping.repeats.v);
  CHECK(mapping.gain == 0.5);
}

TEST_CASE("assets: the options of map_Kd move the texture") {
  const auto [options, expected] =
      GENERATE(table<std::string, Color>({{"", {1, 0, 0}},
                                          {"-s 3", {0, 0, 1}},
                                          {"-o 0.5", {0, 0, 1}},
                                          {"-s 5", {1, 0, 0}},
                                          {"-s 5 -clamp on", {0, 0, 1}},
                                          {"-mm 0.25 0.5", {0.75, 0.25, 0.25}}}));
  const Sandbox box;
  box.write("Maps/Images/t.ppm", "P3 2 1 255  255 0 0  0 0 255\n");
  box.write("Maps/m.mtl", "newmtl a\nmap_Kd " + options + " .\\images\\T.ppm\n");
  box.write("m.obj", "mtllib MAPS\\M.mtl\n" + kFloorFace + "usemtl a\nf 1/1 2/1 3/1\n");
  CHECK(near(color_of_mesh(box), expected));
  CHECK(messages_of("TriangleMesh { obj_file m.obj }", box / "s.txt").empty());
}

TEST_CASE("assets: a '#' may be part of a name, or start a comment after one") {
  const auto [defined, used] =
      GENERATE(table<std::string, std::string>({{"Material #25", "Material #25"},
                                                {"red", "red #the roof"},
                                                {"red #the roof", "red"},
                                                {"red", "red # roof"}}));
  const Sandbox box;
  box.write("Model #2.mtl",
            "newmtl Material #24\nKd 0 1 0\nnewmtl " + defined + "\nKd 1 0 0 #red\n");
  box.write("m.obj", "mtllib Model #2.mtl\n" + kFloorFace + "vn -1.#IND -1.#IND -1.#IND\nusemtl " +
                         used + "\nF 1 2 3\n");
  CHECK(near(color_of_mesh(box), {1, 0, 0}));
}

TEST_CASE("assets: a mesh alone is lit, whatever course the environment names") {
  const Sandbox box;
  box.write("m.obj", kFloorFace + "f 1 2 3");
  box.shell(
      "nestray m.obj a.png --size 9x9; NESTRAY_EDITION=tsinghua nestray m.obj b.png --size 9x9");
  CHECK(box.read("a.png") == box.read("b.png"));
}

TEST_CASE("assets: vertex colours are blended over a face, as shares or as bytes") {
  const std::string full = GENERATE("1", "255");
  const Sandbox box;
  box.write("m.obj", "v -1 0 1 " + full + " 0 0\nv 1 0 1 0 " + full + " 0\nv 0 0 -1 0 0 " + full +
                         "\nf 1 2 3\n");
  CHECK(near(color_of_mesh(box), {0.25, 0.25, 0.5}));
  CHECK(near(color_of_mesh(box, "materials off"), grey(0.8)));
}

TEST_CASE("assets: what is missing or cannot be seen is a warning, and the mesh is still drawn") {
  const auto [mtl, more, warning] = GENERATE(table<std::string, std::string, std::string>(
      {{"newmtl a\nmap_Kd gone.png", "", "m.mtl:2:8: warning: cannot find the file 'gone.png'"},
       {"newmtl a", "mtllib gone.mtl", "m.obj:8:8: warning: cannot find the file 'gone.mtl'"},
       {"newmtl b", "", "no MTL file of this mesh has the material 'a'"},
       {"newmtl a\nd 0", "", "its faces cannot be seen"},
       {"newmtl a\nillum 7\nTf 1 1 1", "", "its faces cannot be seen"},
       {"newmtl a\nKd 1,0 0,0 0,0", "", "m.mtl:2:1: warning: '1,0' is not a number"},
       {"newmtl a", "f1 2 3", "m.obj:8:1: warning: only faces are drawn"},
       {"newmtl a", "f 1 2", "m.obj:8:1: warning: this face has fewer than 3 corners"},
       {"newmtl a", "surf 0 1 0 1 1 2 3", "m.obj:8:1: warning: only faces are drawn"}}));
  const Sandbox box;
  box.write("m.mtl", mtl);
  box.write("m.obj", "mtllib m.mtl\n" + kFloorFace + "usemtl a\nf 1 2 3\n" + more);
  const Outcome outcome = box.nestray("m.obj --size 8x8");
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.err, holds(warning));
}

}  // namespace nr::test
