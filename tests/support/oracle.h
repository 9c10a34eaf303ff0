// A slow tracer that shares no method with the kernel. It copies out every instance, inverts
// matrices by elimination, and walks up to curved shapes in steps of their distance (Hart 1996).
#pragma once

#include <optional>

#include "scene/graph/walk.h"

namespace nr::test {

struct OracleHit {
  double t = 0;
  Normal outward;
  const Material* material = nullptr;
  Route route;
};

class Oracle {
 public:
  explicit Oracle(const Node& root);

  std::optional<OracleHit> closest(const Ray& ray,
                                   bool (*is_wanted)(const Material*) = nullptr) const;
  /// The spheres and boxes that hold a point, as indices into `copies`, from the smallest up.
  std::vector<std::size_t> solids_at(Point point) const;

  using Matrix = std::array<std::array<double, 4>, 4>;
  struct Copy {
    const Shape* shape;
    Matrix world_from_local;
    Matrix local_from_world;
    const Material* material;
    Route route;
  };
  const std::vector<Copy>& copies() const { return copies_; }

 private:
  void copy_out(const Node& node, const Matrix& above, const Material* material,
                const Route& route);

  std::vector<Copy> copies_;
};

}  // namespace nr::test
