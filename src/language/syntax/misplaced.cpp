#include "language/syntax/misplaced.h"

#include <fmt/format.h>

#include <array>

#include "base/suggest.h"
#include "base/text.h"

namespace nr {
namespace {

/// What people who know other tools type, and our word for it. No spelling check finds these.
constexpr std::array<std::pair<std::string_view, std::string_view>, 45> kOtherWords{{
    {"Cube", "Box"},
    {"Ball", "Sphere"},
    {"Polyhedron", "Mesh"},
    {"linear_extrude", "Extrude"},
    {"Prism", "Extrude"},
    {"vertices", "points"},
    {"points", "outline"},
    {"points", "controls"},
    {"height", "depth"},
    {"radius", "round"},
    {"Light", "PointLight"},

    {"Merge", "Union"},
    {"Intersect", "Intersection"},
    {"Subtract", "Difference"},
    {"For", "Repeat"},
    {"Loop", "Repeat"},
    {"Module", "Define"},
    {"Macro", "Define"},
    {"Func", "Function"},
    {"Echo", "Print"},
    {"Child", "Children"},
    {"Def", "Define"},
    {"Use", "Instance"},
    {"Call", "Instance"},
    {"Import", "Include"},
    {"Var", "Let"},
    {"Const", "Let"},
    {"Set", "Let"},
    {"Move", "Translate"},
    {"RotateX", "XRotate"},
    {"RotateY", "YRotate"},
    {"RotateZ", "ZRotate"},
    {"color", "diffuseColor"},
    {"colour", "diffuseColor"},
    {"diffuseColor", "color"},
    {"baseColor", "color"},

    {"emission", "emissiveColor"},
    {"ambient", "ambientLight"},
    {"position", "center"},
    {"center", "position"},

    {"file", "obj_file"},
    {"obj_file", "file"},
    {"target", "lookAt"},
    {"ior", "indexOfRefraction"},
    {"Parameter", "Param"},
}};

const Rule* likely_rule(std::string_view word, Context context) {
  for (const auto& [theirs, ours] : kOtherWords) {
    if (equal_ignoring_case(word, theirs) && find_rule(context, ours) != nullptr) {
      return find_rule(context, ours);
    }
  }
  const auto closest = closest_word(word, spellings_of(context));
  return closest ? find_rule(context, *closest) : nullptr;
}

std::string list_of(const std::vector<std::string_view>& words, std::string_view last_word) {
  return listed({words.begin(), words.end()}, last_word);
}

/// Returns advice for a word that stands next to the block that it belongs in.
std::optional<std::string> motion_advice(std::string_view word, Context context) {
  const Rule* step = find_rule(Context::Steps, word);
  if (step != nullptr && context == Context::Keyframes) {
    return fmt::format("{} stands in a key, as in key 0 {{ {} ... }}", quote(word), step->spelling);
  }
  if (step != nullptr && context == Context::Key) {
    return "a key is one still pose, so it cannot hold Keyframes; write them one after the other";
  }
  if (context == Context::Skeleton && find_rule(Context::Clip, word) != nullptr) {
    return fmt::format("{} stands in a Clip, as in Clip {{ {} ... }}", quote(word), word);
  }
  if (context == Context::Skeleton && find_rule(Context::Group, word) != nullptr) {
    return fmt::format("{} stands before the Skeleton, or in a block such as Bone head {{ ... }}",
                       quote(word));
  }
  if (context == Context::Model && find_rule(Context::Part, word) != nullptr) {
    return fmt::format("{} stands outside the Model, or in a block such as Part head {{ ... }}",
                       quote(word));
  }
  return std::nullopt;
}

Misplaced among_fields(std::string_view word, Context context, std::string_view block) {
  if (const std::optional<std::string> advice = motion_advice(word, context)) {
    return {*advice};
  }
  if (const Rule* rule = find_rule(Context::Transform, word);
      rule != nullptr && context != Context::Materials && !holds_only_steps(context)) {
    if (is_step(rule->keyword)) {
      return {
          fmt::format("{} cannot stand in {}; put a Transform around it, as in "
                      "Transform {{ {} ...  {} {{ ... }} }}",
                      quote(word), block, rule->spelling, block)};
    }
    if (is_material(rule->keyword) || rule->keyword == Keyword::MaterialIndex) {
      return {fmt::format("{} cannot stand in {}; write it before the shape", quote(word), block)};
    }
  }
  const std::string unknown = fmt::format("unknown field {} in {}", quote(word), block);
  if (const Rule* meant = likely_rule(word, context)) {
    return {fmt::format("{}; did you mean '{}'?", unknown, meant->spelling), meant, true};
  }
  if (context == Context::Text && likely_rule(word, Context::Phong) == nullptr) {
    return {unknown + ", which takes " + list_of(spellings_of(context), "and") +
                "; words with spaces go in quotes, as in text \"Hello world\"",
            nullptr, true};
  }
  if (context == Context::Mesh && likely_rule(word, Context::TriangleMesh) != nullptr) {
    return {unknown + "; a file's mesh is TriangleMesh { obj_file PATH }", nullptr, true};
  }
  if (context == Context::Phong && find_rule(Context::Physical, word) != nullptr) {
    return {unknown + "; PhysicalMaterial has it", nullptr, true};
  }
  const bool is_paint = context != Context::Phong && likely_rule(word, Context::Phong) != nullptr &&
                        context >= Context::FirstShape && context <= Context::Grid;
  return {is_paint ? unknown +
                         "; set a Material before the shape, as in "
                         "Material { diffuseColor 1 0 0 }"
                   : unknown + ", which takes " + list_of(spellings_of(context), "and"),
          nullptr, true};
}

Misplaced among_nodes(std::string_view word, Context context) {
  if (const Rule* rule = find_rule(Context::File, word)) {
    return {
        fmt::format("{} stands only at a file's top level; move it out of this block", quote(word)),
        rule};
  }
  if (const Rule* rule = find_rule(Context::Steps, word)) {
    return {fmt::format("{} is a step, and stands at the start of a Transform, as in "
                        "Transform {{ {} ...  Sphere {{ }} }}",
                        quote(word), rule->spelling),
            rule};
  }
  if (const Rule* rule = find_rule(Context::Node, word)) {
    return {fmt::format("{} stands in a Node, as in Node {{ {} {{ ... }} }}", quote(word),
                        rule->spelling),
            rule};
  }
  if (const auto blocks = blocks_that_take(word); !blocks.empty()) {
    return {fmt::format("{} is a field of {}, and stands between the braces of one", quote(word),
                        list_of(blocks, "or"))};
  }
  const std::string unknown = "unknown statement " + quote(word);
  if (const Rule* meant = likely_rule(word, context)) {
    return {fmt::format("{}; did you mean '{}'?", unknown, meant->spelling), meant, true};
  }
  return {unknown +
              "; expected a shape, a light, a camera, or a word such as Group, Transform, "
              "Material or Instance",
          nullptr, true};
}

}  // namespace

Misplaced explain_misplaced(const Token& token, Context context, std::string_view block) {
  const std::string_view word = token.text;
  if (token.is("{")) {
    return {"this '{' has no word before it; write 'Group {'"};
  }
  if (token.kind == TokenKind::Quoted && context == Context::Text) {
    return {fmt::format("this string needs its field's word, as in text \"{}\"", printable(word))};
  }
  if (!token.is_word() || word == ";") {
    return {quote(word) + " cannot stand here; remove it"};
  }
  if (word.size() == 1 && word.find_first_of("+-*/%^") == 0) {
    return {quote(word) + " cannot stand here; arithmetic goes in parentheses, as in (2 * r)"};
  }
  if (equal_ignoring_case(word, "ElseIf") || equal_ignoring_case(word, "Elif")) {
    return {"write 'Else If', as two words", find_rule(context, "If")};
  }
  if (context == Context::Suite) {
    return {"unknown statement " + quote(word) +
                "; a suite is a list of Case NAME { scene PATH  reference PATH }",
            likely_rule(word, context)};
  }
  return holds_nodes(context) ? among_nodes(word, context) : among_fields(word, context, block);
}

}  // namespace nr
