#include "language/checks/lint.h"

#include <fmt/format.h>

#include <unordered_set>

#include "base/suggest.h"
#include "base/text.h"
#include "language/syntax/grammar.h"

namespace nr {
namespace {

class Linter {
 public:
  Linter(const Sources& sources, const Declarations& declarations, Reporter& reporter)
      : sources_(sources), declarations_(declarations), reporter_(reporter) {}

  void check(const Tree& tree) {
    std::uint32_t end_of_exempt = 0;  // In a material or a Node, a Transform needs no children.
    for (const Statement top : whole_file(tree).body()) {
      const std::string_view user = top.keyword() == Keyword::Define ? top.name() : "";
      const auto first = static_cast<std::uint32_t>(&top.entry() - tree.entries.data());
      for (std::uint32_t i = first; i < top.entry().end; ++i) {
        const Statement statement(tree, i);
        check_name(statement);
        note_definitions_passed(statement, user);
        if (is_material(statement.keyword())) {
          end_of_exempt = std::max(end_of_exempt, statement.entry().end);
          check_material(statement);
        } else if (statement.keyword() == Keyword::Node) {
          end_of_exempt = std::max(end_of_exempt, statement.entry().end);
        } else if (statement.keyword() == Keyword::Instance) {
          check_instance(statement, user);
        } else if (statement.keyword() == Keyword::Transform && i >= end_of_exempt) {
          check_transform(statement, i);
        } else if (statement.keyword() == Keyword::Define ||
                   statement.keyword() == Keyword::Function) {
          check_parameters(statement);
        } else if (statement.keyword() == Keyword::Replace) {
          has_current_material_ = true;
          check_material_name(statement.label_span());
        }
      }
    }
  }

  /// Naming a material is easily taken for choosing it.
  void check_materials_are_used(const Tree& main) {
    const std::vector<Statement>& named = declarations_.materials.all();
    if (!has_current_material_ && !named.empty() && &named[0].tree() == &main &&
        !whole_file(main).contains(Keyword::MaterialIndex) &&
        !whole_file(main).contains(Keyword::Index)) {
      reporter_.warning(named[0].name_span(),
                        fmt::format("this only names a material, and nothing uses one; write "
                                    "'Material {}' before the shapes",
                                    named[0].name()));
    }
  }

  std::vector<Statement> unused_definitions() {
    std::unordered_set<std::string_view> reached;
    for (std::vector<std::string_view> waiting{""}; !waiting.empty();) {
      const std::string_view user = waiting.back();
      waiting.pop_back();
      if (reached.insert(user).second) {
        waiting.insert(waiting.end(), uses_[user].begin(), uses_[user].end());
      }
    }
    std::vector<Statement> unused;
    for (const Statement& definition : declarations_.definitions.all()) {
      if (!reached.contains(definition.name())) {
        unused.push_back(definition);
      }
    }
    return unused;
  }

 private:
  /// Whether anything in any file gives the name a value, which only evaluation can look into.
  bool is_ever_bound(std::string_view name) {
    if (!bound_names_) {
      bound_names_.emplace();
      for (const Tree& tree : sources_.trees()) {
        whole_file(tree).for_each_inside([&](const Statement& statement) {
          const Keyword keyword = statement.keyword();
          if (keyword == Keyword::Let || keyword == Keyword::Parameter ||
              keyword == Keyword::Param || keyword == Keyword::Repeat ||
              defines_material(statement)) {
            bound_names_->insert(statement.name());
          }
        });
      }
    }
    return bound_names_->contains(name);
  }

  void note_definitions_passed(const Statement& statement, std::string_view user) {
    const Tree& tree = statement.tree();
    if (tree.operations.empty()) {
      return;
    }
    for (const Operand& operand : statement.operands()) {
      for (const Operation& operation : tree.operations_of(operand)) {
        if (operation.op == Operator::Name &&
            declarations_.definitions.find(tree.text_of(operation.piece))) {
          uses_[user].insert(tree.text_of(operation.piece));
        }
      }
    }
  }

  /// No word is reserved, so in "Sphere", a line break and "Box { }", the sphere is named Box.
  void check_name(const Statement& statement) {
    const Entry& entry = statement.entry();
    if (!entry.has_body || statement.name().empty() || entry.keyword == Keyword::Define ||
        entry.keyword == Keyword::Repeat) {
      return;
    }
    const std::string_view gap = statement.tree().text_of(
        {entry.word().end(), statement.name_span().offset - entry.word().end()});
    if (gap.find('\n') != std::string_view::npos &&
        find_rule(Context::Group, statement.name()) != nullptr) {
      reporter_.warning(
          statement.span(),
          fmt::format("this {0} has no braces, so {1} below is read as its name; write {0} {{ }}",
                      statement.word(), quote(statement.name())));
    }
  }

  void check_material(const Statement& use) {
    has_current_material_ |= !defines_material(use);
    if (!use.entry().has_body && !use.is_damaged()) {
      check_material_name(use.name_span());
    }
  }

  void check_material_name(const Span& span) {
    const std::string_view name = span.text();
    if (name.empty() || declarations_.materials.find(name) || is_ever_bound(name)) {
      return;
    }
    reporter_.error(span,
                    "no material is named " + quote(name) +
                        suggestion(name, declarations_.materials.names(),
                                   parse_number(name)
                                       ? "; to pick one by its position, write MaterialIndex"
                                       : fmt::format("; make one at the top level with Material {} "
                                                     "{{ diffuseColor ... }}",
                                                     name)));
  }

  void check_instance(const Statement& instance, std::string_view user) {
    const std::string_view name = instance.name();
    if (!name.empty()) {
      uses_[user].insert(name);
    }
    if (instance.is_damaged() || name.empty() || declarations_.definitions.find(name) ||
        is_ever_bound(name)) {
      return;
    }
    if (declarations_.functions.find(name)) {
      return reporter_.error(
          instance.name_span(),
          quote(name) + " is a Function, which gives a value; only a Define is drawn");
    }
    const Rule* rule = find_rule(Context::Group, name);
    const std::string advice =
        rule != nullptr && is_shape(rule->keyword)
            ? fmt::format("; a shape needs no Instance, so write {} {{ }}", rule->spelling)
            : fmt::format("; make one with Define {} {{ ... }}", name);
    reporter_.error(instance.name_span(),
                    "no definition is named " + quote(name) +
                        suggestion(name, declarations_.definitions.names(), advice));
  }

  void check_transform(const Statement& transform, std::uint32_t index) {
    for (std::uint32_t i = index + 1; i < transform.entry().end; ++i) {
      const Keyword keyword = transform.tree().entries[i].keyword;
      if (makes_node(keyword) || keyword == Keyword::Skipped || keyword == Keyword::Include) {
        return;
      }
    }
    if (transform.name().empty() && !reporter_.has_errors()) {
      reporter_.warning(transform.span(),
                        "this Transform has no children, so it moves nothing; "
                        "what it should move goes inside its braces");
    }
  }

  void check_parameters(const Statement& definition) {
    std::unordered_set<std::string_view> names;
    for (const Statement part : definition.body()) {
      if (part.keyword() == Keyword::Parameter && !names.insert(part.name()).second) {
        reporter_.error(part.name_span(),
                        fmt::format("{} already has a parameter named {}; rename one",
                                    quote(definition.name()), quote(part.name())));
      }
    }
  }

  const Sources& sources_;
  const Declarations& declarations_;
  Reporter& reporter_;
  std::optional<std::unordered_set<std::string_view>> bound_names_;
  bool has_current_material_ = false;
  /// The definitions that each one instances. The empty name stands for the top level.
  std::unordered_map<std::string_view, std::unordered_set<std::string_view>> uses_;
};

}  // namespace

std::vector<Statement> lint(const Sources& sources, const Declarations& declarations,
                            Reporter& reporter) {
  Linter linter(sources, declarations, reporter);
  for (const Tree& tree : sources.trees()) {
    linter.check(tree);
  }
  if (reporter.has_errors()) {
    return {};  // A definition may seem unused only because its instance was misspelt.
  }
  linter.check_materials_are_used(sources.main());
  std::vector<Statement> unused = linter.unused_definitions();
  for (const Statement& definition : unused) {
    if (&definition.tree() != &sources.main()) {
      continue;  // A library holds more than one scene needs.
    }
    reporter.warning(definition.name_span(),
                     fmt::format("{} is defined but never drawn; draw it with 'Instance {}'",
                                 quote(definition.name()), definition.name()));
  }
  return unused;
}

}  // namespace nr
