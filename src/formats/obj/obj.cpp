#include "formats/obj/obj.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "base/text.h"
#include "formats/mtl/mtl.h"
#include "formats/obj/chunks.h"
#include "formats/obj/polygon.h"

namespace nr {
namespace {

/// A corner indexes the mesh's three lists, from 0.
struct Corner {
  std::uint32_t position;
  std::uint32_t normal;
  std::uint32_t uv;
};

/// Tracks the highest index that faces use in one list. Faces may come before what they name, so it
/// can only be checked at the end.
struct HighestIndex {
  std::size_t needed = 0;
  Span line;
  std::optional<Span> reaches_before_start;  ///< This face counts back too far.
};

void check_highest(const HighestIndex& highest, std::size_t count, std::string_view noun) {
  if (highest.needed > count) {
    fail(highest.line, fmt::format("this face names {} {}, but the file has only {}", noun,
                                   highest.needed, count));
  }
  if (highest.reaches_before_start) {
    fail(*highest.reaches_before_start,
         fmt::format("this face counts back past the file's first {}", noun));
  }
}

struct Polygon {
  std::vector<Corner> corners;
  std::uint32_t material;
  std::size_t first_triangle;
};

[[noreturn]] void refuse_vertex(int written, std::int64_t so_far, const Span& line) {
  fail(line, written == 0 ? "this face names vertex 0, but an OBJ file counts its vertices from 1"
                          : fmt::format("this face names vertex {}, but has only {} before it",
                                        written, so_far));
}

MaterialPtr with_vertex_colors(const MaterialPtr& material) {
  Phong phong = material ? std::get<Phong>(material->look) : Phong{};
  phong.uses_vertex_colors = true;
  return make_material(phong, material ? material->name : "");
}

/// Of seven numbers, the fourth is a weight if it is always 1. Otherwise the last is an alpha.
void drop_weights(std::vector<Color>& colors, std::span<const SeventhNumber> sevenths) {
  if (std::ranges::all_of(
          sevenths, [&](const SeventhNumber& seventh) { return colors[seventh.vertex].r == 1; })) {
    for (const SeventhNumber& seventh : sevenths) {
      Color& color = colors[seventh.vertex];
      color = {color.g, color.b, seventh.value};
    }
  }
}

/// Decodes the colours of the `v` lines, which run to 1 or to 255, and gives every face a material
/// that shows them.
void apply_vertex_colors(Mesh& mesh, std::span<const SeventhNumber> sevenths, Encoding encoding) {
  if (mesh.colors.empty()) {
    return;
  }
  drop_weights(mesh.colors, sevenths);
  constexpr double kSurelyBytes = 2;
  const bool are_bytes = std::ranges::any_of(mesh.colors, [](Color color) {
    return std::max({color.r, color.g, color.b}) >= kSurelyBytes;
  });
  mesh.colors.resize(mesh.positions.size(), kNoVertexColor);
  for (Color& color : mesh.colors) {
    color =
        color == kNoVertexColor ? grey(1) : decoded((are_bytes ? 1.0 / 255 : 1) * color, encoding);
  }
  const auto for_the_rest = static_cast<std::uint32_t>(mesh.materials.size());
  mesh.materials.emplace_back();
  std::ranges::transform(mesh.materials, mesh.materials.begin(), with_vertex_colors);
  mesh.material_indices.resize(mesh.triangles.size(), Mesh::kNone);
  std::ranges::replace(mesh.material_indices, Mesh::kNone, for_the_rest);
}

class MeshBuilder {
 public:
  explicit MeshBuilder(const SourceFile& file) : file_(file) { mesh_.path = file.path(); }

  ObjFile read(Encoding encoding, Files& files) {
    // Room that is never touched costs nothing, while growing would touch it all twice.
    constexpr std::size_t kBytesInALine = 20;
    constexpr std::size_t kMostReserved = 10'000'000;
    const std::size_t likely_lines = std::min(file_.text().size() / kBytesInALine, kMostReserved);
    mesh_.positions.reserve(likely_lines);
    mesh_.triangles.reserve(likely_lines);
    for_each_chunk(file_, [&](const ObjChunk& chunk) { add(chunk); });
    check_highest(highest_position_, mesh_.positions.size(), "vertex");
    for (const Polygon& polygon : polygons_) {
      fill_in(polygon);
    }
    settle(mesh_.normal_corners, highest_normal_, mesh_.normals.size(), "normal");
    settle(mesh_.uv_corners, highest_uv_, mesh_.uvs.size(), "texture coordinate");
    if (!groups_.empty()) {
      smooth_within_groups(mesh_, groups_);
    }
    mesh_.bounds = bounds_of_triangles(mesh_);
    std::vector<Diagnostic> material_warnings = read_materials(encoding, files);
    apply_vertex_colors(mesh_, sevenths_, encoding);
    return {std::move(mesh_), std::move(parts_), warnings_.all(), std::move(material_warnings)};
  }

 private:
  void add(const ObjChunk& chunk) {
    std::span<const ObjIndices> corners = chunk.corners;
    std::span<const ObjFace> faces = chunk.faces;
    for (const ObjRun& run : chunk.runs) {
      use_material(run.material);
      use_smoothing(run.smoothing);
      use_names(run);
      const std::size_t first_triangle = mesh_.triangles.size();
      for (const ObjFace& face : faces.first(run.face_count)) {
        add_face(face, corners.first(face.corner_count));
        corners = corners.subspan(face.corner_count);
      }
      faces = faces.subspan(run.face_count);
      if (group_ != 0) {
        groups_.resize(first_triangle, 0);
        groups_.resize(mesh_.triangles.size(), group_);
      }
    }
    warn_of_undrawn(chunk.undrawn);
    const auto append = [](auto& list, const auto& more) {
      list.insert(list.end(), more.begin(), more.end());
    };
    if (!chunk.colors.empty()) {
      mesh_.colors.resize(mesh_.positions.size(), kNoVertexColor);
      append(mesh_.colors, chunk.colors);
    }
    for (const SeventhNumber& seventh : chunk.sevenths) {
      sevenths_.push_back({mesh_.positions.size() + seventh.vertex, seventh.value});
    }
    append(mesh_.positions, chunk.positions);
    append(mesh_.normals, chunk.normals);
    append(mesh_.uvs, chunk.uvs);
    append(libraries_, chunk.libraries);
  }

  /// OBJ counts from 1, or back from the latest entry when negative. Zero is "not given".
  static std::uint32_t resolve(int written, std::int64_t so_far, const Span& line,
                               HighestIndex& highest) {
    const std::int64_t index = written > 0 ? written - 1 : so_far + written;
    if (written == 0) {
      return Mesh::kNone;
    }
    if (index < 0) {
      highest.reaches_before_start = highest.reaches_before_start.value_or(line);
      return Mesh::kNone;
    }
    if (static_cast<std::size_t>(index) >= highest.needed) {
      highest.needed = static_cast<std::size_t>(index) + 1;
      highest.line = line;
    }
    return static_cast<std::uint32_t>(index);
  }

  [[gnu::always_inline]] Corner corner_of(const ObjIndices& written, const ObjFace& face) {
    const std::int64_t positions = std::ssize(mesh_.positions) + face.before.position;
    const Corner corner{
        resolve(written.position, positions, face.line, highest_position_),
        resolve(written.normal, std::ssize(mesh_.normals) + face.before.normal, face.line,
                highest_normal_),
        resolve(written.uv, std::ssize(mesh_.uvs) + face.before.uv, face.line, highest_uv_)};
    if (corner.position == Mesh::kNone) {
      refuse_vertex(written.position, positions, face.line);
    }
    return corner;
  }

  void use_material(const Span& name) {
    if (name.file == nullptr) {
      return;
    }
    const auto next = static_cast<std::uint32_t>(material_uses_.size());
    material_ = material_numbers_.try_emplace(name.text(), next).first->second;
    if (material_ == next) {
      material_uses_.push_back(name);
    }
  }

  void use_smoothing(const Span& name) {
    if (name.file == nullptr || name.offset == smoothing_offset_) {
      return;
    }
    smoothing_offset_ = name.offset;
    const bool is_off = equal_ignoring_case(name.text(), "off") || parse_number(name.text()) == 0.0;
    const auto next = static_cast<std::uint32_t>(group_numbers_.size() + 1);
    group_ = is_off ? 0 : group_numbers_.try_emplace(name.text(), next).first->second;
  }

  /// An object ends the group that was named before it.
  void use_names(const ObjRun& run) {
    const Span object = run.object.file != nullptr ? run.object : object_name_;
    const Span group = run.group.file != nullptr ? run.group : group_name_;
    if (object.offset != object_name_.offset || group.offset != group_name_.offset) {
      object_name_ = object;
      group_name_ = group;
      parts_.push_back({mesh_.triangles.size(), std::string(object.text()),
                        std::string(group.offset > object.offset ? group.text() : "")});
    }
  }

  void warn_of_undrawn(const Span& keyword) {
    if (keyword.file != nullptr && !std::exchange(has_undrawn_, true)) {
      warnings_.warning(keyword,
                        "only faces are drawn, as in 'f 1 2 3', and this line is none; export "
                        "lines, points and curved surfaces as polygons");
    }
  }

  void add_face(const ObjFace& face, std::span<const ObjIndices> written) {
    const std::size_t first = mesh_.triangles.size();
    if (written.size() < 3) {
      warnings_.warning(face.line, "this face has fewer than 3 corners, and is not drawn");
    } else if (written.size() == 3) {
      mesh_.triangles.emplace_back();
      set_triangle(
          first,
          {corner_of(written[0], face), corner_of(written[1], face), corner_of(written[2], face)},
          material_);
    } else {
      // Its triangles keep their place in the order, but wait until all vertices are known.
      Polygon& polygon = polygons_.emplace_back(Polygon{{}, material_, first});
      for (const ObjIndices& corner : written) {
        polygon.corners.push_back(corner_of(corner, face));
      }
      mesh_.triangles.resize(first + written.size() - 2);
    }
  }

  void fill_in(const Polygon& polygon) {
    std::vector<Point> outline;
    for (const Corner& corner : polygon.corners) {
      outline.push_back(mesh_.positions[corner.position]);
    }
    std::size_t triangle = polygon.first_triangle;
    for (const auto& at : triangulate(outline)) {
      set_triangle(triangle++,
                   {polygon.corners[at[0]], polygon.corners[at[1]], polygon.corners[at[2]]},
                   polygon.material);
    }
  }

  void set_triangle(std::size_t index, const std::array<Corner, 3>& at, std::uint32_t material) {
    const auto set_if_whole = [&](std::vector<Mesh::Corners>& list, Mesh::Corners corners) {
      if (corners[0] != Mesh::kNone && corners[1] != Mesh::kNone && corners[2] != Mesh::kNone) {
        list.resize(mesh_.triangles.size(), kNoCorners);
        list[index] = corners;
      }
    };
    mesh_.triangles[index] = {at[0].position, at[1].position, at[2].position};
    set_if_whole(mesh_.normal_corners, {at[0].normal, at[1].normal, at[2].normal});
    set_if_whole(mesh_.uv_corners, {at[0].uv, at[1].uv, at[2].uv});
    if (material != Mesh::kNone) {
      mesh_.material_indices.resize(mesh_.triangles.size(), Mesh::kNone);
      mesh_.material_indices[index] = material;
    }
  }

  void settle(std::vector<Mesh::Corners>& list, const HighestIndex& highest, std::size_t count,
              std::string_view noun) const {
    if (count == 0) {
      return list.clear();  // Some exporters write these indices, and nothing for them to name.
    }
    check_highest(highest, count, noun);
    list.resize(list.empty() ? 0 : mesh_.triangles.size(), kNoCorners);
  }

  std::vector<Diagnostic> read_materials(Encoding encoding, Files& files) {
    Diagnostics warnings;
    const auto known = read_mtl_libraries(libraries_, encoding, files, warnings);
    const auto foreign =
        std::ranges::find_if(known, [](const auto& entry) { return !is_utf8(entry.first); });
    const std::string hint = foreign != known.end() ? "; one has " + quote(foreign->first) : "";
    for (const Span& use : material_uses_) {
      const std::string name = with_ascii_punctuation(use.text());  // MTL lines are read so too.
      auto found = known.find(name);
      found = found != known.end()
                  ? found
                  : known.find(std::string(trimmed(name.substr(0, name.find(" #")))));
      mesh_.materials.push_back(found != known.end() ? found->second : nullptr);
      if (found == known.end() && !known.empty()) {
        warnings.warning(use, "no MTL file of this mesh has the material " + quote(name) + hint);
      }
    }
    mesh_.material_indices.resize(known.empty() ? 0 : mesh_.triangles.size(), Mesh::kNone);
    return warnings.all();
  }

  static constexpr Mesh::Corners kNoCorners{Mesh::kNone, Mesh::kNone, Mesh::kNone};

  const SourceFile& file_;
  Mesh mesh_;
  Diagnostics warnings_;
  std::vector<Polygon> polygons_;
  std::vector<SeventhNumber> sevenths_;
  std::vector<Span> libraries_;
  std::vector<Span> material_uses_;  ///< Holds the first use of each name.
  std::map<std::string_view, std::uint32_t> material_numbers_;
  std::uint32_t material_ = Mesh::kNone;
  std::vector<std::uint32_t> groups_;  ///< Holds smoothing groups, up to the last triangle in one.
  std::map<std::string_view, std::uint32_t> group_numbers_;
  std::uint32_t group_ = 0;
  std::uint32_t smoothing_offset_ = 0;  ///< The `s` line here set `group_`.
  Span object_name_;
  Span group_name_;
  std::vector<ObjPart> parts_{ObjPart{}};
  bool has_undrawn_ = false;
  HighestIndex highest_position_;
  HighestIndex highest_normal_;
  HighestIndex highest_uv_;
};

}  // namespace

ObjFile read_obj(const std::filesystem::path& path, Encoding encoding, Files& files) {
  const std::shared_ptr<const SourceFile> file = files.read_text(path);
  return MeshBuilder(*file).read(encoding, files);
}

}  // namespace nr
