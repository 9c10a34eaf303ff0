// One sweep along x finds edges that meet (Shamos and Hoey 1976), and cuts the inside into monotone
// polygons, which it triangulates as it goes (Garey et al. 1978). Points of equal x are taken by
// rising y, so a vertical edge is like any other.

#include "scene/shapes/filling.h"

#include <cassert>
#include <map>
#include <numeric>
#include <utility>

namespace nr {
namespace {

/// Coordinates are whole numbers below 2^61, so that 128 bits hold a cross product exactly.
using GridPoint = std::array<std::int64_t, 2>;

std::vector<GridPoint> on_grid(const std::vector<Point>& points) {
  constexpr int kBits = 61;
  double largest = 0;
  for (const Point point : points) {
    largest = std::max(largest, magnitude(point));
  }
  int exponent = 0;
  std::frexp(largest, &exponent);
  const auto whole = [&](double x) { return std::llround(std::ldexp(x, kBits - exponent)); };
  std::vector<GridPoint> grid(points.size());
  std::ranges::transform(points, grid.begin(), [&](Point point) {
    return GridPoint{whole(point.x), whole(point.y)};
  });
  return grid;
}

class FillingSweep {
 public:
  /// An edge has the index of the point that it leaves, on its contour's way to `next` of that.
  FillingSweep(Filling& filling, std::vector<std::uint32_t> next)
      : filling_(filling),
        grid_(on_grid(filling.points)),
        next_(std::move(next)),
        previous_(next_.size()),
        active_(IsBelow{this}),
        places_(next_.size()) {
    for (std::uint32_t point = 0; point < next_.size(); ++point) {
      previous_[next_[point]] = point;
    }
  }

  void run() {
    std::vector<std::uint32_t> order(grid_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t point) { return grid_[point]; });
    for (std::size_t i = 1; i < order.size() && !filling_.clash; ++i) {
      if (grid_[order[i - 1]] == grid_[order[i]]) {
        note_clash(order[i - 1], order[i], false);
      }
    }
    std::vector<bool> is_seen(filling_.is_hole.size());
    for (std::size_t i = 0; i < order.size() && !filling_.clash; ++i) {
      const std::uint32_t point = order[i];
      const std::uint32_t before = previous_[point];
      if (left_end(before) != point && left_end(point) != point) {
        end_both(point);
      } else if (left_end(before) != point) {
        go_on(point, before, point);
      } else if (left_end(point) != point) {
        go_on(point, point, before);
      } else if (const bool is_inside = start_both(point);
                 !is_seen[filling_.contour_of_point[point]]) {
        is_seen[filling_.contour_of_point[point]] = true;
        filling_.is_hole[filling_.contour_of_point[point]] = is_inside;
      }
    }
  }

 private:
  /// The points of a monotone polygon that still lack triangles. All but the first lie on one side.
  struct Chain {
    std::vector<std::uint32_t> points;
    bool is_on_top = false;
  };

  /// What lies between an edge and the next one above it.
  struct Region {
    bool is_inside = false;
    Chain lower;
    Chain upper;  ///< This has points only where two regions have just merged.
  };

  struct IsBelow {
    const FillingSweep* sweep;

    bool operator()(std::uint32_t a, std::uint32_t b) const { return sweep->is_below(a, b); }
  };
  using Active = std::map<std::uint32_t, Region, IsBelow>;

  std::uint32_t left_end(std::uint32_t edge) const {
    return grid_[edge] < grid_[next_[edge]] ? edge : next_[edge];
  }
  std::uint32_t right_end(std::uint32_t edge) const {
    return left_end(edge) == edge ? next_[edge] : edge;
  }

  /// Returns 1 for a left turn, -1 for a right one, and 0 for points in a line.
  int turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    const auto product = [&](std::size_t i, std::size_t j) {
      return static_cast<__int128_t>(grid_[b][i] - grid_[a][i]) * (grid_[c][j] - grid_[a][j]);
    };
    return static_cast<int>(product(0, 1) > product(1, 0)) -
           static_cast<int>(product(0, 1) < product(1, 0));
  }

  /// Returns 1 for a point above the edge's line.
  int side_of(std::uint32_t edge, std::uint32_t point) const {
    return turn(left_end(edge), right_end(edge), point);
  }

  bool is_below(std::uint32_t a, std::uint32_t b) const {
    const auto side = [&](std::uint32_t earlier, std::uint32_t later) {
      const int at_start = side_of(earlier, left_end(later));
      return at_start != 0 ? at_start : side_of(earlier, right_end(later));
    };
    return grid_[left_end(a)] < grid_[left_end(b)] ? side(a, b) > 0 : side(b, a) < 0;
  }

  void note_clash(std::uint32_t a, std::uint32_t b, bool is_crossing) {
    const auto [first, second] = std::minmax(a, b);
    filling_.clash = {{{{first, next_[first]}, {second, next_[second]}}}, is_crossing};
  }

  /// Checks an edge against the one below it.
  void check_below(Active::iterator place) {
    if (place == active_.begin() || place == active_.end()) {
      return;
    }
    const auto straddles = [&](std::uint32_t edge, std::uint32_t other) {
      return side_of(other, edge) * side_of(other, next_[edge]) < 0;
    };
    const auto holds = [&](std::uint32_t edge, std::uint32_t point) {
      return side_of(edge, point) == 0 && grid_[left_end(edge)] < grid_[point] &&
             grid_[point] < grid_[right_end(edge)];
    };
    const std::uint32_t a = std::prev(place)->first;
    const std::uint32_t b = place->first;
    const bool is_crossing = straddles(a, b) && straddles(b, a);
    if (is_crossing || holds(a, b) || holds(a, next_[b]) || holds(b, a) || holds(b, next_[a])) {
      note_clash(a, b, is_crossing);
    }
  }

  Active::iterator insert(std::uint32_t edge) {
    const auto [place, is_new] = active_.try_emplace(edge);
    if (!is_new) {
      note_clash(edge, place->first, false);
    }
    check_below(place);
    check_below(std::next(place));
    return places_[edge] = place;
  }

  Region remove(Active::iterator place) {
    Region region = std::move(place->second);
    const std::uint32_t left = left_end(place->first);
    const std::uint32_t right = right_end(place->first);
    filling_.edges.push_back(region.is_inside ? Filling::Edge{left, right}
                                              : Filling::Edge{right, left});
    active_.erase(place);
    return region;
  }

  /// A point on the other side sees the whole chain, and one on its own side the convex end.
  void extend(Chain& chain, std::uint32_t point, bool is_on_top) {
    const std::uint32_t last = chain.points.back();
    while (chain.points.size() > 1) {
      const std::uint32_t a = chain.points[chain.points.size() - 2];
      const std::uint32_t b = chain.points.back();
      const Mesh::Corners corners{a, chain.is_on_top ? point : b, chain.is_on_top ? b : point};
      if (turn(corners[0], corners[1], corners[2]) <= 0) {
        break;
      }
      filling_.triangles.push_back(corners);
      chain.points.pop_back();
    }
    if (is_on_top != chain.is_on_top) {
      assert(chain.points.size() == 1);
      chain = {{last}, is_on_top};
    }
    chain.points.push_back(point);
  }

  void finish(Chain& chain, std::uint32_t point) {
    if (!chain.points.empty()) {
      extend(chain, point, !chain.is_on_top);
    }
    chain = {};
  }

  /// Adds a point to the region's top or bottom side.
  void extend(Region& region, std::uint32_t point, bool is_on_top) {
    if (!region.upper.points.empty() && !is_on_top) {
      std::swap(region.lower, region.upper);
    }
    finish(region.upper, point);
    extend(region.lower, point, is_on_top);
  }

  /// Returns whether the point lies in the inside, which it then splits.
  bool start_both(std::uint32_t point) {
    auto lower = insert(previous_[point]);
    auto upper = filling_.clash ? lower : insert(point);
    if (filling_.clash) {
      return false;
    }
    if (std::next(lower) != upper) {
      std::swap(lower, upper);
    }
    if (lower == active_.begin() || !std::prev(lower)->second.is_inside) {
      lower->second = {true, {{point}}, {}};
      return false;
    }
    Region& below = std::prev(lower)->second;
    if (below.upper.points.empty()) {
      below.upper = {{below.lower.points.back()}};
      if (!below.lower.is_on_top) {
        std::swap(below.lower, below.upper);
      }
    }
    upper->second = {true, std::exchange(below.upper, {}), {}};
    extend(below, point, true);
    extend(upper->second, point, false);
    return true;
  }

  void go_on(std::uint32_t point, std::uint32_t ending, std::uint32_t starting) {
    Region region = remove(places_[ending]);
    const auto place = insert(starting);
    if (!filling_.clash) {
      place->second = std::move(region);
      const bool is_top = !place->second.is_inside;
      extend((is_top ? std::prev(place) : place)->second, point, is_top);
    }
  }

  void end_both(std::uint32_t point) {
    auto lower = places_[previous_[point]];
    auto upper = places_[point];
    if (std::next(lower) != upper) {
      std::swap(lower, upper);
    }
    assert(std::next(lower) == upper);
    const auto beyond = std::next(upper);
    Region between = remove(lower);
    Region above = remove(upper);
    if (between.is_inside) {
      finish(between.lower, point);
      finish(between.upper, point);
    } else {
      Region& below = std::prev(beyond)->second;
      extend(below, point, true);
      extend(above, point, false);
      below.upper = std::move(above.lower);
    }
    check_below(beyond);
  }

  Filling& filling_;
  std::vector<GridPoint> grid_;
  std::vector<std::uint32_t> next_;
  std::vector<std::uint32_t> previous_;
  Active active_;  ///< These edges span the sweep's x, from the lowest up.
  std::vector<Active::iterator> places_;
};

}  // namespace

Filling fill_contours(std::span<const Contour> contours) {
  Filling filling;
  filling.is_hole.resize(contours.size());
  std::vector<std::uint32_t> next;
  for (std::uint32_t contour = 0; contour < contours.size(); ++contour) {
    assert(contours[contour].size() >= 3);
    const auto first = static_cast<std::uint32_t>(next.size());
    for (const Point point : contours[contour]) {
      filling.points.push_back(point);
      filling.contour_of_point.push_back(contour);
      next.push_back(static_cast<std::uint32_t>(filling.points.size()));
    }
    next.back() = first;
  }
  FillingSweep(filling, std::move(next)).run();
  return filling;
}

}  // namespace nr
