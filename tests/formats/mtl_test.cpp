// Materials as modelling tools save them.
#include "formats/obj/obj.h"
#include "image/codecs/encode.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

const std::string kFloorFace = "v -1 0 1\nv 1 0 1\nv 0 0 -1\nvt 0.25 0.5\n";

Phong material_from(const std::string& lines) {
  const Sandbox box;
  box.write("my wood.ppm", "P3 1 1 255  9 9 9\n");
  box.write("blue.ppm", "P3 1 1 255  128 128 255\n");
  Picture leaf(1, 1, {.has_alpha = true});
  leaf.set(0, 0, {0.8, 1, 0}, 0.2);
  box.write("leaf.png", encode_picture(leaf, FileFormat::Png));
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

TEST_CASE("formats: each tool's way to write transparency is understood") {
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

TEST_CASE("formats: roughness gives the highlight that Blender's own exponent would") {
  const Phong rough = material_from("Kd 0.8 0 0\nKs 0.5 0.5 0.5\nillum 2\nPr 0.5\nPm 0");
  CHECK(rough.exponent == Approx(250));
  CHECK(near(rough.diffuse, {0.8, 0, 0}));
  CHECK(near(rough.specular, grey(0.5)));
  CHECK(near(rough.reflective, {}));
  CHECK(near(material_from("Ks 0.5\nPr 1").specular, {}));
  CHECK(material_from("map_Pr leaf.png").exponent == Approx(40));
}

TEST_CASE("formats: an MTL material's physical data are kept, and one with none stays plain") {
  const Physical physical =
      *material_from("Kd 1 0.5 0\nKs 0.25\nKe 1 2 3\nNi 1.4\nPr 0.3\nPm 0.6\nPc 0.7\nPcr 0.1")
           .physical;
  CHECK(near(physical.color, {1, 0.5, 0}));
  CHECK(near(physical.emissive, {1, 2, 3}));
  CHECK(physical.roughness == Approx(0.3));
  CHECK(std::array{physical.metallic, physical.specular, physical.refraction_index,
                   physical.clearcoat,
                   physical.clearcoat_roughness} == std::array{0.6, 0.5, 1.4, 0.7, 0.1});
  CHECK(material_from("Pc 0.2\nmap_Pc leaf.png").physical->clearcoat_texture.texture);
  CHECK(material_from("# Blender\nNs 250").physical->roughness == Approx(0.5));
  CHECK(material_from("# Blender\nPr 0\nTf 0.75").physical->transmission == 0.75);
  CHECK(material_from("illum 7\nd 0.25\nPr 0.2").physical->transmission == 0.75);
  CHECK(!material_from("Kd 1 0 0\nKe 1 1 1\nNs 20\nmap_Kd leaf.png").physical);
  CHECK(!material_from("Pr 0.5\nd 0.5").physical);
}

TEST_CASE("formats: each physical map of an MTL material has its own options") {
  const Physical physical = *material_from(
                                 "map_Kd -s 2 3 leaf.png\nmap_Pr -o 0.5 0.25 my wood.ppm\n"
                                 "map_Pm -clamp on leaf.png\nnorm -bm 0.4 -s 4 4 leaf.png")
                                 .physical;
  const auto place_in = [](const TextureSlot& slot) {
    const auto [u, v] = slot.coordinates_at({{0.25, {}}, {0.5, {}}});
    return Uv{u.value, v.value};
  };
  CHECK(place_in(physical.color_texture) == Uv{0.5, 1.5});
  CHECK(place_in(physical.roughness_texture) == Uv{0.75, 0.75});
  CHECK(place_in(physical.normal_texture) == Uv{1, 2});
  CHECK(!physical.metallic_texture.repeats.u);
  CHECK(physical.roughness * physical.roughness_texture.texture->texel(0, 0).g ==
        Approx(9.0 / 255));
  CHECK(physical.normal_scale == 0.4);
  // Blender's bump map is a normal map if it is blue, and else holds heights.
  CHECK(material_from("# Blender\nmap_Bump blue.ppm").physical->normal_texture.texture);
  CHECK(!material_from("# Blender\nmap_Bump my wood.ppm").physical->normal_texture.texture);
}

TEST_CASE("formats: a metal mirrors its own colour, in both of Blender's ways to write it") {
  const Phong gold = material_from(GENERATE(
      "Kd 1 0.5 0\nKs 0.5\nPr 0\nPm 1", "# Blender\nKd 1 0.5 0\nKs 0.5\nNs 1000\nKa 1\nillum 3"));
  CHECK(near(gold.specular, {1, 0.5, 0}));
  CHECK(near(gold.reflective, {0.8, 0.4, 0}));
  CHECK(near(gold.diffuse, {0.2, 0.1, 0}));
}

TEST_CASE("formats: Blender's transmission is glass") {
  const Phong glass = material_from("# Blender\nKd 1 0 1\nNi 1.45\nd 1\nillum 2\nPr 0\nTf 1 1 1");
  CHECK(near(glass.transparent, {1, 0, 1}));
  CHECK(near(glass.diffuse, {}));
  CHECK(glass.refraction_index == 1.45);
}

TEST_CASE("formats: map_d is a picture's alpha, or else its grey") {
  const auto opacity_of = [](const std::string& lines) {
    const Phong phong = material_from(lines);
    return phong.opacity ? phong.opacity->texel(0, 0).r : 1;
  };
  CHECK(opacity_of("map_d leaf.png") == Approx(0.2));
  CHECK(opacity_of("map_Kd leaf.png\nmap_d leaf.png") == Approx(0.2));
  CHECK(opacity_of("map_d my wood.ppm") == Approx(9 / 255.0));
  CHECK(opacity_of("map_Kd my wood.ppm\nmap_d my wood.ppm") == 1);
}

TEST_CASE("formats: map_d cuts holes, and map_Ke glows") {
  const auto [lines, expected] =
      GENERATE(table<std::string, Color>({{"Kd 0 0 1\nmap_d black.ppm", grey(0.5)},
                                          {"Kd 0 0 1\nmap_d yellow.ppm", {0, 0, 1}},
                                          {"Kd 0\nKe 0\nmap_Ke yellow.ppm", {1, 1, 0}},
                                          {"Kd 0\nKe 0.5 0 1\nmap_Ke yellow.ppm", {0.5, 0, 0}}}));
  const Sandbox box;
  box.write("black.ppm", "P3 1 1 255  0 0 0\n");
  box.write("yellow.ppm", "P3 1 1 255  255 255 0\n");
  box.write("m.mtl", "newmtl a\n" + lines);
  box.write("m.obj", "mtllib m.mtl\n" + kFloorFace + "usemtl a\nf 1/1 2/1 3/1\n");
  CHECK(near(color_of_mesh(box), expected));
}

TEST_CASE("formats: the first MTL file that has a material gives it") {
  const std::string libraries = GENERATE("mtllib a.mtl b.mtl\n", "mtllib a.mtl\nmtllib b.mtl\n");
  const Sandbox box;
  box.write("a.mtl", "newmtl paint\nKd 0 1 0\n");
  box.write("b.mtl", "newmtl paint\nKd 1 0 1\n");
  box.write("m.obj", libraries + kFloorFace + "usemtl paint\nf 1 2 3\n");
  CHECK(near(color_of_mesh(box), {0, 1, 0}));
}

TEST_CASE("formats: a material with no name leaves the one above it alone") {
  CHECK(near(material_from("Kd 0 1 0\nnewmtl\nKd 1 0 0").diffuse, {0, 1, 0}));
}

TEST_CASE("formats: a vertex's colour may follow a weight, or come before an alpha") {
  const auto [numbers, expected] =
      GENERATE(table<std::string, Color>({{"1 0 0.5 0.25", {0, 0.5, 0.25}},
                                          {"1 0 51 255", {0, 0.2, 1}},
                                          {"0 0.5 0.25 1", {0, 0.5, 0.25}},
                                          {"255 51 0 255", {1, 0.2, 0}}}));
  const Sandbox box;
  box.write("m.obj", "v -1 0 1 " + numbers + "\nv 1 0 1 " + numbers + "\nv 0 0 -1 " + numbers +
                         "\nf 1 2 3\n");
  CHECK(near(color_of_mesh(box), expected));
}

TEST_CASE("formats: a material that is chosen again and again is one material") {
  const Sandbox box;
  box.write("m.mtl", "newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 1 0\n");
  const std::string faces = "usemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\nusemtl lost\nf 1 2 3\n";
  Files files;
  const ObjFile file = read_obj(box.write("m.obj", "mtllib m.mtl\n" + kFloorFace + faces + faces),
                                Encoding::Linear, files);
  CHECK(std::ranges::equal(file.mesh.material_indices, std::array{0U, 1U, 2U, 0U, 1U, 2U}));
  CHECK(file.material_warnings.size() == 1);
}

TEST_CASE("formats: the options of map_Kd may be short, and stand on either side of the name") {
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

TEST_CASE("formats: the options of map_Kd move the texture") {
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

TEST_CASE("formats: a '#' may be part of a name, or start a comment after one") {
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

TEST_CASE("formats: a mesh alone is lit, whatever course the environment names") {
  const Sandbox box;
  box.write("m.obj", kFloorFace + "f 1 2 3");
  box.shell(
      "nestray m.obj a.png --size 9x9; NESTRAY_EDITION=tsinghua nestray m.obj b.png --size 9x9");
  CHECK(box.read("a.png") == box.read("b.png"));
}

TEST_CASE("formats: vertex colours are blended over a face, as shares or as bytes") {
  const std::string full = GENERATE("1", "255");
  const Sandbox box;
  box.write("m.obj", "v -1 0 1 " + full + " 0 0\nv 1 0 1 0 " + full + " 0\nv 0 0 -1 0 0 " + full +
                         "\nf 1 2 3\n");
  CHECK(near(color_of_mesh(box), {0.25, 0.25, 0.5}));
  CHECK(near(color_of_mesh(box, "materials off"), grey(0.8)));
}

TEST_CASE("formats: what is missing or cannot be seen is a warning, and the mesh is still drawn") {
  const auto [mtl, more, warning] = GENERATE(table<std::string, std::string, std::string>(
      {{"newmtl a\nmap_Kd gone.png", "", "m.mtl:2:8: warning: cannot find the file 'gone.png'"},
       {"newmtl a", "mtllib gone.mtl", "m.obj:8:8: warning: cannot find the file 'gone.mtl'"},
       {"newmtl b", "", "no MTL file of this mesh has the material 'a'"},
       {"newmtl a\nd 0", "", "its faces cannot be seen"},
       {"newmtl a\nillum 7\nTf 1 1 1", "", "its faces cannot be seen"},
       {"newmtl a\nKd 1,0 0,0 0,0", "", "m.mtl:2:1: warning: '1,0' is not a number"},
       {"newmtl a\nmap_Bump -bm 1 n.png", "", "m.mtl:2:1: warning: 'map_Bump': bump maps are not"},
       {"newmtl a\nmap_d gone.png", "", "m.mtl:2:7: warning: cannot find the file 'gone.png'"},
       {"newmtl a\nKd 255 0 0", "", "m.mtl:2:1: warning: colours run from 0 to 1"},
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
