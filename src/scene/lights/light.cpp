#include "scene/lights/light.h"

#include "base/overloaded.h"

namespace nr {

Light operator*(const Affine& outer_from_local, const Light& light) {
  return std::visit(Overloaded{
                        [&](DirectionalLight moved) -> Light {
                          moved.direction = unit(outer_from_local * moved.direction);
                          return moved;
                        },
                        [&](PointLight moved) -> Light {
                          moved.position = outer_from_local * moved.position;
                          if (moved.beam) {
                            moved.beam->direction = unit(outer_from_local * moved.beam->direction);
                          }
                          return moved;
                        },
                    },
                    light);
}

std::string_view kind_of(const Light& light) {
  if (const auto* point = std::get_if<PointLight>(&light)) {
    return point->beam ? "SpotLight" : "PointLight";
  }
  return "DirectionalLight";
}

}  // namespace nr
