#include "assets/obj.h"

#include <fmt/core.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <istream>
#include <span>

#include "assets/mtl.h"
#include "assets/obj_lines.h"
#include "assets/polygon.h"
#include "base/text.h"

namespace nr {
namespace {

/// Indices from 0 into the mesh's three lists.
struct Corner {
  std::uint32_t position;
  std::uint32_t normal;
  std::uint32_t uv;
};

/// The highest index that any face uses in one list. Faces may come before what they name, so it
/// can only be checked at the end.
struct HighestIndex {
  std::size_t needed = 0;
  Span line;
};

struct Polygon {
  std::vector<Corner> corners;
  std::uint32_t material;
  std::size_t first_triangle;
};

class MeshBuilder {
 public:
  explicit MeshBuilder(const SourceFile& file) : lines_(file) { mesh_.path = file.path(); }

  ObjFile read(Encoding encoding, Files& files) {
    parse();
    check_indices();
    for (const Polygon& polygon : polygons_) {
      fill_in(polygon);
    }
    drop_unusable_corners();
    for (const Mesh::Corners& corners : mesh_.triangles) {
      for (const std::uint32_t index : corners) {
        mesh_.bounds.include(mesh_.positions[index]);
      }
    }
    std::vector<Diagnostic> material_warnings = read_materials(encoding, files);
    return {std::move(mesh_), warnings_.all(), std::move(material_warnings)};
  }

 private:
  void parse() {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* self, double x, double y, double z, double /*w*/) {
      static_cast<MeshBuilder*>(self)->add_position({x, y, z});
    };
    callbacks.normal_cb = [](void* self, double x, double y, double z) {
      const Normal normal = unit(Normal{x, y, z});
      static_cast<MeshBuilder*>(self)->mesh_.normals.push_back(is_finite(normal) ? normal
                                                                                 : Normal{});
    };
    callbacks.texcoord_cb = [](void* self, double u, double v, double /*w*/) {
      static_cast<MeshBuilder*>(self)->mesh_.uvs.push_back({u, v});
    };
    callbacks.index_cb = [](void* self, tinyobj::index_t* indices, int count) {
      static_cast<MeshBuilder*>(self)->add_face({indices, static_cast<std::size_t>(count)});
    };
    std::istream stream(&lines_);
    stream.exceptions(std::ios::badbit);  // Or it would swallow what the lines throw.
    tinyobj::LoadObjWithCallback(stream, callbacks, this);
  }

  void add_position(Point position) {
    if (!is_finite(position)) {
      fail(lines_.current(), "this vertex has a number that is too large");
    }
    mesh_.positions.push_back(position);
  }

  /// OBJ counts from 1, or back from the latest entry when negative. Zero is "not given".
  std::uint32_t resolve(int written, std::size_t so_far, HighestIndex& highest) const {
    const std::int64_t index =
        written > 0 ? written - 1 : static_cast<std::int64_t>(so_far) + written;
    if (written == 0 || index < 0) {
      return Mesh::kNone;
    }
    if (static_cast<std::size_t>(index) >= highest.needed) {
      highest = {static_cast<std::size_t>(index) + 1, lines_.current()};
    }
    return static_cast<std::uint32_t>(index);
  }

  Corner corner_of(const tinyobj::index_t& written) {
    const Corner corner{resolve(written.vertex_index, mesh_.positions.size(), highest_position_),
                        resolve(written.normal_index, mesh_.normals.size(), highest_normal_),
                        resolve(written.texcoord_index, mesh_.uvs.size(), highest_uv_)};
    if (corner.position == Mesh::kNone) {
      fail(lines_.current(),
           written.vertex_index == 0
               ? "this face names vertex 0, but an OBJ file counts its vertices from 1"
               : fmt::format("this face names vertex {}, but has only {} before it",
                             written.vertex_index, mesh_.positions.size()));
    }
    return corner;
  }

  std::uint32_t current_material() {
    const Span& name = lines_.material();
    if (name.file != nullptr &&
        (material_uses_.empty() || name.offset != material_uses_.back().offset)) {
      material_uses_.push_back(name);
    }
    return material_uses_.empty() ? Mesh::kNone
                                  : static_cast<std::uint32_t>(material_uses_.size() - 1);
  }

  void add_face(std::span<const tinyobj::index_t> written) {
    const std::size_t first = mesh_.triangles.size();
    if (written.size() < 3) {
      warnings_.warning(lines_.current(), "this face has fewer than 3 corners, and is not drawn");
    } else if (written.size() == 3) {
      mesh_.triangles.emplace_back();
      set_triangle(first, {corner_of(written[0]), corner_of(written[1]), corner_of(written[2])},
                   current_material());
    } else {
      // Its triangles keep their place in the order, but wait until all vertices are known.
      Polygon& polygon = polygons_.emplace_back(Polygon{{}, current_material(), first});
      for (const tinyobj::index_t& corner : written) {
        polygon.corners.push_back(corner_of(corner));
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
      if (std::find(corners.begin(), corners.end(), Mesh::kNone) == corners.end()) {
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

  void check_indices() const {
    if (highest_position_.needed > mesh_.positions.size()) {
      fail(highest_position_.line,
           fmt::format("this face names vertex {}, but the file has only {}",
                       highest_position_.needed, mesh_.positions.size()));
    }
  }

  void drop_unusable_corners() {
    const auto settle = [&](std::vector<Mesh::Corners>& list, const HighestIndex& highest,
                            std::size_t count, std::string_view noun) {
      if (highest.needed > count) {
        warnings_.warning(
            highest.line,
            fmt::format("this face names {} {}, but the file has only {}; none is used", noun,
                        highest.needed, count));
        list.clear();
      } else if (!list.empty()) {
        list.resize(mesh_.triangles.size(), kNoCorners);
      }
    };
    settle(mesh_.normal_corners, highest_normal_, mesh_.normals.size(), "normal");
    settle(mesh_.uv_corners, highest_uv_, mesh_.uvs.size(), "texture coordinate");
  }

  std::vector<Diagnostic> read_materials(Encoding encoding, Files& files) {
    Diagnostics warnings;
    const auto known = read_mtl_libraries(lines_.libraries(), encoding, files, warnings);
    for (const Span& use : material_uses_) {
      const auto found = known.find(std::string(use.text()));
      mesh_.materials.push_back(found != known.end() ? found->second : nullptr);
      if (found == known.end() && !known.empty()) {
        warnings.warning(use, "no MTL file of this mesh has the material " + quote(use.text()));
      }
    }
    mesh_.material_indices.resize(known.empty() ? 0 : mesh_.triangles.size(), Mesh::kNone);
    return warnings.all();
  }

  static constexpr Mesh::Corners kNoCorners{Mesh::kNone, Mesh::kNone, Mesh::kNone};

  ObjLines lines_;
  Mesh mesh_;
  Diagnostics warnings_;
  std::vector<Polygon> polygons_;
  std::vector<Span> material_uses_;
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
