#include "scene/graph/node.h"

#include <cassert>

#include "base/overloaded.h"
#include "math/hash.h"

namespace nr {
namespace {

void summarise(const Group& group, Summary& summary) {
  for (const Child& child : group.children) {
    const Summary& below = child.node->summary();
    summary.primitives += below.primitives;
    summary.lights += below.lights;
    summary.dependencies |= below.dependencies;
    summary.has_camera |= below.has_camera;
    summary.has_background |= below.has_background;
    summary.has_names |= below.has_names;
    summary.has_solids |= below.has_solids;
    summary.has_definitions |= below.has_definitions;
    summary.see_through.include(below.see_through);
    summary.see_through.include(child.material ? child.material->see_through : SeeThrough{});
    summary.has_unpainted |= below.has_unpainted && !child.material;
  }
}

void summarise(const Shape& shape, Summary& summary) {
  summary.has_unpainted = true;
  if (const auto* mesh = std::get_if<MeshShape>(&shape); mesh != nullptr && mesh->uses_materials) {
    for (const MaterialPtr& material : mesh->mesh->materials) {
      summary.see_through.include(material ? material->see_through : SeeThrough{});
    }
  }
}

[[maybe_unused]] bool is_well_formed(const Group& group) {
  const auto is_there = [](const Child& child) { return static_cast<bool>(child.node); };
  return std::all_of(group.children.begin(), group.children.end(), is_there) &&
         (group.kind != GroupKind::Instance ||
          (group.children.size() == 1 && group.children[0].node->is(GroupKind::Definition))) &&
         (group.kind != GroupKind::Joint || group.axes);
}

}  // namespace

// A node that destroyed its own children would take call stack in proportion to the depth.
void NodePtr::release(const Node* node) {
  const auto was_last_owner = [](const Node* owned) {
    return owned->owners_.fetch_sub(1, std::memory_order_acq_rel) == 1;
  };
  if (!was_last_owner(node)) {
    return;
  }
  std::vector<const Node*> unowned;
  while (node != nullptr) {
    for (const Child& child : node->children()) {
      const Node* below = std::exchange(const_cast<Child&>(child).node.node_, nullptr);
      if (was_last_owner(below)) {
        unowned.push_back(below);
      }
    }
    if (node->is_twin_ && was_last_owner(node->original_)) {
      node->original_->destroy();
    }
    node->destroy();
    node = nullptr;
    if (!unowned.empty()) {
      node = unowned.back();
      unowned.pop_back();
    }
  }
}

void Node::destroy() const {
  if (has_details_) {
    delete details_;
  }
  if (is_twin_) {
    delete this;
  } else if (is_slim_) {
    delete static_cast<const Slim*>(this);
  } else if (is_group()) {
    delete static_cast<const Inner*>(this);
  } else if (shape() != nullptr) {
    delete static_cast<const Leaf<Shape>*>(this);
  } else if (leaf<Light>() != nullptr) {
    delete static_cast<const Leaf<Light>*>(this);
  } else if (leaf<Camera>() != nullptr) {
    delete static_cast<const Leaf<Camera>*>(this);
  } else {
    delete static_cast<const Leaf<Background>*>(this);
  }
}

bool NodePtr::is_only_owner() const {
  return node_->owners_ == 1;
}

Content Node::content() const {
  if (is_group()) {
    return Group{group_kind(),
                 is_singular_,
                 parent_from_local(),
                 {children().begin(), children().end()},
                 has_details_ ? details_->axes : nullptr,
                 has_details_ ? details_->rig : nullptr};
  }
  if (shape() != nullptr) {
    return *shape();
  }
  if (leaf<Light>() != nullptr) {
    return *leaf<Light>();
  }
  return leaf<Camera>() != nullptr ? Content(*leaf<Camera>()) : Content(*leaf<Background>());
}

Affine Node::parent_from_local() const {
  Affine matrix;
  if (is_slim_) {
    matrix.translation = static_cast<const Slim*>(this)->translation;
  } else if (is_group()) {
    const auto& inner = *static_cast<const Inner*>(this);
    matrix = {inner.rows ? *inner.rows : matrix.rows, inner.translation};
  }
  return matrix;
}

const std::string& Node::name() const {
  static const std::string kNone;
  return has_details_ ? details_->name : kNone;
}

std::uint64_t name_bits(std::string_view name) {
  const std::uint64_t hash = hash_in(0, std::hash<std::string_view>()(name));
  const auto bit = [&](unsigned shift) { return std::uint64_t{1} << ((hash >> shift) & 63U); };
  return bit(0) | bit(6) | bit(12) | bit(18);
}

std::uint64_t Node::name_filter() const {
  if (!has_names_) {
    return 0;
  }
  const std::uint64_t own = is_named() ? name_bits(name()) : 0;
  if (is_slim_) {
    return own | children().front().node->name_filter();
  }
  return own | (is_group() ? static_cast<const Inner*>(this)->names_below : 0);
}

void Node::describe(const Span& span, const Summary& summary, Dependencies own) {
  own_dependencies_ = own & kOwnBits;
  offset_ = span.offset;
  length_ = std::min<std::uint32_t>(span.length, 127) & 127U;
  dependencies_ = summary.dependencies;
  has_camera_ = summary.has_camera || leaf<Camera>() != nullptr;
  has_background_ = summary.has_background || leaf<Background>() != nullptr;
  has_names_ = summary.has_names || is_named();
  has_definitions_ = summary.has_definitions || is(GroupKind::Definition);
  has_solids_ = summary.has_solids || is_solid();
  has_unpainted_ = summary.has_unpainted;
  transmits_ = summary.see_through.transmits;
  has_holes_ = summary.see_through.has_holes;
  is_one_sided_ = summary.see_through.is_one_sided;
  is_shadowless_ = summary.see_through.is_shadowless;
}

Node* Node::new_group(Group& group, Summary& summary) {
  assert(is_well_formed(group));
  summarise(group, summary);
  const auto& [rows, translation] = group.parent_from_local;
  const bool only_translates = rows == Affine{}.rows;
  if (only_translates && group.children.size() == 1 && !group.children[0].node->is_slim_) {
    auto* slim = new Slim();
    slim->is_slim_ = true;
    slim->translation = translation;
    slim->child = std::move(group.children[0]);
    return slim;
  }
  auto inner = std::make_unique<Inner>();
  inner->primitives = summary.primitives;
  inner->lights = summary.lights;
  inner->translation = translation;
  for (std::size_t i = 0; summary.has_names && i < group.children.size(); ++i) {
    inner->names_below |= group.children[i].node->name_filter();
  }
  if (!only_translates) {
    inner->rows = std::make_unique<const std::array<Vector, 3>>(rows);
  }
  if (group.children.size() == 1) {
    inner->edges = std::move(group.children[0]);
  } else {
    inner->edges = std::move(group.children);
  }
  return inner.release();
}

NodePtr make_node(Content content, std::string_view name, Span span, Dependencies dependencies) {
  Summary summary;
  summary.dependencies = dependencies;
  Node::Details details{span.file, std::string(name), nullptr, nullptr};
  const auto make_group = [&](Group& group) {
    Node* node = Node::new_group(group, summary);
    node->group_kind_ = static_cast<std::uint8_t>(group.kind) & 31U;
    node->is_singular_ = group.is_singular;
    details.axes = std::move(group.axes);
    details.rig = std::move(group.rig);
    return node;
  };
  const auto make_leaf = []<class Value>(Value& value) -> Node* {
    return new Node::Leaf<Value>(std::move(value));
  };
  Node* node = std::visit(Overloaded{make_group, make_leaf}, content);
  node->type_ = content.index() & 7U;
  NodePtr owner(node);

  if (!name.empty() || details.axes || details.rig) {
    node->details_ = new Node::Details(std::move(details));
    node->has_details_ = true;
  } else {
    node->file_ = span.file;
  }
  if (node->shape() != nullptr) {
    summarise(*node->shape(), summary);
  }
  node->describe(span, summary, dependencies);
  return owner;
}

NodePtr remade(const Node& original, Group changed, Dependencies more) {
  const Dependencies others = original.summary().dependencies & ~kOwnBits;
  return make_node(std::move(changed), original.name(), original.span(),
                   others | original.own_dependencies() | more);
}

NodePtr make_twin(const NodePtr& original, Span span, Dependencies dependencies) {
  assert(original->shape() != nullptr && !original->is_twin_ && original->file() == span.file);
  auto* node = new Node();
  node->type_ = original->type_;
  node->is_twin_ = true;
  node->original_ = original.get();
  original->owners_.fetch_add(1, std::memory_order_relaxed);
  Summary summary;
  summary.dependencies = dependencies;
  summarise(*node->shape(), summary);
  node->describe(span, summary, dependencies);
  return NodePtr(node);
}

std::string_view kind_of(GroupKind kind) {
  // These are in the order of `GroupKind`.
  constexpr std::array<std::string_view, 19> kGroups{
      "Group",      "Transform", "Lights",      "Node",     "Repeat", "Joint", "Skeleton",
      "Bone",       "Model",     "AreaLight",   "Text",     "Curve",  "Union", "Intersection",
      "Difference", "Still",     "Placeholder", "Instance", "Define"};
  return kGroups.at(static_cast<std::size_t>(kind));
}

std::string_view kind_of(const Node& node) {
  if (node.is(GroupKind::Instance) && equal_ignoring_case(node.span().text(), "Children")) {
    return "Children";
  }
  if (node.is_group()) {
    return kind_of(node.group_kind());
  }
  if (node.shape() != nullptr) {
    return kind_of(*node.shape());
  }
  if (node.leaf<Light>() != nullptr) {
    return kind_of(*node.leaf<Light>());
  }
  return node.leaf<Camera>() != nullptr ? kind_of(*node.leaf<Camera>()) : "Background";
}

}  // namespace nr
