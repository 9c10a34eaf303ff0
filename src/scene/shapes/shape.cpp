#include "scene/shapes/shape.h"

#include <cassert>

namespace nr {
namespace {

template <class... Kinds>
Shape as_shape(const std::variant<Kinds...>& one_of) {
  return std::visit([](const auto& kind) { return Shape(kind); }, one_of);
}

template <class Kind>
Shape as_shape(const Kind& kind) {
  return kind;
}

template <class Kind>
void add_statements(std::vector<ShapeStatement>& statements) {
  if constexpr (!Kind::kWords.empty()) {
    for (const char* own_word : Kind::kWords) {
      statements.push_back({own_word, [](FieldReader& fields, std::string_view word) {
                              return as_shape(Kind::read(fields, word));
                            }});
    }
  }
}

template <class... Kinds>
std::vector<ShapeStatement> statements_of(const std::variant<Kinds...>& /*any*/) {
  std::vector<ShapeStatement> statements;
  (add_statements<Kinds>(statements), ...);
  return statements;
}

}  // namespace

std::span<const ShapeStatement> shape_statements() {
  static const std::vector<ShapeStatement> kStatements = statements_of(Shape());
  return kStatements;
}

std::size_t shape_statement_index(std::string_view word) {
  const std::span<const ShapeStatement> all = shape_statements();
  const auto found = std::find_if(all.begin(), all.end(), [&](const ShapeStatement& statement) {
    return statement.word == word;
  });
  assert(found != all.end());
  return static_cast<std::size_t>(found - all.begin());
}

std::string_view kind_of(const Shape& shape) {
  return std::visit(
      [](const auto& kind) -> std::string_view {
        if constexpr (requires { kind.word(); }) {
          return kind.word();
        } else {
          return kind.kWords[0];
        }
      },
      shape);
}

bool is_empty(const Shape& shape) {
  return std::visit(
      [](const auto& kind) {
        if constexpr (requires { kind.is_empty(); }) {
          return kind.is_empty();
        }
        return false;
      },
      shape);
}

std::optional<double> enclosed_volume(const Shape& shape, const Material* material) {
  return std::visit(
      [&](const auto& kind) -> std::optional<double> {
        if constexpr (requires { kind.volume(); }) {
          return kind.volume();
        } else if constexpr (requires { kind.volume_of(material); }) {
          return kind.volume_of(material);
        }
        return std::nullopt;
      },
      shape);
}

const Material* own_material(const Shape& shape, std::uint32_t triangle) {
  const auto* mesh = std::get_if<MeshShape>(&shape);
  return mesh != nullptr ? mesh->own_material(triangle) : nullptr;
}

Bounds exact_bounds(const Shape& shape, const Affine& outer_from_local) {
  return std::visit([&](const auto& kind) { return kind.bounds(outer_from_local); }, shape);
}

Extent quick_extent(const Shape& shape, const Affine& outer_from_local) {
  if (const auto* mesh = std::get_if<MeshShape>(&shape)) {
    return outer_from_local * extent_of(mesh->mesh->bounds);
  }
  Extent extent = extent_of(exact_bounds(shape, outer_from_local));
  if (const auto* sphere = std::get_if<Sphere>(&shape)) {
    extent.radius = std::min(extent.radius, sphere->radius * largest_stretch(outer_from_local));
  }
  return extent;
}

[[gnu::flatten]] ShapeHit intersect(const Shape& shape, const Ray& ray, double t_min) {
  return std::visit([&](const auto& kind) { return kind.intersect(ray, t_min); }, shape);
}

[[gnu::flatten]] LocalSurface local_surface(const Shape& shape, const ShapePoint& at) {
  return std::visit([&](const auto& kind) { return kind.surface(at); }, shape);
}

TexturePlace texture_place(const Shape& shape, const ShapePoint& at, Normal outward) {
  return std::visit([&](const auto& kind) { return kind.texture_place(at, as_vector(outward)); },
                    shape);
}

}  // namespace nr
