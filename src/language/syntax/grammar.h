// The one table of blocks, their fields and their arities.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "language/syntax/keyword.h"

namespace nr {

/// What may stand between a pair of braces.
enum class Context : std::uint8_t {
  File,
  IncludedFile,
  Group,
  Node,
  Joint,
  Part,
  Transform,
  Materials,
  Steps,
  Key,
  Keyframes,
  Track,
  Reach,
  Skeleton,
  Clip,
  Model,
  LookAt,
  Settings,
  Background,
  Phong,
  Physical,
  Veins,
  MaterialComponent,
  Checkerboard,
  Noise,
  Grain,
  FirstShape,  ///< Each of `shape_statements` has a value from here on.
  LastShape = FirstShape + 23,
  TriangleMesh,
  RevSurface,
  Curve,
  Extrude,
  Text,
  Mesh,
  ObjectComponent,
  Grid,
  LightComponent,
  DirectionalLight,
  PointLight,
  SpotLight,
  AreaLight,
  PerspectiveCamera,
  OrthographicCamera,
  Suite,
  AllCases,
  Case,
  None,
};

constexpr bool holds_nodes(Context context) {
  return context <= Context::Transform;
}

constexpr bool holds_only_steps(Context context) {
  return context == Context::Steps || context == Context::Key;
}

/// What follows a statement's word.
enum class Form : std::uint8_t {
  Numbers,      ///< `arity` of them. A list stands for as many as it holds.
  Step,         ///< The same, in braces or not.
  MaybeNumber,  ///< One, or none.
  Values,       ///< `arity` of them, of any kind.
  Points,       ///< Any number of [ x y z ], or one list of them.
  Word,         ///< A name or a path, bare or quoted.
  Text,         ///< The same, or a string that is worked out.
  Choice,       ///< One of `choices`, and then perhaps a number if `arity` is 1.
  Block,        ///< { body }
  NamedBlock,   ///< [name] { body }
  Material,     ///< [name] { body }, or a name alone.
  // Each of these has a syntax of its own.
  Define,
  Instance,
  Repeat,
  If,
  Else,
  Let,
  Param,
  Function,
  Print,
  Assert,
  Attach,
  Replace,
};

struct Rule {
  std::string_view spelling;
  Keyword keyword;
  Form form;
  int arity = 0;
  Context body = Context::None;
  bool is_list = false;           ///< A field that may be given more than once.
  std::string_view choices = {};  ///< A space stands between them.
  bool is_advised = true;         ///< Messages may offer it. One course's own spelling is not.
};

/// Whether the statement is only a word and its values, which a statement before it might take as
/// names.
constexpr bool may_be_tentative(const Rule& rule) {
  const bool is_flat = rule.form == Form::Numbers || rule.form == Form::Step ||
                       rule.form == Form::MaybeNumber || rule.form == Form::Choice ||
                       rule.form == Form::Text;
  return is_flat && rule.body == Context::None;
}

std::span<const Rule> rules_of(Context context);

/// Ignores letter case. Null if the word has no meaning there.
const Rule* find_rule(Context context, std::string_view word);

/// Finds a field of a block by the very spelling of its rule. Returns null if it has none.
const Rule* find_field(Keyword block, std::string_view word);

/// What stands between the braces of such a block.
Context body_of(Keyword block);

/// Returns all that may stand in the same block as this word.
std::vector<std::string_view> words_beside(std::string_view word);

/// Those that messages may offer.
std::vector<std::string_view> spellings_of(Context context);

/// The blocks in which the word has a meaning, by their keywords.
std::vector<std::string_view> blocks_that_take(std::string_view word);

bool is_keyword(std::string_view word);

}  // namespace nr
