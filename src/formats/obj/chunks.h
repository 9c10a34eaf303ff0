// Parses an OBJ file through tinyobjloader, in chunks, on all threads.
#pragma once

#include <functional>
#include <vector>

#include "base/source.h"
#include "image/texture.h"
#include "math/vector.h"

namespace nr {

/// Holds one number for each of the three lists that a face can index.
struct ObjIndices {
  int position = 0;
  int normal = 0;
  int uv = 0;
};

struct ObjFace {
  Span line;
  std::uint32_t corner_count = 0;
  ObjIndices before;  ///< These are the lengths of the chunk's lists at this line.
};

/// A run of faces shares its `usemtl`, `s`, `o` and `g` lines. A span is empty before the chunk's
/// first one.
struct ObjRun {
  Span material;
  Span smoothing;
  Span object;
  Span group;
  std::size_t face_count = 0;
};

constexpr Color kNoVertexColor = grey(-1);

/// Holds the last number of a line `v x y z w r g b` or `v x y z r g b a`.
struct SeventhNumber {
  std::size_t vertex = 0;
  double value = 0;
};

struct ObjChunk {
  std::vector<Point> positions;
  std::vector<Color> colors;  ///< The list ends at the last position that has a colour.
  std::vector<SeventhNumber> sevenths;
  std::vector<Normal> normals;  ///< Each is a unit vector, or zero.
  std::vector<Uv> uvs;
  std::vector<ObjFace> faces;
  std::vector<ObjIndices> corners;  ///< All faces' corners are as written; zero is "not given".
  std::vector<Span> libraries;
  std::vector<ObjRun> runs;  ///< The last may have no faces.
  Span undrawn;              ///< This is the first element that is no face, if any.
};

/// `text` must be whole lines. Fails at the first broken one.
ObjChunk read_chunk(const Span& text);

/// Calls `use` for each chunk in the file's order. Fails at the first broken line.
void for_each_chunk(const SourceFile& file, const std::function<void(const ObjChunk&)>& use);

}  // namespace nr
