// Reads TrueType and OpenType fonts through FreeType, which checks every offset in a file.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "scene/builder.h"

namespace nr {

/// Lengths are in heights of a capital. Every Failure from here names the font, and has no place.
class Font {
 public:
  struct Letter {
    /// This is closed, stands on y = 0, and runs from z = 0 to 1. All uses of a letter share it.
    std::shared_ptr<const Mesh> mesh;
    double x;
  };

  struct Line {
    std::vector<Letter> letters;  ///< A blank has none.
    double width = 0;
    std::int64_t new_triangles = 0;  ///< These are in meshes that no earlier line had.
  };

  Font(std::filesystem::path path, std::string bytes);
  ~Font();

  /// Sets valid UTF-8 from x = 0 to the right, with kerning.
  Line lay_out(std::string_view text);

 private:
  struct Face;
  struct Shaped {
    std::shared_ptr<const Mesh> mesh;
    double advance;
  };

  Shaped shape(unsigned glyph, std::string_view character);
  [[noreturn]] void refuse(const std::string& fault) const;

  std::filesystem::path path_;
  std::string bytes_;
  std::unique_ptr<Face> face_;
  double cap_height_ = 0;  ///< This is in the font's own units.
  std::map<unsigned, Shaped> glyphs_;
};

/// `left_share` of the line's width lies left of x = 0. `span` is where the text was written.
Group text_group(const Font::Line& line, double height, double depth, double left_share,
                 SceneBuilder& builder, const Span& span);

/// Reads DejaVu Sans. It is part of the installation, so it may lie outside the root folder.
std::shared_ptr<Font> read_default_font();

}  // namespace nr
