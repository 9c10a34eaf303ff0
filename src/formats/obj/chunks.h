// The lines of an OBJ file to numbers, through tinyobjloader, a piece at a time on all threads.
#pragma once

#include <functional>
#include <vector>

#include "base/source.h"
#include "image/texture.h"
#include "math/vector.h"

namespace nr {

/// One number for each of the three lists that a face can name entries in.
struct ObjIndices {
  int position = 0;
  int normal = 0;
  int uv = 0;
};

struct ObjFace {
  Span line;
  std::uint32_t corner_count = 0;
  ObjIndices before;  ///< The lengths of the chunk's lists at this line.
};

/// Faces that follow the same `usemtl` and `s` lines. Either has no file before the chunk's first.
struct ObjRun {
  Span material;
  Span smoothing;
  std::size_t face_count = 0;
};

constexpr Color kNoVertexColor = grey(-1);

/// The last number of a line `v x y z w r g b` or `v x y z r g b a`.
struct SeventhNumber {
  std::size_t vertex = 0;
  double value = 0;
};

struct ObjChunk {
  std::vector<Point> positions;
  std::vector<Color> colors;  ///< Up to the last position that has one.
  std::vector<SeventhNumber> sevenths;
  std::vector<Normal> normals;  ///< Unit vectors, or zero.
  std::vector<Uv> uvs;
  std::vector<ObjFace> faces;
  std::vector<ObjIndices> corners;  ///< Of all the faces, as written. Zero is "not given".
  std::vector<Span> libraries;
  std::vector<ObjRun> runs;  ///< The last may have no faces.
  Span undrawn;              ///< The first element that is no face, if any.
};

/// Calls `use` for each chunk in the file's order. Fails at the first broken line.
void for_each_chunk(const SourceFile& file, const std::function<void(const ObjChunk&)>& use);

}  // namespace nr
