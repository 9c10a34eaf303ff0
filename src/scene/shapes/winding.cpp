#include "scene/shapes/winding.h"

#include <map>
#include <optional>

namespace nr {
namespace {

struct FaceBeside {
  std::uint32_t triangle = Mesh::kNone;
  bool runs_against = false;  ///< One of the two must turn for them to face the same way.
};
using FacesBeside = std::vector<std::array<FaceBeside, 3>>;

/// Returns none for an open mesh. Vertices in one place count as one, and where more than two
/// triangles share an edge none of them is beside another.
std::optional<FacesBeside> faces_beside(const Mesh& mesh) {
  struct Side {
    std::pair<std::uint32_t, std::uint32_t> ends;  ///< The lower index comes first.
    std::uint32_t triangle;
    std::uint8_t corner;
    bool is_rising;
  };
  std::map<std::array<double, 3>, std::uint32_t> places;
  std::vector<std::uint32_t> welded(mesh.positions.size());
  for (std::uint32_t i = 0; i < welded.size(); ++i) {
    const auto [x, y, z] = mesh.positions[i];
    welded[i] = places.try_emplace({x, y, z}, i).first->second;
  }
  std::vector<Side> sides;
  for (std::uint32_t triangle = 0; triangle < mesh.triangles.size(); ++triangle) {
    for (std::uint8_t corner = 0; corner < 3; ++corner) {
      const std::uint32_t from = welded[mesh.triangles[triangle][corner]];
      const std::uint32_t to = welded[mesh.triangles[triangle][(corner + 1U) % 3]];
      sides.push_back({std::minmax(from, to), triangle, corner, from < to});
    }
  }
  std::ranges::sort(sides, {}, &Side::ends);
  FacesBeside beside(mesh.triangles.size());
  for (auto first = sides.begin(); first != sides.end();) {
    const auto end =
        std::find_if(first, sides.end(), [&](const Side& at) { return at.ends != first->ends; });
    if ((end - first) % 2 != 0) {
      return std::nullopt;
    }
    if (end - first == 2) {
      const bool runs_against = first[0].is_rising == first[1].is_rising;
      beside[first[0].triangle][first[0].corner] = {first[1].triangle, runs_against};
      beside[first[1].triangle][first[1].corner] = {first[0].triangle, runs_against};
    }
    first = end;
  }
  return beside;
}

void turn_over(Mesh::Corners& corners) {
  std::swap(corners[1], corners[2]);
}

/// Makes the shell that holds `start` face one way.
void wind_shell(std::uint32_t start, const FacesBeside& beside, std::vector<bool>& is_reached,
                Mesh& mesh) {
  std::vector<FaceBeside> shell{{start, false}};
  is_reached[start] = true;
  for (std::size_t i = 0; i < shell.size(); ++i) {
    for (const FaceBeside next : beside[shell[i].triangle]) {
      if (next.triangle != Mesh::kNone && !is_reached[next.triangle]) {
        is_reached[next.triangle] = true;
        shell.push_back({next.triangle, next.runs_against != shell[i].runs_against});
      }
    }
  }
  const bool most_run_against =
      2 * std::ranges::count(shell, true, &FaceBeside::runs_against) > std::ssize(shell);
  for (const FaceBeside face : shell) {
    if (face.runs_against != most_run_against) {
      turn_over(mesh.triangles[face.triangle]);
    }
  }
}

}  // namespace

void wind_outward(Mesh& mesh) {
  const std::optional<FacesBeside> beside = faces_beside(mesh);
  if (!beside) {
    return;
  }
  std::vector<bool> is_reached(mesh.triangles.size());
  double volume = 0;
  for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
    if (!is_reached[i]) {
      wind_shell(i, *beside, is_reached, mesh);
    }
    const auto [a, b, c] = mesh.vertices_of(i);
    volume += dot(cross(b - a, c - a), a - mesh.bounds.center());
  }
  if (volume < 0) {
    std::ranges::for_each(mesh.triangles, turn_over);
  }
}

}  // namespace nr
