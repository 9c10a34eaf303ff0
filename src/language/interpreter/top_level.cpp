#include "language/interpreter/top_level.h"

#include <unordered_set>

#include "base/limits.h"
#include "language/interpreter/branches.h"

namespace nr {
namespace {

class TopLevel {
 public:
  TopLevel(const Sources& sources, const Declarations& declarations, Cache& cache,
           Calculator& calculator, Reporter& reporter)
      : sources_(sources),
        declarations_(declarations),
        cache_(cache),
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
        if (const Computed computed = sources_.is_reached_one_way(statement.tree())
                                          ? value_once(statement, true, cache_, calculator_)
                                          : calculator_.value_of(statement, 0);
            region_ == 0 || computed.value.is_known()) {
          scope.bind_at_top(statement.name(), {computed}, region_);
        }
        return;
      case Keyword::If:
        return branch(statement);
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
        return scope.bind_at_top(kPaletteName, {.computed = {0.0}, .unevaluated = statement},
                                 region_);
      case Keyword::Param:
        place(statement);
        if (const auto position = declarations_.parameters.find(statement.name())) {
          scope.bind_at_top(statement.name(), {calculator_.parameter(*position)}, region_);
        }
        return;
      case Keyword::Define:
      case Keyword::Function:
      case Keyword::Track:
      case Keyword::Settings:
        return place(statement);
      default:
        return defines_material(statement) ? place(statement) : void();
    }
  }

  void branch(const Statement& statement) {
    const Choice choice = choose_branch(statement, open_.back(), calculator_);
    open_.push_back(choice.chosen);
    if (!is_pending(choice.dependencies)) {
      return;
    }
    for (const Statement& unrun : statements_under(choice.branches, sources_)) {
      if (unrun.keyword() == Keyword::Let) {
        calculator_.scope().bind_at_top(unrun.name(), {{{}, kPending}}, region_);
      }
    }
  }

  void place(const Statement& declaration) {
    calculator_.place(declaration, calculator_.scope().end_of_top(region_));
  }

  const Sources& sources_;
  const Declarations& declarations_;
  Cache& cache_;
  Calculator& calculator_;
  Reporter& reporter_;
  std::unordered_set<const Tree*> entered_;
  std::vector<Statement::Range> open_;
  int region_ = 0;
  int includes_ = 0;
};

}  // namespace

void bind_top_level(const Sources& sources, const Declarations& declarations, Cache& cache,
                    Calculator& calculator, Reporter& reporter) {
  calculator.set_binding_top_level(true);
  TopLevel(sources, declarations, cache, calculator, reporter).bind_all();
  calculator.set_binding_top_level(false);
}

Computed value_once(const Statement& let, bool is_first_reading, Cache& cache,
                    Calculator& calculator) {
  constexpr double kLongList = 64;
  const std::pair key(&let.entry(), is_first_reading);
  if (const auto found = cache.lists.find(key); found != cache.lists.end()) {
    return found->second;
  }
  Computed computed = calculator.value_of(let, 0);
  if (computed.value.size() >= kLongList) {
    cache.lists.emplace(key, computed);
  }
  return computed;
}

}  // namespace nr
