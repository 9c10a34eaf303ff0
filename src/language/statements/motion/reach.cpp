#include "language/statements/motion/reach.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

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

std::optional<Route> route_named_by(const Statement& field, const Node& group, Reporter& reporter) {
  try {
    return find_route(group, field.name());
  } catch (const Failure& failure) {
    reporter.error(field.name_span(), "in the block that holds this Reach, " + failure.reason());
    return std::nullopt;
  }
}

/// A bare name needs to be unique only on the way to the effector.
std::optional<std::size_t> position_of_from(const Statement& from, const Node& group,
                                            const Route& route, Reporter& reporter) {
  const std::vector<const Node*> nodes = nodes_on(group, route);
  const auto is_it = [&](const Node* node) {
    return node->is(GroupKind::Joint) && node->name() == from.name();
  };
  if (std::count_if(nodes.begin(), nodes.end(), is_it) == 1) {
    return std::find_if(nodes.begin(), nodes.end(), is_it) - nodes.begin();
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

std::optional<Limb> find_limb(const ReachRequest& request, const Node& group, Reporter& reporter) {
  const std::optional<Route> route = route_named_by(request.effector, group, reporter);
  if (!route) {
    return std::nullopt;
  }
  if (const std::optional<Statement> from = request.statement.field(Keyword::From)) {
    const std::optional<std::size_t> first = position_of_from(*from, group, *route, reporter);
    return first ? std::optional(Limb{*route, *first}) : std::nullopt;
  }
  const std::vector<const Node*> nodes = nodes_on(group, *route);
  const auto joint = std::find_if(nodes.begin(), nodes.end(),
                                  [](const Node* node) { return node->is(GroupKind::Joint); });
  if (joint == nodes.end()) {
    const bool is_in_skeleton = std::any_of(nodes.begin(), nodes.end(), [](const Node* node) {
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
  return Limb{*route, static_cast<std::size_t>(joint - nodes.begin())};
}

std::vector<const Node*> nodes_on(const Node& top, const Route& route) {
  std::vector<const Node*> nodes;
  for (const std::uint32_t index : route) {
    nodes.push_back((nodes.empty() ? top : *nodes.back()).children()[index].node.get());
  }
  return nodes;
}

}  // namespace nr
