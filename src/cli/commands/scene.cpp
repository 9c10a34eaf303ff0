// The commands that read a scene and draw nothing.

#include <fmt/format.h>

#include <algorithm>

#include "base/system/parallel.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/json.h"
#include "cli/scene_request.h"
#include "inspect/tree.h"
#include "job/output/outputs.h"
#include "render/render.h"

namespace nr {
namespace {

constexpr const char* kCheckUsage =
    R"(Reports every error and warning in the scenes, and draws nothing.

Usage: nestray check SCENE... [options]
)";
constexpr const char* kCheckClosing = R"(Examples:
  nestray check scenes/car.txt scenes/table.txt --strict
)";

constexpr const char* kInfoUsage = R"(Prints a scene's edition, counts, depth, bounds and files.

Usage: nestray info SCENE [options]
)";
constexpr const char* kInfoClosing = R"(Examples:
  nestray info scenes/car.txt --json
)";

constexpr const char* kTreeUsage = R"(Prints a scene's graph, with each shared subgraph shown once.

Usage: nestray tree SCENE [options]
)";
constexpr const char* kTreeClosing = R"(Examples:
  nestray tree scenes/car.txt --depth 3
  nestray tree scenes/robot-arm.txt --node hand -D shoulder=45
  nestray tree scenes/car.txt --dot
)";

constexpr const char* kExplainUsage =
    R"(Follows one ray step by step: each frame on the way down, the hit, the lights, and its bounces.

Usage: nestray explain SCENE (--pixel X Y | --ray OX OY OZ DX DY DZ) [options]

It takes a render's options too, such as --size, --bounces and --no-shadows.
)";
constexpr const char* kExplainClosing = R"(Examples:
  nestray explain scenes/car.txt --pixel 480 300
  nestray explain scenes/robot-arm.txt --ray 0 9 0 0 -1 0 --json
)";

std::vector<Diagnostic> check_scene(const Job& job) {
  Diagnostics diagnostics;
  try {
    Files files;
    const Scene scene = load_scene(job, files, diagnostics);
    const View view = view_of(job, scene);
    // What moves may come into view later.
    if ((scene.root->summary().dependencies & kDependsOnTime) == 0 && !sees_anything(view)) {
      warn_of_empty_view(scene, view, diagnostics);
    }
    fail_if_strict(job, diagnostics);
    return diagnostics.all();
  } catch (const Failure& failure) {
    return everything_found(diagnostics, failure);
  }
}

std::ptrdiff_t errors_in(const std::vector<Diagnostic>& diagnostics) {
  return std::count_if(diagnostics.begin(), diagnostics.end(),
                       [](const Diagnostic& found) { return found.severity == Severity::Error; });
}

std::string verdict_on(const std::string& scene, const std::vector<Diagnostic>& found) {
  const auto errors = static_cast<double>(errors_in(found));
  const double warnings = static_cast<double>(found.size()) - errors;
  return printable(scene) + ": " +
         (found.empty() ? "ok" : counted(errors, "error") + ", " + counted(warnings, "warning")) +
         "\n";
}

struct TreeRequest {
  std::optional<std::string> node;
  TreeLimits limits;
  bool wants_dot = false;
};

std::string tree_of(const Scene& scene, const TreeRequest& request, bool wants_json) {
  const PlacedNode top = find_node(*scene.root, request.node.value_or(""));
  if (wants_json) {
    return nodes_json(request.node
                          ? NodeList{{top}}
                          : list_named_nodes(top, request.limits.nodes, request.limits.depth));
  }
  if (request.wants_dot) {
    return tree_dot(*top.node, request.limits);
  }
  const std::string heading =
      request.node ? node_text(top) : printable(scene.sources.front()->path().string()) + "\n";
  return heading + tree_text(*top.node, request.limits);
}

}  // namespace

int check_command(const Words& arguments, Console& console) {
  SceneRequest request(kCheckUsage, kCheckClosing, console);
  request.accept_outputs();
  const std::optional<Words> scenes = request.parse_many(arguments);
  if (!scenes) {
    return kDone;
  }
  std::vector<Diagnostic> all;
  for (const std::string& scene : *scenes) {
    request.job().scene = scene;
    std::vector<Diagnostic> found;
    with_threads(request.job().threads, [&] { found = check_scene(request.job()); });
    all.insert(all.end(), found.begin(), found.end());
    for (const Diagnostic& diagnostic : found) {
      console.show(diagnostic);
    }
    console.result(request.wants_json() || request.is_quiet() ? "" : verdict_on(scene, found));
  }
  console.result(request.wants_json() ? diagnostics_json(all) : "");
  return errors_in(all) > 0 ? kFailed : kDone;
}

int info_command(const Words& arguments, Console& console) {
  SceneRequest request(kInfoUsage, kInfoClosing, console);
  return request.answer(arguments, [&](const Scene& scene) {
    const SceneInfo info = info_of(scene);
    return request.wants_json() ? info_json(scene, info) : info_text(scene, info);
  });
}

int tree_command(const Words& arguments, Console& console) {
  SceneRequest request(kTreeUsage, kTreeClosing, console);
  TreeRequest tree;
  FlagParser& parser = request.parser();
  parser.add_once("--node", "PATH",
                  "only this node, with its matrix; any unique tail of a path will do",
                  [&](const FlagValues& values) { tree.node = values.text(); });
  parser.add("--depth", "N", "only this many levels",
             [&](const FlagValues& values) { tree.limits.depth = values.whole(0, INT32_MAX); });
  parser.add("--limit", "N", "at most this many nodes (default 10000)",
             [&](const FlagValues& values) {
               tree.limits.nodes = static_cast<std::size_t>(values.whole(0, INT32_MAX));
             });
  parser.add_switch("--dot", "print a graph for Graphviz", tree.wants_dot);
  return request.answer(arguments, [&](const Scene& scene) {
    if (tree.wants_dot && request.wants_json()) {
      fail("--dot and --json are two formats; choose one");
    }
    return tree_of(scene, tree, request.wants_json());
  });
}

int explain_command(const Words& arguments, Console& console) {
  SceneRequest request(kExplainUsage, kExplainClosing, console);
  std::vector<std::variant<Pixel, Ray>> subjects;
  request.parser().add(
      "--pixel", "X Y", "the ray through this pixel's middle, from 0 at the top left",
      [&](const FlagValues& values) {
        subjects.emplace_back(Pixel{values.whole(0, INT32_MAX, 0), values.whole(0, INT32_MAX, 1)});
      });
  request.parser().add(
      "--ray", "OX OY OZ DX DY DZ", "this ray, in the world's frame",
      [&](const FlagValues& values) {
        subjects.emplace_back(Ray{{values.number(0), values.number(1), values.number(2)},
                                  {values.number(3), values.number(4), values.number(5)}});
      });
  return request.answer(arguments, [&](const Scene& scene) {
    if (subjects.size() != 1) {
      fail("explain follows one ray; give --pixel X Y or --ray OX OY OZ DX DY DZ, once");
    }
    request.job().samples = 1;
    const View view = view_of(request.job(), scene);
    const Explanation explanation =
        explain(view, pixel_format_of(scene.settings, view), subjects.front());
    return request.wants_json() ? explanation_json(explanation) : explanation_text(explanation);
  });
}

}  // namespace nr
