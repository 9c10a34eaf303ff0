#include "language/evaluator.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/limits.h"
#include "base/suggest.h"
#include "base/system/parallel.h"
#include "base/text.h"
#include "language/checks/lint.h"
#include "language/checks/names.h"
#include "language/checks/skipped.h"
#include "language/interpreter/interpreter.h"
#include "language/interpreter/top_level.h"
#include "language/statements/settings.h"

namespace nr {
namespace {

/// The first leaf that can be reached through edges for which `leads_to_it` holds.
template <class LeadsToIt>
const Node& first_leaf(const Node& root, LeadsToIt leads_to_it) {
  const Node* node = &root;
  while (node->group() != nullptr) {
    node = std::find_if(node->children().begin(), node->children().end(), leads_to_it)->node.get();
  }
  return *node;
}

void check_whole_scene(const Node& root, const Conventions& conventions, Reporter& reporter) {
  if (exceeds(root.summary().lights, Limit::Lights)) {
    const Node& light =
        first_leaf(root, [](const Child& at) { return at.node->summary().lights > 0; });
    reporter.error(light.span(),
                   fmt::format("this scene has {}, past {}; a light shines once for each "
                               "instance, so use emissiveColor for those that only need to glow",
                               counted(root.summary().lights, "light"), limit_text(Limit::Lights)));
  }
  if (conventions.requires_material && root.summary().has_unpainted && !reporter.has_errors()) {
    const Node& shape = first_leaf(
        root, [](const Child& at) { return !at.material && at.node->summary().has_unpainted; });
    reporter.warning(
        shape.span(),
        fmt::format("this shape has no material, which the {} course's own parser "
                    "refuses; {}",
                    conventions.name,
                    speaks(conventions, "MaterialIndex") ? "write MaterialIndex before it"
                                                         : "give its Node a Component<Material>"));
  }
}

/// Freeing what a runaway recursion has made would hold its message back for seconds.
void forget(Cache& cache) {
  constexpr std::size_t kManyCalls = 500'000;
  if (cache.calls.size() > kManyCalls) {
    free_in_background(std::make_shared<Cache>(std::move(cache)));
  }
  cache = {};
}

}  // namespace

Evaluator::Evaluator(std::shared_ptr<const SourceFile> main, const EditionHints& hints,
                     Files& files, Diagnostics& diagnostics, const Settings& overrides)
    : files_(files),
      overrides_(overrides),
      sources_(std::move(main), hints.unknown_words, files, diagnostics),
      assets_(files) {
  warn_of_skipped_words(sources_, diagnostics);
  if (!sources_.are_whole()) {
    throw Failure(diagnostics.all());
  }
  Reporter reporter(sources_, diagnostics);
  declarations_ = gather_declarations(sources_, reporter);
  edition_ = choose_edition(hints, sources_, declarations_, reporter);
  unused_definitions_ = lint(sources_, declarations_, reporter);
}

Scene Evaluator::evaluate(const Inputs& inputs, Diagnostics& diagnostics) {
  check_overrides(inputs);
  cache_.forget_readers_of(changed_by(inputs));
  latest_inputs_ = inputs;
  try {
    Scene scene = build(inputs, diagnostics);
    diagnostics.throw_if_errors();
    cache_.forget_unused();
    return scene;
  } catch (...) {
    forget(cache_);  // It may hold nodes that are half built, or stand in for broken ones.
    throw;
  }
}

Settings Evaluator::settings(const Inputs& inputs) const {
  Diagnostics unheard;
  Reporter reporter(sources_, unheard);
  Calculator calculator(declarations_, inputs, reporter);
  bind_top_level(sources_, declarations_, calculator, reporter);
  Settings settings = read_settings(declarations_, calculator, reporter);
  settings.override_with(overrides_);
  return settings;
}

Scene Evaluator::build(const Inputs& inputs, Diagnostics& diagnostics) {
  Reporter reporter(sources_, diagnostics);
  Calculator calculator(declarations_, inputs, reporter);
  bind_top_level(sources_, declarations_, calculator, reporter);

  Scene scene;
  scene.edition = edition_;
  scene.settings = read_settings(declarations_, calculator, reporter);
  scene.settings.override_with(overrides_);
  assets_.set_encoding(encoding_of(scene.settings));
  Interpreter interpreter(
      {sources_, declarations_, edition_.conventions, assets_, cache_, calculator, reporter});
  scene.root = interpreter.build_scene();
  if (!is_all_checked_) {
    for (const Statement& definition : unused_definitions_) {
      if (&definition.tree() == &sources_.main()) {
        interpreter.try_definition(definition);
      }
    }
    // This comes last, since a fault in what ran is reported with the instances that led to it.
    if (!reporter.has_errors()) {
      check_names(sources_, declarations_, unused_definitions_, reporter);
    }
    is_all_checked_ = !reporter.has_errors();
  }
  scene.has_lost_its_lights =
      scene.root->summary().lights == 0 && warn_of_skipped_light(sources_, reporter);
  motion_end_.include(calculator.motion_end().of_loops, true);
  motion_end_.include(calculator.motion_end().of_others, false);
  scene.motion_end = motion_end_;
  scene.parameters = calculator.all_parameters();
  check_whole_scene(*scene.root, edition_.conventions, reporter);

  for (const std::string_view name : declarations_.definitions.names()) {
    scene.definitions.emplace_back(name);
  }
  for (const Tree& tree : sources_.trees()) {
    scene.sources.push_back(tree.file);
  }
  scene.files = files_.read();
  return scene;
}

Dependencies Evaluator::changed_by(const Inputs& inputs) const {
  const auto override_in = [](const Inputs& given, std::string_view name) {
    const auto found = given.parameters.find(std::string(name));
    return found != given.parameters.end() ? std::optional(found->second) : std::nullopt;
  };
  Dependencies changed = inputs.time != latest_inputs_.time ? kDependsOnTime : 0;
  const std::vector<std::string_view> names = declarations_.parameters.names();
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (override_in(inputs, names[i]) != override_in(latest_inputs_, names[i])) {
      changed |= dependencies_of_parameter(i);
    }
  }
  return changed;
}

void Evaluator::check_overrides(const Inputs& inputs) const {
  const std::vector<std::string_view> names = declarations_.parameters.names();
  for (const auto& [name, value] : inputs.parameters) {
    if (!declarations_.parameters.find(name)) {
      std::string advice = names.empty() ? fmt::format("; add 'Param {} {:g}' to it", name, value)
                                         : "; it has " + listed({names.begin(), names.end()});
      advice = name == "time" ? "; the time is set with --time" : advice;
      fail(fmt::format("-D {}: {} has no Param of that name{}", name,
                       sources_.main().file->path().string(), suggestion(name, names, advice)));
    }
  }
}

}  // namespace nr
