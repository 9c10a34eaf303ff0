#include "render/lights/shape_sampling.h"

namespace nr {
namespace {

/// Returns the factor by which the matrix scales an area that faces along the unit `normal`.
double area_scale_facing(const Affine& m, Vector normal) {
  const Basis basis(normal);
  return length(cross(m * basis.x, m * basis.y));
}

// ---- A shape that is sampled by area has `area_of` and `point_on`.

struct OnShape {
  Point point;
  std::uint32_t part = 0;
};

double area_of(const Sphere& sphere) {
  return 4 * kPi * sphere.radius * sphere.radius;
}
OnShape point_on(const Sphere& sphere, Uv u) {
  return {sphere.center + sphere.radius * direction_in_cap(u, 2)};
}

double area_of(const Disk& disk) {
  return kPi * disk.radius * disk.radius;
}
OnShape point_on(const Disk& disk, Uv u) {
  return {disk.center + disk.radius * Basis(as_vector(disk.normal)).to_outer(point_on_disc(u))};
}

double area_of(const Rectangle& rectangle) {
  return 4 * length(cross(rectangle.u, rectangle.v));
}
OnShape point_on(const Rectangle& rectangle, Uv u) {
  return {rectangle.center + (2 * u.u - 1) * rectangle.u + (2 * u.v - 1) * rectangle.v};
}

double area_of(const Triangle& triangle) {
  const auto& [a, b, c] = triangle.vertices;
  return length(cross(b - a, c - a)) / 2;
}
OnShape point_on(const Triangle& triangle, Uv u) {
  const auto& [a, b, c] = triangle.vertices;
  return {a + std::sqrt(u.u) * ((1 - u.v) * (b - a) + u.v * (c - a))};
}

double side_area_of(const Cone& cone) {
  return kPi * (cone.base_radius + cone.top_radius) *
         std::hypot(length(cone.top - cone.base), cone.base_radius - cone.top_radius);
}
double area_of(const Cone& cone) {
  const double squares = cone.base_radius * cone.base_radius + cone.top_radius * cone.top_radius;
  return side_area_of(cone) + (cone.has_caps ? kPi * squares : 0);
}
OnShape point_on(const Cone& cone, Uv u) {
  const Basis basis(unit(cone.top - cone.base));
  const double a = cone.base_radius;
  const double b = cone.top_radius;
  if (chooses_first(u.u, side_area_of(cone) / area_of(cone))) {
    const double radius = std::sqrt(a * a + u.u * (b * b - a * a));
    const double height = u.u * (a + b) / (a + radius) * length(cone.top - cone.base);
    return {cone.base + basis.to_outer(around_z(radius, u.v, height)), Cone::Side};
  }
  const bool is_base = chooses_first(u.u, a * a / (a * a + b * b));
  const Vector offset = basis.to_outer(point_on_disc(u));
  return is_base ? OnShape{cone.base + a * offset, Cone::BaseCap}
                 : OnShape{cone.top + b * offset, Cone::TopCap};
}

double area_of(const Capsule& capsule) {
  return 2 * kPi * capsule.radius * (length(capsule.top - capsule.base) + 2 * capsule.radius);
}
/// Slices of equal height have equal areas, on the tube and on the caps alike.
OnShape point_on(const Capsule& capsule, Uv u) {
  const double tube = length(capsule.top - capsule.base);
  const double height = u.u * (tube + 2 * capsule.radius) - capsule.radius;
  const double beyond = height - std::clamp(height, 0.0, tube);
  const double radius = std::sqrt(std::max(capsule.radius * capsule.radius - beyond * beyond, 0.0));
  return {capsule.base +
          Basis(unit(capsule.top - capsule.base)).to_outer(around_z(radius, u.v, height))};
}

/// A torus that passes through itself is not sampled.
double area_of(const RoundedBox& box) {
  return box.area();
}
OnShape point_on(const RoundedBox& box, Uv u) {
  const Bounds core = box.core();
  const Vector size = core.size();
  // The normal is that of a corner, unless the edges along an axis or the faces across it are
  // chosen.
  Vector normal;
  std::array<double, 3> shares{};
  double rest = box.area();
  const auto chooses = [&](double area) {
    return chooses_first(u.u, area / std::exchange(rest, rest - area));
  };
  for (std::size_t i = 0; i < 3 && normal == Vector{}; ++i) {
    const std::size_t j = (i + 1) % 3;
    const std::size_t k = (i + 2) % 3;
    const std::array<Vector, 3> axes = Affine{}.rows;
    if (chooses(2 * size[j] * size[k])) {
      normal = chooses_first(u.u, 0.5) ? axes[i] : -axes[i];
      shares[j] = u.u;
      shares[k] = u.v;
    } else if (chooses(2 * kPi * box.radius * size[i])) {
      normal = std::cos(2 * kPi * u.u) * axes[j] + std::sin(2 * kPi * u.u) * axes[k];
      shares[i] = u.v;
    }
  }
  normal = normal != Vector{} ? normal : direction_in_cap(u, 2);
  const auto along = [&](std::size_t i) {
    return size[i] * (normal[i] > 0 ? 1 : shares[i]) + box.radius * normal[i];
  };
  return {core.min + Vector{along(0), along(1), along(2)}};
}

double area_of(const Torus& torus) {
  return torus.major >= torus.minor ? 4 * kPi * kPi * torus.major * torus.minor : 0;
}
/// Of two points that mirror each other across the tube, the outer has more area.
OnShape point_on(const Torus& torus, Uv u) {
  const Vector across_tube = around_z(torus.minor, (u.v - 0.5) / 2);
  const bool is_outer = chooses_first(u.u, 0.5 + 0.5 * across_tube.x / torus.major);
  const Vector ring = around_z(torus.major + (is_outer ? across_tube.x : -across_tube.x), u.u);
  return {torus.center + Vector{ring.x, across_tube.y, ring.y}};
}

template <class Kind>
concept SampledByArea = requires(const Kind& kind) {
  point_on(kind, Uv{});
};

/// Converts a density by area at the point to one by solid angle.
template <class Kind>
double by_solid_angle(double by_area, const Kind& kind, Point from, const ShapePoint& at) {
  const Vector offset = at.point - from;
  const double squared = dot(offset, offset);
  return by_area * squared * std::sqrt(squared) / std::abs(dot(kind.surface(at).outward, offset));
}

template <class Kind>
double pdf_by_area(const Kind& kind, Point from, const ShapePoint& at) {
  if constexpr (SampledByArea<Kind>) {
    return by_solid_angle(1 / area_of(kind), kind, from, at);
  }
  return 0;
}

template <class Kind>
ShapeSample sample_by_area(const Kind& kind, Point from, Uv u) {
  if constexpr (SampledByArea<Kind>) {
    const OnShape on = point_on(kind, u);
    const ShapePoint at{on.point, on.part, on.point - from};
    return {at, pdf_by_area(kind, from, at)};
  }
  return {};
}

// ---- These shapes are sampled where they can be seen from the point.

template <class Kind>
ShapeSample sample_from(const Kind& kind, Point from, Uv u) {
  return sample_by_area(kind, from, u);
}
template <class Kind>
double pdf_from(const Kind& kind, Point from, const ShapePoint& at) {
  return pdf_by_area(kind, from, at);
}

/// Returns 1 less the cosine of the cone that the sphere fills, or none from inside it.
std::optional<double> cap_depth(const Sphere& sphere, Point from) {
  const double sine_squared =
      sphere.radius * sphere.radius / dot(sphere.center - from, sphere.center - from);
  return sine_squared < 1 ? std::optional(sine_squared / (1 + std::sqrt(1 - sine_squared)))
                          : std::nullopt;
}
ShapeSample sample_from(const Sphere& sphere, Point from, Uv u) {
  const std::optional<double> depth = cap_depth(sphere, from);
  if (!depth) {
    return sample_by_area(sphere, from, u);
  }
  const double distance = length(sphere.center - from);
  const Vector in_cap = direction_in_cap(u, *depth);
  const double gap_squared = distance * distance * (in_cap.x * in_cap.x + in_cap.y * in_cap.y);
  const double t =
      distance * in_cap.z - std::sqrt(std::max(sphere.radius * sphere.radius - gap_squared, 0.0));
  const Vector direction = Basis((sphere.center - from) / distance).to_outer(in_cap);
  return {{from + t * direction, 0, direction}, 1 / (2 * kPi * *depth)};
}
double pdf_from(const Sphere& sphere, Point from, const ShapePoint& at) {
  const std::optional<double> depth = cap_depth(sphere, from);
  if (!depth) {
    return pdf_by_area(sphere, from, at);
  }
  return dot(at.point - sphere.center, at.direction) <= 0 ? 1 / (2 * kPi * *depth) : 0;
}

struct Turn {
  double cosine = 1;
  double sine = 0;

  Turn operator+(Turn other) const {
    return {cosine * other.cosine - sine * other.sine, sine * other.cosine + cosine * other.sine};
  }
};

/// A rectangle as it is seen from a point (Urena, Fajardo and King 2013).
class SphericalRectangle {
 public:
  SphericalRectangle(const Rectangle& rectangle, Point from) {
    // From farther off, a uniform density by area is as good, and much cheaper.
    constexpr double kNearSquared = 9;
    const Vector offset = rectangle.center - from;
    if (dot(offset, offset) >
        kNearSquared * (dot(rectangle.u, rectangle.u) + dot(rectangle.v, rectangle.v))) {
      return;
    }
    half_ = {length(rectangle.u), length(rectangle.v), 0};
    middle_ = {dot(offset, rectangle.u) / half_.x, dot(offset, rectangle.v) / half_.y,
               std::abs(dot(offset, rectangle.normal()))};
    const auto sine = [&](double side) {
      return side / std::sqrt(side * side + middle_.z * middle_.z);
    };
    low_ = -sine(middle_.y - half_.y);
    high_ = sine(middle_.y + half_.y);
    const double left = -sine(middle_.x - half_.x);
    const double right = sine(middle_.x + half_.x);
    // Each corner's angle is a unit complex number, so that sums of angles take no arc cosine.
    const auto corner = [](double cosine) { return Turn{cosine, std::sqrt(1 - cosine * cosine)}; };
    left_ = corner(-high_ * left) + corner(-left * low_);
    const Turn all = left_ + corner(-low_ * right) + corner(-right * high_);
    solid_angle_ = kPi + std::atan2(-all.sine, -all.cosine);
  }

  /// Rounding spoils a solid angle that is nearly none, or nearly a hemisphere.
  bool is_usable() const { return solid_angle_ > 1e-5 && solid_angle_ < 2 * kPi - 1e-3; }
  double pdf() const { return 1 / solid_angle_; }

  /// Returns where a uniform direction meets the rectangle, from 0 to 1 along each side.
  Uv place(Uv u) const {
    const Turn angle = Turn{std::cos(u.u * solid_angle_), std::sin(u.u * solid_angle_)} +
                       Turn{left_.cosine, -left_.sine};
    const double slope = (angle.cosine * low_ - high_) / angle.sine;
    const double cosine = std::copysign(1 / std::sqrt(slope * slope + low_ * low_), slope);
    const auto tangent = [](double sine) {
      return sine / std::sqrt(std::max(1 - sine * sine, 1e-30));
    };
    const double x =
        std::clamp(middle_.z * tangent(cosine), middle_.x - half_.x, middle_.x + half_.x);
    const double reach = std::sqrt(x * x + middle_.z * middle_.z);
    const auto rise = [&](double y) { return y / std::sqrt(reach * reach + y * y); };
    const double y =
        reach * tangent(std::lerp(rise(middle_.y - half_.y), rise(middle_.y + half_.y), u.v));
    return {0.5 + 0.5 * (x - middle_.x) / half_.x, 0.5 + 0.5 * (y - middle_.y) / half_.y};
  }

 private:
  // These are measured from the point, along the rectangle's sides and its normal.
  Vector middle_;
  Vector half_;
  double low_ = 0;
  double high_ = 0;
  Turn left_;  ///< This is the sum of the two angles on the left.
  double solid_angle_ = 0;
};

double rectangle_pdf_by_area(const Rectangle& rectangle, Vector offset) {
  const double squared = dot(offset, offset);
  return squared * std::sqrt(squared) /
         (4 * std::abs(dot(cross(rectangle.u, rectangle.v), offset)));
}
ShapeSample sample_from(const Rectangle& rectangle, Point from, Uv u) {
  const SphericalRectangle seen(rectangle, from);
  const Point point = point_on(rectangle, seen.is_usable() ? seen.place(u) : u).point;
  return {{point, 0, point - from},
          seen.is_usable() ? seen.pdf() : rectangle_pdf_by_area(rectangle, point - from)};
}
double pdf_from(const Rectangle& rectangle, Point from, const ShapePoint& at) {
  const SphericalRectangle seen(rectangle, from);
  return seen.is_usable() ? seen.pdf() : rectangle_pdf_by_area(rectangle, at.point - from);
}

Vector face_areas(const Box& box) {
  const Vector size = box.max - box.min;
  return {size.y * size.z, size.z * size.x, size.x * size.y};
}
/// Returns how far the point is outside each pair of faces. A face's area times this tells how
/// large it looks.
Vector gaps_to(const Box& box, Point from) {
  const auto gap = [&](std::size_t i) {
    return std::max({box.min[i] - from[i], from[i] - box.max[i], 0.0});
  };
  return {gap(0), gap(1), gap(2)};
}
double pdf_from(const Box& box, Point from, const ShapePoint& at) {
  const Vector gaps = gaps_to(box, from);
  const Vector areas = face_areas(box);
  if (gaps == Vector{}) {
    return by_solid_angle(0.5 / (areas.x + areas.y + areas.z), box, from, at);
  }
  const Normal outward = box.surface(at).outward;
  return dot(outward, at.direction) < 0
             ? by_solid_angle(std::abs(dot(outward, gaps)) / dot(gaps, areas), box, from, at)
             : 0;
}
ShapeSample sample_from(const Box& box, Point from, Uv u) {
  const bool is_inside = gaps_to(box, from) == Vector{};
  const Vector gaps = is_inside ? Vector{1, 1, 1} : gaps_to(box, from);
  const Vector areas = face_areas(box);
  std::size_t axis = 0;
  if (!chooses_first(u.u, gaps.x * areas.x / dot(gaps, areas))) {
    axis = chooses_first(u.u, gaps.y * areas.y / (gaps.y * areas.y + gaps.z * areas.z)) ? 1 : 2;
  }
  std::array<double, 3> shares{};
  shares[axis] = (is_inside ? chooses_first(u.u, 0.5) : from[axis] < box.min[axis]) ? 0 : 1;
  shares[(axis + 1) % 3] = u.u;
  shares[(axis + 2) % 3] = u.v;
  const auto along = [&](std::size_t i) { return std::lerp(box.min[i], box.max[i], shares[i]); };
  const Point point{along(0), along(1), along(2)};
  const ShapePoint at{point, 0, point - from};
  return {at, pdf_from(box, from, at)};
}

}  // namespace

double area_scale(const Affine& matrix) {
  return (area_scale_facing(matrix, {1, 0, 0}) + area_scale_facing(matrix, {0, 1, 0}) +
          area_scale_facing(matrix, {0, 0, 1})) /
         3;
}

double sampled_area(const Shape& shape, const Affine& outer_from_local) {
  return std::visit(
      [&]<class Kind>(const Kind& kind) -> double {
        if constexpr (std::is_same_v<Kind, Box>) {
          const Vector size = kind.max - kind.min;
          return 6 * area_scale(outer_from_local * scaling(size));
        } else if constexpr (requires { kind.volume(); } && SampledByArea<Kind>) {
          return area_of(kind) * area_scale(outer_from_local);
        } else if constexpr (SampledByArea<Kind>) {
          return area_of(kind) *
                 area_scale_facing(outer_from_local, as_vector(kind.surface({}).outward));
        }
        return 0;
      },
      shape);
}

ShapeSample sample_shape(const Shape& shape, Point from, Uv u) {
  return std::visit([&](const auto& kind) { return sample_from(kind, from, u); }, shape);
}

double shape_pdf(const Shape& shape, Point from, const ShapePoint& at) {
  return std::visit([&](const auto& kind) { return pdf_from(kind, from, at); }, shape);
}

}  // namespace nr
