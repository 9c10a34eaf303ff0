#include "language/declarations.h"

#include <fmt/format.h>

#include "base/text.h"
#include "language/syntax/lexer.h"

namespace nr {
namespace {

void declare_track(const Statement& track, Declarations& declarations, Reporter& reporter) {
  if (!is_identifier(track.name()) && !track.is_damaged()) {
    reporter.error(track.name().empty() ? track.span() : track.name_span(),
                   "a Track needs a name of letters, digits and '_', as in Track swing { ... }");
  }
  declarations.tracks.add(track, "Track", reporter);
}

void declare(const Statement& statement, Declarations& declarations, Reporter& reporter) {
  switch (statement.keyword()) {
    case Keyword::Define:
      return declarations.definitions.add(statement, "definition", reporter);
    case Keyword::Param:
      return declarations.parameters.add(statement, "Param", reporter);
    case Keyword::Track:
      return declare_track(statement, declarations, reporter);
    case Keyword::Function:
      return declarations.functions.add(statement, "Function", reporter);
    case Keyword::Settings:
      return declarations.settings.push_back(statement);
    case Keyword::Edition:
      return declarations.editions.push_back(statement);
    case Keyword::Materials:
      for (const Statement member : statement.body()) {
        if (defines_material(member)) {
          declarations.materials.add(member, "material", reporter);
        }
      }
      return;
    default:
      if (defines_material(statement)) {
        declarations.materials.add(statement, "material", reporter);
      }
  }
}

/// The parser has reported those in a block. Knowing them keeps their uses from being reported too.
void declare_misplaced(const Tree& tree, Declarations& declarations, Reporter& reporter) {
  for (std::uint32_t i = 0; i < tree.entries.size(); ++i) {
    const Statement statement(tree, i);
    const bool is_unknown =
        (statement.keyword() == Keyword::Define &&
         !declarations.definitions.find(statement.name())) ||
        (statement.keyword() == Keyword::Param &&
         !declarations.parameters.find(statement.name())) ||
        (statement.keyword() == Keyword::Track && !declarations.tracks.find(statement.name())) ||
        (statement.keyword() == Keyword::Function &&
         !declarations.functions.find(statement.name()));
    if (is_unknown) {
      declare(statement, declarations, reporter);
    }
  }
}

}  // namespace

void NameTable::add(const Statement& statement, std::string_view noun, Reporter& reporter) {
  if (statement.name().empty()) {
    return;
  }
  const auto [position, is_new] = positions_.emplace(statement.name(), all_.size());
  if (is_new) {
    return all_.push_back(statement);
  }
  reporter.error(statement.name_span(),
                 fmt::format("there is already a {} named {}; give this one another name", noun,
                             quote(statement.name())),
                 {remark_at(all_[position->second].name_span(), "the first is here")});
}

std::optional<std::size_t> NameTable::find(std::string_view name) const {
  const auto found = positions_.find(name);
  return found != positions_.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<std::string_view> NameTable::names() const {
  std::vector<std::string_view> names;
  names.reserve(all_.size());
  for (const Statement& statement : all_) {
    names.push_back(statement.name());
  }
  return names;
}

Declarations gather_declarations(const Sources& sources, Reporter& reporter) {
  Declarations declarations;
  for (const Tree& tree : sources.trees()) {
    for (const Statement statement : whole_file(tree).body()) {
      declare(statement, declarations, reporter);
    }
  }
  for (const Tree& tree : sources.trees()) {
    declare_misplaced(tree, declarations, reporter);
  }
  for (const Statement& function : declarations.functions.all()) {
    if (const auto track = declarations.tracks.find(function.name())) {
      reporter.error(
          function.name_span(),
          quote(function.name()) + " is a Track too; give one of them another name",
          {remark_at(declarations.tracks.all()[*track].name_span(), "the Track is here")});
    }
  }
  return declarations;
}

}  // namespace nr
