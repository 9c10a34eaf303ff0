#include "exports/gltf/hierarchy.h"

#include <fmt/format.h>

#include "base/text.h"
#include "exports/average.h"
#include "exports/flatten.h"
#include "exports/gltf/stage.h"

namespace nr {
namespace {

constexpr std::size_t kMostNodes = 500'000;
constexpr std::size_t kMostChanges = 10'000'000;
/// Fewer shapes than this keep their nodes, which every program can read.
constexpr std::size_t kLeastCrowd = 10'000;
constexpr std::size_t kCrowdKey = SIZE_MAX;

/// Opens the groups that the evaluator makes and unmakes as it sees fit.
void add_children(const Node& group, const MaterialPtr& material, std::vector<Child>& children) {
  for (const Child& child : group.children()) {
    const MaterialPtr& own = child.material ? child.material : material;
    if (child.node->is(GroupKind::Static) || child.node->is(GroupKind::Definition)) {
      add_children(*child.node, own, children);
    } else {
      children.push_back({child.node, own});
    }
  }
}

bool is_anonymous(const Child& child) {
  const Summary summary = child.node->summary();
  return !summary.has_names && !summary.has_camera && summary.lights == 0 &&
         (summary.dependencies & kDependsOnTime) == 0;
}

bool is_same_place(const PlacedGeometry& a, const PlacedGeometry& b) {
  return a.geometry == b.geometry && a.matrix == b.matrix;
}

}  // namespace

void check_exported_nodes(std::size_t count, const Span& span) {
  if (count > kMostNodes) {
    fail(span,
         fmt::format("glTF shares no subtrees, and with its instances expanded this scene has "
                     "more than {}, which is the limit of an export",
                     counted(kMostNodes, "node")));
  }
}

void Hierarchy::add_frame(const NodePtr& root, const NodePtr& view) {
  if (++frame_ == 0) {
    nodes_.emplace_back().changes = {{0, Affine{}}};
    memories_.emplace_back();
  }
  std::vector<Visit> pending{{0, {{root, nullptr}}, {}}};
  if (view) {
    pending.back().children.push_back({view, nullptr});
  }
  while (!pending.empty()) {
    Visit group = std::move(pending.back());
    pending.pop_back();
    visit(std::move(group), pending);
  }
}

void Hierarchy::visit(Visit group, std::vector<Visit>& pending) {
  Uses uses;
  const bool was_counted = group.may_hold_crowd && !gather_crowd(group, uses);
  for (const Child& child : group.children) {
    if (!child.node->is_group()) {
      add_leaf(group, child, uses);
      continue;
    }
    if (child.node->is_singular()) {
      continue;
    }
    const Span span = child.node->span();
    const std::size_t index =
        match(group.index, {span.file, span.offset, child.node->name(), 0}, uses, span);
    set_matrix(index, child.node->parent_from_local());
    const Child before = std::exchange(memories_[index].seen, child);
    if (before.node != child.node || before.material != child.material) {
      const bool is_few = !group.may_hold_crowd || (was_counted && is_anonymous(child));
      pending.push_back(
          {index, {}, group.world_from_local * child.node->parent_from_local(), !is_few});
      add_children(geometries_.without_solid(*child.node), child.material, pending.back().children);
    }
  }
  for (const std::size_t child : nodes_[group.index].children) {
    if (memories_[child].frame != frame_) {
      set_matrix(child, std::nullopt);
    }
  }
}

bool Hierarchy::gather_crowd(Visit& group, Uses& uses) {
  std::vector<Child> anonymous;
  std::ranges::copy_if(group.children, std::back_inserter(anonymous), is_anonymous);
  std::vector<PlacedGeometry> shapes = flatten(anonymous, geometries_);
  if (shapes.size() < kLeastCrowd) {
    return false;
  }
  std::erase_if(group.children, is_anonymous);
  // A crowd that has changed is a new one, which takes the place of the last.
  const Key key{nullptr, 0, "", kCrowdKey};
  for (const std::size_t earlier : memories_[group.index].children[key]) {
    if (std::ranges::equal(nodes_[earlier].shapes, shapes, is_same_place)) {
      break;
    }
    ++uses[key];
  }
  const std::size_t index = match(group.index, key, uses, shapes.front().span);
  set_matrix(index, Affine{});
  if (std::exchange(nodes_[index].is_crowd, true)) {
    hold_material(nodes_[index].shapes.front(), shapes.front());
  } else {
    check_exported_copies(copies_ += shapes.size(), shapes.front().span);
    nodes_[index].shapes = std::move(shapes);
  }
  return true;
}

void Hierarchy::add_leaf(const Visit& group, const Child& child, Uses& uses) {
  const Node& node = *child.node;
  const Span span = node.span();
  if (node.leaf<Background>() != nullptr) {
    // A model that is given as the scene has a background that nobody wrote.
    if (span.file == nullptr || !find_model_format(span.file->path())) {
      losses_.note(span, "has no background or ambient light");
    }
    return;
  }
  Key key{span.file, span.offset, node.name(), 0};
  if (node.shape() == nullptr) {
    const std::size_t index = match(group.index, key, uses, span);
    const Affine frame = frame_of_camera_or_light(node);
    set_matrix(index, frame);
    if (HierarchyNode& own = nodes_[index]; !own.source) {
      own.source = child.node;
      own.first_origin = group.world_from_local * as_point(frame.translation);
    } else if (!differs_only_in_frame(*own.source, node)) {
      losses_.note(
          span, "moves cameras and lights, but keeps the lens, colour and beam of the first frame");
    }
    return;
  }
  std::optional<PlacedGeometry> placed = geometries_.place(node, child.material);
  if (!placed) {
    return;
  }
  // A named shape keeps its own frame, above the one that sizes its mesh.
  std::size_t parent = group.index;
  Uses inner_uses;
  if (node.is_named()) {
    parent = match(parent, key, uses, span);
    set_matrix(parent, Affine{});
  }
  const std::size_t known = nodes_.size();
  const std::size_t index = match(parent, {span.file, span.offset, "", placed->geometry + 1},
                                  node.is_named() ? inner_uses : uses, span);
  set_matrix(index, placed->matrix);
  if (index >= known) {
    if (frame_ > 0 && (node.own_dependencies() & kDependsOnTime) != 0 &&
        memories_[parent].children.size() > 1) {
      losses_.note(
          span,
          "cannot change a shape with time, so this gets a mesh for each form, shown in turn");
    }
    nodes_[index].shapes = {std::move(*placed)};
  } else {
    hold_material(nodes_[index].shapes.front(), *placed);
  }
  for (const std::size_t other :
       node.is_named() ? nodes_[parent].children : std::vector<std::size_t>()) {
    if (other != index) {
      set_matrix(other, std::nullopt);
    }
  }
}

std::size_t Hierarchy::match(std::size_t parent, const Key& key, Uses& uses, const Span& span) {
  const std::size_t serial = uses[key]++;
  if (serial == memories_[parent].children[key].size()) {
    check_exported_nodes(nodes_.size(), span);
    memories_[parent].children[key].push_back(nodes_.size());
    nodes_[parent].children.push_back(nodes_.size());
    nodes_.emplace_back().name = std::get<std::string>(key);
    memories_.emplace_back();
  }
  const std::size_t index = memories_[parent].children[key][serial];
  memories_[index].frame = frame_;
  return index;
}

void Hierarchy::set_matrix(std::size_t index, const std::optional<Affine>& matrix) {
  std::vector<MatrixChange>& changes = nodes_[index].changes;
  if (changes.empty() && frame_ > 0) {
    changes.push_back({0, std::nullopt});
  }
  if (changes.empty() || changes.back().matrix != matrix) {
    if (++changes_ > kMostChanges) {
      fail(fmt::format(
          "this scene's motion takes more than {}, which is the limit of an export; give "
          "a shorter --duration, or a lower --fps",
          counted(kMostChanges, "key")));
    }
    changes.push_back({frame_, matrix});
  }
}

void Hierarchy::hold_material(const PlacedGeometry& first, const PlacedGeometry& now) {
  if (first.material != now.material &&
      (!first.material || !now.material || averaged(*first.material) != averaged(*now.material))) {
    losses_.note(now.span, "has no changing materials, so this shape keeps its first");
  }
}

}  // namespace nr
