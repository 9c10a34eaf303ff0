#include "accel/solids/sweep.h"

#include <algorithm>

namespace nr {

void SolidSweep::intersect(const Visit& place, const Ray& ray, std::size_t lane, Goal goal,
                           Hits& hits) {
  hits_ = &hits;
  only_operand_.reset();
  const double t_min = hits.packet().t_min[lane];
  start(*nested_aggregate(*place.primitive), place.primitive,
        RoundedRay::of(ray).moved_by(*place.primitive->local_from_aggregate), t_min,
        hits.limit()[lane]);
  while (advance()) {
    const auto is_behind = [&](std::uint32_t i) { return surfaces_[i].crossing.t < t_min; };
    if (std::ranges::any_of(crossed_, is_behind)) {
      continue;
    }
    for (const std::uint32_t i : crossed_) {
      const Surface& surface = surfaces_[i];
      if (!hits.is_in_range(lane, surface.crossing.t)) {
        continue;
      }
      if (goal == Goal::Any) {
        return hits.mark(lane_bit(lane));
      }
      const std::uint32_t way = cells_[0].is_inside ? kEntersSolid : kLeavesSolid;
      hits.offer(lane, {surface.crossing.t, surface.crossing.part | way},
                 {surface.primitive, visit_of(surface.cell, place, hits)});
    }
    return;
  }
}

std::vector<Interval> SolidSweep::intervals(const Aggregate& solid, const Ray& ray,
                                            std::size_t most, std::optional<std::size_t> operand) {
  hits_ = nullptr;
  only_operand_ = operand;
  start(solid, nullptr, RoundedRay::of(ray), 0, kInfinity);
  std::vector<Interval> found;
  while (advance()) {
    const double t = std::max(surfaces_[crossed_.front()].crossing.t, 0.0);
    if (cells_[0].is_inside && found.size() == most) {
      return found;
    }
    if (cells_[0].is_inside || found.empty()) {
      found.push_back({cells_[0].is_inside ? t : 0, kInfinity});
    }
    // NOLINTNEXTLINE(bugprone-narrowing-conversions): clang-tidy 14 misjudges an infinity.
    found.back().leave = cells_[0].is_inside ? kInfinity : t;
  }
  return found.empty() && cells_[0].is_inside ? std::vector<Interval>{{0, kInfinity}} : found;
}

void SolidSweep::start(const Aggregate& solid, const Primitive* primitive, const RoundedRay& ray,
                       double near, double far) {
  cells_.clear();
  counts_.clear();
  queue_.clear();
  surfaces_.clear();
  now_ = near;
  far_ = far;
  step_ = 0;
  add_cell(solid, primitive, ray, kNoIndex, 0, far);
}

/// Goes on to where the ray next enters or leaves the solid, and leaves in `crossed_` the surfaces
/// that bound it there. Returns false if it does neither before its end.
bool SolidSweep::advance() {
  while (!queue_.empty() && queue_.front().key <= far_) {
    if (queue_.front().is_box) {
      open(pop());
      continue;
    }
    crossed_.clear();
    for (double end = queue_.front().key; !queue_.empty() && queue_.front().key <= end;) {
      if (Event event = pop(); event.is_box) {
        event.key = -kInfinity;  // The sweep stays where it is until this step is done.
        open(event);
      } else {
        const Crossing& crossing = surfaces_[event.item].crossing;
        end = std::max(end, crossing.t + crossing.error);
        crossed_.push_back(event.item);
      }
    }
    ++step_;
    const bool was_inside = cells_[0].is_inside;
    for (const std::uint32_t i : crossed_) {
      const Surface& surface = surfaces_[i];
      cross(surface.cell, surface.operand, surface.enters);
      mask(surface.cell, surface.operand, surface.enters, surface.next);
    }
    if (cells_[0].is_inside != was_inside) {
      std::erase_if(crossed_, [&](std::uint32_t i) { return !bounds_the_solid(surfaces_[i]); });
      if (!crossed_.empty()) {
        return true;
      }
    }
  }
  return false;
}

// std::push_heap reads the event back as soon as it is stored, which stalls the processor.
[[gnu::always_inline]] inline void SolidSweep::push(const Event& event) {
  std::size_t at = queue_.size();
  queue_.emplace_back();
  for (; at > 0 && queue_[(at - 1) / 2] < event; at = (at - 1) / 2) {
    queue_[at] = queue_[(at - 1) / 2];
  }
  queue_[at] = event;
}

SolidSweep::Event SolidSweep::pop() {
  std::pop_heap(queue_.begin(), queue_.end());
  const Event event = queue_.back();
  queue_.pop_back();
  return event;
}

/// The ray leaves the aggregate's box at `far`.
void SolidSweep::add_cell(const Aggregate& aggregate, const Primitive* primitive,
                          const RoundedRay& ray, std::uint32_t parent, std::uint32_t operand,
                          double far) {
  const auto cell = static_cast<std::uint32_t>(cells_.size());
  const std::uint32_t cuts = parent != kNoIndex ? cut_by(parent, operand) : kNoIndex;
  Cell& own = cells_.emplace_back(Cell{&aggregate, primitive, ray, parent, operand, cuts,
                                       static_cast<std::uint32_t>(counts_.size())});
  for (std::size_t i = std::max<std::size_t>(aggregate.operand_starts.size(), 2); i > 0; --i) {
    counts_.push_back(0);
  }
  for (const LoosePrimitive& loose : aggregate.loose) {
    push({-kInfinity, cell, loose.ref, true, far});
  }
  if (aggregate.has_bvh) {
    own.filter = filter_ray(aggregate.bvh.frame, own.ray.ray, now_, far);
    if (own.filter.near <= own.filter.far) {
      push({-kInfinity, cell, aggregate.bvh.root, true, far});
    }
  }
}

void SolidSweep::open(const Event& box) {
  // An operand's boxes end at the solid's, but its crossings outside that are wanted too.
  now_ = only_operand_ ? now_ : std::max(now_, box.key);
  if (is_masked(box)) {
    return;
  }
  if ((box.item & kLeaf) != 0) {
    return open_primitive(box.cell, index_in(box.item), box.far);
  }
  const Cell& cell = cells_[box.cell];
  const FilterRay& filter = cell.filter;
  const double per_rate = 1 / filter.rate;
  for_children_entered(
      cell.aggregate->bvh.nodes[box.item], filter, [&](BvhRef ref, float near, float far) {
        // A box that the ray is in already comes before every surface.
        const double key = near > filter.near ? (near + filter.start) * per_rate : -kInfinity;
        push({key, box.cell, ref, true, (far + filter.start) * per_rate});
      });
}

void SolidSweep::open_primitive(std::uint32_t cell, std::uint32_t index, double far) {
  const Aggregate& aggregate = *cells_[cell].aggregate;
  const Primitive& primitive = aggregate.primitives[index];
  const std::vector<std::uint32_t>& starts = aggregate.operand_starts;
  auto operand = static_cast<std::uint32_t>(
      starts.empty() ? 0 : std::ranges::upper_bound(starts, index) - starts.begin() - 1);
  if (cell == 0 && only_operand_) {
    if (operand != *only_operand_) {
      return;
    }
    operand = 0;
  }
  const Aggregate* nested = nested_aggregate(primitive);
  const bool is_cell = nested != nullptr && !nested->mesh;
  if (hits_ != nullptr) {
    // A cell counts as several tests, so that the limit bounds their memory too.
    constexpr LaneMask kTestsOfACell = 0xF;
    hits_->count_tests(is_cell ? kTestsOfACell : 1, &primitive);
  }
  if (is_cell) {
    return add_cell(*nested, &primitive, cells_[cell].ray.moved_by(*primitive.local_from_aggregate),
                    cell, operand, far);
  }
  bool is_inside = find_crossings(primitive, cells_[cell].ray, now_, crossings_);
  const auto start_of = [&](std::size_t i) {
    return i < crossings_.size() ? crossings_[i].t - crossings_[i].error : kInfinity;
  };
  // What lies well behind the sweep only tells whether the ray is inside now.
  std::size_t first = 0;
  for (; first < crossings_.size() && crossings_[first].t + 4 * crossings_[first].error < now_;
       ++first) {
    is_inside = !is_inside;
  }
  if (is_inside) {
    cross(cell, operand, true);
  }
  mask(cell, operand, is_inside, start_of(first));
  for (std::size_t i = first; i < crossings_.size(); ++i) {
    is_inside = !is_inside;
    push({start_of(i), cell, static_cast<std::uint32_t>(surfaces_.size()), false});
    surfaces_.push_back({crossings_[i], &primitive, cell, operand, is_inside, start_of(i + 1)});
  }
}

/// Whether the ray will have left the box before anything in it can matter. Without this, a ray
/// through the part that is cut from a fractal would visit every piece that was there.
bool SolidSweep::is_masked(const Event& box) const {
  constexpr int kMostAncestors = 64;
  std::uint32_t cell = box.cell;
  for (int i = 0; i < kMostAncestors && cell != kNoIndex; ++i, cell = cells_[cell].parent) {
    if (box.far < cells_[cell].empty_until) {
      return true;
    }
  }
  return false;
}

/// Notes what follows from one shape being inside, or outside, up to `until`.
void SolidSweep::mask(std::uint32_t cell, std::uint32_t operand, bool is_inside, double until) {
  std::uint32_t emptied = is_inside ? cut_by(cell, operand) : kNoIndex;
  const GroupKind operation = operation_of(cell);
  if (!is_inside && (operation == GroupKind::Intersection ||
                     (operation == GroupKind::Difference && operand == 0))) {
    const std::vector<std::uint32_t>& starts = cells_[cell].aggregate->operand_starts;
    emptied = starts[operand + 1] - starts[operand] == 1 ? cell : kNoIndex;
  }
  if (emptied != kNoIndex) {
    cells_[emptied].empty_until = std::max(cells_[emptied].empty_until, until);
  }
}

/// Returns the Difference that is outside wherever this operand is inside, if there is one.
std::uint32_t SolidSweep::cut_by(std::uint32_t cell, std::uint32_t operand) const {
  switch (operation_of(cell)) {
    case GroupKind::Difference:
      return operand > 0 ? cell : kNoIndex;
    case GroupKind::Intersection:
      return kNoIndex;
    default:
      return cells_[cell].cuts;
  }
}

GroupKind SolidSweep::operation_of(std::uint32_t cell) const {
  return cell == 0 && only_operand_ ? GroupKind::Union : cells_[cell].aggregate->operation;
}

/// The ray enters or leaves one of the operand's primitives. This passes the change upward.
void SolidSweep::cross(std::uint32_t index, std::uint32_t operand, bool enters) {
  while (index != kNoIndex) {
    Cell& cell = cells_[index];
    std::uint32_t* counts = &counts_[cell.first_count];
    if (enters ? counts[operand]++ != 0 : --counts[operand] != 0) {
      return;
    }
    cell.operands_in = enters ? cell.operands_in + 1 : cell.operands_in - 1;
    const GroupKind operation = operation_of(index);
    const bool is_inside =
        operation == GroupKind::Intersection
            ? cell.operands_in + 1 == cell.aggregate->operand_starts.size()
            : counts[0] > 0 && (operation != GroupKind::Difference || counts[1] == 0);
    if (is_inside == cell.is_inside) {
      return;
    }
    if (std::exchange(cell.changed_in, step_) != step_) {
      cell.was_inside = cell.is_inside;
    }
    enters = cell.is_inside = is_inside;
    operand = cell.operand;
    index = cell.parent;
  }
}

/// Whether each cell above the surface changed in the latest step, in the way that it asks for.
bool SolidSweep::bounds_the_solid(const Surface& surface) const {
  bool enters = surface.enters;
  std::uint32_t operand = surface.operand;
  for (std::uint32_t index = surface.cell; index != kNoIndex; index = cells_[index].parent) {
    const Cell& cell = cells_[index];
    enters = enters != (operation_of(index) == GroupKind::Difference && operand > 0);
    if (cell.changed_in != step_ || cell.was_inside == cell.is_inside || cell.is_inside != enters) {
      return false;
    }
    operand = cell.operand;
  }
  return true;
}

/// Returns the `outer` of the cell's primitives. `place` is the solid's own.
std::uint32_t SolidSweep::visit_of(std::uint32_t cell, const Visit& place, Hits& hits) {
  chain_.clear();
  for (std::uint32_t at = cell; at != kNoIndex && cells_[at].visit == kNoIndex;
       at = cells_[at].parent) {
    chain_.push_back(at);
  }
  for (auto at = chain_.rbegin(); at != chain_.rend(); ++at) {
    Cell& own = cells_[*at];
    own.visit = hits.enter(*at == 0 ? place : Visit{own.primitive, cells_[own.parent].visit});
  }
  return cells_[cell].visit;
}

}  // namespace nr
