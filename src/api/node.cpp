#include <fmt/format.h>

#include <unordered_set>

#include "api/convert.h"
#include "api/states.h"
#include "base/text.h"
#include "scene/graph/path.h"

namespace nestray {
namespace {

using detail::Access;
using detail::Branch;
using detail::Edge;
using detail::Finished;

std::shared_ptr<Access::NodeState> state_named(std::string name) {
  if (nr::node_name_from(name) != name) {
    nr::refuse_call(nr::quote(name) +
                    " cannot name a node, since paths are written with / [ and ]");
  }
  auto state = std::make_shared<Access::NodeState>();
  state->name = std::move(name);
  return state;
}

Branch& branch_to_edit(const Node& node) {
  auto* branch = std::get_if<Branch>(&Access::state(node).content);
  if (branch == nullptr) {
    nr::refuse_call("this Group was assigned a node that is none, and cannot be changed");
  }
  for (const detail::IsCurrent& flag : std::exchange(branch->watchers, {})) {
    *flag = false;
  }
  return *branch;
}

/// Returns null for a Branch.
const nr::Node* inner_node(const Node& node) {
  const auto& content = Access::state(node).content;
  if (const auto* leaf = std::get_if<detail::CodeLeaf>(&content)) {
    return (*leaf)->linear.get();
  }
  const auto* finished = std::get_if<Finished>(&content);
  return finished != nullptr ? finished->get() : nullptr;
}

bool holds(const Node& top, const Node& wanted) {
  if (!Access::state(wanted).has_had_parent) {
    return top == wanted;
  }
  std::unordered_set<const Access::NodeState*> seen;
  for (std::vector<const Access::NodeState*> waiting{&Access::state(top)}; !waiting.empty();) {
    const Access::NodeState* state = waiting.back();
    waiting.pop_back();
    const auto* branch = std::get_if<Branch>(&state->content);
    if (branch != nullptr && seen.insert(state).second) {
      for (const Edge& edge : branch->edges) {
        waiting.push_back(&Access::state(edge.node));
      }
    }
  }
  return seen.contains(&Access::state(wanted));
}

std::string title_of(const Node& node) {
  return node.name().empty() ? "a " + node.kind() : nr::quote(node.name());
}

Transform& with_step(Transform& transform, const nr::Affine& step) {
  nr::Affine& matrix = branch_to_edit(transform).parent_from_local;
  const nr::Affine product = matrix * step;
  for (const double entry : nr::entries(product)) {
    if (!std::isfinite(entry)) {
      nr::refuse_call("with this step, the matrix of " + title_of(transform) + " is not finite");
    }
  }
  matrix = product;
  return transform;
}

}  // namespace

// As with the stages' own nodes, the outermost destructor releases all, to spare the call stack.
Node::State::~State() {
  thread_local std::vector<std::vector<Edge>>* waiting = nullptr;
  auto* branch = std::get_if<Branch>(&content);
  if (branch == nullptr) {
    return;
  }
  if (waiting != nullptr) {
    waiting->push_back(std::move(branch->edges));
    return;
  }
  std::vector<std::vector<Edge>> lists;
  waiting = &lists;
  for (branch->edges.clear(); !lists.empty();) {
    const std::vector<Edge> released = std::move(lists.back());
    lists.pop_back();
  }
  waiting = nullptr;
}

Material::Material(const Phong& phong)
    : state_(nr::guarded(
          [&] { return std::make_shared<const State>(State{nr::read_material(phong)}); })) {}

std::shared_ptr<const Material::State> Material::state_of(const PhysicalMaterial& physical) {
  return nr::guarded(
      [&] { return std::make_shared<const State>(State{nr::read_material(physical)}); });
}

Node::Node(std::shared_ptr<State> state) : state_(std::move(state)) {}

Node::Node(const Leaf& leaf, std::string name) : state_(state_named(std::move(name))) {
  state_->content = nr::guarded([&] { return nr::read_leaf(leaf, state_->name); });
}

std::string Node::name() const {
  return state_->name;
}

std::string Node::kind() const {
  if (const nr::Node* inner = inner_node(*this)) {
    return std::string(nr::kind_of(*inner));
  }
  return std::string(nr::kind_of(std::get<Branch>(state_->content).kind));
}

Matrix Node::matrix() const {
  const nr::Node* inner = inner_node(*this);
  return nr::entries(inner != nullptr ? inner->parent_from_local()
                                      : std::get<Branch>(state_->content).parent_from_local);
}

std::vector<Node> Node::children() const {
  std::vector<Node> children;
  if (const auto* branch = std::get_if<Branch>(&state_->content)) {
    for (const Edge& edge : branch->edges) {
      children.push_back(edge.node);
    }
  } else if (const auto* finished = std::get_if<Finished>(&state_->content)) {
    for (const nr::Child& child : (*finished)->children()) {
      children.push_back(Access::finished(*finished, *child.node));
    }
  }
  return children;
}

bool Node::operator==(const Node& other) const {
  return state_ == other.state_ ||
         (inner_node(*this) != nullptr && inner_node(*this) == inner_node(other));
}

Group::Group(std::string name) : Node(state_named(std::move(name))) {}

Group& Group::add(const Node& child, const std::optional<Material>& material) {
  if (holds(child, *this)) {
    nr::refuse_call(fmt::format("adding {} to {} would make a cycle: a node cannot hold itself",
                                title_of(child), title_of(*this)));
  }
  branch_to_edit(*this).edges.push_back({child, material});
  Access::state(child).has_had_parent = true;
  return *this;
}

std::size_t Group::remove(const Node& child) {
  return std::erase_if(branch_to_edit(*this).edges,
                       [&](const Edge& edge) { return edge.node == child; });
}

Union::Union(std::string name) : Group(std::move(name)) {
  branch_to_edit(*this).kind = nr::GroupKind::Union;
}

Intersection::Intersection(std::string name) : Group(std::move(name)) {
  branch_to_edit(*this).kind = nr::GroupKind::Intersection;
}

Difference::Difference(std::string name) : Group(std::move(name)) {
  branch_to_edit(*this).kind = nr::GroupKind::Difference;
}

Transform::Transform(std::string name) : Group(std::move(name)) {
  std::get<Branch>(state_->content).kind = nr::GroupKind::Transform;
}

Transform& Transform::translate(Vec3 offset) {
  return with_step(*this, nr::translation(nr::vector_from(offset)));
}

Transform& Transform::scale(Vec3 factors) {
  return with_step(*this, nr::scaling(nr::vector_from(factors)));
}

Transform& Transform::scale(double factor) {
  return scale(Vec3{factor, factor, factor});
}

Transform& Transform::rotate_x(double degrees) {
  return rotate({1, 0, 0}, degrees);
}

Transform& Transform::rotate_y(double degrees) {
  return rotate({0, 1, 0}, degrees);
}

Transform& Transform::rotate_z(double degrees) {
  return rotate({0, 0, 1}, degrees);
}

Transform& Transform::rotate(Vec3 axis, double degrees) {
  if (axis == Vec3{} || !std::isfinite(degrees)) {
    nr::refuse_call("a rotation needs an axis that is not 0 0 0, and a finite angle");
  }
  return with_step(*this, nr::rotation(nr::unit(nr::vector_from(axis)), degrees));
}

Transform& Transform::multiply(const Matrix& matrix) {
  if (matrix[12] != 0 || matrix[13] != 0 || matrix[14] != 0 || matrix[15] != 1) {
    nr::refuse_call("the last row of this matrix is not 0 0 0 1; a Matrix is written row by row");
  }
  const auto row = [&](std::size_t i) {
    return nr::Vector{matrix[i], matrix[i + 1], matrix[i + 2]};
  };
  return with_step(*this, {{row(0), row(4), row(8)}, {matrix[3], matrix[7], matrix[11]}});
}

Transform& Transform::reset() {
  branch_to_edit(*this).parent_from_local = {};
  return *this;
}

}  // namespace nestray
