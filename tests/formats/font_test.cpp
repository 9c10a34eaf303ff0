// The numbers are from DejaVu Sans's own tables, in its units: a capital is 1493 high.

#include "formats/font/font.h"

#include "base/files/read.h"
#include "formats/font/glyph_outline.h"
#include "scene/graph/measure.h"
#include "support/catch.h"
#include "support/dice.h"
#include "support/meshes.h"
#include "support/sandbox.h"

namespace nr::test {
namespace {

constexpr double kCapital = 1493;

Bounds bounds_of(const std::string& text) {
  return exact_size(*scene_of(text).root).bounds;
}

std::optional<Mesh> glyph_of(const std::vector<Contour>& contours) {
  GlyphOutline outline;
  for (const Contour& contour : contours) {
    outline.start_contour();
    for (const Point& point : contour) {
      if (!outline.add_piece({&point, 1})) {
        return std::nullopt;
      }
    }
  }
  return outline.to_mesh(1);
}

}  // namespace

TEST_CASE("text: a capital has the height, the depth and the font's own place") {
  const Bounds plain = bounds_of("Text { text H }");
  CHECK(near(plain.min, {201 / kCapital, 0, 0}));
  CHECK(near(plain.max, {1339 / kCapital, 1, 0.1}));
  // 'H' advances by 1540, and a space by 651.
  CHECK(near(bounds_of("Text { text \"H H\"  height 1493  depth 7 }").max, {3530, 1493, 7}));
  CHECK(bounds_of("Text { text H  height 1493  align center }").min.x == Approx(201 - 770));
  CHECK(bounds_of("Text { text H  height 1493  align Right }").max.x == Approx(1339 - 1540));
  // 'A' advances by 1401, and kerning draws 'V' back by 131.
  CHECK(bounds_of("Text { text AV  height 1493 }").max.x == Approx(1401 - 131 + 1384));
}

TEST_CASE("text: a number, a constant and a worked-out string say the same") {
  const std::string text = GENERATE("Text { text 12 }", "Let i 11  Text { text (i + 1) }",
                                    "Let text 12  Let height 1  Text { height height  text text }",
                                    "Text { text (str(1, \"2\")) }");
  CHECK(bounds_of(text).max == bounds_of("Text { text \"12\" }").max);
}

TEST_CASE("text: a bare name's number follows what it was computed from") {
  const Scene scene = scene_of("Let n (time + 1)  Text { text n }");
  CHECK((scene.root->children()[0].node->summary().dependencies & kDependsOnTime) != 0);
}

TEST_CASE("text: letters are shared and have the font's areas") {
  const auto font = read_default_font();
  const Font::Line line = font->lay_out("HOH");
  CHECK(line.letters[0].mesh == line.letters[2].mesh);
  CHECK(font->lay_out("O").letters[0].mesh == line.letters[1].mesh);
  CHECK(font->lay_out("O").new_triangles == 0);
  CHECK(volume_within(*line.letters[0].mesh) * kCapital * kCapital == Approx(727952));
  CHECK(volume_within(*line.letters[1].mesh) * kCapital * kCapital ==
        Approx(785709.6).epsilon(2e-3));
}

TEST_CASE("text: letters of 1 to 4 bytes, with accents that overlap, are all closed") {
  const Font::Line line = read_default_font()->lay_out("&8@%Bgçęøŉ½Ŧжß€∰▚▒☃✂𝔸");
  CHECK(line.letters.size() == 21);
  for (const Font::Letter& letter : line.letters) {
    CHECK(is_watertight(*letter.mesh));
    CHECK(volume_within(*letter.mesh) > 0);
  }
}

TEST_CASE("text: curved sides are smooth, and corners and faces are not") {
  Probe probe("Text { text O  height 1493  depth 100 }");
  const auto normal_at = [&](double y) { return probe.must_hit({0, y, 50}, {1, 0, 0}).shading; };
  for (int y = 300; y < 1200; y += 3) {
    // The facets turn by some 0.08 at a time.
    REQUIRE(near(normal_at(y), as_vector(normal_at(y + 3)), 0.015));
  }
  CHECK(near(probe.must_hit({120, 745, 500}, {0, 0, -1}).shading, {0, 0, 1}));
  CHECK(near(Probe("Text { text D }").must_hit({0, 0.99, 0.05}, {1, 0, 0}).shading, {-1, 0, 0}));
}

TEST_CASE("text: contours that overlap, touch and run either way fill by their winding number") {
  Dice dice(GENERATE(range(0, 100)));
  std::vector<Contour> contours(1 + dice.pick(4));
  for (Contour& contour : contours) {
    for (std::size_t i = 3 + dice.pick(4); i > 0; --i) {
      contour.push_back({100.0 * static_cast<double>(dice.pick(6)),
                         100.0 * static_cast<double>(dice.pick(6)), 0});
    }
  }
  const Mesh mesh = glyph_of(contours).value();
  CHECK(is_watertight(mesh));
  int differing = 0;
  for (int i = 0; i < 100; ++i) {
    const Point point{dice.between(0, 500), dice.between(0, 500), 0};
    differing +=
        static_cast<int>(lids_over(mesh, point) != (winding_number(contours, point) != 0 ? 1 : 0));
  }
  // Parts that touch are swollen by a little, so a point may just fall into that.
  CHECK(differing <= 1);
}

TEST_CASE("text: a scribble is refused") {
  Dice dice(1);
  Contour scribble(5000);
  std::ranges::generate(scribble, [&] { return dice.point(1000); });
  CHECK_FALSE(glyph_of({scribble}));
}

TEST_CASE("text: a font that is cut short or damaged is an error that names it") {
  constexpr std::size_t kLetterA = 62080;
  const std::string whole = read_bytes(NESTRAY_DEFAULT_FONT);
  const Sandbox box;
  box.write("s.txt", "Text { text A  font own.ttf }");
  box.write("own.ttf", whole);
  CHECK(box.nestray("check s.txt").status == 0);
  const std::string damaged = std::string(whole).replace(kLetterA, 2, "\x7F\xFF");
  for (const std::string& bytes :
       {damaged, std::string("Sphere { }"), std::string(), whole.substr(0, 7), whole.substr(0, 300),
        whole.substr(0, whole.size() - 9)}) {
    box.write("own.ttf", bytes);
    const Outcome outcome = box.nestray("check s.txt");
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.err, holds("s.txt:1:") && holds("the font 'own.ttf'"));
  }
}

TEST_CASE("text: the default font is read under --root, but no other font outside it") {
  const Sandbox box;
  box.write("a.txt", "Text { text A }");
  box.write("b.txt", "Text { text A  font \"" NESTRAY_DEFAULT_FONT "\" }");
  CHECK(box.nestray("a.txt a.png --size 8x8 --root .").status == 0);
  CHECK(box.nestray("check b.txt").status == 0);
  CHECK(box.nestray("check b.txt --root .").status == 2);
}

}  // namespace nr::test
