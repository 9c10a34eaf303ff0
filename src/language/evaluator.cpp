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
#include "scene/graph/walk.h"

namespace nr {
namespace {

void warn_of_unpainted_shape(const Node& root, const LanguageRules& rules, Reporter& reporter) {
  if (rules.requires_material && root.summary().has_unpainted && !reporter.has_errors()) {
    const Node& shape = first_leaf(
        root, [](const Child& at) { return !at.material && at.node->summary().has_unpainted; });
    reporter.warning(
        shape.span(),
        fmt::format("this shape has no material, which the {} course's own parser "
                    "refuses; {}",
                    rules.name,
                    !rules.paints_by_component ? "write MaterialIndex before it"
                                               : "give its Node a Component<Material>"));
  }
}

/// Freeing what a runaway recursion has made would make its message take 40% longer to come.
void forget(Cache& cache) {
  constexpr std::size_t kManyCalls = 500'000;
  if (cache.calls.size() > kManyCalls) {
    free_in_background(std::make_shared<Cache>(std::move(cache)));
  }
  cache = {};
}

}  // namespace

Evaluator::Evaluator(std::shared_ptr<const SourceFile> main, UnknownWords unknown_words,
                     const ChooseRules& choose_rules, Settings overrides, Files& files,
                     Diagnostics& diagnostics)
    : files_(files),
      overrides_(std::move(overrides)),
      may_choose_path_(unknown_words == UnknownWords::Skip),
      sources_(std::move(main), unknown_words, files, diagnostics),
      assets_(files) {
  warn_of_skipped_words(sources_, diagnostics);
  if (!sources_.are_whole()) {
    throw Failure(diagnostics.all());
  }
  Reporter reporter(sources_, diagnostics);
  declarations_ = gather_declarations(sources_, reporter);
  rules_ = choose_rules(sources_, declarations_, reporter);
  unused_definitions_ = lint(sources_, declarations_, reporter);
}

SceneGraph Evaluator::evaluate(const Inputs& inputs, Diagnostics& diagnostics) {
  check_overrides(inputs);
  cache_.forget_readers_of(changed_by(inputs));
  latest_inputs_ = inputs;
  try {
    SceneGraph scene = build(inputs, diagnostics);
    diagnostics.throw_if_errors();
    if (std::exchange(may_choose_path_, false) && warn_of_needing_path(scene, diagnostics)) {
      // The integrator decides how textures are decoded, so the scene is made again.
      overrides_.integrator = IntegratorKind::Path;
      forget(cache_);
      Diagnostics heard_already;
      scene = build(inputs, heard_already);
    }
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
  Cache unkept;
  bind_top_level(sources_, declarations_, unkept, calculator, reporter);
  Settings settings = read_settings(declarations_, calculator, reporter);
  settings.override_with(overrides_);
  return settings;
}

SceneGraph Evaluator::build(const Inputs& inputs, Diagnostics& diagnostics) {
  Reporter reporter(sources_, diagnostics);
  Calculator calculator(declarations_, inputs, reporter);
  bind_top_level(sources_, declarations_, cache_, calculator, reporter);

  SceneGraph scene;
  scene.lighting = rules_;
  scene.settings = read_settings(declarations_, calculator, reporter);
  scene.settings.override_with(overrides_);
  assets_.set_encoding(encoding_of(scene.settings));
  SceneBuilder builder(
      [&](const Span& span, std::string message) { reporter.stop(span, std::move(message)); });
  Interpreter interpreter(
      {sources_, declarations_, rules_, assets_, builder, cache_, calculator, reporter});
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
  scene.has_lost_its_lights = warn_of_skipped_light(sources_, scene, reporter);
  motion_end_.include(calculator.motion_end().of_loops, true);
  motion_end_.include(calculator.motion_end().of_others, false);
  scene.motion_end = motion_end_;
  scene.parameters = calculator.all_parameters();
  builder.finish(*scene.root);
  warn_of_unpainted_shape(*scene.root, rules_, reporter);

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
      std::string advice =
          names.empty() ? fmt::format("; add 'Param {} {}' to it", name, text_of(value, {6, 100}))
                        : "; it has " + listed({names.begin(), names.end()});
      advice = name == "time" ? "; the time is set with --time" : advice;
      fail(fmt::format("-D {}: {} has no Param of that name{}", name,
                       sources_.main().file->path().string(), suggestion(name, names, advice)));
    }
  }
}

}  // namespace nr
