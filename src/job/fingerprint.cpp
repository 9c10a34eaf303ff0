#include "job/fingerprint.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/read_file.h"
#include "base/text.h"
#include "job/job_flags.h"
#include "job/load.h"

namespace nr {
namespace {

template <class Value>
std::string fact_of(const std::optional<Value>& value) {
  return value ? fmt::format("{}", *value) : "not given";
}

std::string frames_fact(std::span<const Frame> frames) {
  if (!frames.front()) {
    return "not given";
  }
  Digest digest;
  for (const Frame frame : frames) {
    digest.add(fact_of(frame) + ",");
  }
  return fmt::format("{} from {} to {} ({})", frames.size(), *frames.front(), *frames.back(),
                     digest.text());
}

std::string parameters_fact(const Inputs& inputs) {
  std::string text;
  for (const auto& [name, value] : inputs.parameters) {
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, value);
  }
  return text.empty() ? "not given" : text;
}

}  // namespace

Facts facts_of(const Job& job, std::span<const Frame> frames, double fps) {
  const Region region = job.region.value_or(Region{});
  return {
      {kReleaseFact, NESTRAY_VERSION},
      {kSimdFact, chosen_kernel().name},
      {kFpsFact, fmt::format("{}", fps)},
      {"--frames", frames_fact(frames)},
      {"--time", fmt::format("{}", job.inputs.time)},
      {"-D", parameters_fact(job.inputs)},
      {"--camera", fact_of(job.camera)},
      {"--view",
       job.lookout ? fmt::format("{}", fmt::join(view_words(*job.lookout), " ")) : "not given"},
      {"--size", job.size ? fmt::format("{}x{}", job.size->width, job.size->height) : "not given"},
      {"--region", fmt::format("{} {} {} {}", region.x, region.y, region.width, region.height)},
      {"--samples", fact_of(job.samples)},
      {"--sampling", fmt::format("{}", static_cast<int>(job.pattern))},
      {"--seed", fmt::format("{}", job.seed)},
      {"--filter", fmt::format("{}:{}", static_cast<int>(job.filter.kind), job.filter.radius)},
      {"--bounces", fact_of(job.bounces)},
      {"--shadows", fact_of(job.shadows)},
      {"--transparent-shadows", fmt::format("{}", job.transparent_shadows)},
      {"--alpha", fmt::format("{}", job.has_alpha)},
      {"--axes", fmt::format("{}", job.draws_axes)},
      {"the ending .hdr.part", fmt::format("{}", job.output && is_float_part(*job.output))},
      {"the courses' flags",
       fmt::format("{:d}{:d}{:d}{:d}{:d}{:d} {}", job.is_course_command, job.has_uniform_samples,
                   job.is_threefold, job.lights_back_faces, job.fades_highlights,
                   job.draws_gradient, fact_of(job.least_weight))},
  };
}

void add_scene_facts(const Scene& scene, Facts& facts) {
  const SourceFile& main = *scene.sources.front();
  if (!facts.contains("the scene")) {
    facts["the scene"] = Digest().add(main.text()).text();
    facts["the edition"] =
        fmt::format("{}{}", scene.edition.conventions.name,
                    scene.edition.is_named && scene.edition.conventions.is_course ? ", named" : "");
  }
  // From the scene's folder, which each machine may have in another place.
  const std::filesystem::path folder =
      std::filesystem::absolute(main.path()).parent_path().lexically_normal();
  for (const std::filesystem::path& path : scene.files) {
    const std::string name =
        "the file " +
        std::filesystem::absolute(path).lexically_normal().lexically_relative(folder).string();
    if (std::error_code error;
        !facts.contains(name) && std::filesystem::is_regular_file(path, error)) {
      facts[name] = Digest().add(read_bytes(path)).text();
    }
  }
  // At one time, every shard reads the same files. This notices one that a machine lacks.
  if (facts["--frames"] == "not given") {
    facts["the count of files"] = std::to_string(scene.files.size());
  }
}

}  // namespace nr
