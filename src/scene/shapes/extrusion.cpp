#include "scene/shapes/extrusion.h"

#include <fmt/format.h>

#include <cassert>

namespace nr {
namespace {

/// Gives normals to the sides, whose triangles come first in the mesh.
void smooth_sides(const Filling& filling, const std::vector<bool>& is_on_curve, Mesh& mesh) {
  constexpr double kCrease = 20;  ///< Degrees.
  // Each point has the normal of the edge that arrives, and then that of the edge that leaves.
  std::vector<Vector> normals(2 * filling.points.size());
  for (const auto& [from, to] : filling.edges) {
    const Vector along = filling.points[to] - filling.points[from];
    normals[2 * to] = normals[2 * from + 1] = {along.y, -along.x, 0};
    mesh.normal_corners.push_back({2 * from + 1, 2 * to, 2 * to});
    mesh.normal_corners.push_back({2 * from + 1, 2 * to, 2 * from + 1});
  }
  for (std::size_t i = 0; i < normals.size(); ++i) {
    // The longer edge counts for more, so a straight side stays flat up to a curve.
    const Vector other = normals[i ^ 1U];
    const bool is_smooth =
        is_on_curve[i / 2] && dot(unit(normals[i]), unit(other)) > std::cos(radians(kCrease));
    mesh.normals.push_back(as_normal(is_smooth ? normals[i] + other : normals[i]));
  }
  mesh.normal_corners.resize(mesh.triangles.size(), {Mesh::kNone, Mesh::kNone, Mesh::kNone});
}

std::string plane_text(Point point) {
  return fmt::format("[{:g} {:g}]", point.x + 0.0, point.y + 0.0);
}

std::string contour_name(std::size_t contour) {
  return contour == 0 ? "the outline" : fmt::format("hole {}", contour);
}

}  // namespace

Mesh extruded(const Filling& filling, double depth, const std::vector<bool>& is_on_curve) {
  assert(!filling.clash);
  const auto count = static_cast<std::uint32_t>(filling.points.size());
  Mesh mesh;
  for (const double z : {0.0, depth}) {
    for (const Point point : filling.points) {
      mesh.positions.push_back({point.x, point.y, z});
    }
  }
  for (const auto& [from, to] : filling.edges) {
    mesh.triangles.push_back({from, to, to + count});
    mesh.triangles.push_back({from, to + count, from + count});
  }
  for (const auto& [a, b, c] : filling.triangles) {
    mesh.triangles.push_back({a, c, b});
    mesh.triangles.push_back({a + count, b + count, c + count});
  }
  if (!is_on_curve.empty()) {
    smooth_sides(filling, is_on_curve, mesh);
  }
  settle(mesh);
  for (const Point position : mesh.positions) {
    const Vector offset = position - mesh.bounds.min;
    mesh.uvs.push_back({offset.x / mesh.bounds.size().x, offset.y / mesh.bounds.size().y});
  }
  mesh.uv_corners = mesh.triangles;
  return mesh;
}

// A point that is worked out twice may differ by rounding, and would then seem to double back.
Contour without_repeats(const Contour& contour) {
  constexpr double kRounding = 1e-14;
  const auto is_repeat = [](Point a, Point b) {
    return magnitude(a - b) <= kRounding * magnitude(a);
  };
  Contour kept;
  std::ranges::unique_copy(contour, std::back_inserter(kept), is_repeat);
  while (kept.size() > 1 && is_repeat(kept.front(), kept.back())) {
    kept.pop_back();
  }
  return kept;
}

std::string clash_text(const Filling& filling) {
  const auto ends = [&](Filling::Edge edge) {
    return plane_text(filling.points[edge[0]]) + " to " + plane_text(filling.points[edge[1]]);
  };
  return fmt::format("the edge from {} {} the one from {}", ends(filling.clash->edges[1]),
                     filling.clash->is_crossing ? "crosses" : "touches",
                     ends(filling.clash->edges[0]));
}

std::variant<MeshShape, ContourFault> checked_extrusion(std::vector<Contour> contours,
                                                        double depth) {
  for (std::size_t i = 0; i < contours.size(); ++i) {
    contours[i] = without_repeats(contours[i]);
    if (contours[i].size() < 3) {
      return ContourFault{i, fmt::format("{} needs 3 or more different points, but has {}",
                                         contour_name(i), contours[i].size())};
    }
  }
  const Filling filling = fill_contours(contours);
  if (filling.clash) {
    const std::size_t earlier = filling.contour_of_point[filling.clash->edges[0][0]];
    const std::size_t later = filling.contour_of_point[filling.clash->edges[1][0]];
    const bool is_own = earlier == later;
    return ContourFault{later,
                        fmt::format("{} meets {}: {}; {}", contour_name(later),
                                    is_own ? "itself" : contour_name(earlier), clash_text(filling),
                                    is_own ? "list the points in their order around it"
                                           : "keep them apart, or cut with a Difference")};
  }
  for (std::size_t i = 1; i < contours.size(); ++i) {
    if (!filling.is_hole[i]) {
      return ContourFault{
          i, fmt::format("{}, which starts at {}, lies outside the outline or inside another hole",
                         contour_name(i), plane_text(contours[i].front()))};
    }
  }
  return MeshShape{.mesh = std::make_shared<const Mesh>(extruded(filling, depth)),
                   .statement = "Extrude"};
}

}  // namespace nr
