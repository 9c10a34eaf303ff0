// The interpreter's statements for what is jointed: Joint, Reach and Skeleton.

#include <algorithm>

#include "language/interpreter/interpreter.h"

namespace nr {

Interpreter::Rig& Interpreter::rig() {
  if (!block().rig) {
    block().rig = std::make_unique<Rig>();
  }
  return *block().rig;
}

void Interpreter::add_joint_field(const Statement& statement) {
  rig().joint.add(fields_of(statement));
  block().dependencies |= rig().joint.dependencies();
}

void Interpreter::finish_joint(Block& done, Group& group) {
  std::vector<JointAxis> axes =
      (done.rig ? done.rig->joint : JointReader()).finish(fields_of(done.statement));
  group.parent_from_local = joint_matrix(axes);
  group.axes = std::make_shared<const std::vector<JointAxis>>(std::move(axes));
}

void Interpreter::add_reach(const Statement& statement) {
  constexpr std::int64_t kStepsOfASolve = 700;
  context_.calculator.add_steps(kStepsOfASolve);
  if (const std::optional<ReachRequest> request = read_reach(fields_of(statement))) {
    rig().reaches.push_back(*request);
    block().dependencies |= request->dependencies;
  }
}

/// In a Repeat, each time round is a block of its own.
void Interpreter::solve_reaches() {
  if (!block().rig || rig().reaches.empty()) {
    return;
  }
  const std::vector<ReachRequest> requests = std::exchange(rig().reaches, {});
  if (context_.reporter.has_errors()) {
    return;  // The nodes that they name may be missing.
  }
  const auto children = std::span(block().children).subspan(block().loop.first_child);
  const std::vector<Child> moved =
      posed(children, requests, context_.calculator.scene_time(), context_.reporter);
  for (std::size_t i = 0; i < children.size(); ++i) {
    if (children[i].node != moved[i].node) {
      context_.cache.unposed.push_back(std::exchange(children[i].node, moved[i].node));
    }
  }
}

void Interpreter::open_skeleton(const Statement& statement) {
  block().has_child = true;
  std::optional<Figure> figure = read_figure(fields_of(statement), context_.assets);
  if (!figure) {
    return;
  }
  context_.builder.count(statement.span(),
                         static_cast<std::int64_t>(figure->pose.size() + figure->segments.size()));
  open({statement, GroupKind::Skeleton, context_.calculator.scope().enter_block()}, {});
  block().dependencies = figure->dependencies;
  rig().figure = std::move(*figure);
}

/// The skeleton's block collects one child for each segment. Returns whether a `Bone` block has
/// been opened for the next.
bool Interpreter::dress_next_segment() {
  const Figure& figure = rig().figure;
  while (block().children.size() < figure.segments.size()) {
    const Segment& segment = figure.segments[block().children.size()];
    if (!segment.dress) {
      add_child(default_look(figure, segment, block().statement.span()));
      continue;
    }
    follow({}, true);  // To come back here.
    Scope& scope = context_.calculator.scope();
    Block dress{*segment.dress, GroupKind::Transform, scope.enter_block()};
    dress.steps.product = segment.bone_from_segment;
    dress.dependencies = figure.dependencies;
    scope.bind("length", {{segment.length, figure.dependencies}});
    open(std::move(dress), segment.dress->body());
    return true;
  }
  return false;
}

}  // namespace nr
