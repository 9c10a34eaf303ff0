#include "language/statements/motion/pose.h"

#include "scene/graph/path.h"

namespace nr {
namespace {

template <class How>
const How* rig_of(const Node& node) {
  return node.rig() != nullptr ? std::get_if<How>(&node.rig()->how) : nullptr;
}

/// Returns a copy with one child replaced, if `below` is set, and with the axes, if they are.
NodePtr turned(const Node& node, std::uint32_t position, NodePtr below,
               const std::vector<JointAxis>* axes, Dependencies dependencies) {
  Group group = std::get<Group>(node.content());
  if (below) {
    group.children[position].node = std::move(below);
  }
  // Axes on a node that is pending say that only its turn is unknown, and not its origin.
  if (axes != nullptr && !is_pending(node.own_dependencies())) {
    group.parent_from_local =
        node.is(GroupKind::Joint) ? joint_matrix(*axes) : rest_matrix(node) * joint_matrix(*axes);
    group.axes = std::make_shared<const std::vector<JointAxis>>(*axes);
  }
  // A definition that is marked as pending has references that are out of date.
  const Dependencies stale = rig_of<PosedCall>(node) != nullptr ? dependencies & kPending : 0;
  const NodePtr copy = remade(node, std::move(group), axes != nullptr ? dependencies : stale);
  const auto* reskin = is_pending(dependencies) ? nullptr : rig_of<Reskin>(node);
  return reskin != nullptr ? (*reskin)(*copy) : copy;
}

}  // namespace

bool is_bone(const Node& node) {
  // A model's nodes are transforms whose place in the text is the word "Model".
  return node.is(GroupKind::Bone) ||
         (node.is(GroupKind::Transform) && equal_ignoring_case(node.span().text(), "Model"));
}

Affine rest_matrix(const Node& node) {
  if (node.is(GroupKind::Joint) || node.axes().empty()) {
    return node.is(GroupKind::Joint) ? Affine{} : node.parent_from_local();
  }
  return node.parent_from_local() * inverse(joint_matrix(node.axes())).value_or(Affine{});
}

void apply_pose(const Node& original, const Route& route, const JointPose& pose,
                std::vector<Child>& children, const Repose& repose) {
  const std::vector<const Node*> originals = nodes_on(original, route);
  const Dependencies dependencies = pose.dependencies & ~kPassedFromTime;
  // These run down to the last node that turns, or to a definition that must be built again.
  std::vector<const Node*> nodes;
  std::vector<const std::vector<JointAxis>*> axes;
  auto turn = pose.turns.begin();
  const auto last = std::find_if(pose.turns.rbegin(), pose.turns.rend(), [](const auto& own) {
                      return own.has_value();
                    }).base();
  NodePtr below;
  for (std::size_t i = 0; i < route.size() && turn != last && !below; ++i) {
    const Node& node =
        *(i == 0 ? std::span<const Child>(children) : nodes.back()->children())[route[i]].node;
    if (rig_of<PosedCall>(node) != nullptr && !is_pending(dependencies)) {
      const Route rest(route.begin() + static_cast<std::ptrdiff_t>(i) + 1, route.end());
      below = repose(node, {path_of(*originals[i], rest), {{turn, last}, dependencies}});
      break;
    }
    nodes.push_back(&node);
    const auto* own = can_turn(node) ? &*turn++ : nullptr;
    axes.push_back(own != nullptr && own->has_value() ? &**own : nullptr);
  }
  for (std::size_t i = nodes.size(); i-- > 0;) {
    const std::uint32_t position = below ? route[i + 1] : 0;
    below = turned(*nodes[i], position, std::move(below), axes[i], dependencies);
  }
  if (below) {
    children[route.front()].node = std::move(below);
  }
}

}  // namespace nr
