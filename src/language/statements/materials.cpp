#include "language/statements/materials.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "base/text.h"
#include "language/statements/private_fields.h"
#include "language/statements/steps.h"
#include "language/syntax/lenient.h"

namespace nr {
namespace {

PatternKind pattern_kind_of(Keyword keyword) {
  switch (keyword) {
    case Keyword::Noise:
      return PatternKind::Noise;
    case Keyword::Marble:
      return PatternKind::Marble;
    case Keyword::Wood:
      return PatternKind::Wood;
    default:
      return PatternKind::Checkerboard;
  }
}

std::string bad_index_message(double index, std::size_t count, bool is_inside) {
  if (is_inside) {
    return fmt::format(
        "there is no material {:g} before this one; a pattern blends earlier "
        "materials, counted from 0",
        index);
  }
  if (count == 0) {
    return fmt::format("there is no material {:g}; the Materials block is empty", index);
  }
  return fmt::format("there is no material {:g}; Materials has {}, so the index {}", index, count,
                     count == 1 ? "must be 0" : fmt::format("runs from 0 to {}", count - 1));
}

bool is_material_value(const Value& value) {
  const auto* declared = value.as<Declared>();
  return declared != nullptr ? declared->is_material : value.as<MaterialPtr>() != nullptr;
}

MaterialPtr stand_in_material() {
  constexpr double kStandInGrey = 0.8;
  Phong phong;
  phong.diffuse = grey(kStandInGrey);
  return make_material(phong);
}

/// A `Noise` inside a material: marble between two copies of it, each in one of two colours.
Pattern read_veins(const Phong& phong, Fields& fields) {
  std::vector<MaterialPtr> parts;
  for (const Statement& field : fields.all()) {
    if (field.keyword() == Keyword::Color && !field.is_damaged()) {
      Phong part = phong;
      const Vector color = fields.vector_of(field);
      part.diffuse = {color.x, color.y, color.z};
      parts.push_back(make_material(part));
    }
  }
  if (parts.size() != 2) {
    fields.error(
        fmt::format("a Noise inside a material blends 2 colours, but this one has {}; write 'color "
                    "R G B' twice",
                    parts.size()));
    parts.assign(2, make_material(phong));
  }
  return {PatternKind::Marble,
          {},
          parts[0],
          parts[1],
          fields.whole(Keyword::Octaves, 0, 0, limits::kNoiseOctaves),
          fields.number(Keyword::Frequency, 1),
          fields.number(Keyword::Amplitude, 1)};
}

}  // namespace

Materials::Materials(const Declarations& declarations, const LanguageRules& rules, Assets& assets,
                     Calculator& calculator, Reporter& reporter)
    : declarations_(declarations),
      rules_(rules),
      assets_(assets),
      calculator_(calculator),
      reporter_(reporter) {}

ChosenMaterial Materials::chosen_by(const Statement& statement) {
  if (statement.keyword() == Keyword::MaterialIndex || statement.keyword() == Keyword::Index) {
    return indexed(statement);
  }
  if (declarations_.materials.holds(statement)) {
    return top_level(statement.name(), statement.name_span());
  }
  if (!statement.operands().empty()) {
    return held_by(calculator_.value_of(statement, 0), statement.operand_span(0), statement);
  }
  const bool has_fields = statement.entry().has_body || statement.name().empty();
  if (statement.keyword() == Keyword::Replace) {
    return named(statement.label_span(), statement);
  }
  return has_fields ? made_from(statement) : named(statement.name_span(), statement);
}

/// A constant hides a top-level material only if it holds a material too.
ChosenMaterial Materials::named(const Span& name, const Statement& user) {
  const std::optional<Computed> constant = calculator_.constant(name);
  const std::optional<Declared> declared = calculator_.declared(name.text());
  if (constant && (!declared || !declared->is_material || !constant->value.is_known() ||
                   is_material_value(constant->value))) {
    return held_by(*constant, name, user);
  }
  if (declared) {
    return held_by({*declared, calculator_.scope().choices_of(name.text())}, name, user);
  }
  reporter_.error(name, "no material is named " + quote(name.text()) +
                            (calculator_.scope().hides(name.text())
                                 ? " here; a definition does not see the names around its "
                                   "instance, so pass it as an argument"
                                 : " here; one that a block names lasts only to that block's end"));
  return {};
}

ChosenMaterial Materials::held_by(const Computed& computed, const Span& span,
                                  const Statement& user) {
  ChosenMaterial chosen;
  const Value& value = computed.value;
  if (const auto* made = value.as<MaterialPtr>()) {
    chosen.material = *made;
  } else if (is_material_value(value)) {
    chosen = top_level(value.as<Declared>()->name, span);
  } else if (value.is_known()) {
    std::string wanted = "a material";
    if (value.is_list()) {
      wanted += fmt::format("; for a colour, write Material {{ diffuseColor {} }}", span.text());
    } else if (value.string() != nullptr) {
      wanted += ", which is passed by its name with no quotes";
    }
    calculator_.report_kind(computed, span, user.word(), wanted);
  }
  chosen.dependencies |= computed.dependencies;
  return chosen;
}

Binding Materials::palette_of(const Statement& block) {
  const auto palette = std::make_shared<Palette>(Palette{{}, block.span()});
  Binding binding{{0.0}, palette};
  const Scope::Mark mark = calculator_.scope().enter_block();
  calculator_.scope().bind(kPaletteName, binding);  // A pattern sees the materials before it.
  for (const Statement member : block.body()) {
    if (member.keyword() == Keyword::Skipped &&
        stands_for_material(member.word(), member.entry().has_body)) {
      palette->materials.push_back(stand_in_material());
    } else if (is_material(member.keyword())) {
      const bool is_in_place = member.entry().has_body;
      const ChosenMaterial chosen = is_in_place ? made_from(member) : chosen_by(member);
      palette->materials.push_back(chosen.material);
      binding.computed.dependencies |= chosen.dependencies;
    }
  }
  calculator_.scope().leave(mark);
  palette->is_complete = true;
  palette->is_damaged = block.is_damaged();
  return binding;
}

ChosenMaterial Materials::top_level(std::string_view name, const Span& used_at) {
  const auto [known, is_new] = named_.try_emplace(name);
  std::optional<ChosenMaterial>& chosen = known->second;
  if (is_new) {
    const Statement& block =
        declarations_.materials.all()[declarations_.materials.find(name).value_or(0)];
    const Scope::Mark mark = calculator_.scope().enter_declaration(calculator_.viewpoint_of(block));
    Locator* const locator = calculator_.set_locator(nullptr);
    chosen = made_from(block);
    calculator_.set_locator(locator);
    calculator_.scope().leave(mark);
  } else if (!chosen) {
    reporter_.error(used_at,
                    "the material " + quote(name) + " is made of itself; name another here");
  }
  return chosen.value_or(ChosenMaterial{});
}

ChosenMaterial Materials::indexed(const Statement& statement) {
  const Computed index = calculator_.number_of(statement, 0);
  const std::optional<Binding> binding = current_palette();
  if (!index.value.is_known() || (binding && !binding->palette)) {
    return {nullptr, index.dependencies | (binding ? binding->computed.dependencies : 0)};
  }
  if (!binding) {
    reporter_.error(statement.span(),
                    "there is no Materials block to pick from; add one, or write "
                    "Material { diffuseColor 1 0 0 } here");
    return {};
  }
  const Palette& palette = *binding->palette;
  const std::optional<double> whole = as_whole(index.value.number());
  if (whole && *whole >= 0 && *whole < static_cast<double>(palette.materials.size())) {
    return {palette.materials[static_cast<std::size_t>(*whole)],
            index.dependencies | binding->computed.dependencies |
                calculator_.scope().choices_of(kPaletteName)};
  }
  if (!palette.is_damaged) {
    reporter_.error(
        statement.operand_span(0),
        bad_index_message(index.value.number(), palette.materials.size(), !palette.is_complete),
        {remark_at(palette.span, "the materials are listed here")});
  }
  return {};
}

std::optional<Binding> Materials::current_palette() {
  Scope& scope = calculator_.scope();
  const Binding* found = scope.find(kPaletteName);
  found = found != nullptr ? found : scope.find_first_at_top(kPaletteName);
  if (found == nullptr || !found->unevaluated) {
    return found != nullptr ? std::optional(*found) : std::nullopt;
  }
  const Statement block = *found->unevaluated;
  const auto [known, is_new] = top_palettes_.try_emplace(&block.entry());
  std::optional<Binding>& binding = known->second;
  if (is_new) {
    const Scope::Mark mark = scope.enter_declaration(found->viewpoint);
    Locator* const locator = calculator_.set_locator(nullptr);
    binding = palette_of(block);
    calculator_.set_locator(locator);
    scope.leave(mark);
  }
  return binding;
}

ChosenMaterial Materials::made_from(const Statement& block) {
  Fields fields(block, calculator_, reporter_);
  std::string name(block.name());
  if (block.keyword() == Keyword::Material) {
    const std::optional<WrittenText> path = fields.text(Keyword::Texture);
    const Phong phong = with_private_finish(
        read_phong(fields, rules_, path ? assets_.texture(*path, reporter_) : nullptr), fields);
    const std::optional<Statement> noise = block.field(Keyword::Noise);
    if (!noise) {
      return {make_material(phong, std::move(name)), fields.dependencies()};
    }
    Fields inner = fields.inner(*noise);
    const Pattern veins = read_veins(phong, inner);
    return {make_material(veins, std::move(name)), fields.dependencies() | inner.dependencies()};
  }
  if (block.keyword() == Keyword::PhysicalMaterial) {
    const auto texture = [&](Keyword field, std::optional<Encoding> encoding) {
      const std::optional<WrittenText> path = fields.text(field);
      return path ? assets_.texture(*path, reporter_, encoding) : nullptr;
    };
    const Phong phong =
        read_physical(fields, {texture(Keyword::Texture, std::nullopt),
                               texture(Keyword::NormalTexture, Encoding::Linear),
                               texture(Keyword::RoughnessTexture, Encoding::Linear)});
    return {make_material(phong, std::move(name)), fields.dependencies()};
  }
  ++depth_;
  const auto pattern = depth_ <= limits::kMaterialParts ? read_pattern(fields) : std::nullopt;
  const MaterialPtr material = pattern ? make_material(*pattern, std::move(name)) : nullptr;
  if (depth_-- > limits::kMaterialParts || (material && material->parts > limits::kMaterialParts)) {
    reporter_.error(block.span(), fmt::format("this pattern blends more than {} materials",
                                              limits::kMaterialParts));
    return {};
  }
  return {material, fields.dependencies()};
}

std::optional<Pattern> Materials::read_pattern(Fields& fields) {
  std::vector<MaterialPtr> parts;
  for (const Statement& field : fields.all()) {
    if (field.keyword() == Keyword::Material || field.keyword() == Keyword::MaterialIndex) {
      const ChosenMaterial part = field.is_damaged() ? ChosenMaterial{} : chosen_by(field);
      parts.push_back(part.material);
      fields.add_dependencies(part.dependencies);
    }
  }
  Pattern pattern;
  pattern.kind = pattern_kind_of(fields.block().keyword());
  pattern.pattern_from_frame = read_pattern_transform(fields);
  pattern.octaves = fields.whole(Keyword::Octaves, pattern.octaves, 0, limits::kNoiseOctaves);
  pattern.frequency = fields.number(Keyword::Frequency, pattern.frequency);
  pattern.amplitude = fields.number(Keyword::Amplitude, pattern.amplitude);
  if (parts.size() != 2) {
    fields.error(
        fmt::format("{} blends 2 materials, but this one names {}; write 'material NAME' "
                    "or 'materialIndex N' twice",
                    fields.block().word(), parts.size()));
  }
  if (parts.size() != 2 || !parts[0] || !parts[1]) {
    return std::nullopt;
  }
  pattern.first = parts[0];
  pattern.second = parts[1];
  return pattern;
}

// No ray is taken through this matrix, so it may be singular: Scale 1 0 1 makes columns.
Affine Materials::read_pattern_transform(Fields& fields) {
  Steps steps{.may_be_singular = true};
  if (const std::optional<Statement> transform = fields.block().field(Keyword::Transform)) {
    apply_steps(steps, fields.inner(*transform), rules_);
  }
  fields.add_dependencies(steps.dependencies);
  const double size = fields.number(Keyword::Size, 1);
  if (size <= 0) {
    fields.error(Keyword::Size, "'size' is the side of a cell, and must be more than 0");
  }
  return scaling({1 / size, 1 / size, 1 / size}) * steps.product;
}

}  // namespace nr
