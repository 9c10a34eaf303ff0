#include "language/syntax/grammar.h"

#include <algorithm>
#include <array>
#include <cassert>

#include "base/text.h"
#include "scene/settings.h"

#include "scene/materials/phong.h"
#include "scene/shapes/shape.h"

namespace nr {
namespace {

using Rules = std::vector<Rule>;
using K = Keyword;

Rules operator+(Rules a, const Rules& b) {
  a.insert(a.end(), b.begin(), b.end());
  return a;
}

Rule numbers(std::string_view spelling, Keyword keyword, int arity) {
  return {spelling, keyword, Form::Numbers, arity};
}

Rule step(std::string_view spelling, Keyword keyword, int arity) {
  return {spelling, keyword, Form::Step, arity};
}

Rule word(std::string_view spelling, Keyword keyword) {
  return {spelling, keyword, Form::Word};
}

Rule text(std::string_view spelling, Keyword keyword) {
  return {spelling, keyword, Form::Text};
}

Rule choice(std::string_view spelling, Keyword keyword, std::string_view choices = "on off") {
  return {spelling, keyword, Form::Choice, 0, Context::None, false, choices};
}

Rule block(std::string_view spelling, Keyword keyword, Context body) {
  return {spelling, keyword, Form::Block, 0, body};
}

Rule node(std::string_view spelling, Keyword keyword, Context body) {
  return {spelling, keyword, Form::NamedBlock, 0, body};
}

Rule list(Rule rule) {
  rule.is_list = true;
  return rule;
}

Rule unadvised(Rule rule) {
  rule.is_advised = false;
  return rule;
}

Rule ignored(std::string_view spelling, Form form, int arity = 0) {
  return unadvised(list({spelling, K::Ignored, form, arity}));
}

template <class Id>
Id nth(Id first, std::size_t index) {
  return static_cast<Id>(static_cast<std::size_t>(first) + index);
}

/// Gives each word a keyword of its own. Only the making of the table calls this.
Keyword named_field(std::string_view spelling) {
  static std::vector<std::string_view> spellings;
  if (std::find(spellings.begin(), spellings.end(), spelling) == spellings.end()) {
    spellings.push_back(spelling);
  }
  assert(static_cast<std::size_t>(K::FirstNamedField) + spellings.size() <= UINT8_MAX);
  const auto found = std::find(spellings.begin(), spellings.end(), spelling);
  return nth(K::FirstNamedField, static_cast<std::size_t>(found - spellings.begin()));
}

Rule numbers(std::string_view spelling, int arity) {
  return numbers(spelling, named_field(spelling), arity);
}

Rules recorded(const FieldRecorder& recorder) {
  Rules rules;
  for (const auto& [spelling, arity] : recorder.fields()) {
    rules.push_back(arity > 0 ? numbers(spelling, arity) : choice(spelling, named_field(spelling)));
  }
  return rules;
}

Rules shapes() {
  Rules rules;
  for (const ShapeStatement& statement : shape_statements()) {
    assert(nth(K::FirstShape, rules.size()) <= K::LastShape);
    rules.push_back(node(statement.word, nth(K::FirstShape, rules.size()),
                         nth(Context::FirstShape, rules.size())));
  }
  return rules;
}

Context context_of_shape(std::string_view spelling) {
  return nth(Context::FirstShape, shape_statement_index(spelling));
}

Rules still_steps() {
  return {step("Translate", K::Translate, 3),
          step("Scale", K::Scale, 3),
          step("UniformScale", K::UniformScale, 1),
          step("XRotate", K::XRotate, 1),
          step("YRotate", K::YRotate, 1),
          step("ZRotate", K::ZRotate, 1),
          step("Rotate", K::Rotate, 4),
          step("Quaternion", K::Quaternion, 4),
          step("Matrix", K::Matrix, 16),
          step("Matrix4f", K::Matrix4f, 16),
          {"Attach", K::Attach, Form::Attach},
          block("LookAt", K::LookAt, Context::LookAt),
          unadvised(step("x_rotate", K::XRotate, 1)),
          unadvised(step("y_rotate", K::YRotate, 1)),
          unadvised(step("z_rotate", K::ZRotate, 1))};
}

Rules steps() {
  return still_steps() + Rules{block("Keyframes", K::Keyframes, Context::Keyframes)};
}

Rules materials() {
  return {{"Material", K::Material, Form::Material, 0, Context::Phong},
          {"PhongMaterial", K::Material, Form::Material, 0, Context::Phong},
          node("PhysicalMaterial", K::PhysicalMaterial, Context::Physical),
          node("Checkerboard", K::Checkerboard, Context::Checkerboard),
          node("Noise", K::Noise, Context::Noise),
          node("Marble", K::Marble, Context::Grain),
          node("Wood", K::Wood, Context::Grain)};
}

Rules curves() {
  return {node("BezierCurve", K::BezierCurve, Context::Curve),
          node("BsplineCurve", K::BsplineCurve, Context::Curve),
          node("Polyline", K::Polyline, Context::Curve)};
}

Rules components() {
  return {block("Component<Object>", K::ObjectComponent, Context::ObjectComponent),
          block("Component<Light>", K::LightComponent, Context::LightComponent),
          block("Component<Material>", K::MaterialComponent, Context::MaterialComponent)};
}

Rules leaves() {
  return {node("TriangleMesh", K::TriangleMesh, Context::TriangleMesh),
          node("Model", K::Model, Context::Model),
          node("RevSurface", K::RevSurface, Context::RevSurface),
          node("Extrude", K::Extrude, Context::Extrude),
          node("Text", K::Text, Context::Text),
          node("Mesh", K::Mesh, Context::Mesh),
          node("Grid", K::Grid, Context::Grid),
          node("DirectionalLight", K::DirectionalLight, Context::DirectionalLight),
          node("PointLight", K::PointLight, Context::PointLight),
          node("SpotLight", K::SpotLight, Context::SpotLight),
          node("AreaLight", K::AreaLight, Context::AreaLight),
          node("PerspectiveCamera", K::PerspectiveCamera, Context::PerspectiveCamera),
          node("OrthographicCamera", K::OrthographicCamera, Context::OrthographicCamera),
          unadvised(node("Camera", K::PerspectiveCamera, Context::PerspectiveCamera)),
          block("Background", K::Background, Context::Background)};
}

Rules graph() {
  const Rules branches{node("Transform", K::Transform, Context::Transform),
                       node("Group", K::Group, Context::Group),
                       {"Instance", K::Instance, Form::Instance},
                       {"Children", K::Children, Form::Block}};
  const Rules others{{"Repeat", K::Repeat, Form::Repeat, 1, Context::Group},
                     {"If", K::If, Form::If, 1},
                     {"Else", K::Else, Form::Else},
                     {"Let", K::Let, Form::Let, 1},
                     {"Print", K::Print, Form::Print},
                     {"Assert", K::Assert, Form::Assert},
                     word("Include", K::Include),
                     numbers("MaterialIndex", K::MaterialIndex, 1),
                     block("Materials", K::Materials, Context::Materials),
                     block("Lights", K::Lights, Context::Group),
                     numbers("numObjects", K::Count, 1),
                     numbers("numLights", K::Count, 1),
                     numbers("num_objects", K::Count2003, 1),
                     node("Node", K::Node, Context::Node),
                     block("Scene", K::Node, Context::Node)};
  const Rules motion{node("Joint", K::Joint, Context::Joint),
                     block("Reach", K::Reach, Context::Reach),
                     node("Skeleton", K::Skeleton, Context::Skeleton)};
  const Rules solids{node("Union", K::Union, Context::Group),
                     node("Intersection", K::Intersection, Context::Group),
                     node("Difference", K::Difference, Context::Group)};
  return branches + solids + shapes() + leaves() + curves() + materials() + others + motion;
}

Rules declarations() {
  return {{"Define", K::Define, Form::Define, 0, Context::Group},
          {"Function", K::Function, Form::Function},
          {"Param", K::Param, Form::Param, 1},
          node("Track", K::Track, Context::Track),
          block("Settings", K::Settings, Context::Settings),
          word("Edition", K::Edition)};
}

Rules phong_fields() {
  FieldRecorder recorder;
  read_phong(recorder, {}, nullptr);
  return recorded(recorder) + Rules{numbers("shininess", named_field("exponent"), 1),
                                    numbers("refractionIndex", named_field("indexOfRefraction"), 1),
                                    text("texture", K::Texture),
                                    block("Noise", K::Noise, Context::Veins),
                                    unadvised(numbers("diffuse", named_field("diffuseColor"), 3)),
                                    unadvised(numbers("specular", named_field("specularColor"), 3)),
                                    ignored("bump", Form::Word),
                                    ignored("mipmap", Form::Numbers),
                                    ignored("linearInterpolation", Form::Numbers)};
}

Rules physical_fields() {
  FieldRecorder recorder;
  read_physical(recorder, {});
  return recorded(recorder) + Rules{text("texture", K::Texture),
                                    text("normalTexture", K::NormalTexture),
                                    text("roughnessTexture", K::RoughnessTexture)};
}

Rules pattern_fields() {
  return {list(word("material", K::Material)), list(numbers("materialIndex", K::MaterialIndex, 1)),
          block("Transform", K::Transform, Context::Steps)};
}

/// The fields share one keyword, so `read_settings` and not the parser finds one given twice.
Rules settings_fields() {
  Rules rules;
  for (const Setting& setting : setting_table()) {
    Rule rule = choice(setting.name, K::Setting, setting.values);
    rule.arity = setting.form == Setting::Form::ChoiceAndNumber ? 1 : 0;
    if (setting.form == Setting::Form::Numbers) {
      rule = numbers(setting.name, K::Setting, static_cast<int>(words_of(setting.values).size()));
    } else if (setting.form == Setting::Form::Word) {
      rule = word(setting.name, K::Setting);
    }
    if (!setting.help.empty()) {
      rules.push_back(list(rule));
    }
  }
  return rules;
}

using Table = std::array<Rules, static_cast<std::size_t>(Context::None) + 1>;

Rules& row(Table& table, Context context) {
  return table[static_cast<std::size_t>(context)];
}

void add_shapes(Table& table) {
  for (const ShapeStatement& statement : shape_statements()) {
    FieldRecorder recorder;
    statement.read(recorder, statement.word);
    row(table, context_of_shape(statement.word)) = recorded(recorder);
  }
  const auto fields_of = [&](std::string_view shape) -> Rules& {
    return row(table, context_of_shape(shape));
  };
  for (const char* spelling : {"textCoord0", "textCoord1", "textCoord2"}) {
    fields_of("Triangle").push_back(ignored(spelling, Form::Numbers, 2));
  }
  row(table, Context::TriangleMesh) = {text("obj_file", K::ObjFile), choice("smooth", K::Smooth),
                                       choice("materials", K::UseMaterials)};
  row(table, Context::RevSurface) = curves() + Rules{numbers("profile", K::Ignored, 0)};
  row(table, Context::Curve) = {{"controls", K::Controls, Form::Points},
                                numbers("radius", K::Radius, 1)};
  row(table, Context::Extrude) = {{"outline", named_field("outline"), Form::Points},
                                  list({"hole", K::Hole, Form::Points}),
                                  numbers("depth", 1)};
  row(table, Context::Text) = {
      text("text", K::Characters), numbers("height", 1), numbers("depth", 1),
      choice("align", named_field("align"), "left center right"), text("font", K::Font)};
  row(table, Context::Mesh) = {{"points", named_field("points"), Form::Points},
                               {"faces", named_field("faces"), Form::Points},
                               choice("smooth", K::Smooth)};
  row(table, Context::ObjectComponent) =
      Rules{choice("type", K::Type, "sphere plane triangle mesh")} + fields_of("Sphere") +
      fields_of("Plane") + fields_of("Triangle") + row(table, Context::TriangleMesh);
  row(table, Context::Grid) = {
      numbers("min", 3), numbers("max", 3), numbers("numCells", K::NumCells, 3),
      block("rasterizeSphere", K::RasterizeSphere, context_of_shape("Sphere"))};
}

void add_lights_and_cameras(Table& table) {
  const Rule color = numbers("color", K::Color, 3);
  const Rule direction = numbers("direction", K::Direction, 3);
  const Rule angle = numbers("angle", K::Angle, 1);
  const Rule look_at = numbers("lookAt", K::To, 3);
  const Rule up = numbers("up", K::Up, 3);
  const Rules lamp{numbers("position", 3), color, numbers("attenuation", K::Attenuation, 3),
                   numbers("falloff", K::Falloff, 1), numbers("radius", 1)};
  const Rules camera{numbers("center", 3),
                     direction,
                     look_at,
                     up,
                     unadvised(numbers("width", K::Width, 1)),
                     unadvised(numbers("height", K::Height, 1))};
  row(table, Context::DirectionalLight) = {direction, color, numbers("spread", 1)};
  row(table, Context::AreaLight) = {numbers("center", 3), direction, numbers("size", 2), color};
  row(table, Context::PointLight) = lamp;
  row(table, Context::SpotLight) = lamp + Rules{direction, look_at, angle, numbers("softness", 1)};
  row(table, Context::PerspectiveCamera) =
      camera + Rules{angle, numbers("aperture", 1), numbers("focus", 1),
                     unadvised(numbers("fov", K::Angle, 1))};
  row(table, Context::LightComponent) = {choice("type", K::Type, "point directional"), color,
                                         direction, numbers("attenuation", K::Falloff, 1)};
  row(table, Context::OrthographicCamera) = camera + Rules{numbers("size", K::Size, 1)};
  row(table, Context::Background) = {color,
                                     numbers("ambientLight", K::AmbientLight, 3),
                                     numbers("horizon", 3),
                                     text("map", K::Map),
                                     numbers("strength", 1),
                                     text("cubeMap", K::CubeMap),
                                     unadvised(numbers("ambient_light", K::AmbientLight, 3)),
                                     unadvised(text("cube_map", K::CubeMap))};
  row(table, Context::LookAt) = {numbers("from", K::From, 3), numbers("to", K::To, 3), up};
}

void add_motion(Table& table) {
  const Rules timing{choice("interpolation", K::Interpolation, "step linear smooth"),
                     numbers("loop", K::Loop, 0)};
  const Rule file = text("file", K::File);
  row(table, Context::Track) = Rules{list({"key", K::Key, Form::Values, 2})} + timing;
  row(table, Context::Keyframes) = Rules{list({"key", K::Key, Form::Numbers, 1, Context::Key})} +
                                   timing + Rules{choice("rotation", K::Rotation, "slerp lerp")};
  row(table, Context::Key) = still_steps();
  row(table, Context::Joint) =
      Rules{numbers("axis", K::Axis, 3), numbers("angle", K::JointAngle, 1),
            numbers("slide", K::Slide, 3), numbers("offset", K::JointOffset, 1),
            numbers("limits", K::Limits, 2)} +
      graph();
  row(table, Context::Reach) = {text("effector", K::Effector), numbers("target", K::Target, 3),
                                numbers("orientation", K::Orientation, 4),
                                numbers("pole", K::Pole, 3), text("from", K::From)};
  row(table, Context::Skeleton) = {file, list(block("Clip", K::Clip, Context::Clip)),
                                   list(node("Bone", K::Bone, Context::Group))};
  row(table, Context::Model) = {file,
                                text("animation", K::Animation),
                                numbers("loop", K::Loop, 0),
                                text("only", K::Only),
                                list(node("Part", K::Part, Context::Part)),
                                list({"Replace", K::Replace, Form::Replace})};
  row(table, Context::Part) = steps() + graph() + Rules{numbers("hide", K::Hide, 0)};
  row(table, Context::Clip) = {file,
                               numbers("fps", K::Fps, 1),
                               numbers("frames", K::Frames, 2),
                               {"loop", K::Loop, Form::MaybeNumber},
                               numbers("at", K::At, 1),
                               numbers("blend", K::Blend, 1)};
}

Table make_table() {
  Table table;
  const Rules octaves{numbers("octaves", K::Octaves, 1)};
  const Rules waves{numbers("frequency", K::Frequency, 1), numbers("amplitude", K::Amplitude, 1)};
  row(table, Context::File) = graph() + declarations();
  row(table, Context::IncludedFile) = graph() + declarations() + steps();
  row(table, Context::Group) = graph();
  row(table, Context::Node) = graph() + components();
  row(table, Context::Transform) = steps() + graph();
  row(table, Context::Materials) = materials() + Rules{numbers("numMaterials", K::Count, 1)};
  row(table, Context::Steps) = steps();
  row(table, Context::Settings) = settings_fields();
  row(table, Context::Phong) = phong_fields();
  row(table, Context::Physical) = physical_fields();
  row(table, Context::Checkerboard) = pattern_fields() + Rules{numbers("size", K::Size, 1)};
  row(table, Context::Noise) = pattern_fields() + octaves;
  row(table, Context::Grain) = pattern_fields() + octaves + waves;
  row(table, Context::Veins) = Rules{list(numbers("color", K::Color, 3))} + octaves + waves;
  row(table, Context::MaterialComponent) = {numbers("index", K::Index, 1)};
  const Rules shared{word("edition", K::Edition),           word("options", K::Options),
                     numbers("tolerance", K::Tolerance, 1), numbers("stray", K::Stray, 1),
                     choice("statistical", K::Statistical), numbers("points", K::Marks, 1)};
  row(table, Context::Suite) = {list(node("Case", K::Case, Context::Case)),
                                block("Suite", K::Suite, Context::AllCases)};
  row(table, Context::AllCases) = shared;
  row(table, Context::Case) =
      Rules{word("scene", K::Scene), word("reference", K::Reference)} + shared;
  add_shapes(table);
  add_lights_and_cameras(table);
  add_motion(table);
  return table;
}

const Table& table() {
  static const Table kTable = make_table();
  return kTable;
}

}  // namespace

std::span<const Rule> rules_of(Context context) {
  return table()[static_cast<std::size_t>(context)];
}

const Rule* find_rule(Context context, std::string_view word) {
  for (const Rule& rule : rules_of(context)) {
    if (equal_ignoring_case(rule.spelling, word)) {
      return &rule;
    }
  }
  return nullptr;
}

Context body_of(Keyword block) {
  static const auto kBodies = [] {
    std::array<Context, UINT8_MAX + 1> bodies{};
    bodies.fill(Context::None);
    for (const Rules& rules : table()) {
      for (const Rule& rule : rules) {
        Context& body = bodies[static_cast<std::size_t>(rule.keyword)];
        body = std::min(body, rule.body);
      }
    }
    return bodies;
  }();
  return kBodies[static_cast<std::size_t>(block)];
}

const Rule* find_field(Keyword block, std::string_view word) {
  const std::span<const Rule> rules = rules_of(body_of(block));
  const auto found = std::find_if(rules.begin(), rules.end(),
                                  [&](const Rule& rule) { return rule.spelling == word; });
  return found != rules.end() ? &*found : nullptr;
}

std::vector<std::string_view> spellings_of(Context context) {
  std::vector<std::string_view> spellings;
  for (const Rule& rule : rules_of(context)) {
    if (rule.is_advised) {
      spellings.push_back(rule.spelling);
    }
  }
  return spellings;
}

std::vector<std::string_view> words_beside(std::string_view word) {
  std::vector<std::string_view> words;
  for (std::size_t i = 0; i < table().size(); ++i) {
    if (find_rule(static_cast<Context>(i), word) != nullptr) {
      std::ranges::copy(spellings_of(static_cast<Context>(i)), std::back_inserter(words));
    }
  }
  return words;
}

std::vector<std::string_view> blocks_that_take(std::string_view word) {
  std::vector<std::string_view> blocks;
  for (const Rule& rule : rules_of(Context::File)) {
    if (rule.is_advised && rule.spelling != "PhongMaterial" && rule.keyword != K::Node &&
        find_rule(rule.body, word) != nullptr) {
      blocks.push_back(rule.spelling);
    }
  }
  return blocks;
}

bool is_keyword(std::string_view word) {
  return std::any_of(table().begin(), table().end(), [&](const Rules& rules) {
    return std::any_of(rules.begin(), rules.end(),
                       [&](const Rule& rule) { return equal_ignoring_case(rule.spelling, word); });
  });
}

}  // namespace nr
