#include "render/axes.h"

#include <array>

#include "render/lens.h"

namespace nr {
namespace {

constexpr std::array<Color, 3> kAxisColors{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
constexpr double kShareOfPicture = 0.07;

void blend(Picture& picture, int x, int y, Color color, double cover) {
  Color under = picture.stored(x, y);
  if (!picture.format().is_float && picture.format().encoding == Encoding::Srgb) {
    under = {linear_from_srgb(under.r), linear_from_srgb(under.g), linear_from_srgb(under.b)};
  }
  const double left = (1 - cover) * picture.alpha(x, y);
  picture.set(x, y, (1 / (cover + left)) * (cover * color + left * under), cover + left);
}

/// Places are from the picture's own top left corner.
void draw_line(Picture& picture, Offset from, Offset to, double half_width, Color color) {
  const auto within = [](double value, int side) {
    return static_cast<int>(std::clamp<double>(value, 0, side));
  };
  const double margin = half_width + 1;
  const Vector along{to.x - from.x, to.y - from.y, 0};
  for (int y = within(std::min(from.y, to.y) - margin, picture.height());
       y < within(std::max(from.y, to.y) + margin, picture.height()); ++y) {
    for (int x = within(std::min(from.x, to.x) - margin, picture.width());
         x < within(std::max(from.x, to.x) + margin, picture.width()); ++x) {
      const Vector offset{x + 0.5 - from.x, y + 0.5 - from.y, 0};
      const double share =
          std::clamp(dot(offset, along) / std::max(dot(along, along), 1e-9), 0.0, 1.0);
      const double cover = std::min(half_width + 0.5 - length(offset - share * along), 1.0);
      if (cover > 0) {
        blend(picture, x, y, color, cover);
      }
    }
  }
}

}  // namespace

void draw_axes(const View& view, std::span<const PlacedNode> nodes, Picture& picture) {
  const RenderOptions& options = view.options;
  const Lens lens(view);
  const double side = std::max(options.size.width, options.size.height);
  const auto on_picture = [&](Point point) -> std::optional<Offset> {
    const std::optional<Offset> place = lens.place_of(point);
    if (!place || !std::isfinite(place->x + place->y)) {
      return std::nullopt;
    }
    return Offset{place->x - options.region.x, place->y - options.region.y};
  };
  for (const PlacedNode& node : nodes) {
    const Affine& m = node.world_from_local;
    const Point origin = as_point(m.translation);
    const double pixel = lens.pixel_width() + lens.pixel_spread() * lens.depth_of(origin);
    const double longest =
        std::max({length(m.column(0)), length(m.column(1)), length(m.column(2))});
    for (std::size_t axis = 0; axis < 3 && !node.is_singular; ++axis) {
      const auto from = on_picture(origin);
      const auto to =
          on_picture(origin + (kShareOfPicture * side * pixel / longest) * m.column(axis));
      if (from && to) {
        draw_line(picture, *from, *to, std::max(1.0, side / 640), kAxisColors[axis]);
      }
    }
  }
}

}  // namespace nr
