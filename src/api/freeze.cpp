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
      Group group = group_of(std::get<Branch>(handle->content));
      made_[handle] = uses_[handle] > 1 ? instance_of(std::move(group), handle->name)
                                        : make_node(std::move(group), handle->name);
    }
    return make_node(Group{GroupKind::Group, false, {}, {{one_use(root), nullptr}}});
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

  Group group_of(const Branch& branch) {
    const Affine& matrix = branch.parent_from_local;
    Group group{branch.is_transform ? GroupKind::Transform : GroupKind::Group,
                is_singular(matrix) || !inverse(matrix),
                matrix,
                {}};
    for (const Edge& edge : branch.edges) {
      const MaterialPtr material =
          edge.material ? read(Access::snippet(*edge.material)).material : nullptr;
      group.children.push_back({one_use(&Access::state(edge.node)), material});
    }
    return group;
  }

  static NodePtr instance_of(Group group, std::string name) {
    const NodePtr body =
        make_node(Group{GroupKind::Definition, false, {}, std::move(group.children)}, name);
    if (name.empty() && body->summary().has_names) {
      name = "shared";  // Paths tell its uses apart by this.
    }
    return make_node(
        Group{GroupKind::Instance, group.is_singular, group.parent_from_local, {{body, nullptr}}},
        std::move(name));
  }

  const Child& read(const Snippet& snippet) {
    if (!snippet.warnings().empty() && heard_.insert(&snippet).second) {
      frozen_.warnings.insert(frozen_.warnings.end(), snippet.warnings().begin(),
                              snippet.warnings().end());
    }
    return snippet.under(encoding_);
  }

  /// A node that no other parent has.
  NodePtr one_use(Handle handle) {
    if (const auto* snippet = std::get_if<std::unique_ptr<const Snippet>>(&handle->content)) {
      return make_node(read(**snippet).node->content(), handle->name);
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
      const bool is_open = node->group() != nullptr && !node->is(GroupKind::Instance);
      made = is_open ? instance_of(*node->group(), node->name()) : copy_of(*node);
    }
    return copy_of(*made);
  }

  static NodePtr copy_of(const Node& node) { return make_node(node.content(), node.name()); }

  Encoding encoding_;
  Frozen& frozen_;
  std::unordered_map<Handle, int> uses_;
  std::set<const Snippet*> heard_;
  std::unordered_map<Handle, NodePtr> made_;
  std::unordered_map<const Node*, NodePtr> loaded_;
};

}  // namespace

Frozen freeze(const nestray::Node& root, Encoding encoding) {
  Frozen frozen;
  frozen.scene.settings.encoding = encoding;
  frozen.scene.root = Freezer(encoding, frozen).freeze(&Access::state(root));
  if (const double lights = frozen.scene.root->summary().lights; exceeds(lights, Limit::Lights)) {
    fail("this scene has " + counted(lights, "light") + ", counting each use, past " +
         limit_text(Limit::Lights));
  }
  return frozen;
}

}  // namespace nr
