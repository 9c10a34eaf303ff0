// Each shape of a scene as one mesh, however often and at whatever size it is drawn.
#pragma once

#include <map>
#include <unordered_map>

#include "exports/losses.h"
#include "scene/scene.h"
#include "tessellation/prototypes.h"

namespace nr {

/// Triangles of one material, whose vertices have one index for all their values.
struct GeometryPart {
  MaterialPtr material;  ///< This is null where the shape's is used.
  std::vector<float> positions;
  std::vector<float> normals;  ///< There are none if the part is shaded flat.
  std::vector<float> uvs;      ///< v runs up. There may be none.
  std::vector<float> colors;   ///< Each has an alpha. There may be none.
  std::vector<std::uint32_t> indices;

  bool operator==(const GeometryPart&) const = default;
};

struct Geometry {
  std::string name;
  std::vector<GeometryPart> parts;
  double triangles = 0;
  Repeats repeats =
      {};  ///< Where it does not repeat, a texture that is not moved ends at its edge.
};

/// A shape, as an export draws it.
struct PlacedGeometry {
  std::size_t geometry = 0;
  MaterialPtr material;
  Affine matrix;
  Span span;
};

/// Fails if an export would hold too many triangles.
void check_exported_triangles(double count);

class Geometries {
 public:
  Geometries(const SceneGraph& scene, Losses& losses);

  /// Returns the shape's mesh in the node's frame, or none if it has no area.
  std::optional<PlacedGeometry> place(const Node& node, const MaterialPtr& material);

  /// Returns a node itself, or for a solid a group of meshes.
  const Node& without_solid(const Node& node);

  const Geometry& operator[](std::size_t index) const { return all_[index]; }
  /// This is the ball around all that is finite, in the first frame.
  const Extent& extent() const { return extent_; }

 private:
  /// `needs_uvs` gives a triangle with none the ones that the tracer does.
  std::size_t add(const MeshShape& shape, std::string name, bool needs_uvs);
  std::size_t add_square(double half_side, bool tiles);

  Losses& losses_;
  Extent extent_;
  std::vector<Geometry> all_;
  double triangles_ = 0;
  std::unordered_multimap<std::size_t, std::size_t> by_hash_;
  std::map<Prototype, std::size_t> prototypes_;
  std::map<std::tuple<std::shared_ptr<const Mesh>, bool, bool, bool>, std::size_t> meshes_;
  /// Each entry holds its solid, so that no later node takes its address.
  std::map<const Node*, std::pair<NodePtr, NodePtr>> solids_;
};

}  // namespace nr
