#include "api/freeze.h"

#include <unordered_map>

#include "api/convert.h"
#include "api/states.h"
#include "base/limits.h"
#include "base/text.h"

namespace nr {
namespace {

using nestray::detail::Access;
using nestray::detail::Branch;
using nestray::detail::Edge;
using nestray::detail::Finished;
using Handle = const Access::NodeState*;

/// Only a Definition may have several parents. So a shared group becomes one, and each use of it an
/// Instance that has its name and its matrix.
class Freezer {
 public:
  Freezer(Encoding encoding, Frozen& frozen) : encoding_(encoding), frozen_(frozen) {}

  NodePtr freeze(Handle root) {
    for (const Handle handle : branches_bottom_up(root)) {
      const auto& branch = std::get<Branch>(handle->content);
      watch(branch);
      made_[handle] = uses_[handle] > 1 ? instance_of(branch.kind, branch.parent_from_local,
                                                      children_of(branch), handle->name)
                                        : builder_.add_group(branch.kind, branch.parent_from_local,
                                                             children_of(branch), {handle->name});
    }
    NodePtr top = builder_.add_group(GroupKind::Group, {}, {{one_use(root), nullptr}}, {});
    builder_.finish(*top);
    return top;
  }

 private:
  std::vector<Handle> branches_bottom_up(Handle root) {
    std::vector<Handle> order;
    for (std::vector<std::pair<Handle, std::size_t>> open{{root, 0}}; !open.empty();) {
      const Handle handle = open.back().first;
      const std::size_t index = open.back().second++;
      const auto* branch = std::get_if<Branch>(&handle->content);
      if (branch != nullptr && index < branch->edges.size()) {
        const Handle child = &Access::state(branch->edges[index].node);
        if (++uses_[child] == 1) {
          open.emplace_back(child, 0);
        }
        continue;
      }
      open.pop_back();
      if (branch != nullptr) {
        order.push_back(handle);
      }
    }
    return order;
  }

  void watch(const Branch& branch) const {
    static std::mutex mutex;  // Scenes that share a group may be frozen on different threads.
    const std::lock_guard lock(mutex);
    std::erase_if(branch.watchers, [](const auto& flag) { return !*flag; });
    branch.watchers.push_back(frozen_.is_current);
  }

  std::vector<Child> children_of(const Branch& branch) {
    std::vector<Child> children;
    children.reserve(branch.edges.size());
    for (const Edge& edge : branch.edges) {
      children.push_back({one_use(&Access::state(edge.node)),
                          edge.material ? read(Access::made(*edge.material)) : nullptr});
    }
    return children;
  }

  NodePtr instance_of(GroupKind kind, const Affine& matrix, std::vector<Child> children,
                      std::string_view name) {
    if (is_solid(kind)) {
      children = {{builder_.add_group(kind, {}, std::move(children), {}), nullptr}};
    }
    const NodePtr body = builder_.add_group(GroupKind::Definition, {}, std::move(children), {name});
    if (name.empty() && body->summary().has_names) {
      name = "shared";  // Paths tell its uses apart by this.
    }
    return builder_.add_group(GroupKind::Instance, matrix, {{body, nullptr}}, {name});
  }

  template <class Value>
  const Value& read(const FromCode<Value>& made) {
    if (!made.warnings.empty() && heard_.insert(&made).second) {
      frozen_.warnings.insert(frozen_.warnings.end(), made.warnings.begin(), made.warnings.end());
    }
    return made.under(encoding_);
  }

  /// A node that no other parent has.
  NodePtr one_use(Handle handle) {
    if (const auto* leaf = std::get_if<nestray::detail::CodeLeaf>(&handle->content)) {
      return uses_[handle] > 1 ? copy_of(*read(**leaf)) : read(**leaf);
    }
    if (const auto* finished = std::get_if<Finished>(&handle->content)) {
      return use_of_finished(*finished);
    }
    return uses_[handle] > 1 ? copy_of(*made_.at(handle)) : made_.at(handle);
  }

  NodePtr use_of_finished(const Finished& node) {
    NodePtr& made = loaded_[node.get()];
    if (!made) {
      frozen_.owners.push_back(node);
      const bool is_open = node->is_group() && !node->is(GroupKind::Instance);
      made = is_open ? instance_of(node->group_kind(), node->parent_from_local(),
                                   {node->children().begin(), node->children().end()}, node->name())
                     : copy_of(*node);
    }
    return copy_of(*made);
  }

  /// A compound shape is at most three nodes deep, which bounds the recursion.
  NodePtr copy_of(const Node& node) {
    Content content = node.content();
    if (node.is_group() && !node.is(GroupKind::Instance)) {
      for (Child& child : std::get<Group>(content).children) {
        child.node = copy_of(*child.node);
      }
    }
    return builder_.add(std::move(content), {node.name()});
  }

  Encoding encoding_;
  Frozen& frozen_;
  std::unordered_map<Handle, int> uses_;
  SceneBuilder builder_ = builder_for_code();
  std::set<const void*> heard_;
  std::unordered_map<Handle, NodePtr> made_;
  std::unordered_map<const Node*, NodePtr> loaded_;
};

}  // namespace

Frozen freeze(const nestray::Node& root, Encoding encoding) {
  Frozen frozen;
  frozen.scene.settings.encoding = encoding;
  frozen.scene.root = Freezer(encoding, frozen).freeze(&Access::state(root));
  return frozen;
}

}  // namespace nr
