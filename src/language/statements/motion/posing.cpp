#include "language/statements/motion/posing.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text.h"

namespace nr {
namespace {

struct Aim {
  const ReachRequest* request;
  Limb limb;
};

/// The route to the node at this position of a longer one.
Route route_until(const Route& route, std::size_t position) {
  return {route.begin(), route.begin() + static_cast<std::ptrdiff_t>(position) + 1};
}

/// Aims whose limbs share joints, as one problem for the solver.
class Linkage {
 public:
  Linkage(const Node& group, std::span<const Aim> aims) : aims_(aims) {
    for (const Aim& aim : aims) {
      for (std::size_t i = aim.limb.first_joint; i < aim.limb.route.size(); ++i) {
        loose_.insert(route_until(aim.limb.route, i));
      }
    }
    for (const Aim& aim : aims) {
      add_goal(aim, nodes_on(group, aim.limb.route));
    }
  }

  void pose(std::vector<Child>& children, double time, Reporter& reporter) const {
    const IkPose solved = is_singular_ ? IkPose{} : solve_ik(dofs_, goals_);
    for (std::size_t i = 0; i < aims_.size(); ++i) {
      NodePtr& top = children[aims_[i].limb.route.front()].node;
      top = copied(*top, aims_[i].limb.route, solved.values);
      if (const std::optional<IkMiss> miss = is_singular_ ? std::nullopt : solved.misses[i]) {
        warn_of(*miss, *aims_[i].request, time, reporter);
      }
    }
  }

 private:
  void add_goal(const Aim& aim, const std::vector<const Node*>& nodes) {
    IkGoal goal = aim.request->goal;
    goal.dof = kBase;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const Node& node = *nodes[i];
      is_singular_ |= node.is_singular();
      if (node.is(GroupKind::Joint) && loose_.contains(route_until(aim.limb.route, i))) {
        pass_joint(node.axes(), route_until(aim.limb.route, i), goal);
      } else {
        goal.dof_from_effector = goal.dof_from_effector * node.parent_from_local();
      }
    }
    goals_.push_back(goal);
    dependencies_ |= aim.request->dependencies | nodes.front()->summary().dependencies;
  }

  /// Hangs the goal on the joint's last degree of freedom. Its degrees of freedom are added when it
  /// is first met.
  void pass_joint(const std::vector<JointAxis>& axes, const Route& route, IkGoal& goal) {
    const auto [first, is_new] = first_dofs_.try_emplace(route, dofs_.size());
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

  /// `top` is the route's first node. With no values, the copies only record what they read.
  NodePtr copied(const Node& top, const Route& route, const std::vector<double>& values) const {
    std::vector<const Node*> nodes = nodes_on(top, {route.begin() + 1, route.end()});
    nodes.insert(nodes.begin(), &top);
    NodePtr below;
    for (std::size_t i = nodes.size(); i-- > 0;) {
      const Node& node = *nodes[i];
      const auto joint = first_dofs_.find(route_until(route, i));
      if (!below && joint == first_dofs_.end()) {
        continue;
      }
      Group group = std::get<Group>(node.content());
      if (below) {
        group.children[route[i + 1]].node = below;
      }
      if (joint != first_dofs_.end() && !values.empty()) {
        set_joint(std::span(values).subspan(joint->second), group);
      }
      below = make_node(std::move(group), node.name(), node.span(),
                        (node.summary().dependencies | dependencies_) & ~kPassedFromTime);
    }
    return below;
  }

  static void set_joint(std::span<const double> values, Group& joint) {
    std::vector<JointAxis> axes = *joint.axes;
    for (std::size_t i = 0; i < axes.size(); ++i) {
      axes[i].value = values[i];
    }
    joint.parent_from_local = joint_matrix(axes);
    joint.axes = std::make_shared<const std::vector<JointAxis>>(std::move(axes));
  }

  void warn_of(const IkMiss& miss, const ReachRequest& request, double time,
               Reporter& reporter) const {
    const std::string when = is_timed(dependencies_) ? fmt::format(" at time {:g}", time) : "";
    if (miss.distance == 0) {
      return reporter.warning(
          request.statement.span(),
          fmt::format(
              "the orientation is out of reach{}; {} is at its target, but {:.3g} degrees off",
              when, quote(request.effector.name()), miss.degrees));
    }
    const std::string turn =
        request.goal.orientation ? fmt::format(", and {:.3g} degrees off", miss.degrees) : "";
    reporter.warning(request.statement.span(),
                     fmt::format("the target is out of reach{}; the nearest pose leaves {} at a "
                                 "distance of {:.4g}{}",
                                 when, quote(request.effector.name()), miss.distance, turn));
  }

  std::span<const Aim> aims_;
  std::set<Route> loose_;                    ///< The nodes at or below some aim's first joint.
  std::map<Route, std::size_t> first_dofs_;  ///< Each Joint that may move has an entry.
  std::vector<Dof> dofs_;
  std::vector<IkGoal> goals_;
  Dependencies dependencies_ = 0;
  bool is_singular_ = false;  ///< Some limb is not drawn just now.
};

Route route_to_first_joint(const Aim& aim) {
  return route_until(aim.limb.route, aim.limb.first_joint);
}

/// Limbs with no joint in common are solved apart, which is quicker and gives the same poses.
std::vector<std::vector<Aim>> linked_sets(std::vector<Aim> aims) {
  std::stable_sort(aims.begin(), aims.end(), [](const Aim& a, const Aim& b) {
    return route_to_first_joint(a) < route_to_first_joint(b);
  });
  std::vector<std::vector<Aim>> sets;
  Route top;
  for (const Aim& aim : aims) {
    const Route& route = aim.limb.route;
    if (sets.empty() ||
        std::mismatch(top.begin(), top.end(), route.begin(), route.end()).first != top.end()) {
      sets.emplace_back();
      top = route_to_first_joint(aim);
    }
    sets.back().push_back(aim);
  }
  return sets;
}

}  // namespace

std::vector<Child> posed(std::span<const Child> children, std::span<const ReachRequest> requests,
                         double time, Reporter& reporter) {
  Group block;
  block.children.assign(children.begin(), children.end());
  const NodePtr group = make_node(block);
  std::vector<Aim> aims;
  for (const ReachRequest& request : requests) {
    if (const std::optional<Limb> limb = find_limb(request, *group, reporter)) {
      aims.push_back({&request, *limb});
    }
  }
  for (const std::vector<Aim>& set : linked_sets(std::move(aims))) {
    Linkage(*group, set).pose(block.children, time, reporter);
  }
  return std::move(block.children);
}

}  // namespace nr
