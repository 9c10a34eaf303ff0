#include "courses/export/text/obj.h"

#include "courses/export/text/numbers.h"

namespace nr {
namespace {

/// The `vt` or `vn` lines that the face's corners name.
std::string attribute_lines(const Facets& facets, const Facets::Face& face, CornerStyle style) {
  std::string lines;
  if (style == CornerStyle::WithNormal) {
    lines = "vn " + plain_text(facets.normal_of(face)) + "\n";
  } else if (style == CornerStyle::WithUv) {
    for (const Uv& uv : face.uvs) {
      lines += "vt " + plain_text(uv.u) + " " + plain_text(uv.v) + "\n";
    }
  }
  return lines;
}

std::string face_line(const Facets::Face& face, std::size_t face_index, CornerStyle style) {
  std::string line = "f";
  for (std::size_t corner = 0; corner < 3; ++corner) {
    line += fmt::format(" {}", face.corners[corner] + 1);
    if (style == CornerStyle::WithUv) {
      line += fmt::format("/{}", 3 * face_index + corner + 1);
    } else if (style == CornerStyle::WithNormal) {
      line += fmt::format("//{}", face_index + 1);
    }
  }
  return line + "\n";
}

}  // namespace

std::string obj_text(const Facets& facets, CornerStyle style, double scale) {
  std::string text;
  for (const Point position : facets.positions) {
    text += "v " + plain_text(scale * as_vector(position)) + "\n";
  }
  for (const Facets::Face& face : facets.faces) {
    text += attribute_lines(facets, face, style);
  }
  for (std::size_t i = 0; i < facets.faces.size(); ++i) {
    text += face_line(facets.faces[i], i, style);
  }
  return text;
}

}  // namespace nr
