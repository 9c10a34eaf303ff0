#pragma once

#include "language/assets.h"
#include "language/rules.h"
#include "language/statements/fields.h"

namespace nr {

struct ChosenMaterial {
  MaterialPtr material;  ///< This is null after an error.
  Dependencies dependencies = 0;
};

/// Makes materials, and finds them by name or by position.
class Materials {
 public:
  Materials(const Declarations& declarations, const LanguageRules& rules, Assets& assets,
            Calculator& calculator, Reporter& reporter);

  /// What a statement chooses: a block of fields, a name, a value or an index.
  ChosenMaterial chosen_by(const Statement& statement);
  /// A `Materials` block, to bind to kPaletteName.
  Binding palette_of(const Statement& block);

 private:
  ChosenMaterial named(const Span& name, const Statement& user);
  ChosenMaterial held_by(const Computed& computed, const Span& span, const Statement& user);
  ChosenMaterial top_level(std::string_view name, const Span& used_at);
  ChosenMaterial indexed(const Statement& statement);
  std::optional<Binding> current_palette();
  ChosenMaterial made_from(const Statement& block);
  std::optional<Pattern> read_pattern(Fields& fields);
  Affine read_pattern_transform(Fields& fields);

  const Declarations& declarations_;
  const LanguageRules& rules_;
  Assets& assets_;
  Calculator& calculator_;
  Reporter& reporter_;
  // An entry with no value is being worked out.
  std::unordered_map<std::string_view, std::optional<ChosenMaterial>> named_;
  std::unordered_map<const Entry*, std::optional<Binding>> top_palettes_;
  int depth_ = 0;
};

}  // namespace nr
