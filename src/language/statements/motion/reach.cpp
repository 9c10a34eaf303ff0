#include "language/statements/motion/reach.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/text.h"
#include "language/statements/motion/ik_chain.h"

namespace nr {
namespace {

Quaternion read_orientation(Fields& fields, const Statement& field) {
  const std::array<double, 16> q = fields.numbers_of(field);
  const double size = std::hypot(length(Vector{q[0], q[1], q[2]}), q[3]);
  if (size == 0) {
    fields.error(Keyword::Orientation, "a quaternion cannot be zero; no rotation is 0 0 0 1");
  }
  return {q[0] / size, q[1] / size, q[2] / size, q[3] / size};
}

/// A bone turns freely, about its own x, y and z.
std::vector<JointAxis> axes_of(const Node& node) {
  if (node.is(GroupKind::Joint) || !node.axes().empty()) {
    return {node.axes().begin(), node.axes().end()};
  }
  return {{.direction = {1, 0, 0}}, {.direction = {0, 1, 0}}, {.direction = {0, 0, 1}}};
}

/// A linkage makes one IK problem of chains that hang from one joint, the first chain's root.
class Linkage {
 public:
  Linkage(const Node& group, std::span<const IkChain> chains) : group_(group), chains_(chains) {
    for (const IkChain& chain : chains) {
      for (const std::size_t position : chain.loose) {
        loose_.insert(route_until(chain.route, position));
      }
    }
    for (const IkChain& chain : chains) {
      add_goal(chain);
    }
  }

  void solve(std::vector<ReachResult>& results, double time, Reporter& reporter) const {
    const bool stays = is_singular_ || is_pending(dependencies_);
    const IkPose solved = stays ? IkPose{} : solve_ik(dofs_, goals_);
    const auto waiting = std::ranges::find_if(
        chains_, [](const IkChain& chain) { return is_pending(chain.request->dependencies); });
    for (std::size_t i = 0; i < chains_.size(); ++i) {
      results.push_back({waiting != chains_.end() ? waiting->request : chains_[i].request,
                         chains_[i].route, pose_along(chains_[i].route, solved.values)});
      if (const std::optional<IkMiss> miss = stays ? std::nullopt : solved.misses[i]) {
        warn_of(*miss, *chains_[i].request, time, reporter);
      }
    }
  }

 private:
  void add_goal(const IkChain& chain) {
    const std::vector<const Node*> nodes = nodes_on(group_, chain.route);
    IkGoal goal = chain.request->goal;
    goal.dof = kBase;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const Node& node = *nodes[i];
      is_singular_ |= node.is_singular();
      dependencies_ |= node.is_group() ? node.own_dependencies() : 0;
      if (can_turn(node) && loose_.contains(route_until(chain.route, i))) {
        pass_joint(node, route_until(chain.route, i), goal);
      } else {
        goal.dof_from_effector = goal.dof_from_effector * node.parent_from_local();
      }
    }
    goals_.push_back(goal);
    dependencies_ |= chain.request->dependencies | (nodes.front()->summary().dependencies &
                                                    (kDependsOnTime | kDependsOnAnyParameter));
  }

  /// Hangs the goal on the joint's last degree of freedom. The first chain to pass a joint adds
  /// its degrees of freedom.
  void pass_joint(const Node& node, const Route& route, IkGoal& goal) {
    const auto [first, is_new] = first_dofs_.try_emplace(route, dofs_.size());
    if (is_bone(node)) {
      goal.dof_from_effector = goal.dof_from_effector * rest_matrix(node);
    }
    const std::vector<JointAxis> axes = axes_of(node);
    for (std::size_t i = 0; i < axes.size(); ++i) {
      const JointAxis& axis = axes[i];
      if (is_new) {
        dofs_.push_back({goal.dof, goal.dof_from_effector, axis.direction, axis.slides, axis.value,
                         axis.low, axis.high});
      }
      goal.dof = static_cast<int>(first->second + i);
      goal.dof_from_effector = {};
    }
  }

  /// With no values, the joints keep theirs, and only record their dependencies.
  JointPose pose_along(const Route& route, const std::vector<double>& values) const {
    JointPose pose{{}, dependencies_};
    const std::vector<const Node*> nodes = nodes_on(group_, route);
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (!can_turn(*nodes[i])) {
        continue;
      }
      auto& turn = pose.turns.emplace_back();
      if (const auto first = first_dofs_.find(route_until(route, i)); first != first_dofs_.end()) {
        turn = axes_of(*nodes[i]);
        for (std::size_t axis = 0; !values.empty() && axis < turn->size(); ++axis) {
          (*turn)[axis].value = values[first->second + axis];
        }
      }
    }
    return pose;
  }

  void warn_of(const IkMiss& miss, const ReachRequest& request, double time,
               Reporter& reporter) const {
    const std::string when = is_timed(dependencies_) ? fmt::format(" at time {:g}", time) : "";
    if (miss.distance == 0) {
      return reporter.warning(
          request.statement.span(),
          fmt::format(
              "the orientation is out of reach{}; {} is at its target, but {:.3g} degrees off",
              when, quote(request.effector.text), miss.degrees));
    }
    const std::string turn =
        request.goal.orientation ? fmt::format(", and {:.3g} degrees off", miss.degrees) : "";
    reporter.warning(request.statement.span(),
                     fmt::format("the target is out of reach{}; the nearest pose leaves {} at a "
                                 "distance of {:.4g}{}",
                                 when, quote(request.effector.text), miss.distance, turn));
  }

  const Node& group_;
  std::span<const IkChain> chains_;
  std::set<Route> loose_;                    ///< Some chain may turn these nodes.
  std::map<Route, std::size_t> first_dofs_;  ///< Each node that may turn has its first Dof here.
  std::vector<Dof> dofs_;
  std::vector<IkGoal> goals_;
  Dependencies dependencies_ = 0;
  bool is_singular_ = false;  ///< Some chain is scaled flat, and so is not drawn.
};

/// Whether the path's node may be one that a later pass makes.
bool may_change(const WrittenText& path, const Node& group, const NameIndex& index) {
  if (!is_pending(group.summary().dependencies)) {
    return false;
  }
  const NameIndex::Match match = index.find(path.text);
  const std::vector<const Node*> nodes = nodes_on(group, match.route);
  return match.count != 1 || match.earlier_placeholder != nullptr ||
         (!nodes.empty() && nodes.back()->is(GroupKind::Placeholder));
}

}  // namespace

std::optional<ReachRequest> read_reach(Fields& fields) {
  const Statement& block = fields.block();
  const std::optional<WrittenText> effector = fields.text(Keyword::Effector);
  const std::optional<WrittenText> from = fields.text(Keyword::From);
  const bool has_paths = effector && from.has_value() == fields.has(Keyword::From);
  IkGoal goal;
  goal.target = fields.point(Keyword::Target, {});
  if (fields.has(Keyword::Pole)) {
    goal.pole = fields.point(Keyword::Pole, {});
  }
  if (const std::optional<Statement> field = fields.find(Keyword::Orientation)) {
    goal.orientation = read_orientation(fields, *field);
  }
  if (!block.contains(Keyword::Effector) || !block.contains(Keyword::Target)) {
    fields.error(
        fmt::format("this Reach has no '{}'; write both, as in "
                    "Reach {{ effector hand  target 1 1 0 }}",
                    block.contains(Keyword::Target) ? "effector" : "target"));
  }
  if (!has_paths || !fields.has(Keyword::Target) ||
      (!fields.is_sound() && !is_pending(fields.dependencies()))) {
    return std::nullopt;
  }
  return ReachRequest{
      block, *effector, from, goal, fields.dependencies(), fields.calculator().latest_reference()};
}

std::vector<ReachResult> solve_reaches(const Node& group, std::span<const ReachRequest> requests,
                                       double time, Reporter& reporter) {
  std::vector<std::string_view> paths;
  for (const ReachRequest& request : requests) {
    paths.emplace_back(request.effector.text);
    paths.emplace_back(request.from ? std::string_view(request.from->text) : "");
  }
  const NameIndex index(group, paths);
  std::vector<ReachResult> results;
  std::vector<IkChain> chains;
  for (const ReachRequest& request : requests) {
    if (may_change(request.effector, group, index)) {
      results.push_back({&request});
    } else if (const std::optional<IkChain> chain = find_chain(request, group, index, reporter)) {
      chains.push_back(*chain);
    }
  }
  if (!results.empty()) {
    return results;  // The chains that are missing may share joints with the others.
  }
  // Chains with no joint in common are solved apart. Sorting puts each tree's together.
  std::ranges::stable_sort(chains, {}, &IkChain::root);
  for (auto first = chains.begin(); first != chains.end();) {
    const Route root = first->root();
    const auto end = std::find_if(first, chains.end(), [&](const IkChain& chain) {
      return std::ranges::mismatch(root, chain.route).in1 != root.end();
    });
    Linkage(group, {first, end}).solve(results, time, reporter);
    first = end;
  }
  return results;
}

}  // namespace nr
