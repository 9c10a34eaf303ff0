// The names that are seen everywhere, gathered from the top level of every file.
#pragma once

#include <unordered_map>

#include "language/reporter.h"

namespace nr {

/// Statements by their names, in written order.
class NameTable {
 public:
  /// Reports a second of one name. `noun` is what to call it.
  void add(const Statement& statement, std::string_view noun, Reporter& reporter);

  /// Returns the name's position in `all()`.
  std::optional<std::size_t> find(std::string_view name) const;
  /// Whether this very statement is in the table.
  bool holds(const Statement& statement) const {
    const std::optional<std::size_t> position = find(statement.name());
    return position && all_[*position] == statement;
  }
  const std::vector<Statement>& all() const { return all_; }
  std::vector<std::string_view> names() const;

 private:
  std::vector<Statement> all_;
  std::unordered_map<std::string_view, std::size_t> positions_;
};

struct Declarations {
  NameTable definitions;
  NameTable parameters;
  NameTable materials;
  NameTable tracks;
  NameTable functions;
  std::vector<Statement> settings;
  std::vector<Statement> editions;
};

Declarations gather_declarations(const Sources& sources, Reporter& reporter);

/// Whether it gives a material a name, and does not make one current.
inline bool defines_material(const Statement& statement) {
  return is_material(statement.keyword()) && statement.entry().has_body &&
         !statement.name().empty();
}

}  // namespace nr
