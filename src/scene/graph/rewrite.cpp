#include "scene/graph/rewrite.h"

#include <unordered_map>

namespace nr {

NodePtr rewrite(const Node& top, const Replace& replace) {
  std::unordered_map<const Node*, NodePtr> made;
  std::vector<std::pair<const Node*, bool>> open{{&top, false}};
  while (!open.empty()) {
    const auto [node, has_children_made] = open.back();
    open.pop_back();
    if (has_children_made) {
      Group group = std::get<Group>(node->content());
      for (Child& child : group.children) {
        child.node = made.at(child.node.get());
      }
      std::erase_if(group.children, [](const Child& child) { return !child.node; });
      const bool is_gone = node->is(GroupKind::Instance) && group.children.empty();
      made[node] = is_gone ? nullptr : remade(*node, std::move(group));
    } else if (made.contains(node)) {
      continue;
    } else if (const std::optional<NodePtr> replacement = replace(*node)) {
      made[node] = *replacement;
    } else {
      open.emplace_back(node, true);
      for (std::size_t i = node->children().size(); i-- > 0;) {
        open.emplace_back(node->children()[i].node.get(), false);
      }
    }
  }
  return made.at(&top);
}

}  // namespace nr
