#include "language/statements/motion/reach.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/text.h"
#include "scene/graph/path.h"

namespace nr {
namespace {

Quaternion read_orientation(Fields& fields, const Statement& field) {
  const Vector axis{fields.operand(field, 0), fields.operand(field, 1), fields.operand(field, 2)};
  const double w = fields.operand(field, 3);
  const double size = std::hypot(length(axis), w);
  if (size == 0) {
    fields.error(Keyword::Orientation, "a quaternion cannot be zero; no rotation is 0 0 0 1");
  }
  return {axis.x / size, axis.y / size, axis.z / size, w / size};
}

/// Returns the route to the node at this position of a longer one.
Route route_until(const Route& route, std::size_t position) {
  return {route.begin(), route.begin() + static_cast<std::ptrdiff_t>(position) + 1};
}

struct IkChain {
  const ReachRequest* request;
  Route route;              ///< The route leads from the group to the effector.
  std::size_t first_joint;  ///< The first Joint that may move has this position on the route.

  Route root() const { return route_until(route, first_joint); }
};

/// Returns the node that each step of the route leads to.
std::vector<const Node*> nodes_on(const Node& top, const Route& route) {
  std::vector<const Node*> nodes;
  for (const std::uint32_t index : route) {
    nodes.push_back((nodes.empty() ? top : *nodes.back()).children()[index].node.get());
  }
  return nodes;
}

std::optional<Route> route_named_by(const Statement& field, const Node& group, Reporter& reporter) {
  try {
    return find_route(group, field.name());
  } catch (const Failure& failure) {
    reporter.error(field.name_span(), "in the block that holds this Reach, " + failure.reason());
    return std::nullopt;
  }
}

/// Returns the position on the route of the Joint that `from` names. A bare name needs to be unique
/// only on that route.
std::optional<std::size_t> position_of_from(const Statement& from, const Node& group,
                                            const Route& route, Reporter& reporter) {
  const std::vector<const Node*> nodes = nodes_on(group, route);
  const auto is_it = [&](const Node* node) {
    return node->is(GroupKind::Joint) && node->name() == from.name();
  };
  if (std::ranges::count_if(nodes, is_it) == 1) {
    return std::ranges::find_if(nodes, is_it) - nodes.begin();
  }
  const std::optional<Route> named = route_named_by(from, group, reporter);
  if (!named) {
    return std::nullopt;
  }
  const bool is_on_the_way = !named->empty() && named->size() <= route.size() &&
                             std::equal(named->begin(), named->end(), route.begin());
  if (is_on_the_way && nodes[named->size() - 1]->is(GroupKind::Joint)) {
    return named->size() - 1;
  }
  reporter.error(
      from.name_span(),
      fmt::format("{} is no Joint on the way to {}; 'from' names the first that may move",
                  quote(from.name()), path_of(group, route)));
  return std::nullopt;
}

/// Returns none after an error.
std::optional<IkChain> find_chain(const ReachRequest& request, const Node& group,
                                  Reporter& reporter) {
  const std::optional<Route> route = route_named_by(request.effector, group, reporter);
  if (!route) {
    return std::nullopt;
  }
  if (const std::optional<Statement> from = request.statement.field(Keyword::From)) {
    const std::optional<std::size_t> first = position_of_from(*from, group, *route, reporter);
    return first ? std::optional(IkChain{&request, *route, *first}) : std::nullopt;
  }
  const std::vector<const Node*> nodes = nodes_on(group, *route);
  const auto joint =
      std::ranges::find_if(nodes, [](const Node* node) { return node->is(GroupKind::Joint); });
  if (joint == nodes.end()) {
    const bool is_in_skeleton = std::ranges::any_of(nodes, [](const Node* node) {
      return node->is(GroupKind::Skeleton) || node->is(GroupKind::Model);
    });
    reporter.error(
        request.effector.name_span(),
        fmt::format(
            "no Joint lies between this Reach's own block and {}, so nothing can move it; {}",
            quote(request.effector.name()),
            is_in_skeleton ? "the bones of a Skeleton or a Model move only by their clips"
                           : "write the Reach beside the limb's first Joint"));
    return std::nullopt;
  }
  return IkChain{&request, *route, static_cast<std::size_t>(joint - nodes.begin())};
}

/// A linkage makes one IK problem of chains that hang from one Joint, the first chain's root.
class Linkage {
 public:
  Linkage(const Node& group, std::span<const IkChain> chains) : chains_(chains) {
    for (const IkChain& chain : chains) {
      for (std::size_t i = chain.first_joint; i < chain.route.size(); ++i) {
        loose_.insert(route_until(chain.route, i));
      }
    }
    for (const IkChain& chain : chains) {
      add_goal(chain, nodes_on(group, chain.route));
    }
  }

  void pose(std::vector<Child>& children, double time, Reporter& reporter) const {
    const IkPose solved = is_singular_ ? IkPose{} : solve_ik(dofs_, goals_);
    for (std::size_t i = 0; i < chains_.size(); ++i) {
      NodePtr& top = children[chains_[i].route.front()].node;
      top = copied(*top, chains_[i].route, solved.values);
      if (const std::optional<IkMiss> miss = is_singular_ ? std::nullopt : solved.misses[i]) {
        warn_of(*miss, *chains_[i].request, time, reporter);
      }
    }
  }

 private:
  void add_goal(const IkChain& chain, const std::vector<const Node*>& nodes) {
    IkGoal goal = chain.request->goal;
    goal.dof = kBase;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const Node& node = *nodes[i];
      is_singular_ |= node.is_singular();
      if (node.is(GroupKind::Joint) && loose_.contains(route_until(chain.route, i))) {
        pass_joint(node.axes(), route_until(chain.route, i), goal);
      } else {
        goal.dof_from_effector = goal.dof_from_effector * node.parent_from_local();
      }
    }
    goals_.push_back(goal);
    dependencies_ |= chain.request->dependencies | nodes.front()->summary().dependencies;
  }

  /// Hangs the goal on the joint's last degree of freedom. The first chain to pass a joint adds
  /// its degrees of freedom.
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

  /// Returns a posed copy of `top`, the route's first node. With no values, the copies only record
  /// their dependencies.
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

  std::span<const IkChain> chains_;
  std::set<Route> loose_;                    ///< These nodes are at or below some chain's root.
  std::map<Route, std::size_t> first_dofs_;  ///< Each Joint that may move has its first Dof here.
  std::vector<Dof> dofs_;
  std::vector<IkGoal> goals_;
  Dependencies dependencies_ = 0;
  bool is_singular_ = false;  ///< Some chain is scaled flat, and so is not drawn.
};

}  // namespace

std::optional<ReachRequest> read_reach(Fields fields) {
  const Statement& block = fields.block();
  IkGoal goal;
  goal.target = fields.point(Keyword::Target, {});
  if (fields.has(Keyword::Pole)) {
    goal.pole = fields.point(Keyword::Pole, {});
  }
  if (const std::optional<Statement> field = block.field(Keyword::Orientation)) {
    goal.orientation = read_orientation(fields, *field);
  }
  if (!block.contains(Keyword::Effector) || !block.contains(Keyword::Target)) {
    fields.error(
        fmt::format("this Reach has no '{}'; write both, as in "
                    "Reach {{ effector hand  target 1 1 0 }}",
                    block.contains(Keyword::Target) ? "effector" : "target"));
  }
  const std::optional<Statement> effector = block.field(Keyword::Effector);
  if (!effector || !fields.has(Keyword::Target) || !fields.is_sound()) {
    return std::nullopt;
  }
  return ReachRequest{block, *effector, goal, fields.dependencies()};
}

std::vector<Child> posed(std::span<const Child> children, std::span<const ReachRequest> requests,
                         double time, Reporter& reporter) {
  Group block;
  block.children.assign(children.begin(), children.end());
  const NodePtr group = make_node(block);
  std::vector<IkChain> chains;
  for (const ReachRequest& request : requests) {
    if (const std::optional<IkChain> chain = find_chain(request, *group, reporter)) {
      chains.push_back(*chain);
    }
  }
  // Chains with no joint in common are solved apart. Sorting puts each tree's together.
  std::ranges::stable_sort(chains, {}, &IkChain::root);
  for (auto first = chains.begin(); first != chains.end();) {
    const Route root = first->root();
    const auto end = std::find_if(first, chains.end(), [&](const IkChain& chain) {
      return std::ranges::mismatch(root, chain.route).in1 != root.end();
    });
    Linkage(*group, {first, end}).pose(block.children, time, reporter);
    first = end;
  }
  return std::move(block.children);
}

}  // namespace nr
