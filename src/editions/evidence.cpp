#include "editions/evidence.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "base/text.h"
#include "formats/cube_faces.h"

namespace nr {
namespace {

struct Telltale {
  bool is_there;
  std::string_view edition;
  std::string_view reason;
};

/// The first that is there decides.
std::vector<Telltale> telltales_in(const Evidence& file) {
  if (file.has("Scene")) {
    return {{true, "gloo", "it has a Scene block"}};
  }
  if (!file.has("numObjects") && !file.has("num_objects") && !file.has("numLights") &&
      !file.has("numMaterials")) {
    return {};
  }
  return {{file.has("width"), "tsinghua", "its camera has a width"},
          {file.has("num_objects"), "mit2003", "it writes num_objects"},
          {file.has("refractionIndex"), "mit2012-a5", "it writes refractionIndex"},
          {file.has_noise_in_material, "mit2012-a5", "it has a Noise inside a material"},
          {file.cube_face_ending == ".bmp", "mit2012-a5", "its cube map is of BMP files"},
          {file.has("falloff"), "mit2016", "it writes falloff"},
          {file.cube_face_ending == ".png", "mit2016", "its cube map is of PNG files"},
          {file.has("shininess"), "mit2012-a4", "it writes shininess"}};
}

/// The ways in which two editions' pictures of this file may differ, in a reader's words.
std::vector<std::string> differences(const Conventions& a, const Conventions& b,
                                     const Evidence& file, bool is_exacting) {
  const bool is_glossy = file.has("specularColor");
  const std::vector<std::pair<bool, std::string_view>> checks{
      {is_glossy && a.highlight != b.highlight, "highlights"},
      {is_glossy && a.specular_reflects != b.specular_reflects, "mirrors"},
      {file.has("falloff") && a.falloff_adds_one != b.falloff_adds_one, "falloff"},
      {file.has("TriangleMesh") &&
           (a.mesh_normals > MeshNormals::Flat || b.mesh_normals > MeshNormals::Flat) &&
           a.mesh_normals != b.mesh_normals,
       "mesh normals"},
      {file.has_tilted_camera && a.projection.axes != b.projection.axes, "the tilted camera"},
      {file.has("Matrix") &&
           (a.matrix_by_columns != b.matrix_by_columns || a.matrix_acts_last != b.matrix_acts_last),
       "Matrix"},
      {!file.has("Lights") && a.unlit != b.unlit, "the light of a scene that has none"},
      {is_exacting && a.projection.grid != b.projection.grid, "where a pixel's ray goes"},
      {is_exacting && a.rounding != b.rounding, "rounding"}};
  std::vector<std::string> found;
  for (const auto& [differs, what] : checks) {
    if (differs) {
      found.emplace_back(what);
    }
  }
  return found;
}

bool can_read(const Conventions& course, const Evidence& file) {
  // A course that divides by the falloff has no use for a point light without one.
  const bool lacks_falloff =
      !course.falloff_adds_one && file.has("PointLight") && !file.has("falloff");
  const bool lacks_size = speaks(course, "width") && !file.has("width");
  return course.is_course && !lacks_falloff && !lacks_size &&
         std::all_of(file.words.begin(), file.words.end(),
                     [&](std::string_view word) { return speaks(course, word); });
}

Vector literal_vector(const Statement& camera, Keyword keyword) {
  const std::optional<Statement> field = camera.field(keyword);
  return field && field->operands().size() == 3
             ? Vector{field->operands()[0].literal, field->operands()[1].literal,
                      field->operands()[2].literal}
             : Vector{};
}

void note(const Statement& statement, Evidence& evidence) {
  if (statement.keyword() == Keyword::Material) {
    evidence.has_noise_in_material |= statement.contains(Keyword::Noise);
  } else if (statement.keyword() == Keyword::PerspectiveCamera) {
    evidence.has_tilted_camera = dot(literal_vector(statement, Keyword::Direction),
                                     literal_vector(statement, Keyword::Up)) != 0;
  } else if (statement.keyword() == Keyword::CubeMap && !statement.is_damaged()) {
    const std::vector<FoundFile> faces =
        find_cube_faces(statement.name(), statement.span().file->path());
    evidence.cube_face_ending =
        faces.empty() ? "" : lower_case(faces.front().path.extension().string());
  }
}

}  // namespace

bool Evidence::has(std::string_view word) const {
  return std::any_of(words.begin(), words.end(),
                     [&](std::string_view own) { return equal_ignoring_case(own, word); });
}

Evidence gather_evidence(const Tree& tree) {
  Evidence evidence;
  // A file of a million objects spells each keyword one way, so this spares most lookups.
  std::array<std::string_view, UINT8_MAX + 1> latest_spellings;
  for (std::uint32_t i = 1; i < tree.entries.size(); ++i) {
    const Statement statement(tree, i);
    const Keyword keyword = statement.keyword();
    std::string_view& latest = latest_spellings[static_cast<std::size_t>(keyword)];
    const bool has_own_word = keyword != Keyword::Skipped && keyword != Keyword::Parameter &&
                              keyword != Keyword::Argument && !is_private_field(keyword);
    if (has_own_word && latest != statement.word()) {
      latest = statement.word();
      evidence.words.insert(latest);
    }
    note(statement, evidence);
  }
  return evidence;
}

std::optional<Edition> told_by(const Evidence& evidence) {
  for (const Telltale& telltale : telltales_in(evidence)) {
    if (telltale.is_there) {
      return Edition{*find_edition(telltale.edition), std::string(telltale.reason)};
    }
  }
  return std::nullopt;
}

std::string doubt_about(const Conventions& taken, const Evidence& evidence, bool is_exacting) {
  std::vector<std::string> others;
  std::vector<std::string> ways;
  const bool is_of_a_course = !telltales_in(evidence).empty();
  for (const Conventions& other : editions()) {
    const bool is_candidate = is_of_a_course && can_read(other, evidence);
    const auto found = is_candidate ? differences(taken, other, evidence, is_exacting)
                                    : std::vector<std::string>{};
    if (is_candidate && other.name != taken.name) {
      others.emplace_back(other.name);
    }
    std::copy_if(found.begin(), found.end(), std::back_inserter(ways), [&](const std::string& way) {
      return std::find(ways.begin(), ways.end(), way) == ways.end();
    });
  }
  if (ways.empty()) {
    return {};
  }
  // Naming a course brings its defaults too, which a command line with -input already has.
  return fmt::format(
      "the edition {} was taken, but this file could be of {}, which {} in {}; to pick another, "
      "add --edition {}{}",
      taken.name, listed(others, "or"), others.size() == 1 ? "differs" : "differ", listed(ways),
      others.front(), is_exacting ? "" : ", with your own --size, --shadows and --bounces");
}

}  // namespace nr
