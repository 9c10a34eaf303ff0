#include "animation/ik/rig.h"

#include <utility>

#include "math/angle.h"

namespace nr::ik {
namespace {

/// Returns the rotation by an angle in radians about a unit axis.
Affine rodrigues(Vector axis, double angle) {
  const double cosine = std::cos(angle);
  const Vector sine = std::sin(angle) * axis;
  const Vector along = (1 - cosine) * axis;
  return {{along.x * axis + Vector{cosine, -sine.z, sine.y},
           along.y * axis + Vector{sine.z, cosine, -sine.x},
           along.z * axis + Vector{-sine.y, sine.x, cosine}},
          {}};
}

/// Sets the rig's size from its chains' lengths, to which slides add as far as a target needs.
void measure_size(Rig& rig, const Frames& written, Vector origin) {
  double size = 0;
  for (const Chain& chain : rig.chains) {
    double bones = 0;
    double travel = 0;
    for (std::size_t depth = 0; depth < chain.path.size(); ++depth) {
      const Link& link = rig.links[chain.path[depth]];
      const double stride = length(written[chain.path[depth]].drift);
      bones += length(pivot_at(chain, depth + 1, written) - pivot_at(chain, depth, written));
      travel += stride > 0 ? stride * std::max(link.high, -link.low) : 0;
    }
    const double distance = length(chain.target - origin);
    size = std::max({size, bones, std::min(travel, distance)});
    rig.has_far_target |= distance > bones + travel;
  }
  rig.size = std::isnormal(size) ? size : 1;
}

/// Takes a rig from the base's frame and the Dofs' units to its own.
void normalise(Rig& rig) {
  Affine& root = rig.links.front().parent_from_written;
  const Vector origin = std::exchange(root.translation, {});
  const Frames written = frames_of(rig, Values(rig.links.size()));
  measure_size(rig, written, origin);
  rig.rounding = 8 * std::numeric_limits<double>::epsilon() * magnitude(origin) / rig.size;
  for (std::size_t index = 0; index < rig.links.size(); ++index) {
    Link& link = rig.links[index];
    const double stride = length(written[index].drift);
    link.unit = stride > 0 ? rig.size / stride : degrees(1);
    link.low /= link.unit;
    link.high /= link.unit;
  }
  const Affine shrink = scaling(Vector{1, 1, 1} / rig.size);
  root = shrink * root;
  for (Chain& chain : rig.chains) {
    chain.target = shrink * (chain.target - origin);
    if (chain.pole) {
      chain.pole = shrink * (*chain.pole - origin);
    }
  }
}

}  // namespace

Rig rig_of(std::span<const Dof> dofs, std::span<const IkGoal> goals) {
  Rig rig;
  for (const Dof& dof : dofs) {
    const Affine rest_from_written =
        dof.slides ? translation(dof.written * dof.axis) : rotation(dof.axis, dof.written);
    rig.links.push_back({dof.parent, dof.parent_from_rest * rest_from_written, dof.axis, dof.slides,
                         dof.low - dof.written, dof.high - dof.written});
  }
  for (const IkGoal& goal : goals) {
    std::vector<std::size_t> path;
    for (int at = goal.dof; at != kBase; at = dofs[path.back()].parent) {
      path.push_back(static_cast<std::size_t>(at));
    }
    rig.chains.push_back({goal, {path.rbegin(), path.rend()}});
  }
  normalise(rig);
  return rig;
}

void forward_kinematics(const Rig& rig, const Values& values, Frames& frames) {
  frames.resize(rig.links.size());
  for (std::size_t index = 0; index < rig.links.size(); ++index) {
    const Link& link = rig.links[index];
    const Affine written_from_link = link.slides
                                         ? translation(values[index] * link.unit * link.axis)
                                         : rodrigues(link.axis, values[index]);
    const Affine parent_from_link = link.parent_from_written * written_from_link;
    frames[index].rig_from_link =
        link.parent == kBase
            ? parent_from_link
            : frames[static_cast<std::size_t>(link.parent)].rig_from_link * parent_from_link;
  }
}

void find_velocities(const Rig& rig, Frames& frames) {
  for (std::size_t index = 0; index < rig.links.size(); ++index) {
    const Link& link = rig.links[index];
    LinkFrame& frame = frames[index];
    frame.spin = cross_matrix({});
    if (link.slides) {
      frame.drift = frame.rig_from_link * (link.unit * link.axis);
    } else if (const std::optional<Affine> link_from_rig = inverse(frame.rig_from_link)) {
      // The spin is rig_from_link * cross_matrix(axis) * link_from_rig, here row by row.
      std::ranges::transform(frame.rig_from_link.rows, frame.spin.rows.begin(), [&](Vector row) {
        return transposed_times(*link_from_rig, cross(row, link.axis));
      });
    }
  }
}

Frames frames_of(const Rig& rig, const Values& values) {
  Frames frames;
  forward_kinematics(rig, values, frames);
  find_velocities(rig, frames);
  return frames;
}

std::size_t first_own_depth(const Rig& rig, const Chain& chain) {
  std::size_t first = 0;
  for (const Chain& other : rig.chains) {
    if (&other != &chain) {
      const auto parting = std::ranges::mismatch(chain.path, other.path).in1;
      first = std::max(first, static_cast<std::size_t>(parting - chain.path.begin()));
    }
  }
  return first;
}

std::size_t limb_root(const Chain& chain, std::size_t first, const Frames& frames) {
  for (std::size_t depth = first + 1; depth < chain.path.size(); ++depth) {
    for (std::size_t earlier = first; earlier < depth; ++earlier) {
      const LinkFrame& link = frames[chain.path[earlier]];
      if (length(link.spin * (pivot_at(chain, depth, frames) - link.pivot())) > kNoLength) {
        return depth - 1;
      }
    }
  }
  return chain.path.size() - 1;
}

bool ends_ball_joint(const Rig& rig, const Chain& chain, std::size_t depth, const Frames& frames) {
  const auto turns_here = [&](std::size_t other) {
    const Vector apart = pivot_at(chain, other, frames) - pivot_at(chain, depth, frames);
    return !rig.links[chain.path[other]].slides && length(apart) < kNoLength;
  };
  return depth >= 2 && turns_here(depth) && turns_here(depth - 1) && turns_here(depth - 2);
}

}  // namespace nr::ik
