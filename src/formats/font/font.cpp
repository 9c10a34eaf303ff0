#include "formats/font/font.h"

#include <fmt/format.h>
#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

#include "base/diagnostic.h"
#include "base/files/read.h"
#include "base/text.h"
#include "formats/font/glyph_outline.h"

namespace nr {
namespace {

/// FreeType passes over a table that the file's end cuts short, which would lose it in silence.
bool is_cut_short(std::string_view bytes) {
  constexpr std::size_t kHeader = 12;
  constexpr std::size_t kRecord = 16;
  if (!bytes.starts_with(std::string_view("\0\1\0\0", 4)) && !bytes.starts_with("OTTO")) {
    return false;
  }
  const auto number_at = [&](std::size_t offset, std::size_t size) {
    std::size_t number = 0;
    for (const char byte : bytes.substr(std::min(offset, bytes.size()), size)) {
      number = number << 8U | static_cast<unsigned char>(byte);
    }
    return number;
  };
  const std::size_t end = kHeader + kRecord * number_at(4, 2);
  for (std::size_t at = kHeader; at < end; at += kRecord) {
    if (number_at(at + 8, 4) + number_at(at + 12, 4) > bytes.size()) {
      return true;
    }
  }
  return end > bytes.size();
}

/// Takes the first character off valid UTF-8.
std::string_view take_character(std::string_view& text) {
  const auto* end = std::find_if_not(text.begin() + 1, text.end(), continues_character);
  const std::string_view character(text.begin(), end);
  text.remove_prefix(character.size());
  return character;
}

std::uint32_t code_point_of(std::string_view character) {
  std::uint32_t code = static_cast<unsigned char>(character[0]);
  code &= character.size() == 1 ? 0x7FU : 0x7FU >> character.size();
  for (const char byte : character.substr(1)) {
    code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  return code;
}

std::string letter_name(std::string_view character) {
  return fmt::format("{} (U+{:04X})", quote(printable(character)), code_point_of(character));
}

// FreeType halves whole numbers to find the points between two controls, so it is given doubled
// ones.
template <class... Vectors>
int add_piece(void* outline, const Vectors*... points) {
  const std::array controls{
      Point{static_cast<double>(points->x) / 2, static_cast<double>(points->y) / 2, 0}...};
  return static_cast<GlyphOutline*>(outline)->add_piece(controls) ? 0 : 1;
}

constexpr FT_Outline_Funcs kPen{
    [](const FT_Vector* to, void* outline) {
      static_cast<GlyphOutline*>(outline)->start_contour();
      return add_piece(outline, to);
    },
    [](const FT_Vector* to, void* outline) { return add_piece(outline, to); },
    [](const FT_Vector* control, const FT_Vector* to, void* outline) {
      return add_piece(outline, control, to);
    },
    [](const FT_Vector* first, const FT_Vector* second, const FT_Vector* to, void* outline) {
      return add_piece(outline, first, second, to);
    },
    1,
    0};

}  // namespace

/// A library serves one thread at a time, so each font has its own. It frees its face.
struct Font::Face {
  FT_Library library = nullptr;
  FT_Face face = nullptr;

  ~Face() { FT_Done_FreeType(library); }

  /// Returns null for a glyph that is damaged, or has no outline. It is in the font's own units.
  FT_GlyphSlot load(unsigned glyph) const {
    const bool is_sound = FT_Load_Glyph(face, glyph, FT_LOAD_NO_SCALE) == 0 &&
                          face->glyph->format == FT_GLYPH_FORMAT_OUTLINE;
    return is_sound ? face->glyph : nullptr;
  }
};

Font::Font(std::filesystem::path path, std::string bytes)
    : path_(std::move(path)), bytes_(std::move(bytes)), face_(std::make_unique<Face>()) {
  if (is_cut_short(bytes_)) {
    refuse("is cut short or damaged; copy it again");
  }
  if (FT_Init_FreeType(&face_->library) != 0 ||
      FT_New_Memory_Face(face_->library, reinterpret_cast<const FT_Byte*>(bytes_.data()),
                         std::ssize(bytes_), 0, &face_->face) != 0) {
    refuse("is damaged, or is not a TrueType or OpenType file");
  }
  if (!FT_IS_SCALABLE(face_->face) || face_->face->units_per_EM == 0) {
    refuse("has no outlines; use a TrueType or OpenType font that is not made of pictures");
  }
  // A font with no Latin letters gets the usual proportion.
  constexpr double kUsualCapHeight = 0.7;
  const unsigned capital = FT_Get_Char_Index(face_->face, 'H');
  const FT_GlyphSlotRec* slot = capital != 0 ? face_->load(capital) : nullptr;
  cap_height_ = slot != nullptr && slot->metrics.horiBearingY > 0
                    ? static_cast<double>(slot->metrics.horiBearingY)
                    : kUsualCapHeight * face_->face->units_per_EM;
}

Font::~Font() = default;

Font::Line Font::lay_out(std::string_view text) {
  Line line;
  double pen = 0;
  for (unsigned previous = 0; !text.empty();) {
    const std::string_view character = take_character(text);
    const unsigned glyph = FT_Get_Char_Index(face_->face, code_point_of(character));
    if (glyph == 0) {
      refuse("has no letter " + letter_name(character) + "; name one that has it, with font PATH");
    }
    auto known = glyphs_.find(glyph);
    if (known == glyphs_.end()) {
      known = glyphs_.emplace(glyph, shape(glyph, character)).first;
      line.new_triangles += std::ssize(known->second.mesh->triangles);
    }
    if (FT_Vector kerning{}; previous != 0 && FT_Get_Kerning(face_->face, previous, glyph,
                                                             FT_KERNING_UNSCALED, &kerning) == 0) {
      pen += static_cast<double>(kerning.x);
    }
    if (!known->second.mesh->triangles.empty()) {
      line.letters.push_back({known->second.mesh, pen / cap_height_});
    }
    pen += known->second.advance;
    previous = glyph;
  }
  line.width = pen / cap_height_;
  return line;
}

Font::Shaped Font::shape(unsigned glyph, std::string_view character) {
  FT_GlyphSlot slot = face_->load(glyph);
  GlyphOutline outline;
  std::optional<Mesh> mesh;
  if (slot != nullptr && FT_Outline_Decompose(&slot->outline, &kPen, &outline) == 0) {
    mesh = outline.to_mesh(cap_height_);
  }
  if (!mesh) {
    refuse("has a letter " + letter_name(character) + " that is damaged, or too intricate");
  }
  mesh->path = path_;
  return {std::make_shared<const Mesh>(std::move(*mesh)),
          static_cast<double>(slot->metrics.horiAdvance)};
}

void Font::refuse(const std::string& fault) const {
  fail(fmt::format("the font {} {}", quote(path_.filename().string()), fault));
}

Group text_group(const Font::Line& line, double height, double depth, double left_share,
                 SceneBuilder& builder, const Span& span) {
  builder.count_triangles(span, line.new_triangles);
  Group group{GroupKind::Text, false, {}, {}};
  for (const Font::Letter& letter : line.letters) {
    const NodePtr shape =
        builder.add(Shape(MeshShape{letter.mesh, true, false, "Text"}), {.span = span});
    const Affine text_from_letter =
        scaling({height, height, depth}) * translation({letter.x - left_share * line.width, 0, 0});
    group.children.push_back({builder.add_group(GroupKind::Transform, text_from_letter,
                                                {{shape, nullptr}}, {.span = span}),
                              nullptr});
  }
  return group;
}

std::shared_ptr<Font> read_default_font() {
  const std::filesystem::path path = NESTRAY_DEFAULT_FONT;
  if (std::error_code error; !std::filesystem::exists(path, error)) {
    fail(fmt::format(
        "the default font, {}, is missing; install fonts-dejavu-core, or name one with font PATH",
        path.string()));
  }
  return std::make_shared<Font>(path, read_own_bytes(path));
}

}  // namespace nr
