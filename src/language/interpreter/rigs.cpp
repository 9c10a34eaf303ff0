// The interpreter's statements for what is jointed: Joint, Reach, Skeleton and Model.

#include <fmt/format.h>

#include <algorithm>

#include "language/interpreter/interpreter.h"

namespace nr {
namespace {

/// Returns the key under which the cache keeps a definition in a pose.
CallKey posed_key(const Node& definition, const NamedPose& pose) {
  CallKey key{
      nullptr,
      {Value(NodePtr(&definition)), Value(pose.path), static_cast<double>(pose.pose.dependencies)}};
  for (const auto& turn : pose.pose.turns) {
    key.arguments.emplace_back();
    for (const JointAxis& axis : turn ? std::span(*turn) : std::span<const JointAxis>()) {
      key.arguments.emplace_back(axis.value);
    }
  }
  return key;
}

}  // namespace

void Interpreter::add_joint_field(const Statement& statement) {
  extras().joint.add(fields_of(statement));
  block().steps.dependencies |= extras().joint.dependencies();
  note_pending_matrix();
}

void Interpreter::finish_joint(Block& done, Group& group) {
  std::vector<JointAxis> axes = extras_of(done).joint.finish(fields_of(done.statement));
  group.parent_from_local = joint_matrix(axes);
  group.axes = std::make_shared<const std::vector<JointAxis>>(std::move(axes));
}

void Interpreter::add_reach(const Statement& statement) {
  constexpr std::int64_t kStepsOfASolve = 700;
  context_.calculator.add_steps(kStepsOfASolve);
  Fields fields = fields_of(statement);
  const std::optional<ReachRequest> request = read_reach(fields);
  block().dependencies |= fields.dependencies();
  if (request) {
    extras().reaches.push_back(*request);
  } else if (is_pending(fields.dependencies())) {
    add_marker(block(), references().marker_for_reach(context_.calculator.latest_reference()));
  }
}

/// Solves the block's Reaches. In a Repeat, each time round is a block of its own.
void Interpreter::pose_children() {
  if (!block().extras || extras().reaches.empty()) {
    return;
  }
  const std::vector<ReachRequest> requests = std::exchange(extras().reaches, {});
  if (context_.reporter.has_errors()) {
    return;  // The nodes that they name may be missing.
  }
  const std::size_t first = extras().loop.first_child;
  const auto own = std::span(block().children).subspan(first);
  const NodePtr group = make_node(Group{GroupKind::Group, false, {}, {own.begin(), own.end()}}, {},
                                  {}, block().dependencies & kPending);
  apply_poses(*group,
              solve_reaches(*group, requests, context_.calculator.scene_time(), context_.reporter),
              first);
}

void Interpreter::apply_outer_poses() {
  for (const NamedPose& named : std::vector(units_.back().poses)) {
    const NodePtr group = make_node(Group{GroupKind::Group, false, {}, block().children});
    const std::string_view path = named.path;
    NameIndex::Match match = NameIndex(*group, {&path, 1}).find(path);
    if (match.count == 1 && match.earlier_placeholder == nullptr) {
      const ReachResult result{nullptr, std::move(match.route), named.pose};
      apply_poses(*group, {&result, 1}, 0);
    } else if (is_pass_pending()) {
      add_marker(block(), references().marker_for_reach(-1));
    }
  }
}

/// `group` holds the block's children from the position `first` on.
void Interpreter::apply_poses(const Node& group, std::span<const ReachResult> results,
                              std::size_t first) {
  std::vector<Child> children(group.children().begin(), group.children().end());
  for (const auto& [request, route, pose] : results) {
    if (!route) {
      add_marker(block(), references().marker_for_reach(request->reference));
      continue;
    }
    context_.cache.unposed.push_back(children[route->front()].node);
    apply_pose(group, *route, pose, children, [&](const Node& definition, NamedPose inner) {
      return reposed(definition, std::move(inner));
    });
    if (is_pending(pose.dependencies)) {
      const std::vector<const Node*> nodes = nodes_on(group, *route);
      int reference =
          request != nullptr && is_pending(request->dependencies) ? request->reference : -1;
      for (const Node* node : nodes) {
        reference = reference < 0 ? references().awaited_by(*node) : reference;
      }
      for (const Node* node : nodes) {
        if (can_turn(*node) || node->is(GroupKind::Definition)) {
          references().note_waiting(NodePtr(node), reference);
        }
      }
    }
  }
  std::ranges::move(children, block().children.begin() + static_cast<std::ptrdiff_t>(first));
}

/// Runs the definition again, inside this call, so that its references see the pose.
NodePtr Interpreter::reposed(const Node& definition, NamedPose pose) {
  const auto& how = std::get<PosedCall>(definition.rig()->how);
  const auto [known, is_new] = context_.cache.calls.try_emplace(posed_key(definition, pose));
  CallCache::value_type& call = *known;
  if (!is_new) {
    return call.second;
  }
  if (++posed_depth_ > limits::kParameterChain) {
    context_.reporter.stop(definition.span(),
                           fmt::format("a Reach passes through more than {} definitions that have "
                                       "references in them; write it inside one of them",
                                       limits::kParameterChain));
  }
  const Scope::Mark mark = scope().enter_declaration(how.viewpoint);
  for (const auto& [name, binding] : how.arguments) {
    scope().bind(name, binding);
  }
  Unit unit{Unit::Role::Posed, how.declaration, &call, how.argument_dependencies, how.poses};
  unit.poses.push_back(std::move(pose));
  const std::size_t cursors = cursors_.size();
  open_unit(how.declaration, mark, how.site, std::move(unit));
  run_until(cursors);
  --posed_depth_;
  return call.second;
}

void Interpreter::open_skeleton(const Statement& statement) {
  block().has_child = true;
  Fields fields = fields_of(statement);
  std::optional<Figure> figure = read_figure(fields, context_.assets);
  if (!figure) {
    return add_unbuilt(statement, fields.dependencies());
  }
  context_.builder.count(statement.span(),
                         static_cast<std::int64_t>(figure->pose.size() + figure->segments.size()));
  open({statement, GroupKind::Skeleton, scope().enter_block(), site_of(statement)}, {});
  block().dependencies = figure->dependencies;
  extras().figure = std::move(*figure);
}

/// The skeleton's block collects one child for each segment. Returns whether a `Bone` block has
/// been opened for the next.
bool Interpreter::dress_next_segment() {
  const Figure& figure = extras().figure;
  while (block().children.size() < figure.segments.size()) {
    const Segment& segment = figure.segments[block().children.size()];
    if (!segment.dress) {
      add_child(default_look(figure, segment, block().statement.span()));
      continue;
    }
    follow({}, 0, true);  // To come back here.
    Block dress{*segment.dress, GroupKind::Transform, scope().enter_block(),
                hash_in(block().site, block().children.size())};
    dress.steps.product = segment.bone_from_segment;
    dress.dependencies = figure.dependencies;
    scope().bind("length", {{segment.length, figure.dependencies, segment.dress->span()}});
    open(std::move(dress), segment.dress->body());
    return true;
  }
  return false;
}

void Interpreter::open_model(const Statement& statement) {
  block().has_child = true;
  if (context_.cache.blocks.contains(&statement.entry())) {
    return finish_group(context_.cache.blocks.at(&statement.entry()));
  }
  Fields fields = fields_of(statement);
  std::optional<ModelScene> model = read_model(fields, context_.assets, materials_);
  if (!model) {
    return add_unbuilt(statement, fields.dependencies());
  }
  open_group(statement, GroupKind::Model);
  block().dependencies = model->dependencies;
  extras().model = std::move(*model);
}

/// Returns whether a `Part` block has been opened.
bool Interpreter::open_next_part() {
  Extras& own = extras();
  if (own.parts_opened == own.model.parts.size()) {
    return false;
  }
  const Statement part = own.model.parts[own.parts_opened++].block;
  follow({}, 0, true);  // To come back here.
  open({part, GroupKind::Transform, scope().enter_block(), hash_in(block().site, own.parts_opened)},
       part.body());
  return true;
}

void Interpreter::finish_part(Block& done) {
  ModelPartEdit& edit = extras().model.parts[extras().parts_opened - 1];
  edit.steps = done.steps;
  edit.steps.dependencies |= done.dependencies;
  edit.children = std::move(done.children);
  edit.markers = std::exchange(block().children, {});
  if (done.extras && done.extras->reference >= 0) {
    extras().reference = done.extras->reference;
  }
  // The part may lie below one that is hidden just now.
  block().dependencies |= edit.steps.dependencies & ~kPending;
}

}  // namespace nr
