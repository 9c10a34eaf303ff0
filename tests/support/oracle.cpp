#include "support/oracle.h"

#include <map>

namespace nr::test {
namespace {

using Matrix = Oracle::Matrix;

constexpr Matrix kUnchanged{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};

Matrix product(const Matrix& a, const std::array<double, 16>& b) {
  Matrix result{};
  for (std::size_t row = 0; row < 4; ++row) {
    for (std::size_t column = 0; column < 4; ++column) {
      for (std::size_t k = 0; k < 4; ++k) {
        result[row][column] += a[row][k] * b[4 * k + column];
      }
    }
  }
  return result;
}

Matrix eliminated(Matrix m) {
  Matrix result = kUnchanged;
  for (std::size_t column = 0; column < 4; ++column) {
    for (std::size_t row = column + 1; row < 4; ++row) {
      if (std::abs(m[row][column]) > std::abs(m[column][column])) {
        std::swap(m[row], m[column]);
        std::swap(result[row], result[column]);
      }
    }
    for (std::size_t row = 0; row < 4; ++row) {
      const double factor = row == column ? 0 : m[row][column] / m[column][column];
      for (std::size_t k = 0; k < 4; ++k) {
        m[row][k] -= factor * m[column][k];
        result[row][k] -= factor * result[column][k];
      }
    }
  }
  for (std::size_t row = 0; row < 4; ++row) {
    for (double& value : result[row]) {
      value /= m[row][row];
    }
  }
  return result;
}

Vector times(const Matrix& m, Vector v, double w) {
  const auto row = [&](std::size_t i) {
    return m[i][0] * v.x + m[i][1] * v.y + m[i][2] * v.z + m[i][3] * w;
  };
  return {row(0), row(1), row(2)};
}

Vector times_transpose(const Matrix& m, Vector v) {
  const auto column = [&](std::size_t i) { return m[0][i] * v.x + m[1][i] * v.y + m[2][i] * v.z; };
  return {column(0), column(1), column(2)};
}

/// A distance along a ray, or from a point, and the outward normal where it ends.
struct Gap {
  double distance = kInfinity;
  Vector outward = {};
};

Gap nearer(const Gap& a, const Gap& b) {
  return b.distance < a.distance ? b : a;
}

Gap to_segment(Point p, Point a, Point b, Vector outward) {
  const double share = a == b ? 0 : std::clamp(dot(p - a, b - a) / dot(b - a, b - a), 0.0, 1.0);
  return {length(p - (a + share * (b - a))), outward};
}

Gap gap_from(const Sphere& sphere, Point p) {
  return {std::abs(length(p - sphere.center) - sphere.radius), p - sphere.center};
}

Gap gap_from(const Cone& cone, Point p) {
  const Vector axis = unit(cone.top - cone.base);
  const Vector radial = unit(across(p - cone.base, axis));
  const Point base_rim = cone.base + cone.base_radius * radial;
  const Point top_rim = cone.top + cone.top_radius * radial;
  const Gap side = to_segment(p, base_rim, top_rim, across(radial, unit(top_rim - base_rim)));
  const Gap caps =
      nearer(to_segment(p, cone.base, base_rim, -axis), to_segment(p, cone.top, top_rim, axis));
  return cone.has_caps ? nearer(side, caps) : side;
}

Gap gap_from(const Capsule& capsule, Point p) {
  const Vector axis = unit(capsule.top - capsule.base);
  const double along =
      std::clamp(dot(p - capsule.base, axis), 0.0, length(capsule.top - capsule.base));
  return gap_from(Sphere{capsule.base + along * axis, capsule.radius}, p);
}

Gap gap_from(const RoundedBox& rounded, Point p) {
  const auto nearest = [&](std::size_t i) {
    return std::max(rounded.box.min[i] + rounded.radius,
                    std::min(p[i], rounded.box.max[i] - rounded.radius));
  };
  return gap_from(Sphere{{nearest(0), nearest(1), nearest(2)}, rounded.radius}, p);
}

Gap gap_from(const Disk& disk, Point p) {
  const Vector normal = as_vector(disk.normal);
  return to_segment(p, disk.center,
                    disk.center + disk.radius * unit(across(p - disk.center, normal)), normal);
}

Gap gap_from(const Torus& torus, Point p) {
  return gap_from(
      Sphere{torus.center + torus.major * unit(across(p - torus.center, {0, 1, 0})), torus.minor},
      p);
}

/// The tests' shapes all lie within this distance of their frame's origin.
constexpr double kReach = 4;

template <class Curved>
Gap meet(const Curved& shape, const Ray& ray) {
  const double speed = length(ray.direction);
  const double nearest = -dot(as_vector(ray.origin), ray.direction) / (speed * speed);
  const Ray near_ray{ray.at(nearest), ray.direction / speed};
  if (length(near_ray.origin) > kReach) {
    return {};
  }
  for (double s = std::max(-kReach, -nearest * speed); s < kReach;) {
    const Gap gap = gap_from(shape, near_ray.at(s));
    if (gap.distance < 1e-12) {
      return {nearest + s / speed, gap.outward};
    }
    s += gap.distance;
  }
  return {};
}

Gap meet(const Plane& plane, const Ray& ray) {
  const double t =
      (plane.offset - dot(ray.origin, plane.normal)) / dot(ray.direction, plane.normal);
  return t >= 0 ? Gap{t, as_vector(plane.normal)} : Gap{};
}

Gap meet(const Box& box, const Ray& ray) {
  Gap best;
  for (const Normal axis : {Normal{1, 0, 0}, Normal{0, 1, 0}, Normal{0, 0, 1}}) {
    for (const Plane face : {Plane{axis, dot(axis, box.max)}, Plane{-axis, -dot(axis, box.min)}}) {
      const Gap gap = meet(face, ray);
      const Point p = ray.at(gap.distance);
      const auto is_within = [&](std::size_t i) {
        return axis[i] != 0 || (p[i] >= box.min[i] && p[i] <= box.max[i]);
      };
      best = is_within(0) && is_within(1) && is_within(2) ? nearer(best, gap) : best;
    }
  }
  return best;
}

// Cramer's rule.
Gap meet(const Triangle& triangle, const Ray& ray) {
  const Vector a = triangle.vertices[1] - triangle.vertices[0];
  const Vector b = triangle.vertices[2] - triangle.vertices[0];
  const Vector c = ray.origin - triangle.vertices[0];
  const double determinant = -dot(cross(a, b), ray.direction);
  const double beta = -dot(cross(c, b), ray.direction) / determinant;
  const double gamma = -dot(cross(a, c), ray.direction) / determinant;
  const double t = dot(cross(a, b), c) / determinant;
  return beta >= 0 && gamma >= 0 && beta + gamma <= 1 && t >= 0 ? Gap{t, cross(a, b)} : Gap{};
}

Gap meet(const Rectangle& r, const Ray& ray) {
  const Point corner = r.center - r.u - r.v;
  return nearer(meet(Triangle{{corner, corner + 2 * r.u, r.center + r.u + r.v}}, ray),
                meet(Triangle{{corner, r.center + r.u + r.v, corner + 2 * r.v}}, ray));
}

Gap meet(const MeshShape& shape, const Ray& ray) {
  Gap best;
  for (std::size_t i = 0; i < shape.mesh->triangles.size(); ++i) {
    best = nearer(best, meet(Triangle{shape.mesh->vertices_of(i)}, ray));
  }
  return best;
}

}  // namespace

Oracle::Oracle(const Node& root) {
  copy_out(root, kUnchanged, nullptr, {});
}

void Oracle::copy_out(const Node& node, const Matrix& above, const Material* material,
                      const Route& route) {
  if (node.shape() != nullptr) {
    copies_.push_back({node.shape(), above, eliminated(above), material, route});
  }
  const Matrix here = product(above, entries(node.parent_from_local()));
  for (std::uint32_t i = 0; i < node.children().size(); ++i) {
    const Child& child = node.children()[i];
    Route longer = route;
    longer.push_back(i);
    copy_out(*child.node, here, child.material ? child.material.get() : material, longer);
  }
}

std::vector<std::size_t> Oracle::solids_at(Point point) const {
  std::multimap<double, std::size_t> by_volume;
  for (std::size_t i = 0; i < copies_.size(); ++i) {
    const Point p = as_point(times(copies_[i].local_from_world, as_vector(point), 1));
    const auto axis = [&](Vector v) { return times(copies_[i].world_from_local, v, 0); };
    const double scale = std::abs(dot(axis({1, 0, 0}), cross(axis({0, 1, 0}), axis({0, 0, 1}))));
    const auto* sphere = std::get_if<Sphere>(copies_[i].shape);
    if (sphere != nullptr && length(p - sphere->center) < sphere->radius) {
      by_volume.emplace(scale * 4.18879 * std::pow(sphere->radius, 3), i);
    }
    if (const auto* box = std::get_if<Box>(copies_[i].shape)) {
      const Vector size = box->max - box->min;
      const auto is_within = [&](std::size_t k) {
        return p[k] > box->min[k] && p[k] < box->max[k];
      };
      if (is_within(0) && is_within(1) && is_within(2)) {
        by_volume.emplace(scale * size.x * size.y * size.z, i);
      }
    }
  }
  std::vector<std::size_t> solids;
  for (const auto& entry : by_volume) {
    solids.push_back(entry.second);
  }
  return solids;
}

std::optional<OracleHit> Oracle::closest(const Ray& ray, bool (*is_wanted)(const Material*)) const {
  std::optional<OracleHit> best;
  for (const Copy& copy : copies_) {
    if (is_wanted != nullptr && !is_wanted(copy.material)) {
      continue;
    }
    const Ray local{as_point(times(copy.local_from_world, as_vector(ray.origin), 1)),
                    times(copy.local_from_world, ray.direction, 0)};
    const Gap gap = std::visit([&](const auto& shape) { return meet(shape, local); }, *copy.shape);
    if (gap.distance < (best ? best->t : kInfinity)) {
      best = {gap.distance, as_normal(unit(times_transpose(copy.local_from_world, gap.outward))),
              copy.material, copy.route};
    }
  }
  return best;
}

}  // namespace nr::test
