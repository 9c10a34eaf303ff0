// The blocks of the gloo edition that say in a field what they are.
#include <fmt/format.h>

#include "base/text.h"
#include "language/statements/leaves.h"
#include "language/syntax/grammar.h"

namespace nr {
namespace {

/// The statement that a component of this `type` stands for.
const Rule& rule_for_type(std::string_view type, bool is_light) {
  if (is_light) {
    return *find_rule(Context::Group, std::string(type) + "Light");
  }
  return *find_rule(Context::Group, equal_ignoring_case(type, "mesh") ? "TriangleMesh" : type);
}

}  // namespace

Keyword kind_of_leaf(Fields& fields) {
  const Keyword keyword = fields.block().keyword();
  if (keyword != Keyword::ObjectComponent && keyword != Keyword::LightComponent) {
    return keyword;
  }
  const std::optional<Statement> type = fields.find(Keyword::Type);
  const std::string_view usual = is_light(keyword) ? "point" : "sphere";
  if (!type) {
    fields.error(
        fmt::format("this component does not say what it is; add a type, as in 'type {}'", usual));
  }
  const Rule& rule = rule_for_type(type ? type->name() : usual, is_light(keyword));
  for (const Statement& field : fields.all()) {
    const bool belongs = field.keyword() == Keyword::Type || field.keyword() == Keyword::Skipped ||
                         find_rule(rule.body, field.word()) != nullptr;
    if (type && !belongs) {
      fields.error(field.keyword(), fmt::format("a component of the type {} has no {}; remove it",
                                                quote(type->name()), quote(field.word())));
    }
  }
  return rule.keyword;
}

}  // namespace nr
