#include "viewer/trail.h"

#include "base/diagnostic.h"
#include "base/text.h"

namespace nr {
namespace {

constexpr std::size_t kStepNumbers = 5;

std::uint32_t short_hash(const std::string& text) {
  return static_cast<std::uint32_t>(std::hash<std::string>()(text) % INT32_MAX);
}

std::uint32_t kind_hash(const Node& node) {
  return short_hash(std::string(kind_of(node)) + ' ' + node.name());
}

struct Sibling {
  Route route;
  const Node* node = nullptr;
  std::uint32_t statement = 0;
};

/// Lists the children of one kind and name. It looks into the groups that no user wrote.
void add_siblings(const Node& parent, std::uint32_t kind, Route route,
                  std::vector<Sibling>& siblings) {
  route.push_back(0);
  for (const Child& child : parent.children()) {
    if (child.node->is(GroupKind::Static)) {
      add_siblings(*child.node, kind, route, siblings);
    } else if (kind_hash(*child.node) == kind) {
      siblings.push_back({route, child.node.get(), statement_hash(*child.node)});
    }
    ++route.back();
  }
}

}  // namespace

std::uint32_t statement_hash(const Node& node) {
  constexpr std::size_t kLongest = 400;
  const Span span = node.span();
  const std::string_view text =
      span.file != nullptr ? span.file->text().substr(span.offset, kLongest) : "";
  std::string letters;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    depth += text[i] == '{' ? 1 : text[i] == '}' ? -1 : 0;
    // A statement with no block ends with its line.
    if (depth <= 0 &&
        (text[i] == '}' || (text[i] == '\n' && !trimmed(text.substr(i + 1)).starts_with('{')))) {
      break;
    }
    letters.append(text[i] > ' ' ? 1 : 0, text[i]);
  }
  return short_hash(letters);
}

std::vector<std::uint32_t> trail_of(const Node& root, const Route& route) {
  std::vector<std::uint32_t> trail;
  const Node* parent = &root;
  const Node* node = &root;
  Route below;
  for (const std::uint32_t index : route) {
    node = node->children()[index].node.get();
    below.push_back(index);
    if (node->is(GroupKind::Static)) {
      continue;
    }
    std::vector<Sibling> siblings;
    add_siblings(*parent, kind_hash(*node), {}, siblings);
    const auto own = std::ranges::find(siblings, below, &Sibling::route);
    const auto twins_before =
        std::ranges::count(siblings.begin(), own, own->statement, &Sibling::statement);
    trail.insert(trail.end(),
                 {kind_hash(*node), own->statement, static_cast<std::uint32_t>(twins_before),
                  static_cast<std::uint32_t>(own - siblings.begin()),
                  static_cast<std::uint32_t>(siblings.size())});
    parent = node;
    below.clear();
  }
  return trail;
}

// A node whose statement has changed is known by its place, if it has as many siblings as before.
Route follow_trail(const Node& root, std::span<const std::uint32_t> trail) {
  Route route;
  const Node* node = &root;
  for (; trail.size() >= kStepNumbers; trail = trail.subspan(kStepNumbers)) {
    const auto [kind, statement, twins_before, place, count] =
        std::array{trail[0], trail[1], trail[2], trail[3], trail[4]};
    std::vector<Sibling> siblings;
    add_siblings(*node, kind, {}, siblings);
    const Sibling* found = siblings.size() == count && place < count ? &siblings[place] : nullptr;
    std::uint32_t twins = 0;
    for (const Sibling& sibling : siblings) {
      if (sibling.statement == statement && twins++ == twins_before) {
        found = &sibling;
      }
    }
    if (found == nullptr) {
      fail("the scene no longer has that node");
    }
    route.insert(route.end(), found->route.begin(), found->route.end());
    node = found->node;
  }
  return route;
}

}  // namespace nr
