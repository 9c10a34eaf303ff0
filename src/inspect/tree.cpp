#include "inspect/tree.h"

#include <fmt/format.h>

#include <unordered_map>

#include "base/text.h"
#include "inspect/figures.h"

namespace nr {
namespace {

/// Deeper lines are not indented further, and say their depth.
constexpr int kDeepestIndent = 40;

const Node& body_of(const Node& node) {
  return node.is(GroupKind::Instance) ? *node.children().front().node : node;
}

std::span<const Child> shown_children(const Node& node) {
  return is_compound(node.group_kind()) ? std::span<const Child>() : body_of(node).children();
}

/// Returns " (at 30°, 0.5)" for a joint, with a number for each axis.
std::string axes_text(const Node& node) {
  std::string text;
  for (const JointAxis& axis : node.axes()) {
    constexpr double kRounding = 1e-9;
    text +=
        fmt::format("{}{:.5g}{}", text.empty() ? " (at " : ", ",
                    std::abs(axis.value) < kRounding ? 0.0 : axis.value, axis.slides ? "" : "°");
  }
  return text.empty() ? text : text + ")";
}

/// What else there is to say of a node on its line.
std::string remarks_on(const Child& child) {
  std::string text = axes_text(*child.node);
  const auto* mesh =
      child.node->shape() != nullptr ? std::get_if<MeshShape>(child.node->shape()) : nullptr;
  if (mesh != nullptr) {
    const std::string file = mesh->mesh->path.filename().string();
    text += fmt::format(" ({}{}{})", file, file.empty() ? "" : ", ",
                        counted(child.node->summary().primitives, "triangle"));
  }
  if (child.material && !child.material->name.empty() && child.node->summary().has_unpainted) {
    text += " in " + child.material->name;
  }
  return child.node->is_singular() ? text + " (flat just now)" : text;
}

class TextTree {
 public:
  explicit TextTree(const TreeLimits& limits) : limits_(limits) {}

  std::string below(const Node& top) {
    open_below(top, "", true);
    while (!open_.empty()) {
      Open& parent = open_.back();
      if (parent.next == parent.children.size()) {
        open_.pop_back();
      } else if (lines_++ == limits_.nodes) {
        return text_ +
               fmt::format("... only the first {} are shown; see --limit, --depth and --node\n",
                           counted(static_cast<double>(limits_.nodes), "node"));
      } else {
        const Child& child = parent.children[parent.next++];
        add_line(child, parent.next == parent.children.size());
      }
    }
    return text_;
  }

 private:
  using Labels = std::unordered_map<const Node*, std::string>;

  struct Open {
    std::span<const Child> children;
    std::string prefix;
    std::shared_ptr<const Labels> labels;  ///< These label the nodes under the nearest name above.
    std::size_t next = 0;
  };

  void open_below(const Node& node, std::string prefix, bool starts_names) {
    auto labels = std::make_shared<Labels>();
    for (const NamedChild& child :
         starts_names ? named_children(node) : std::vector<NamedChild>()) {
      labels->emplace(child.node, child.label());  // A shared block is shown only the first time.
    }
    open_.push_back(
        {shown_children(node), std::move(prefix), starts_names ? labels : open_.back().labels});
  }

  std::string title_of(const Node& node) const {
    std::string title(kind_of(node));
    if (node.is(GroupKind::Instance) && body_of(node).name() != node.name() &&
        !body_of(node).name().empty()) {
      title += " " + body_of(node).name() + " as";
    }
    return node.is_named() ? title + " " + open_.back().labels->at(&node) : title;
  }

  void add_line(const Child& child, bool is_last) {
    const Node& node = *child.node;
    const auto depth = static_cast<int>(open_.size());
    const std::string prefix = open_.back().prefix;
    std::string line = prefix + (is_last ? "└─ " : "├─ ") +
                       (depth > kDeepestIndent ? fmt::format("[{}] ", depth) : "") +
                       title_of(node) + remarks_on(child);
    const auto shown = shown_at_.find(&body_of(node));
    if (shown != shown_at_.end()) {
      line += " (shared with " + shown->second + " above)";
    } else if (depth >= limits_.depth && !shown_children(node).empty()) {
      line += " ...";
    } else if (!shown_children(node).empty()) {
      if (node.is(GroupKind::Instance)) {
        shown_at_[&body_of(node)] = node.is_named() ? open_.back().labels->at(&node) : "the one";
      }
      open_below(node, depth < kDeepestIndent ? prefix + (is_last ? "   " : "│  ") : prefix,
                 node.is_named());
    }
    text_ += printable(fmt::format("{:<59} {}", line, place_text(node))) + "\n";
  }

  const TreeLimits& limits_;
  std::vector<Open> open_;
  std::unordered_map<const Node*, std::string> shown_at_;
  std::size_t lines_ = 0;
  std::string text_;
};

/// Returns the text in quotes, with nothing that Graphviz would read as an escape or an entity.
std::string dot_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char byte : printable(text)) {
    if (byte == '"' || byte == '\\') {
      quoted += '\\';
    }
    quoted += byte == '&' ? "&amp;" : std::string(1, byte);
  }
  return quoted + "\"";
}

std::string dot_node(std::size_t id, const Node& node, std::string_view title) {
  std::string_view style =
      node.is_group() && !is_compound(node.group_kind()) ? "shape=box" : "shape=ellipse";
  style = node.is(GroupKind::Definition) ? "shape=box, style=filled, fillcolor=lightblue" : style;
  return fmt::format("  n{} [label={}, {}];\n", id, dot_string(trimmed(title)), style);
}

}  // namespace

std::string tree_text(const Node& top, const TreeLimits& limits) {
  return limits.depth > 0 ? TextTree(limits).below(top) : "";
}

// Breadth first, so that a limit cuts off the deepest nodes.
std::string tree_dot(const Node& top, const TreeLimits& limits) {
  const auto title_of = [](const Node& node) {
    return fmt::format("{} {}", kind_of(node), node.name());
  };
  std::string text = "digraph scene {\n" +
                     dot_node(0, body_of(top), top.is_named() ? title_of(body_of(top)) : "/");
  std::unordered_map<const Node*, std::size_t> ids{{&body_of(top), 0}};
  std::vector<std::pair<const Node*, int>> reached{{&body_of(top), 0}};
  std::size_t edges = 0;
  for (std::size_t parent = 0; parent < reached.size() && reached[parent].second < limits.depth;
       ++parent) {
    for (const Child& child : shown_children(*reached[parent].first)) {
      if (edges++ == limits.nodes) {
        return text + "  label=\"cut short; see --limit\";\n}\n";
      }
      const Node& body = body_of(*child.node);
      const auto [id, is_new] = ids.emplace(&body, ids.size());
      if (is_new) {
        text += dot_node(id->second, body, title_of(body));
        reached.emplace_back(&body, reached[parent].second + 1);
      }
      const bool has_label = child.node->name() != body.name();
      text += fmt::format("  n{} -> n{}{};\n", parent, id->second,
                          has_label ? " [label=" + dot_string(child.node->name()) + "]" : "");
    }
  }
  return text + "}\n";
}

std::string node_text(const PlacedNode& placed) {
  return printable(fmt::format("{}: {} {}", placed.path.empty() ? "/" : placed.path,
                               kind_of(*placed.node), place_text(*placed.node))) +
         "\nworld from local:\n" + matrix_text(placed.world_from_local, "") +
         "origin in the world: " + figures(placed.world_from_local.translation) + "\n";
}

}  // namespace nr
