// An evaluator that has seen other frames must give what a new one gives.

#include <fmt/format.h>

#include "editions/loader.h"
#include "support/catch.h"
#include "support/dice.h"
#include "support/scenes.h"

namespace nr::test {
namespace {

auto evaluator_of(const std::string& text, Files& files, Diagnostics& diagnostics) {
  return SceneLoader(std::make_shared<const SourceFile>("scene.txt", text), {}, files, diagnostics);
}

/// Writes scenes whose parts read the time and two parameters, directly and in roundabout ways.
class MovingSceneWriter {
 public:
  explicit MovingSceneWriter(Dice& dice) : dice_(dice) {}

  std::string scene() {
    std::string text =
        "Param p 1  Param q 2  Let w (p * 2)  Let v 0\n"
        "Track swing { key 0 0  key 1 3  key 2 1 }\n"
        "OrthographicCamera { center 2 3 20  lookAt 0 0 0  size 7 }\n"
        "Background { ambientLight 0.3 0.3 0.3 }  DirectionalLight { direction -1 -2 -3 }\n";
    for (; definitions_ < 3; ++definitions_) {
      text += fmt::format("Define d{}(v) {{ {} }}\n", definitions_, block(1));
    }
    return text + block(3) + block(2);
  }

 private:
  /// Returns an expression from -1 to 1.
  std::string number() {
    constexpr std::array kSources{"time",
                                  "p",
                                  "q",
                                  "v",
                                  "v",
                                  "w",
                                  "swing(time)",
                                  "(time > 1 ? q : 0)",
                                  "(p > 1 && time > 1)"};
    const char* source = dice_.one_in(3) ? kSources[dice_.pick(kSources.size())] : "0";
    return fmt::format("sin(70 * {} + {})", source, dice_.pick(360));
  }

  /// Puts a number for each `@`, and a block for each `$`.
  std::string filled(std::string_view pattern, int depth) {
    std::string text;
    for (const char letter : pattern) {
      if (letter == '$') {
        text += block(depth - 1);
      } else {
        text += letter == '@' ? number() : std::string(1, letter);
      }
    }
    return text;
  }

  std::string statement(int depth) {
    constexpr std::array kLeaves{
        "Sphere { center (2 * @) (2 * @) 0  radius (0.4 + @ / 4) }",
        "Box { min (@ - 2) (@ - 2) 0  max 0 (@ + 1) 0.1 }",
        "Material { diffuseColor (abs(@)) 0.5 (abs(@)) }",
        "Let v (@)",
        "If (@ > 0) { Let v (@) }",
        "Let u 0  If (time + p + 2 * @ > 2) { Let u 1 }"
        "  Group { Repeat i 70 { Sphere { center (i / 12 - 3) (u + @) 2  radius 0.2 } } }",
        "PointLight { position (@) 4 9  color 0.1 0.1 (abs(@) / 9) }",
        "Repeat i 300 { Sphere { center (i / 50 - 3) (i == 9 ? @ : 2) 1  radius 0.2 } }",
        "Group { Joint { axis 0 0 1  Capsule { top 1 0 0  radius 0.2 }"
        "  Transform hand { Translate 1 0 0 } }  Reach { effector hand  target (@) 1 0 } }"};
    constexpr std::array kBlocks{
        "Group { $ }", "Transform { Translate (@) (@) 0  ZRotate (90 * @)  $ }",
        "Transform { Keyframes { key 0 { Translate (@) 0 0 }  key 2 { ZRotate 50 } }  $ }",
        "If (@ > 0) { $ } Else { $ }",
        "Repeat k (@ > 0 ? 2 : 1) { Let v (v + k)  Transform { Translate k 0 0  $ } }"};
    if (definitions_ > 0 && dice_.one_in(5)) {
      return filled(fmt::format("Instance d{}(@)", dice_.pick(definitions_)), depth);
    }
    const bool nests = depth > 0 && dice_.one_in(2);
    return filled(nests ? kBlocks[dice_.pick(kBlocks.size())] : kLeaves[dice_.pick(kLeaves.size())],
                  depth);
  }

  std::string block(int depth) {
    std::string text;
    for (std::size_t count = 2 + dice_.pick(3); count > 0; --count) {
      text += statement(depth) + "\n";
    }
    return text;
  }

  Dice& dice_;
  std::size_t definitions_ = 0;
};

/// Changes one input, among few values, so that earlier frames come round again.
void change_one_input(Inputs& inputs, Dice& dice) {
  const double value = 0.7 * static_cast<double>(dice.pick(4));
  const std::string name = dice.one_in(2) ? "p" : "q";
  if (dice.one_in(2)) {
    inputs.time = value;
  } else if (dice.one_in(4)) {
    inputs.parameters.erase(name);
  } else {
    inputs.parameters[name] = value;
  }
}

Picture unrounded_picture(const Scene& scene) {
  Job job;
  job.size = {32, 32};
  return picture_of(scene, job, {.is_float = true});
}

TEST_CASE("language: a cached frame equals a fresh evaluation") {
  int changed_frames = 0;
  for (int seed = 0; seed < 60; ++seed) {
    Dice dice(seed);
    const std::string text = MovingSceneWriter(dice).scene();
    INFO(text);
    Files files;
    Diagnostics diagnostics;
    auto evaluator = evaluator_of(text, files, diagnostics);
    Inputs inputs;
    Picture previous = unrounded_picture(evaluator.evaluate(inputs, diagnostics));
    for (int frame = 1; frame < 10; ++frame) {
      change_one_input(inputs, dice);
      CAPTURE(seed, frame, inputs.time);
      const Scene cached = evaluator.evaluate(inputs, diagnostics);
      const Scene fresh = scene_of(text, inputs);
      REQUIRE(cached.root->summary().primitives == fresh.root->summary().primitives);
      REQUIRE(cached.root->summary().lights == fresh.root->summary().lights);
      const Picture picture = unrounded_picture(cached);
      REQUIRE((picture == unrounded_picture(fresh)));
      changed_frames += picture == previous ? 0 : 1;
      previous = picture;
    }
  }
  CHECK(changed_frames > 200);  // Scenes that stood still would prove nothing.
}

}  // namespace
}  // namespace nr::test
