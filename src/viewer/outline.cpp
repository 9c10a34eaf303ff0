#include "viewer/outline.h"

#include "render/lens.h"

namespace nr {
namespace {

class Outliner {
 public:
  explicit Outliner(const View& view)
      : lens_(view), is_perspective_(std::holds_alternative<Perspective>(view.stage.camera.lens)) {}

  /// What lies behind the camera is cut off.
  void add(char kind, Point from, Point to) {
    if (lens_.depth_of(from) > lens_.depth_of(to)) {
      std::swap(from, to);
    }
    const double near = lens_.depth_of(from);
    const double far = lens_.depth_of(to);
    if (const double least = far / 1000; is_perspective_ && far > 0 && near < least) {
      from = from + (least - near) / (far - near) * (to - from);
    }
    const std::optional<Offset> start = lens_.place_of(from);
    const std::optional<Offset> end = lens_.place_of(to);
    if (start && end && std::isfinite(start->x + start->y + end->x + end->y)) {
      strokes_.push_back({kind, {start->x, start->y, end->x, end->y}});
    }
  }

  double pixel_at(Point point) const {
    return lens_.pixel_width() + lens_.pixel_spread() * std::abs(lens_.depth_of(point));
  }
  std::vector<OutlineStroke> strokes() { return std::move(strokes_); }

 private:
  Lens lens_;
  bool is_perspective_;
  std::vector<OutlineStroke> strokes_;
};

/// Bit k of `index` chooses the high side along axis k.
Point corner_of_box(const Bounds& box, unsigned index) {
  const auto side = [&](unsigned axis) {
    return ((index >> axis & 1U) != 0 ? box.max : box.min)[axis];
  };
  return {side(0), side(1), side(2)};
}

}  // namespace

std::vector<OutlineStroke> outline_of(const Extent& extent, const Affine& world_from_local,
                                      const View& view) {
  constexpr double kAxisShare = 0.08;  // Of the picture's longer side.
  Outliner outliner(view);
  for (unsigned corner = 0; corner < 8 && !extent.box.empty(); ++corner) {
    for (const unsigned bit : {1U, 2U, 4U}) {
      if ((corner & bit) == 0) {
        outliner.add('b', world_from_local * corner_of_box(extent.box, corner),
                     world_from_local * corner_of_box(extent.box, corner | bit));
      }
    }
  }
  const Point origin = world_from_local * Point{};
  const double reach = kAxisShare * std::max(view.options.size.width, view.options.size.height) *
                       outliner.pixel_at(origin);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    outliner.add("xyz"[axis], origin, origin + reach * unit(world_from_local.column(axis)));
  }
  return outliner.strokes();
}

}  // namespace nr
