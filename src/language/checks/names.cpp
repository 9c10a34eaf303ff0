#include "language/checks/names.h"

#include <unordered_set>

#include "base/limits.h"
#include "language/expressions/arguments.h"

namespace nr {
namespace {

bool is_branch(Keyword keyword) {
  return keyword == Keyword::If || keyword == Keyword::Else;
}

bool is_declaration(const Statement& statement, const Declarations& declarations) {
  const Keyword keyword = statement.keyword();
  return keyword == Keyword::Define || keyword == Keyword::Param || keyword == Keyword::Track ||
         keyword == Keyword::Settings || keyword == Keyword::Function ||
         (defines_material(statement) && declarations.materials.holds(statement));
}

class NameChecker {
 public:
  NameChecker(const Sources& sources, const Declarations& declarations,
              const std::vector<Statement>& unused, Reporter& reporter)
      : sources_(sources),
        declarations_(declarations),
        reporter_(reporter),
        calculator_(declarations, inputs_, reporter) {
    for (const Statement& definition : unused) {
      if (&definition.tree() != &sources.main()) {
        spare_definitions_.insert(&definition.entry());
      }
    }
  }

  void check_all() {
    for (const Tree& tree : sources_.trees()) {
      bind_top_constants(tree);
    }
    open_.push_back({whole_file(sources_.main()).body()});
    // Files that include each other twice over would take for ever, even where they never run.
    while (!open_.empty() && includes_ <= limit_of(Limit::Includes)) {
      if (!open_.back().rest.empty()) {
        check(open_.back().rest.take_first());
        continue;
      }
      if (open_.back().mark) {
        scope().leave(*open_.back().mark);
      }
      open_.pop_back();
    }
  }

 private:
  struct Level {
    Statement::Range rest;
    bool is_spare = false;
    std::optional<Scope::Mark> mark =
        std::nullopt;  ///< This is none where its constants last after it.
  };

  Scope& scope() { return calculator_.scope(); }

  void bind_top_constants(const Tree& tree) {
    for (std::uint32_t i = 1; i < tree.entries.size();) {
      const Statement statement(tree, i);
      if (statement.keyword() == Keyword::Let) {
        scope().bind_at_top(statement.name(), {}, 0);
      }
      i = is_branch(statement.keyword()) ? i + 1 : statement.entry().end;
    }
  }

  void check(const Statement& statement) {
    const Keyword keyword = statement.keyword();
    Level inner{statement.body(), open_.back().is_spare};
    bind_local_materials(statement);
    if (keyword == Keyword::Include) {
      ++includes_;
      inner.rest = whole_file(*sources_.included_by(statement)).body();
    } else if (is_declaration(statement, declarations_)) {
      // What a library declares may use constants that only some scenes give it.
      inner.is_spare = spare_definitions_.contains(&statement.entry()) ||
                       (keyword == Keyword::Function && &statement.tree() != &sources_.main());
      inner.mark = scope().enter_declaration(scope().end_of_top(0));
    } else if (!is_branch(keyword) && !inner.rest.empty()) {
      inner.mark = scope().enter_block();
    }
    if (keyword != Keyword::Ignored) {
      calculator_.check_operands(statement, !inner.is_spare);
    }
    if (keyword == Keyword::Let || keyword == Keyword::Parameter) {
      scope().bind(statement.name(), {});
    } else if (inner.mark && (keyword == Keyword::Repeat || keyword == Keyword::Bone)) {
      scope().bind(keyword == Keyword::Bone ? "length" : statement.name(), {});
    } else if (keyword == Keyword::Instance) {
      check_call(statement);
    }
    open_.push_back(inner);
  }

  void bind_local_materials(const Statement& statement) {
    const auto bind = [&](const Statement& material) {
      if (defines_material(material) && !declarations_.materials.holds(material)) {
        scope().bind(material.name(), {});
      }
    };
    statement.keyword() == Keyword::Materials ? statement.for_each_inside(bind) : bind(statement);
  }

  /// A constant of the definition's name may hold another definition.
  void check_call(const Statement& instance) {
    const auto position = declarations_.definitions.find(instance.name());
    if (position && scope().find(instance.name()) == nullptr) {
      match_arguments(declarations_.definitions.all()[*position], instance.name_span(),
                      arguments_of(instance), reporter_);
    }
  }

  const Sources& sources_;
  const Declarations& declarations_;
  Reporter& reporter_;
  Inputs inputs_;
  Calculator calculator_;
  std::unordered_set<const Entry*> spare_definitions_;
  std::vector<Level> open_;
  int includes_ = 0;
};

}  // namespace

void check_names(const Sources& sources, const Declarations& declarations,
                 const std::vector<Statement>& unused, Reporter& reporter) {
  // Walking a million statements that are all literals would add a twentieth to their loading.
  if (declarations.definitions.all().empty() &&
      std::ranges::all_of(sources.trees(),
                          [](const Tree& tree) { return tree.operations.empty(); })) {
    return;
  }
  NameChecker(sources, declarations, unused, reporter).check_all();
}

}  // namespace nr
