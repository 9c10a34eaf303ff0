// One ray through a solid (after Roth 1982), as a sweep along the ray.
//
// A queue holds, nearest first, the boxes that the ray has yet to enter and the surfaces that it
// has yet to cross. Whatever lies in a box that is not entered yet is outside, so a ray pays only
// for the shapes that it passes before its hit. Each use of an aggregate that the ray has entered
// is a cell, which counts the children that the ray is inside. Crossings that rounding cannot tell
// apart happen at once, so faces that coincide leave no skin.
#pragma once

#include "accel/solids/crossings.h"
#include "accel/traverse/hits.h"

namespace nr {

class SolidSweep {
 public:
  /// Offers `hits` the lane's first crossing of the solid's surface. `place.primitive` is the
  /// solid, and `ray` is in the frame of the aggregate that holds it.
  void intersect(const Visit& place, const Ray& ray, std::size_t lane, Goal goal, Hits& hits);

  /// Returns the first `most` stretches of a ray that lie in the solid, from t = 0 on. With an
  /// `operand`, they are those that lie in that one, as far as it comes near the solid's box.
  std::vector<Interval> intervals(const Aggregate& solid, const Ray& ray, std::size_t most,
                                  std::optional<std::size_t> operand = std::nullopt);

 private:
  struct Cell {
    const Aggregate* aggregate;
    const Primitive* primitive;  ///< This stands for it in its parent.
    RoundedRay ray;
    std::uint32_t parent;
    std::uint32_t operand;      ///< It is part of this operand of its parent.
    std::uint32_t cuts;         ///< Wherever it is inside, this Difference is not.
    std::uint32_t first_count;  ///< Its operands' counts start here.
    std::uint32_t operands_in = 0;
    double empty_until = -kInfinity;  ///< Up to here it is outside, whatever else it holds.
    std::uint32_t changed_in = 0;     ///< `was_inside` holds for before this step.
    bool was_inside = false;
    bool is_inside = false;
    std::uint32_t visit = kNoIndex;
    FilterRay filter = {};
  };

  struct Event {
    double key;  ///< Nothing of it happens before this t.
    std::uint32_t cell;
    std::uint32_t item;  ///< This is a BvhRef, or else the position of a `Surface`.
    bool is_box;
    double far = 0;  ///< A box is left here.

    bool operator<(const Event& other) const { return key > other.key; }
  };

  /// A crossing, with what it does to its cell.
  struct Surface {
    Crossing crossing;
    const Primitive* primitive;
    std::uint32_t cell;
    std::uint32_t operand;
    bool enters;
    double next;  ///< The ray crosses the same shape again no sooner than this.
  };

  void start(const Aggregate& solid, const Primitive* primitive, const RoundedRay& ray, double near,
             double far);
  bool advance();
  void push(const Event& event);
  Event pop();
  void add_cell(const Aggregate& aggregate, const Primitive* primitive, const RoundedRay& ray,
                std::uint32_t parent, std::uint32_t operand, double far);
  void open(const Event& box);
  void open_primitive(std::uint32_t cell, std::uint32_t index, double far);
  bool is_masked(const Event& box) const;
  void mask(std::uint32_t cell, std::uint32_t operand, bool is_inside, double until);
  void cross(std::uint32_t index, std::uint32_t operand, bool enters);
  std::uint32_t cut_by(std::uint32_t cell, std::uint32_t operand) const;
  GroupKind operation_of(std::uint32_t cell) const;
  bool bounds_the_solid(const Surface& surface) const;
  std::uint32_t visit_of(std::uint32_t cell, const Visit& place, Hits& hits);

  std::vector<Cell> cells_;
  std::vector<std::uint32_t> counts_;  ///< Each is how many of an operand's primitives it is in.
  std::vector<Event> queue_;
  std::vector<Surface> surfaces_;
  std::vector<std::uint32_t> crossed_;  ///< The latest step crossed these surfaces.
  std::vector<Crossing> crossings_;
  std::vector<std::uint32_t> chain_;
  double now_ = 0;
  double far_ = 0;
  std::uint32_t step_ = 0;
  std::optional<std::size_t> only_operand_;
  Hits* hits_ = nullptr;  ///< This counts the tests, if it is set.
};

}  // namespace nr
