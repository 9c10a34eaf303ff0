#include "language/interpreter/top_level.h"

#include <unordered_set>

#include "base/limits.h"

namespace nr {
namespace {

/// Whether the branch runs or not, the names that it would bind now depend on the test.
void note_choices(const Statement& branch, Dependencies dependencies, Scope& scope) {
  std::vector<Statement> waiting{branch};
  while (!waiting.empty()) {
    const Statement::Range body = waiting.back().body();
    waiting.pop_back();
    for (const Statement statement : body) {
      const Keyword keyword = statement.keyword();
      if (keyword == Keyword::If || keyword == Keyword::Else) {
        waiting.push_back(statement);
      } else if (keyword == Keyword::Let || keyword == Keyword::Materials) {
        scope.note_choice(keyword == Keyword::Let ? statement.name() : kPaletteName, dependencies);
      } else if (keyword == Keyword::Include) {
        scope.note_choice("", dependencies);
      }
    }
  }
}

class TopLevel {
 public:
  TopLevel(const Sources& sources, const Declarations& declarations, Calculator& calculator,
           Reporter& reporter)
      : sources_(sources),
        declarations_(declarations),
        calculator_(calculator),
        reporter_(reporter) {}

  void bind_all() {
    for (const Tree& tree : sources_.trees()) {
      if (!entered_.contains(&tree)) {
        // A file that is included only inside a block may use that block's constants. So what
        // cannot be worked out from here is no error, and is only hidden from its definitions.
        reporter_.mute(region_ > 0);
        bind_region(tree);
        ++region_;
      }
    }
    reporter_.mute(false);
  }

 private:
  void bind_region(const Tree& tree) {
    Scope& scope = calculator_.scope();
    enter(tree);
    while (!open_.empty()) {
      if (open_.back().empty()) {
        open_.pop_back();
        continue;
      }
      const Scope::Mark mark = scope.enter_declaration(scope.end_of_top(region_));
      run(open_.back().take_first());
      scope.leave(mark);
    }
  }

  void enter(const Tree& tree) {
    entered_.insert(&tree);
    open_.push_back(whole_file(tree).body());
  }

  void run(const Statement& statement) {
    Scope& scope = calculator_.scope();
    switch (statement.keyword()) {
      case Keyword::Let:
        if (const Value value = calculator_.value_of(statement, 0);
            region_ == 0 || !std::isnan(value.number)) {
          scope.bind_at_top(statement.name(), {value}, region_);
        }
        return;
      case Keyword::If: {
        const Choice choice = choose_branch(statement, open_.back(), calculator_);

        return open_.push_back(choice.chosen);
      }
      case Keyword::Include:
        if (++includes_ > limit_of(Limit::Includes)) {
          reporter_.stop(statement.span(), "files are included more often than " +
                                               limit_text(Limit::Includes) +
                                               "; make what is repeated a Define");
        }
        return enter(*sources_.included_by(statement));
      case Keyword::Materials:
        for (const Statement member : statement.body()) {
          place(member);
        }
        return scope.bind_at_top(kPaletteName, {.value = {0}, .unevaluated = statement}, region_);
      case Keyword::Param:
        place(statement);
        if (const auto position = declarations_.parameters.find(statement.name())) {
          scope.bind_at_top(statement.name(), {calculator_.parameter(*position)}, region_);
        }
        return;
      case Keyword::Define:
      case Keyword::Track:
      case Keyword::Settings:
        return place(statement);
      default:
        return defines_material(statement) ? place(statement) : void();
    }
  }

  void place(const Statement& declaration) {
    calculator_.place(declaration, calculator_.scope().end_of_top(region_));
  }

  const Sources& sources_;
  const Declarations& declarations_;
  Calculator& calculator_;
  Reporter& reporter_;
  std::unordered_set<const Tree*> entered_;
  std::vector<Statement::Range> open_;
  int region_ = 0;
  int includes_ = 0;
};

}  // namespace

void bind_top_level(const Sources& sources, const Declarations& declarations,
                    Calculator& calculator, Reporter& reporter) {
  TopLevel(sources, declarations, calculator, reporter).bind_all();
}

Choice choose_branch(const Statement& if_statement, Statement::Range& rest,
                     Calculator& calculator) {
  const Value test = calculator.value_of(if_statement, 0);
  const bool has_else = !rest.empty() && rest.begin().keyword() == Keyword::Else;
  const Statement otherwise = has_else ? rest.take_first() : if_statement;
  if (test.dependencies != 0) {
    note_choices(if_statement, test.dependencies, calculator.scope());
    note_choices(otherwise, test.dependencies, calculator.scope());
  }
  if (std::isnan(test.number) || (test.number == 0 && !has_else)) {
    return {{}, test.dependencies};
  }
  return {(test.number != 0 ? if_statement : otherwise).body(), test.dependencies};
}

}  // namespace nr
