#include "language/syntax/private_words.h"

#include <algorithm>
#include <array>

#include "base/text.h"
#include "language/syntax/lenient.h"

namespace nr {
namespace {

// What may follow a private word, besides a count of plain numbers.
constexpr int kBraces = -1;
constexpr int kFinishName = -2;
constexpr int kCountedPoints = -3;

/// These are in the order of `Finish`.
constexpr std::array<std::string_view, 4> kFinishNames{
    "DIFF diffuse lambert lambertian matte",
    "SPEC specular mirror metal REFL reflect reflection reflective",
    "REFR refract refraction refractive glass dielectric transparent",
    "emission emissive emitter light"};

struct PrivateRow {
  /// The blocks of ours that it stands in. `Group` stands for all that hold nodes.
  std::string_view blocks;
  /// Letter case and '_' play no part, and a '*' stands for any beginning.
  std::string_view spellings;
  int follows;
  /// Our word for it; or with a keyword of its own, what it means.
  std::string_view meaning;
  std::optional<Keyword> keyword = std::nullopt;
};

constexpr std::string_view kAllLights = "PointLight SpotLight DirectionalLight AreaLight";
constexpr std::string_view kPatches = "Rectangle AreaLight";

constexpr std::array<PrivateRow, 41> kPrivateRows{{
    {"Materials", "*Material", kBraces, "Material"},
    {"Materials", kFinishNames[0], kBraces, "Material"},
    {"Materials", kFinishNames[1], kBraces, "Material"},
    {"Materials", kFinishNames[2], kBraces, "Material"},
    {"Materials", kFinishNames[3], kBraces, "Material"},
    {"Material", "color colour albedo baseColor reflectance attenuation Kd", 3, "diffuseColor"},
    {"Material", "Ks", 3, "specularColor"},
    {"Material", "Ns", 1, "exponent"},
    {"Material", "reflectColor reflectionColor", 3, "reflectiveColor"},
    {"Material", "transmittance transmissionColor refractColor refractiveColor", 3,
     "transparentColor"},
    {"Material",
     "emission emissionColor emissive emit emitColor emittance radiance glow shine Ke Le", 3,
     "emissiveColor"},
    {"Material", "refractiveIndex refractIndex refractionIndex refr ior eta iota Ni n", 1,
     "indexOfRefraction"},
    {"Material", "type materialType", kFinishName, "matt, mirror or glass", Keyword::Finish},
    {"Material", "type ratio", 3, "the weights of matt, mirror and glass", Keyword::Weights},
    {"Material", kFinishNames[0], 0, "matt", Keyword::Finish},
    {"Material", kFinishNames[1], 0, "a mirror", Keyword::Finish},
    {"Material", kFinishNames[2], 0, "glass", Keyword::Finish},
    {"Material", kFinishNames[3], 0, "glowing", Keyword::Finish},

    {"Group", "*Camera", kBraces, "PerspectiveCamera"},
    {"PerspectiveCamera", "apertureSize lensDiameter", 1, "aperture"},
    {"PerspectiveCamera", "lensRadius apertureRadius", 1, "half of 'aperture'",
     Keyword::LensRadius},
    {"PerspectiveCamera",
     "focusDistance focusDist focusLength focalDistance focalDist focalLength focal flength", 1,
     "'focus'", Keyword::FocusDistance},

    {"Group", "Light", kBraces, "PointLight"},
    {"Group",
     "RectLight RectangleLight RectangularLight QuadLight SquareLight PlaneLight DiskLight "
     "DiscLight CircleLight SphereLight",
     kBraces, "AreaLight"},
    {kAllLights, "colour emission emissionColor emitColor radiance intensity power", 3, "color"},
    {kAllLights, "intensity strength", 1, "a factor on 'color'", Keyword::Intensity},
    {"SpotLight", "maxAngle cutoff cutoffAngle outerAngle halfAngle", 1, "half of 'angle'",
     Keyword::HalfAngle},
    {"AreaLight", "normal", 3, "direction"},
    {"AreaLight", "radius", 1, "the radius of a disc, or with no direction of a ball",
     Keyword::RoundSize},
    {"AreaLight", "area", 1, "the area of a square", Keyword::Area},

    {"Group", "Quad Rect Square Parallelogram", kBraces, "Rectangle"},
    {"Rectangle", "direction", 3, "normal"},
    {kPatches, "position pos", 3, "'center', or beside two edges as their corner", Keyword::Corner},
    {kPatches, "corner origin Q", 3, "the corner of two edges", Keyword::Corner},
    {kPatches, "u v uvec vvec edge1 edge2 edgeU edgeV e1 e2 dirX dirY", 3, "an edge",
     Keyword::Edge},
    {kPatches, "vertex0 vertex1 vertex2 vertex3 v0 v1 v2 v3 v4 p0 p1 p2 p3 p4 a b c d min max", 3,
     "a corner", Keyword::Vertex},
    {kPatches, "width", 1, "the first side of 'size'", Keyword::Side},
    {kPatches, "height length", 1, "the second side of 'size'", Keyword::SecondSide},
    {kPatches, "size side", 1, "the side of a square", Keyword::Side},

    {"TriangleMesh", "smooth", 0, "'smooth on'", Keyword::Smooth},
    {"BezierCurve", "controls", kCountedPoints, "a count, and then points", Keyword::Controls},
}};

bool is_spelt(std::string_view word, std::string_view spellings) {
  std::string plain = lower_case(word);
  std::erase(plain, '_');
  const std::vector<std::string_view> all = words_of(spellings);
  return std::any_of(all.begin(), all.end(), [&](std::string_view spelling) {
    return spelling.starts_with('*') ? plain.ends_with(lower_case(spelling.substr(1)))
                                     : equal_ignoring_case(plain, spelling);
  });
}

PrivateWord private_word_of(const PrivateRow& row, Context context) {
  PrivateWord word{{}, std::string(row.meaning)};
  if (!row.keyword) {
    word = {*find_rule(context, row.meaning), quote(row.meaning)};
  } else if (row.follows >= 0) {
    word.rule = {{}, *row.keyword, Form::Numbers, row.follows};
  } else {
    word.rule = {{}, *row.keyword, row.follows == kFinishName ? Form::Word : Form::Points};
  }
  word.rule.is_list = true;  // A student's parser may tell apart two words that are one here.
  return word;
}

using PrivateWords = std::vector<std::pair<const PrivateRow*, PrivateWord>>;

const PrivateWords& private_words_in(Context context) {
  static const auto kByContext = [] {
    std::array<PrivateWords, static_cast<std::size_t>(Context::None) + 1> words;
    for (const PrivateRow& row : kPrivateRows) {
      for (const std::string_view block : words_of(row.blocks)) {
        const Context body = find_rule(Context::Group, block)->body;
        words[static_cast<std::size_t>(body)].emplace_back(&row, private_word_of(row, body));
      }
    }
    return words;
  }();
  return kByContext[static_cast<std::size_t>(holds_nodes(context) ? Context::Group : context)];
}

bool is_followed_by(int follows, Lexer lexer) {
  if (follows == kBraces) {
    return lexer.peek().is("{") && !holds_a_block(lexer);
  }
  if (follows == kFinishName) {
    return finish_named(lexer.peek().text).has_value();
  }
  int numbers = 0;
  Token token = lexer.next();
  for (; parse_number(token.text); token = lexer.next()) {
    ++numbers;
  }
  return follows == kCountedPoints ? numbers == 1 && token.is("[") : numbers == follows;
}

}  // namespace

const PrivateWord* take_private_word(std::string_view word, Context context, Lexer& lexer) {
  for (const auto& [row, known] : private_words_in(context)) {
    if (is_spelt(word, row->spellings) && is_followed_by(row->follows, lexer)) {
      if (row->follows == kCountedPoints) {
        lexer.next();
      }
      return &known;
    }
  }
  return nullptr;
}

std::optional<Finish> finish_named(std::string_view word) {
  constexpr std::string_view kEnding = "material";
  word.remove_suffix(lower_case(word).ends_with(kEnding) ? kEnding.size() : 0);
  for (std::size_t i = 0; i < kFinishNames.size(); ++i) {
    if (is_spelt(word, kFinishNames[i])) {
      return static_cast<Finish>(i);
    }
  }
  return std::nullopt;
}

}  // namespace nr
