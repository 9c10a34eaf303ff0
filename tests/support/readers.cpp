#include "support/readers.h"

#include <fmt/format.h>

#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>

#include "base/limits.h"
#include "editions/loader.h"
#include "job/load.h"
#include "job/output/merge.h"
#include "job/output/part_file.h"
#include "regression/suite.h"
#include "render/render.h"

namespace nr::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kSecondFile = "\n====\n";

fs::path put(const fs::path& path, std::string_view bytes) {
  std::ofstream(path, std::ios::binary) << bytes;
  return path;
}

void put_pair(const fs::path& first, const fs::path& second, std::string_view bytes) {
  const std::size_t split = std::min(bytes.find(kSecondFile), bytes.size());
  put(first, bytes.substr(0, split));
  put(second, bytes.substr(std::min(split + kSecondFile.size(), bytes.size())));
}

void require_invariant(bool is_kept, const char* invariant) {
  if (!is_kept) {
    throw std::logic_error(fmt::format("the graph breaks an invariant: {}", invariant));
  }
}

void check_group(const Node& node) {
  const Summary& summary = node.summary();
  double primitives = 0;
  double lights = 0;
  bool has_camera = false;
  for (const Child& child : node.children()) {
    require_invariant(child.node != nullptr, "every edge leads to a node");
    const Summary& below = child.node->summary();
    primitives += below.primitives;
    lights += below.lights;
    has_camera |= below.has_camera;
    require_invariant((below.dependencies & ~summary.dependencies) == 0,
                      "a group depends on all that its children do");
  }
  require_invariant(summary.primitives == primitives && summary.lights == lights &&
                        summary.has_camera == has_camera,
                    "a group's summary adds up its children's");
  require_invariant((summary.dependencies & kPending) == 0 && !node.is(GroupKind::Placeholder),
                    "nothing waits for a reference");
  require_invariant(node.is_singular() || inverse(node.parent_from_local()).has_value(),
                    "a matrix has an inverse, or is marked as singular");
  if (node.group_kind() == GroupKind::Instance) {
    require_invariant(
        node.children().size() == 1 && node.children()[0].node->is(GroupKind::Definition),
        "an instance's one child is a definition");
  }
}

void check_invariants(const Node& root) {
  std::set<const Node*> seen{&root};
  for (std::vector<const Node*> waiting{&root}; !waiting.empty();) {
    const Node& node = *waiting.back();
    waiting.pop_back();
    if (node.is_group()) {
      check_group(node);
    } else {
      require_invariant(node.children().empty() && node.parent_from_local() == Affine{},
                        "only a group has children or a matrix");
      require_invariant(node.shape() != nullptr || node.summary().primitives == 0,
                        "only shapes count as primitives");
    }
    for (const Child& child : node.children()) {
      if (seen.insert(child.node.get()).second) {
        waiting.push_back(child.node.get());
      }
    }
  }
}

/// Goes all the way to pixels, since a value that gets past a parser may break a later stage.
void draw_text(const std::string& text, const fs::path& folder) {
  Job job;
  job.size = {4, 4};
  job.samples = 1;
  job.bounces = 2;
  job.is_lenient = text.size() % 4 == 0;
  Files files;
  Diagnostics diagnostics;
  const auto source =
      std::make_shared<const SourceFile>(folder / "scene.txt", decode_text(text, "scene.txt"));
  const auto evaluator = open_source(source, job, files, diagnostics);
  check_invariants(*evaluator->evaluate({}, diagnostics).root);
  const Scene scene = evaluator->evaluate({0.3, {}}, diagnostics);
  check_invariants(*scene.root);
  render_colors(view_of(job, scene), {});
}

/// With its checksum put right, or nothing would get past that.
void merge_bytes(std::string_view bytes, const fs::path& folder) {
  const std::string body(bytes.substr(0, bytes.rfind("end\t")));
  const fs::path part = put(folder / "a.part", body + "end\t" + Digest().add(body).text() + "\n");
  Diagnostics diagnostics;
  for (const fs::path& written : merge_parts({part}, folder / "merged#.png", diagnostics)) {
    fs::remove(written);
  }
}

void read_as(std::string_view reader, std::string_view bytes, const fs::path& folder) {
  if (reader == "scene") {
    draw_text(std::string(bytes), folder);
  } else if (reader == "expression") {
    draw_text(fmt::format("Track f {{ key 0 1  key 1 2 }} Param x 3\nLet y ({})", bytes), folder);
  } else if (reader == "suite") {
    read_suite(put(folder / "a.suite", bytes));
  } else if (reader == "acclaim") {
    put_pair(folder / "a.asf", folder / "a.amc", bytes);
    draw_text("Skeleton { file a.asf  Clip { file a.amc  loop } }", folder);
  } else if (reader == "bvh") {
    put(folder / "a.bvh", bytes);
    draw_text("Skeleton { file a.bvh  Clip { loop }  Clip { at 0.2 } }", folder);
  } else if (reader == "obj") {
    put_pair(folder / "a.obj", folder / "a.mtl", bytes);
    draw_text("TriangleMesh { obj_file a.obj }  Model { file a.obj }", folder);
  } else if (reader == "gltf") {
    put(folder / "a.gltf", bytes);
    draw_text("Model { file a.gltf  loop }", folder);
  } else {
    merge_bytes(bytes, folder);
  }
}

std::vector<std::string> project_files(const std::string& folder, const std::string& ending) {
  std::set<fs::path> paths;
  for (const auto& entry :
       fs::recursive_directory_iterator(fs::path(NESTRAY_SOURCE_FOLDER) / folder)) {
    if (entry.path().extension() == ending) {
      paths.insert(entry.path());
    }
  }
  std::vector<std::string> files(paths.size());
  std::transform(paths.begin(), paths.end(), files.begin(), read_own_bytes);
  return files;
}

/// Without the lines that name other files, which are not there.
std::vector<std::string> scene_seeds() {
  std::vector<std::string> seeds;
  for (const std::string& scene : project_files("scenes", ".txt")) {
    std::istringstream lines(scene);
    std::string& seed = seeds.emplace_back();
    for (std::string line; std::getline(lines, line);) {
      seed += line.starts_with("Include") || line.starts_with('#') ? "" : line + "\n";
    }
  }
  for (const std::string& page : project_files("docs", ".md")) {
    for (std::size_t at = page.find("```scene "); at != std::string::npos;
         at = page.find("```scene ", at + 1)) {
      const std::size_t start = page.find('\n', at);
      seeds.push_back(page.substr(start, page.find("```", start) - start));
    }
  }
  return seeds;
}

std::string part_seed(const fs::path& folder) {
  PartWriter writer(folder / "seed.part", {});
  writer.add_picture(3, Picture(2, 2));
  writer.add_picture(3, Picture(2, 2));
  writer.finish({{"--fps", "24"}});
  return read_own_bytes(folder / "seed.part");
}

}  // namespace

const std::vector<std::string>& reader_names() {
  static const std::vector<std::string> kNames{"scene", "expression", "suite", "acclaim",
                                               "bvh",   "obj",        "gltf",  "part"};
  return kNames;
}

bool try_reading(std::string_view reader, std::string_view bytes, const fs::path& folder) {
  try {
    read_as(reader, bytes, folder);
    return true;
  } catch (const Failure&) {
    return false;
  }
}

std::vector<std::string> seeds_for(std::string_view reader, const fs::path& folder) {
  if (reader == "part") {
    return {part_seed(folder)};
  }
  std::vector<std::string> seeds = project_files("tests/fuzz/seeds", "." + std::string(reader));
  for (std::string& more :
       reader == "scene" ? scene_seeds() : project_files("scenes", "." + std::string(reader))) {
    seeds.push_back(std::move(more));
  }
  return seeds;
}

LowLimits::LowLimits() {
  for (const Limit limit :
       {Limit::Steps, Limit::Nodes, Limit::TexturePixels, Limit::ClipPoses, Limit::ModelNumbers,
        Limit::Calls, Limit::ListItems, Limit::StringBytes}) {
    set_limit(limit, 4000);
  }
  set_limit(Limit::Lights, 20);
  set_limit(Limit::Tests, 200);
}

LowLimits::~LowLimits() {
  for (std::size_t i = 0; i < kLimitRows.size(); ++i) {
    set_limit(static_cast<Limit>(i), kLimitRows[i].usual);
  }
}

}  // namespace nr::test
