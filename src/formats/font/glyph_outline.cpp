#include "formats/font/glyph_outline.h"

#include <polyclipping/clipper.hpp>

#include "scene/shapes/extrusion.h"

namespace nr {
namespace {

using PointSet = std::set<std::pair<double, double>>;

/// Clipper works in whole numbers, so points lie on a grid with this many steps to a font's unit.
constexpr double kGridSteps = 4096;

Point snapped(Point point) {
  return {std::round(point.x * kGridSteps) / kGridSteps,
          std::round(point.y * kGridSteps) / kGridSteps, 0};
}

/// De Casteljau's construction.
Point point_on_bezier(std::vector<Point> controls, double t) {
  for (; controls.size() > 1; controls.pop_back()) {
    for (std::size_t i = 1; i < controls.size(); ++i) {
      controls[i - 1] = controls[i - 1] + t * (controls[i] - controls[i - 1]);
    }
  }
  return controls[0];
}

/// A curve turns no further than the polygon of its controls does.
int chords_for(std::vector<Point> controls) {
  constexpr double kChordTurn = 5;  ///< Degrees.
  controls.erase(std::unique(controls.begin(), controls.end()), controls.end());
  double turn = 0;
  for (std::size_t i = 2; i < controls.size(); ++i) {
    const Vector before = controls[i - 1] - controls[i - 2];
    const Vector after = controls[i] - controls[i - 1];
    turn += std::atan2(length(cross(before, after)), dot(before, after));
  }
  return std::max(1, static_cast<int>(std::ceil(degrees(turn) / kChordTurn)));
}

/// Returns the boundary of the inside, which is on its left. It may touch itself.
std::vector<Contour> united(const std::vector<Contour>& contours) {
  ClipperLib::Clipper clipper;
  for (const Contour& contour : contours) {
    ClipperLib::Path path;
    for (const Point point : contour) {
      path.emplace_back(std::llround(point.x * kGridSteps), std::llround(point.y * kGridSteps));
    }
    clipper.AddPath(path, ClipperLib::ptSubject, true);
  }
  ClipperLib::Paths paths;
  clipper.Execute(ClipperLib::ctUnion, paths, ClipperLib::pftNonZero);
  std::vector<Contour> boundary;
  for (const ClipperLib::Path& path : paths) {
    Contour contour;
    for (const ClipperLib::IntPoint& point : path) {
      contour.push_back({static_cast<double>(point.X) / kGridSteps,
                         static_cast<double>(point.Y) / kGridSteps, 0});
    }
    if (contour.size() >= 3) {
      boundary.push_back(std::move(contour));
    }
  }
  return boundary;
}

/// Moves each point outward by a few steps of the grid, so that parts which touch overlap.
void swell(Contour& contour, PointSet& on_curves) {
  constexpr double kSwelling = 16 / kGridSteps;
  const Contour old = contour;
  for (std::size_t i = 0; i < old.size(); ++i) {
    const Vector along = unit(unit(old[i] - old[(i + old.size() - 1) % old.size()]) +
                              unit(old[(i + 1) % old.size()] - old[i]));
    if (is_finite(along)) {
      contour[i] = snapped(old[i] + kSwelling * Vector{along.y, -along.x, 0});
    }
    if (on_curves.contains({old[i].x, old[i].y})) {
      on_curves.emplace(contour[i].x, contour[i].y);
    }
  }
}

}  // namespace

bool GlyphOutline::add_piece(std::span<const Point> controls) {
  if (controls.size() == 1) {
    return add_point(controls[0]);
  }
  std::vector<Point> piece{contours_.back().back()};
  piece.insert(piece.end(), controls.begin(), controls.end());
  on_curves_.emplace(piece[0].x, piece[0].y);
  const int chords = chords_for(piece);
  for (int i = 1; i <= chords; ++i) {
    const Point point = snapped(point_on_bezier(piece, 1.0 * i / chords));
    on_curves_.emplace(point.x, point.y);
    if (!add_point(point)) {
      return false;
    }
  }
  return true;
}

// Uniting a scribble takes time by the square of its reversals.
bool GlyphOutline::add_point(Point point) {
  constexpr int kMostPoints = 100'000;
  constexpr int kMostReversals = 1'500;
  constexpr double kFarthest = 1e6;
  Contour& contour = contours_.back();
  if (!contour.empty() && point.y != contour.back().y &&
      (point.y > contour.back().y) != is_rising_) {
    is_rising_ = !is_rising_;
    ++reversals_;
  }
  contour.push_back(point);
  return ++points_ <= kMostPoints && reversals_ <= kMostReversals && magnitude(point) <= kFarthest;
}

std::optional<Mesh> GlyphOutline::to_mesh(double unit_length) const {
  constexpr int kMostSwellings = 4;
  std::vector<Contour> contours = contours_;
  PointSet on_curves = on_curves_;
  for (int swellings = 0; swellings <= kMostSwellings; ++swellings) {
    contours = united(contours);
    if (Filling filling = fill_contours(contours); !filling.clash) {
      std::vector<bool> is_on_curve;
      for (Point& point : filling.points) {
        is_on_curve.push_back(on_curves.contains({point.x, point.y}));
        point = as_point(as_vector(point) / unit_length);
      }
      return extruded(filling, 1, is_on_curve);
    }
    for (Contour& contour : contours) {
      swell(contour, on_curves);
    }
  }
  return std::nullopt;
}

}  // namespace nr
