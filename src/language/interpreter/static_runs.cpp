#include "language/interpreter/static_runs.h"

#include <algorithm>

#include "language/declarations.h"

namespace nr {
namespace {

// Fewer are quicker to build again than to keep apart.
constexpr std::size_t kFewestStaticChildren = 32;
constexpr double kFewestStaticPrimitives = 256;

/// Whether skipping it loses nothing but children and the current material.
bool only_adds_or_paints(const Statement& statement) {
  const Keyword keyword = statement.keyword();
  return is_shape(keyword) || is_light(keyword) ||
         (is_material(keyword) && !defines_material(statement)) ||
         keyword == Keyword::MaterialIndex || keyword == Keyword::Group ||
         keyword == Keyword::Transform || keyword == Keyword::Node || keyword == Keyword::Repeat ||
         keyword == Keyword::Instance ||
         (keyword >= Keyword::Union && keyword <= Keyword::Difference) || keyword == Keyword::Joint;
}

NodePtr static_node(const Run& run, const std::vector<Child>& children) {
  Group group;
  group.kind = GroupKind::Static;
  for (std::size_t i = run.first_child; i < run.end_child; ++i) {
    const bool is_painted = run.first_painted && i >= *run.first_painted;
    group.children.push_back({children[i].node, is_painted ? children[i].material : nullptr});
  }
  return make_node(std::move(group), {}, run.from.begin().span(), run.dependencies);
}

}  // namespace

void StaticRuns::advance(Run& run, Statement::Range rest, std::size_t children,
                         const MaterialPtr& material) {
  const bool goes_on = run.rest.begin() != rest.begin() &&
                       (latest_dependencies_ & (kDependsOnTime | kPending)) == 0 &&
                       only_adds_or_paints(run.rest.begin());
  if (goes_on) {
    run.rest = rest;
    run.end_child = children;
    run.dependencies |= latest_dependencies_;
    if (has_chosen_) {
      run.first_painted = run.first_painted.value_or(children);
      run.last_material = material;
    }
  } else {
    end(run);
    run = {rest, rest, children, children, std::nullopt, material};
  }
  latest_dependencies_ = 0;
  has_chosen_ = false;
}

void StaticRuns::end(const Run& run) {
  if (run.end_child - run.first_child >= kFewestStaticChildren) {
    long_runs_.push_back(run);
  }
}

void StaticRuns::gather(std::vector<Child>& children, Cache& cache) const {
  std::vector<Child> gathered;
  auto copied = children.begin();
  for (const Run& run : long_runs_) {
    const NodePtr node = static_node(run, children);
    if (node->summary().primitives > kFewestStaticPrimitives) {
      const auto first = children.begin() + static_cast<std::ptrdiff_t>(run.first_child);
      gathered.insert(gathered.end(), copied, first);
      gathered.push_back({node, run.material_before});
      copied = children.begin() + static_cast<std::ptrdiff_t>(run.end_child);
      cache.runs[&run.from.begin().entry()] = {node, run.last_material, run.rest};
    }
  }
  if (!gathered.empty()) {
    gathered.insert(gathered.end(), copied, children.end());
    children = std::move(gathered);
  }
}

}  // namespace nr
