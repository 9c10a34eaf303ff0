#include "language/interpreter/branches.h"

#include <set>

namespace nr {
namespace {

bool is_if_or_else(const Statement& statement) {
  return statement.keyword() == Keyword::If || statement.keyword() == Keyword::Else;
}

/// Whether the branch runs or not, the names that it would bind now depend on the test.
void note_choices(std::vector<Statement> waiting, Dependencies dependencies, Scope& scope) {
  while (!waiting.empty()) {
    const Statement::Range body = waiting.back().body();
    waiting.pop_back();
    for (const Statement statement : body) {
      if (is_if_or_else(statement)) {
        waiting.push_back(statement);
      } else if (!name_bound_by(statement).empty() || statement.keyword() == Keyword::Include) {
        scope.note_choice(name_bound_by(statement), dependencies);
      }
    }
  }
}

void add_names_read_by(const Statement& statement, std::set<std::string_view>& names) {
  const Tree& tree = statement.tree();
  for (const Operand& operand : statement.operands()) {
    for (const Operation& operation : tree.operations_of(operand)) {
      if (operation.op == Operator::Name || operation.op == Operator::Word) {
        names.insert(tree.text_of(operation.piece));
      }
    }
  }
  switch (statement.keyword()) {
    case Keyword::Material:
    case Keyword::Instance:
    case Keyword::Part:
      names.insert(statement.name());
      break;
    case Keyword::Replace:
      names.insert(statement.label());
      break;
    case Keyword::MaterialIndex:
    case Keyword::Index:
      names.insert(kPaletteName);
      break;
    case Keyword::Children:
      names.insert(kChildrenName);
      break;
    default:
      break;
  }
}

}  // namespace

Choice choose_branch(const Statement& if_statement, Statement::Range& rest,
                     Calculator& calculator) {
  const Computed test = calculator.number_of(if_statement, 0);
  const bool has_else = !rest.empty() && rest.begin().keyword() == Keyword::Else;
  const Statement otherwise = has_else ? rest.take_first() : if_statement;
  Choice choice{{}, test.dependencies, {}};
  if (test.dependencies != 0) {
    choice.branches = has_else ? std::vector{if_statement, otherwise} : std::vector{if_statement};
    note_choices(choice.branches, test.dependencies, calculator.scope());
  }
  if (test.value.is_known() && (test.value.number() != 0 || has_else)) {
    choice.chosen = (test.value.number() != 0 ? if_statement : otherwise).body();
  }
  return choice;
}

std::vector<Statement> statements_under(std::vector<Statement> branches, const Sources& sources,
                                        bool enters_unnamed) {
  std::vector<Statement> found;
  std::set<const Tree*> included;
  while (!branches.empty()) {
    const Statement::Range body = branches.back().body();
    branches.pop_back();
    for (const Statement statement : body) {
      found.push_back(statement);
      const Tree* file =
          statement.keyword() == Keyword::Include ? sources.included_by(statement) : nullptr;
      if (file != nullptr && included.insert(file).second) {
        branches.push_back(whole_file(*file));
      } else if (is_if_or_else(statement) || (enters_unnamed && makes_node(statement.keyword()) &&
                                              name_in_paths(statement).empty())) {
        branches.push_back(statement);
      }
    }
  }
  return found;
}

std::string_view name_bound_by(const Statement& statement) {
  if (statement.keyword() == Keyword::Let || defines_material(statement)) {
    return statement.name();
  }
  return statement.keyword() == Keyword::Materials ? kPaletteName : "";
}

std::string_view name_in_paths(const Statement& statement) {
  if (!makes_node(statement.keyword()) || statement.keyword() == Keyword::Repeat) {
    return {};
  }
  return statement.label().empty() ? statement.name() : statement.label();
}

bool may_change_references(const Statement& block) {
  bool may = false;
  block.for_each_inside([&](const Statement& statement) {
    const Keyword keyword = statement.keyword();
    may = may || keyword == Keyword::Instance || keyword == Keyword::Children ||
          keyword == Keyword::Include || keyword == Keyword::Reach || keyword == Keyword::Model ||
          keyword == Keyword::Skeleton ||
          (statement.entry().has_names && !name_in_paths(statement).empty());
  });
  return may;
}

std::vector<std::string_view> free_names_in(const Statement& instance, const Sources& sources,
                                            std::int64_t& steps) {
  std::set<std::string_view> names{"time"};
  std::set<const Tree*> included;
  std::vector<Statement::Range> waiting{instance.statements()};
  const auto read = [&](const Statement& statement) {
    ++steps;
    add_names_read_by(statement, names);
    const Tree* file =
        statement.keyword() == Keyword::Include ? sources.included_by(statement) : nullptr;
    if (file != nullptr && included.insert(file).second) {
      waiting.push_back(whole_file(*file).body());
    }
  };
  while (!waiting.empty()) {
    const Statement::Range statements = waiting.back();
    waiting.pop_back();
    for (const Statement statement : statements) {
      read(statement);
      statement.for_each_inside(read);
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace nr
