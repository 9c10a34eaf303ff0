#include "job/output/fingerprint.h"

#include <fmt/format.h>

#include <fstream>

#include "base/files/read.h"
#include "base/files/root_folder.h"
#include "base/limits.h"
#include "base/text.h"
#include "job/load.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFileFact = "the file ";

/// Facts name files relative to the scene's folder, since each machine may keep it elsewhere.
fs::path folder_of_scene(const Scene& scene) {
  return fs::absolute(scene.sources.front()->path()).parent_path().lexically_normal();
}

std::string contents_fact(const fs::path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error) && !is_outside_root(path)
             ? Digest().add(read_bytes(path)).text()
             : "missing";
}

std::string frames_fact(std::span<const Frame> frames) {
  if (!frames.front()) {
    return "not given";
  }
  Digest digest;
  for (const Frame frame : frames) {
    digest.add(fmt::format("{},", *frame));
  }
  return fmt::format("{} from {} to {} ({})", frames.size(), *frames.front(), *frames.back(),
                     digest.text());
}

std::string parameters_fact(const Inputs& inputs) {
  std::string text;
  for (const auto& [name, value] : inputs.parameters) {
    const Value read =
        value.string() != nullptr ? parse_literal(*value.string()).value_or(value) : value;
    text += fmt::format("{}{}={}", text.empty() ? "" : " ", name, text_of(read, {.digits = 0}));
  }
  return text.empty() ? "not given" : text;
}

void add_text_facts(const Scene& scene, Facts& facts) {
  if (!facts.contains("the scene")) {
    const Edition& edition = scene.edition;
    facts["the scene"] = Digest().add(scene.sources.front()->text()).text();
    facts["the edition"] =
        fmt::format("{}{}", edition.conventions.name,
                    edition.is_named && edition.conventions.is_course ? ", named" : "");
    // The fact of -D reads 1.0 as 1, but as strings they differ.
    for (const SceneParameter& parameter : scene.parameters) {
      if (parameter.is_overridden && parameter.value.string() != nullptr) {
        facts["-D " + parameter.name] = Digest().add(*parameter.value.string()).text();
      }
    }
  }
}

void add_file_fact(const Scene& scene, const fs::path& path, Facts& facts) {
  const fs::path whole = fs::absolute(path).lexically_normal();
  const std::string name =
      std::string(kFileFact) + whole.lexically_relative(folder_of_scene(scene)).string();
  if (!facts.contains(name)) {
    facts[name] = contents_fact(path);
  }
}

}  // namespace

Facts facts_of(const Job& job, std::span<const Frame> frames, double fps) {
  const FileFormat format = format_of_part(job.output.value_or(""));
  Facts facts{
      {kReleaseFact, NESTRAY_VERSION},
      {kSimdFact, chosen_kernel().name},
      {kFpsFact, fmt::format("{}", fps)},
      {"--frames", frames_fact(frames)},
      {"--time", fmt::format("{}", job.inputs.time)},
      {"-D", parameters_fact(job.inputs)},
      {"--max-rays", fmt::format("{}", limit_of(Limit::Rays))},
      {"-input", job.is_course_command ? "given" : "not given"},
      {kHdrFact, fmt::format("{}", format == FileFormat::Hdr)},
      {"the ending .exr.part or .pfm.part",
       fmt::format("{}", holds_floats(format) && format != FileFormat::Hdr)},
  };
  // The scene's own settings are in the digest of its text. The rate that is used stays as it is.
  for (const Setting& setting : setting_table()) {
    facts.emplace(setting.flag(), setting.text(job).value_or("not given"));
  }
  return facts;
}

void add_scene_facts(const Scene& scene, const Files& files, Facts& facts) {
  add_text_facts(scene, facts);
  // Missing files count too, so that a machine that lacks a texture is noticed.
  for (const auto& entry : files.stamps()) {
    add_file_fact(scene, entry.first, facts);
  }
}

std::string job_digest(const Job& job, double fps, const Scene& scene,
                       const std::vector<fs::path>& inputs) {
  Facts facts = facts_of(job, std::array{Frame()}, fps);
  facts.erase(kSimdFact);
  facts.erase("--duration");  // It only chooses the frames.
  add_text_facts(scene, facts);
  for (const fs::path& input : inputs) {
    add_file_fact(scene, input, facts);
  }
  Digest digest;
  for (const auto& [name, value] : facts) {
    digest.add(fmt::format("{}\t{}\n", name, value));
  }
  return digest.text();
}

bool is_current_part(const fs::path& path, Shard shard, const Scene& scene, const Facts& facts) {
  const auto still_holds = [&](const Facts::value_type& old) {
    if (facts.contains(old.first)) {
      return old.first == kSimdFact || facts.at(old.first) == old.second;
    }
    return !old.first.starts_with(kFileFact) ||
           contents_fact(folder_of_scene(scene) / old.first.substr(kFileFact.size())) == old.second;
  };
  try {
    std::ifstream stream(path, std::ios::binary);
    const PartIndex old = read_part(stream, path);
    return old.shard.index == shard.index && old.shard.count == shard.count &&
           std::all_of(old.facts.begin(), old.facts.end(), still_holds) &&
           std::all_of(facts.begin(), facts.end(),
                       [&](const auto& fact) { return old.facts.contains(fact.first); });
  } catch (const Failure&) {
    return false;
  }
}

}  // namespace nr
