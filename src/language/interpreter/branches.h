// What the text of a block says without running it.
#pragma once

#include "language/expressions/calculator.h"

namespace nr {

struct Choice {
  Statement::Range chosen;  ///< This is empty if the test is false with no `Else`, or is unknown.
  Dependencies dependencies = 0;
  std::vector<Statement> branches;  ///< These are set only if the test depends on something.
};

/// Takes the `Else` that follows the `If`, if any, off `rest`.
Choice choose_branch(const Statement& if_statement, Statement::Range& rest, Calculator& calculator);

/// Returns the statements that may run as part of the block around these branches: their own, and
/// those of the branches and the files in them. With `enters_unnamed`, it adds those in blocks that
/// have no name too.
std::vector<Statement> statements_under(std::vector<Statement> branches, const Sources& sources,
                                        bool enters_unnamed = false);

/// Returns the name that the statement binds for the rest of its block, or an empty one.
std::string_view name_bound_by(const Statement& statement);

/// Returns the name that the statement's node has in a path, or an empty one.
std::string_view name_in_paths(const Statement& statement);

/// Whether it matters to some reference if the block runs, and how often.
bool may_change_references(const Statement& block);

/// Returns all the names that an instance's block may take from around it. It adds the number of
/// statements that it read to `steps`.
std::vector<std::string_view> free_names_in(const Statement& instance, const Sources& sources,
                                            std::int64_t& steps);

}  // namespace nr
