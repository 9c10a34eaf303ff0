#include "language/statements/motion/ik_chain.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"
#include "scene/graph/path.h"

namespace nr {
namespace {

std::optional<Route> route_named_by(const WrittenText& path, const NameIndex& index,
                                    Reporter& reporter) {
  NameIndex::Match match = index.find(path.text);
  if (match.count != 1) {
    reporter.error(path.span, "in the block that holds this Reach, " + index.failure(path.text),
                   match.count > 0
                       ? std::vector<Remark>()
                       : std::vector<Remark>{{std::nullopt,
                                              "a Reach sees only the nodes of its own block, and "
                                              "in a Repeat those of that time round"}});
    return std::nullopt;
  }
  return std::move(match.route);
}

/// Returns the position on the route of the node that `from` names. A bare name needs to be unique
/// only on that route.
std::optional<std::size_t> position_of_from(const WrittenText& from, const Node& group,
                                            const Route& route, const NameIndex& index,
                                            Reporter& reporter) {
  const std::vector<const Node*> nodes = nodes_on(group, route);
  const auto is_it = [&](const Node* node) { return can_turn(*node) && node->name() == from.text; };
  if (std::ranges::count_if(nodes, is_it) == 1) {
    return std::ranges::find_if(nodes, is_it) - nodes.begin();
  }
  const std::optional<Route> named = route_named_by(from, index, reporter);
  if (!named) {
    return std::nullopt;
  }
  const bool is_on_the_way = !named->empty() && named->size() <= route.size() &&
                             std::equal(named->begin(), named->end(), route.begin());
  if (is_on_the_way && can_turn(*nodes[named->size() - 1])) {
    return named->size() - 1;
  }
  reporter.error(
      from.span,
      fmt::format(
          "{} is no Joint on the way to {}, nor a bone; 'from' names the first that may move",
          quote(from.text), path_of(group, route)));
  return std::nullopt;
}

/// Returns the position of the first Joint. With none, it is the start of the effector's limb: the
/// bone below the nearest fork that leaves two bones to turn.
std::optional<std::size_t> usual_start(const std::vector<const Node*>& nodes) {
  const auto joint =
      std::ranges::find_if(nodes, [](const Node* node) { return node->is(GroupKind::Joint); });
  if (joint != nodes.end()) {
    return joint - nodes.begin();
  }
  std::optional<std::size_t> start;
  int taken = 0;
  for (std::size_t i = std::max<std::size_t>(nodes.size(), 1) - 1; i-- > 0;) {
    if (!is_bone(*nodes[i])) {
      continue;
    }
    const auto branches = std::ranges::count_if(
        nodes[i]->children(), [](const Child& child) { return is_bone(*child.node); });
    if (taken >= 2 && branches > 1) {
      break;
    }
    start = i;
    ++taken;
  }
  return start;
}

}  // namespace

std::optional<IkChain> find_chain(const ReachRequest& request, const Node& group,
                                  const NameIndex& index, Reporter& reporter) {
  const std::optional<Route> route = route_named_by(request.effector, index, reporter);
  if (!route) {
    return std::nullopt;
  }
  const std::vector<const Node*> nodes = nodes_on(group, *route);
  const std::optional<std::size_t> first =
      request.from ? position_of_from(*request.from, group, *route, index, reporter)
                   : usual_start(nodes);
  if (!first) {
    if (!request.from) {
      reporter.error(
          request.effector.span,
          fmt::format("no Joint lies between this Reach's own block and {}, nor a bone, so "
                      "nothing can move it; write the Reach beside the limb's first Joint",
                      quote(request.effector.text)));
    }
    return std::nullopt;
  }
  // A figure that a Joint carries keeps its own pose. An effector's own turn only orients it.
  IkChain chain{&request, *route, {*first}};
  for (std::size_t i = *first + 1; i < nodes.size(); ++i) {
    const bool is_loose_bone = is_bone(*nodes[*first]) && is_bone(*nodes[i]) &&
                               (i + 1 < nodes.size() || request.goal.orientation);
    if (is_loose_bone || nodes[i]->is(GroupKind::Joint)) {
      chain.loose.push_back(i);
    }
  }
  return chain;
}

}  // namespace nr
