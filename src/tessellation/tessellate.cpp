#include "tessellation/tessellate.h"

#include <map>

#include "math/angle.h"

namespace nr {
namespace {

// A circle of 64 sides is within 0.13% of its radius. It also gives a cone more than the 120
// vertices that mit2012-a5 needs to smooth a mesh.
constexpr int kSides = 64;
constexpr int kArcsInQuarterTurn = 8;

/// Facets that are being made, with circles of `fineness` times the usual number of sides.
struct Draft : Facets {
  int fineness = 1;

  std::uint32_t sides() const { return static_cast<std::uint32_t>(kSides * fineness); }
  int arcs_in_quarter_turn() const { return kArcsInQuarterTurn * fineness; }
};

/// A circle around the y axis.
struct Ring {
  double radius;
  double y;
  double v;  ///< Its texture coordinate.
};

/// A smooth surface, whose outside is on the right of the way from each ring to the next.
using Profile = std::vector<Ring>;

std::uint32_t add_position(Draft& facets, Point position) {
  facets.positions.push_back(position);
  return static_cast<std::uint32_t>(facets.positions.size() - 1);
}

/// The vertex at each side, and then the first again. The seam is at -z.
std::vector<std::uint32_t> add_ring(Draft& facets, const Ring& ring, bool is_sharp) {
  std::vector<std::uint32_t> indices;
  for (std::uint32_t side = 0; side < facets.sides(); ++side) {
    const SineCosine angle = sine_cosine(360.0 * side / facets.sides() - 180);
    const Point position{ring.radius * angle.sine, ring.y, ring.radius * angle.cosine};
    const bool is_shared = side > 0 && ring.radius == 0 && !is_sharp;
    indices.push_back(is_shared ? indices.front() : add_position(facets, position));
  }
  indices.push_back(indices.front());
  return indices;
}

void add_quad(Draft& facets, const std::array<std::uint32_t, 4>& corners, Uv low, Uv high) {
  facets.add_face({{corners[0], corners[1], corners[2]}, {low, {high.u, low.v}, high}});
  facets.add_face({{corners[0], corners[2], corners[3]}, {low, high, {low.u, high.v}}});
}

void add_revolved(Draft& facets, const Profile& profile, bool has_sharp_tips = false) {
  const bool is_closed =
      profile.front().radius == profile.back().radius && profile.front().y == profile.back().y;
  const std::vector<std::uint32_t> first = add_ring(facets, profile.front(), has_sharp_tips);
  std::vector<std::uint32_t> below = first;
  for (std::size_t i = 1; i < profile.size(); ++i) {
    const bool closes = is_closed && i + 1 == profile.size();
    const auto above = closes ? first : add_ring(facets, profile[i], has_sharp_tips);
    for (std::uint32_t side = 0; side < facets.sides(); ++side) {
      add_quad(facets, {below[side], below[side + 1], above[side + 1], above[side]},
               {1.0 * side / facets.sides(), profile[i - 1].v},
               {(side + 1.0) / facets.sides(), profile[i].v});
    }
    below = above;
  }
}

/// It faces up if `facing` is 1, and down if it is -1.
void add_disk(Draft& facets, double radius, double y, double facing) {
  if (radius == 0) {
    return;
  }
  const Ring rim{radius, y, 0};
  const Ring middle{0, y, 0};
  const std::size_t first_face = facets.faces.size();
  add_revolved(facets, facing > 0 ? Profile{rim, middle} : Profile{middle, rim});
  for (std::size_t i = first_face; i < facets.faces.size(); ++i) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const Point at = facets.positions[facets.faces[i].corners[corner]];
      facets.faces[i].uvs[corner] = {(1 + at.x / radius) / 2, (1 - facing * at.z / radius) / 2};
    }
  }
}

/// Rings on a circle around `center`, between two angles in degrees up from the outward direction.
/// v grows from the centre's by `v_in_degree`.
Profile arc(const Draft& facets, Ring center, double radius, double from, double to,
            double v_in_degree) {
  const int count = static_cast<int>(std::ceil((to - from) / 90 * facets.arcs_in_quarter_turn()));
  Profile rings;
  for (int i = 0; i <= count; ++i) {
    const double angle = from + (to - from) * i / count;
    const SineCosine at = sine_cosine(angle);
    rings.push_back({center.radius + radius * at.cosine, center.y + radius * at.sine,
                     center.v + v_in_degree * angle});
  }
  return rings;
}

Profile capsule_profile(const Draft& facets, double radius, double height) {
  const double whole = height + kPi * radius;
  const double cap = kPi / 2 * radius / whole;
  Profile rings = arc(facets, {0, 0, cap}, radius, -90, 0, cap / 90);
  const Profile top = arc(facets, {0, height, 1 - cap}, radius, 0, 90, cap / 90);
  rings.insert(rings.end(), top.begin(), top.end());
  return rings;
}

Profile torus_profile(const Draft& facets, double major, double minor) {
  // A torus too fat to have a hole ends where it meets its axis.
  const double reach = minor > major ? degrees(std::acos(-major / minor)) : 180;
  Profile rings = arc(facets, {major, 0, 0.5}, minor, -reach, reach, 1.0 / 360);
  if (minor > major) {
    rings.front().radius = rings.back().radius = 0;
  }
  return rings;
}

void add_box_face(Draft& facets, Vector outward) {
  const Tangents tangents = tangents_of(outward);
  const auto corner = [&](double right, double up) {
    const Vector offset = outward + right * tangents.first + up * tangents.second;
    return add_position(facets, as_point(0.5 * offset));
  };
  add_quad(facets, {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)}, {0, 0}, {1, 1});
}

/// Each face is a grid that reaches to the middle of its round edges. The faces share their
/// vertices, so that a course smooths across them.
void add_rounded_box(Draft& facets, Vector core, double radius) {
  const int half = facets.arcs_in_quarter_turn() / 2;
  const int lines = 2 * (half + 1);
  // A line of the grid lies at one end of the core, where the normal leans by this tangent.
  const auto end_of = [&](int line) { return line <= half ? -1.0 : 1.0; };
  const auto lean_of = [&](int line) {
    const int arcs = line <= half ? half - line : line - half - 1;
    return end_of(line) * (arcs == half ? 1 : std::tan(radians(45.0 * arcs / half)));
  };
  const Affine from_cube = scaling(0.5 * core);
  const Vector size = core + Vector{2 * radius, 2 * radius, 2 * radius};
  std::map<std::array<double, 3>, std::uint32_t> known;
  const auto add_face = [&](Vector outward) {
    const Tangents tangents = tangents_of(outward);
    const auto corner = [&](int i, int j) {
      const Vector at =
          from_cube * (outward + end_of(i) * tangents.first + end_of(j) * tangents.second) +
          radius * unit(outward + lean_of(i) * tangents.first + lean_of(j) * tangents.second);
      const auto [found, is_new] = known.try_emplace({at.x, at.y, at.z});
      found->second = is_new ? add_position(facets, as_point(at)) : found->second;
      const auto share = [&](Vector axis) {
        return 0.5 + dot(at, axis) / std::abs(dot(size, axis));
      };
      return std::pair(found->second, Uv{share(tangents.first), share(tangents.second)});
    };
    for (int i = 1; i < lines; ++i) {
      for (int j = 1; j < lines; ++j) {
        const std::array quad{corner(i - 1, j - 1), corner(i, j - 1), corner(i, j),
                              corner(i - 1, j)};
        for (const std::size_t k : {1U, 2U}) {
          facets.add_face({{quad[0].first, quad[k].first, quad[k + 1].first},
                           {quad[0].second, quad[k].second, quad[k + 1].second}});
        }
      }
    }
  };
  for (const Vector axis : Affine{}.rows) {
    add_face(axis);
    add_face(-axis);
  }
}

}  // namespace

Facets tessellate(const Prototype& prototype, int fineness) {
  const auto [first, second, third, fourth] = prototype.proportions;
  Draft facets{{}, fineness};
  switch (prototype.kind) {
    case PrototypeKind::Sphere:
      add_revolved(facets, arc(facets, {0, 0, 0.5}, 1, -90, 90, 1.0 / 180));
      break;
    case PrototypeKind::Box:
      for (const Vector axis : Affine{}.rows) {
        add_box_face(facets, axis);
        add_box_face(facets, -axis);
      }
      break;
    case PrototypeKind::RoundedBox:
      add_rounded_box(facets, {second, third, fourth}, first);
      break;
    case PrototypeKind::Cone:
      add_disk(facets, first, 0, -1);
      add_disk(facets, second, 1, 1);
      [[fallthrough]];
    case PrototypeKind::Tube:
      add_revolved(facets, {{first, 0, 0}, {second, 1, 1}}, true);
      break;
    case PrototypeKind::Capsule:
      add_revolved(facets, capsule_profile(facets, first, second));
      break;
    case PrototypeKind::Disk:
      add_disk(facets, 1, 0, 1);
      break;
    case PrototypeKind::Torus:
      add_revolved(facets, torus_profile(facets, first, second));
      break;
    case PrototypeKind::Triangle:
      facets.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
      facets.add_face({{0, 1, 2}, {{{0, 0}, {1, 0}, {0, 1}}}});
      break;
  }
  return {std::move(facets.positions), std::move(facets.faces)};
}

MeshShape mesh_of(const Prototype& prototype, const Affine& outer_from_prototype, int fineness) {
  const Facets facets = tessellate(prototype, fineness);
  Mesh mesh;
  mesh.positions = facets.positions;
  for (const Facets::Face& face : facets.faces) {
    const auto first = static_cast<std::uint32_t>(mesh.uvs.size());
    mesh.triangles.push_back(face.corners);
    mesh.uv_corners.push_back({first, first + 1, first + 2});
    mesh.uvs.insert(mesh.uvs.end(), face.uvs.begin(), face.uvs.end());
  }
  mesh = with_smooth_normals(std::move(mesh), FaceWeight::Angle);
  const Affine inward = inverse(outer_from_prototype).value_or(Affine{});
  for (Point& position : mesh.positions) {
    position = outer_from_prototype * position;
  }
  for (Normal& normal : mesh.normals) {
    normal = normal_out_of(inward, normal);
  }
  settle(mesh);
  return {std::make_shared<const Mesh>(std::move(mesh)), true, false};
}

}  // namespace nr
