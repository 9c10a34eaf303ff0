#include "language/statements/private_fields.h"

#include <fmt/format.h>

#include "language/syntax/private_words.h"

namespace nr {
namespace {

/// The vectors of all the fields with this keyword, in written order.
std::vector<Vector> listed_vectors(Fields& fields, Keyword keyword) {
  std::vector<Vector> vectors;
  for (const Statement& field : fields.all()) {
    if (field.keyword() == keyword && !field.is_damaged()) {
      vectors.push_back(fields.vector_of(field));
    }
  }
  return vectors;
}

Color dimmed_to_white(Color color) {
  return (1 / std::max(max_component(color), 1.0)) * color;
}

/// The points corner + a u + b v, for a and b from 0 to 1.
struct Parallelogram {
  Point corner;
  Vector u;
  Vector v;

  Point center() const { return corner + 0.5 * (u + v); }
  double area() const { return length(cross(u, v)); }
};

/// Two opposite corners span a rectangle along the axes, which is flat where they are nearest.
Parallelogram between_corners(Point from, Point to) {
  const Vector d = to - from;
  std::array<Vector, 3> edges{{{d.x, 0, 0}, {0, d.y, 0}, {0, 0, d.z}}};
  std::stable_sort(edges.begin(), edges.end(),
                   [](Vector a, Vector b) { return length(a) > length(b); });
  return {from, edges[0], edges[1]};
}

/// Corners come in many orders, so the longest side of the first three is taken as the diagonal.
Parallelogram through_corners(std::span<const Vector> corners) {
  const auto from = [&](std::size_t i) {
    return Parallelogram{as_point(corners[i]), corners[(i + 1) % 3] - corners[i],
                         corners[(i + 2) % 3] - corners[i]};
  };
  return std::max({from(1), from(0), from(2)}, [](const Parallelogram& a, const Parallelogram& b) {
    return length(a.u - a.v) < length(b.u - b.v);
  });
}

/// Returns none unless the block gives corners or edges.
std::optional<Parallelogram> read_outline(Fields& fields) {
  const std::vector<Vector> edges = listed_vectors(fields, Keyword::Edge);
  const std::vector<Vector> corners = listed_vectors(fields, Keyword::Vertex);
  if (edges.size() >= 2) {
    const Point corner = fields.point("center", {}) - 0.5 * (edges[0] + edges[1]);
    return Parallelogram{
        fields.point(Keyword::Corner, corners.empty() ? corner : as_point(corners[0])), edges[0],
        edges[1]};
  }
  if (corners.size() == 2) {
    return between_corners(as_point(corners[0]), as_point(corners[1]));
  }
  return corners.size() > 2 ? std::optional(through_corners(corners)) : std::nullopt;
}

/// Returns none unless the block gives a size. A disc becomes a square of the same area.
std::optional<Parallelogram> read_sized(Fields& fields, Point center, Vector facing) {
  const double area =
      fields.length(Keyword::Area, kPi * std::pow(fields.length(Keyword::RoundSize, 0), 2));
  std::array<double, 2> size{};
  if (!fields.numbers("size", size)) {
    size[0] = fields.length(Keyword::Side, fields.length(Keyword::SecondSide, std::sqrt(area)));
    size[1] = fields.length(Keyword::SecondSide, size[0]);
  }
  if (size[0] * size[1] == 0) {
    return std::nullopt;
  }
  // The width lies level, as it does on a wall or a floor.
  const Tangents tangents = tangents_of(facing);
  const Vector u = size[0] * tangents.first;
  const Vector v = size[1] * tangents.second;
  return Parallelogram{center - 0.5 * (u + v), u, v};
}

/// A matrix shears the unit rectangle into the outline.
Group placed_rectangle(GroupKind kind, const Parallelogram& outline, MaterialPtr material,
                       const Span& span, SceneBuilder& builder) {
  const Vector normal = std::sqrt(outline.area()) * unit(cross(outline.u, outline.v));
  return {kind,
          false,
          from_columns(outline.u, normal, -outline.v, outline.center()),
          {{builder.add(Shape(Rectangle{}), {.span = span}), std::move(material)}}};
}

/// The warning for the block's word has taken its place, so this one goes past that check.
void warn_at_block(Fields& fields, const std::string& predicate) {
  const Span span = fields.block().span();
  fields.reporter().relay(
      {Severity::Warning, remark_at(span, fmt::format("this {} {}", span.text(), predicate)), {}},
      span);
}

Content read_private_quad(Fields& fields, SceneBuilder& builder) {
  constexpr double kWrittenDigits = 1e-4;
  const Span span = fields.block().span();
  std::optional<Parallelogram> outline = read_outline(fields);
  if (!outline) {
    outline = read_sized(fields, fields.point(Keyword::Corner, fields.point("center", {})),
                         fields.direction("normal", {0, 1, 0}));
  }
  if (!outline || !std::isnormal(outline->area())) {
    warn_at_block(fields, "has no two sides that can be told, so it is skipped");
    return Group{};
  }
  const auto& [corner, u, v] = *outline;
  const std::vector<Vector> corners = listed_vectors(fields, Keyword::Vertex);
  if (corners.size() < 4 ||
      length(as_point(corners[3]) - (corner + u + v)) <= kWrittenDigits * length(u + v)) {
    return placed_rectangle(GroupKind::Transform, *outline, nullptr, span, builder);
  }
  Group halves;
  for (std::size_t i = 1; i < 3; ++i) {
    const Triangle half{{as_point(corners[0]), as_point(corners[i]), as_point(corners[i + 1])}};
    halves.children.push_back({builder.add(Shape(half), {.span = span}), nullptr});
  }
  return halves;
}

Content read_private_area_light(Fields& fields, SceneBuilder& builder) {
  const Span span = fields.block().span();
  const Color color = fields.number(Keyword::Intensity, 1) * fields.color("color", grey(1));
  const Point center = fields.point(Keyword::Corner, fields.point("center", {}));
  std::optional<Parallelogram> outline = read_outline(fields);
  // A lamp that does not say which way it shines most likely faces the middle of the scene.
  const Vector facing = outline && !fields.has("direction")
                            ? Point{} - outline->center()
                            : fields.direction("direction", {0, -1, 0});
  outline = outline ? outline : read_sized(fields, center, facing);
  const bool has_size = outline && std::isnormal(outline->area());
  // A program with no bounced light spreads a point light's colour over the area. As a radiance,
  // that colour would light nothing.
  if (!has_size || max_component(color) <= 1) {
    warn_at_block(fields, has_size ? "is no brighter than white, so it is a soft point light"
                                   : "has no size that can be told, so it is a point light");
    PointLight light;
    light.position = has_size ? outline->center() : center;
    light.color = dimmed_to_white(color);
    light.radius = has_size ? std::sqrt(outline->area() / kPi) : 0;
    return Light(light);
  }
  Phong glow;
  glow.diffuse = {};
  glow.emissive = color;
  if (fields.has(Keyword::RoundSize) && !fields.has("direction")) {
    const Sphere ball{center, fields.length(Keyword::RoundSize, 0)};
    return Group{.parent_from_local = {},
                 .children = {{builder.add(Shape(ball), {.span = span}), make_material(glow)}}};
  }
  if (dot(cross(outline->u, outline->v), facing) < 0) {
    std::swap(outline->u, outline->v);
  }
  glow.is_area_light = true;
  return placed_rectangle(GroupKind::AreaLight, *outline, make_material(glow), span, builder);
}

/// The shares of matt, mirror and glass.
std::optional<Vector> read_weights(Fields& fields, std::optional<Finish> finish) {
  const Vector written = fields.vector(Keyword::Weights, {});
  if (const double sum = written.x + written.y + written.z; sum > 0) {
    return written / sum;
  }
  const auto share = [&](Finish kind) { return finish == kind ? 1.0 : 0.0; };
  const Vector named{share(Finish::Matt), share(Finish::Mirror), share(Finish::Glass)};
  return finish ? std::optional(named) : std::nullopt;
}

std::optional<Finish> read_finish(const Statement& block) {
  if (const std::optional<Statement> field = block.field(Keyword::Finish)) {
    return finish_named(field->name().empty() ? field->word() : field->name());
  }
  return finish_named(block.word());
}

}  // namespace

Phong with_private_finish(Phong phong, Fields& fields) {
  constexpr double kGlassIndex = 1.5;
  const std::optional<Finish> finish = read_finish(fields.block());
  const std::optional<Vector> weights = read_weights(fields, finish);
  if (!weights) {
    return phong;
  }
  Color color = fields.has("diffuseColor") ? phong.diffuse : Color{};
  for (const Color other : {phong.transparent, phong.reflective, phong.specular}) {
    color = is_black(color) && weights->x == 0 ? other : color;
  }
  color = is_black(color) && !fields.has("diffuseColor") ? grey(1) : color;
  const double index = fields.number("indexOfRefraction", 0);
  phong.refraction_index = index > 0 ? index : kGlassIndex;
  if (weights->z == 1) {
    Physical glass;
    glass.color = dimmed_to_white(color);
    glass.roughness = 0;
    glass.transmission = 1;
    glass.refraction_index = phong.refraction_index;
    glass.emissive = phong.emissive;
    glass.color_texture.texture = phong.texture;
    return phong_from(glass);
  }
  phong.emissive = finish == Finish::Glow && is_black(phong.emissive) ? color : phong.emissive;
  phong.diffuse = weights->x * color;
  phong.reflective = weights->y * color;
  phong.transparent = weights->z * color;
  phong.specular = fields.has("exponent") ? phong.specular : Color{};
  phong.ambient.reset();
  phong.is_fresnel = false;
  return phong;
}

void apply_private_fields(Fields& fields, Light& light) {
  if (fields.has(Keyword::Intensity)) {
    // Such a strength is in its program's own unit. Where nothing fades it, more than white would
    // only wash the picture out.
    const bool fades = fields.has(Keyword::Attenuation) || fields.has(Keyword::Falloff);
    Color& color = std::visit([](auto& own) -> Color& { return own.color; }, light);
    color = fields.number(Keyword::Intensity, 1) * color;
    color = fades ? color : dimmed_to_white(color);
  }
  if (fields.has(Keyword::HalfAngle)) {
    std::get<PointLight>(light).beam->angle =
        std::min(2 * fields.length(Keyword::HalfAngle, 0), 360.0);
  }
}

void apply_private_fields(Fields& fields, Camera& camera) {
  if (auto* lens = std::get_if<Perspective>(&camera.lens)) {
    lens->aperture = 2 * fields.length(Keyword::LensRadius, lens->aperture / 2);
    // A pinhole camera's is often written as 0.
    if (const double focus = fields.number(Keyword::FocusDistance, 0); focus > 0) {
      lens->focus = focus;
    }
  }
}

std::optional<Content> read_private_patch(Fields& fields, SceneBuilder& builder) {
  const Keyword keyword = fields.block().keyword();
  for (const Statement field : fields.block().body()) {
    // A skipped field may be what gave the size, so the default one is not to be trusted.
    const bool is_private = is_private_field(field.keyword()) ||
                            (field.keyword() == Keyword::Skipped && !fields.has("size"));
    if (is_private && keyword == Keyword::AreaLight) {
      return read_private_area_light(fields, builder);
    }
    if (is_private && keyword == find_rule(Context::Group, "Rectangle")->keyword) {
      return read_private_quad(fields, builder);
    }
  }
  return std::nullopt;
}

}  // namespace nr
