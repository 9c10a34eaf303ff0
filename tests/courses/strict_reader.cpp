#include "courses/strict_reader.h"

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <map>
#include <regex>
#include <set>
#include <sstream>
#include <vector>

namespace nr::test {
namespace {

using StrictPath = std::filesystem::path;

/// Each word, and the form of what follows it. In a form, `f` is a number, `+` one above 0, `v`
/// three numbers, `m` the index of an earlier material, `obj`, `bmp` and `sky` paths, and any other
/// word itself.
using Forms = std::map<std::string, std::string>;

struct Course {
  Forms cameras{{"PerspectiveCamera", "{ center v direction v up v angle + }"}};
  Forms background{{"color", "v"}, {"ambientLight", "v"}};
  std::string light_tail;  ///< The form of what a point light may add.
  bool needs_light_tail = false;
  Forms material{{"diffuseColor", "v"}, {"specularColor", "v"}};
  Forms patterns;
  Forms steps{
      {"Translate", "v"}, {"Scale", "v"}, {"XRotate", "f"}, {"YRotate", "f"}, {"ZRotate", "f"}};
  std::string corner = "[0-9]+";
  std::string sky_ending;
  bool has_nodes = false;
};

Course early_course() {
  Course course;
  course.cameras["OrthographicCamera"] = "{ center v direction v up v size + }";
  course.light_tail = "attenuation v";
  course.material.insert({{"exponent", "f"},
                          {"reflectiveColor", "v"},
                          {"transparentColor", "v"},
                          {"indexOfRefraction", "f"}});
  course.patterns["Checkerboard"] = "materialIndex m materialIndex m }";
  return course;
}

Course later_course() {
  Course course;
  course.material["shininess"] = "f";
  course.corner = "[0-9]+(/[0-9]+)?";
  return course;
}

Course node_course() {
  Course course = later_course();
  course.has_nodes = true;
  course.cameras = {{"Camera", "{ center v direction v up v fov + }"}};
  course.background = {{"color", "v"}, {"ambient_light", "v"}, {"cube_map", "sky"}};
  course.material = {{"diffuse", "v"}, {"specular", "v"}, {"shininess", "f"}};
  course.steps = {
      {"translate", "v"}, {"scale", "v"}, {"x_rotate", "f"}, {"y_rotate", "f"}, {"z_rotate", "f"}};
  course.sky_ending = ".png";
  return course;
}

std::map<std::string, Course> strict_courses() {
  std::map<std::string, Course> all{{"gloo", node_course()}};
  Course& f03 = all["mit2003"] = early_course();
  for (auto& step : f03.steps) {
    step.second = "{ " + step.second + " }";
  }
  f03.patterns["Checkerboard"] = "materialIndex m materialIndex m size + }";

  Course& f04 = all["mit2004"] = early_course();
  f04.patterns["Noise"] = "materialIndex m materialIndex m octaves f }";
  f04.patterns["Marble"] = f04.patterns["Wood"] =
      "materialIndex m materialIndex m octaves f frequency f amplitude f }";

  (all["aalto"] = early_course()).corner = "[0-9]+//[0-9]+";

  Course& a4 = all["mit2012-a4"] = later_course();
  a4.material["texture"] = "bmp";

  Course& f16 = all["mit2016"] = later_course();
  f16.background["cubeMap"] = "sky";
  f16.sky_ending = ".png";
  f16.light_tail = "falloff +";
  f16.needs_light_tail = true;

  Course& a5 = all["mit2012-a5"] = a4;
  a5.background["cubeMap"] = "sky";
  a5.sky_ending = ".bmp";
  a5.light_tail = "falloff f";
  a5.material["refractionIndex"] = "f";
  a5.material["Noise"] = "{ color v color v octaves f frequency f amplitude f }";

  Course& tsinghua = all["tsinghua"] = a4;
  tsinghua.cameras["PerspectiveCamera"] = "{ center v direction v up v angle + width + height + }";
  tsinghua.background.erase("ambientLight");
  return all;
}

void insist(bool is_so, const std::string& fault) {
  if (!is_so) {
    throw std::runtime_error(fault);
  }
}

std::string contents_of(const StrictPath& path) {
  std::ifstream file(path, std::ios::binary);
  insist(file.good(), "no file " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

std::vector<std::string> split_at_spaces(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

float c_float(const std::string& word) {
  char* end = nullptr;
  const float number = std::strtof(word.c_str(), &end);
  insist(!word.empty() && *end == '\0' && std::isfinite(number), "not a number: " + word);
  return number;
}

void check_corner(const std::string& corner, std::map<std::string, long>& counts) {
  const auto in_range = [&](const std::string& index, const std::string& kind) {
    insist(std::stol(index) >= 1 && std::stol(index) <= counts[kind], "no " + kind + " " + index);
  };
  in_range(corner, "v");
  if (const std::size_t slash = corner.rfind('/'); slash != std::string::npos) {
    in_range(corner.substr(slash + 1), corner[slash - 1] == '/' ? "vn" : "vt");
  }
}

void check_obj(const StrictPath& path, const Course& course) {
  const std::string text = contents_of(path);
  insist(path.extension() == ".obj" && text.ends_with('\n'), "no .obj, or no last newline");
  std::map<std::string, std::size_t> lengths{{"v", 4}, {"f", 4}};
  if (course.corner.find('/') != std::string::npos) {
    lengths.insert({{"vt", 3}, {"vn", 4}});
  }
  const std::regex corner(course.corner);
  std::map<std::string, long> counts;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const std::vector<std::string> words = split_at_spaces(line);
    insist(!words.empty() && lengths[words[0]] == words.size(), "a bad line: " + line);
    insist(words[0] == "f" || counts["f"] == 0, "a vertex after a face");
    for (std::size_t i = 1; i < words.size(); ++i) {
      if (words[0] == "f") {
        insist(std::regex_match(words[i], corner), "a bad corner: " + words[i]);
        check_corner(words[i], counts);
      } else {
        c_float(words[i]);
      }
    }
    ++counts[words[0]];
  }
  insist(counts["f"] > 0, "no face");
}

void check_picture(const StrictPath& path, const std::string& ending) {
  constexpr std::size_t kBitsInPixel = 28;
  const std::string bytes = contents_of(path);
  const bool is_right = ending == ".png" ? bytes.starts_with("\x89PNG")
                                         : bytes.starts_with("BM") && bytes.at(kBitsInPixel) == 24;
  insist(is_right && path.extension() == ending, "not a plain " + ending);
}

class StrictReader {
 public:
  StrictReader(Course course, const std::string& text, StrictPath folder)
      : course_(std::move(course)), words_(split_at_spaces(text)), folder_(std::move(folder)) {}

  void read_file() {
    bool has_camera = false;
    while (next_ < words_.size()) {
      if (read_one_of(course_.cameras)) {
        has_camera = true;
      } else if (accept("Background")) {
        read_any_of(course_.background);
      } else if (accept("Materials")) {
        read_list("numMaterials", &StrictReader::read_material);
      } else if (course_.has_nodes) {
        read("Scene");
        read_node();
      } else if (accept("Lights")) {
        read_list("numLights", &StrictReader::read_light);
      } else {
        read("Group");
        read_list("numObjects", &StrictReader::read_member);
      }
    }
    insist(has_camera, "no camera");
  }

 private:
  std::string peek() const { return next_ < words_.size() ? words_[next_] : ""; }

  std::string take() {
    constexpr std::size_t kBuffer = 100;
    insist(next_ < words_.size(), "the file ends early");
    insist(peek().size() < kBuffer, "a word is too long");
    return words_[next_++];
  }

  bool accept(const std::string& word) { return peek() == word && !take().empty(); }

  void read(const std::string& form) {
    for (const std::string& part : split_at_spaces(form)) {
      read_part(part, take());
    }
  }

  void read_part(const std::string& part, const std::string& word) {
    if (part == "v") {
      c_float(word);
      read("f f");
    } else if (part == "f" || part == "+") {
      insist(c_float(word) > 0 || part == "f", "not above 0: " + word);
    } else if (part == "m") {
      insist(c_float(word) >= 0 && std::stoi(word) < materials_, "no material " + word);
    } else if (part == "obj") {
      if (meshes_.insert(word).second) {
        check_obj(folder_ / word, course_);
      }
    } else if (part == "bmp") {
      check_picture(folder_ / word, ".bmp");
    } else if (part == "sky") {
      for (const char* face : {"left", "right", "up", "down", "front", "back"}) {
        check_picture(folder_ / word / (face + course_.sky_ending), course_.sky_ending);
      }
    } else {
      insist(word == part, "expected " + part + ", not " + word);
    }
  }

  bool read_one_of(const Forms& forms) {
    if (!forms.contains(peek())) {
      return false;
    }
    read(forms.at(take()));
    return true;
  }

  void read_any_of(const Forms& forms) {
    read("{");
    while (!accept("}")) {
      insist(read_one_of(forms), "unknown word " + peek());
    }
  }

  void read_list(const std::string& count_word, void (StrictReader::*read_item)()) {
    read(course_.has_nodes ? "{" : "{ " + count_word);
    int left = course_.has_nodes ? 0 : static_cast<int>(c_float(take()));
    while (course_.has_nodes ? peek() != "}" : left-- > 0) {
      (this->*read_item)();
    }
    read("}");
  }

  void read_light() {
    if (accept("DirectionalLight")) {
      return read("{ direction v color v }");
    }
    read("PointLight { position v color v");
    read(peek() != "}" || course_.needs_light_tail ? course_.light_tail + " }" : "}");
  }

  void read_material() {
    if (course_.patterns.contains(peek())) {
      const std::string form = course_.patterns.at(take());
      read("{");
      if (form.find("size") == std::string::npos && accept("Transform")) {
        read_any_of(course_.steps);
      }
      read(form);
    } else {
      read(peek() == "PhongMaterial" && !course_.has_nodes ? "PhongMaterial" : "Material");
      read_any_of(course_.material);
    }
    ++materials_;
  }

  void read_member() {
    while (accept("MaterialIndex")) {
      read("m");
      has_material_ = true;
    }
    read_object();
  }

  void read_object() {
    static const Forms kShapes{{"Sphere", "{ center v radius + }"},
                               {"Plane", "{ normal v offset f }"},
                               {"Triangle", "{ vertex0 v vertex1 v vertex2 v }"},
                               {"TriangleMesh", "{ obj_file obj }"}};
    if (accept("Group")) {
      read_list("numObjects", &StrictReader::read_member);
    } else if (accept("Transform")) {
      read("{");
      while (read_one_of(course_.steps)) {
      }
      read_object();
      read("}");
    } else {
      insist(read_one_of(kShapes), "expected an object, not " + peek());
      insist(has_material_, "a shape has no material");
    }
  }

  void read_node() {
    static const Forms kLights{{"point", "color v attenuation + }"},
                               {"directional", "direction v color v }"}};
    static const Forms kObjects{{"sphere", "radius + }"},
                                {"plane", "normal v offset f }"},
                                {"triangle", "vertex0 v vertex1 v vertex2 v }"},
                                {"mesh", "obj_file obj }"}};
    std::set<std::string> seen;
    read("{");
    for (std::string word = take(); word != "}"; word = take()) {
      insist(word == "Node" || seen.insert(word).second, "a second " + word);
      if (word == "Node") {
        read_node();
      } else if (word == "Transform") {
        read_any_of(course_.steps);
      } else if (word == "Component<Material>") {
        read("{ index m }");
      } else {
        insist(word == "Component<Light>" || word == "Component<Object>", "unknown word " + word);
        read("{ type");
        insist(read_one_of(word == "Component<Light>" ? kLights : kObjects), "an unknown type");
      }
    }
    insist(seen.contains("Component<Material>") || !seen.contains("Component<Object>"),
           "a shape has no material");
  }

  Course course_;
  std::vector<std::string> words_;
  std::size_t next_ = 0;
  StrictPath folder_;
  int materials_ = 0;
  bool has_material_ = false;
  std::set<std::string> meshes_;
};

}  // namespace

std::string strict_fault(const std::string& edition, const StrictPath& scene,
                         const StrictPath& folder) {
  try {
    StrictReader(strict_courses().at(edition), contents_of(scene),
                 folder.empty() ? scene.parent_path() : folder)
        .read_file();
    return "";
  } catch (const std::runtime_error& fault) {
    return fault.what();
  }
}

}  // namespace nr::test
