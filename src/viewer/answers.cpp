#include "viewer/answers.h"

#include <fmt/format.h>

#include "base/page_file.h"
#include "base/system/parallel.h"
#include "base/system/process.h"
#include "base/text.h"
#include "image/codecs/encode.h"
#include "job/load.h"
#include "job/output/outputs.h"
#include "viewer/distances.h"
#include "viewer/documents.h"

namespace nr {
namespace {

// With its charset, cpp-httplib does not spend time on compressing it.
constexpr std::string_view kJsonType = "application/json; charset=utf-8";
constexpr std::int64_t kMostViewedPixels = 4096 * 4096;

constexpr int kBadRequest = 400;
constexpr int kNotFound = 404;
constexpr int kOvertaken = 409;

struct Overtaken : std::exception {};

std::optional<Answer> page_file(std::string_view name) {
  name = name.empty() ? "index.html" : name;
  for (const PageFile& file : viewer_page_files()) {
    if (file.name == name) {
      const std::string_view style =
          name.ends_with(".css") ? "text/css" : "text/html; charset=utf-8";
      return Answer{200, name.ends_with(".js") ? "application/javascript; charset=utf-8" : style,
                    std::string(file.text)};
    }
  }
  return std::nullopt;
}

bool moves_at_all(const Scene& scene) {
  return (scene.root->summary().dependencies & kDependsOnTime) != 0;
}

View view_to_show(const Job& job, const ReadyScene& ready) {
  View view = view_of(job, ready.scene(), ready.world());
  if (const PictureSize size = view.options.size;
      std::int64_t{size.width} * size.height > kMostViewedPixels) {
    fail(fmt::format("the viewer shows at most {}, not {} x {}; start it with a smaller --size",
                     counted(kMostViewedPixels, "pixel"), size.width, size.height));
  }
  return view;
}

}  // namespace

Answer Answers::to(std::string_view topic, const Query& query) {
  was_asked_ = true;
  try {
    if (std::optional<Answer> file = page_file(topic)) {
      return std::move(*file);
    }
    if (topic == "version") {
      return {200, kJsonType, std::to_string(scene_.version())};
    }
    const Question question = question_in(query, job_);
    return topic == "scene" ? about_scene(question) : about_view(topic, question);
  } catch (const Failure& failure) {
    return {.status = kBadRequest, .body = failure.what()};
  } catch (const Overtaken&) {
    return {.status = kOvertaken, .body = "a newer picture was asked for"};
  }
}

Answer Answers::about_scene(const Question& question) {
  Sighting sighting = scene_.at(question.job.inputs);
  std::optional<View> view;
  try {
    view =
        sighting.ready ? std::optional(view_to_show(question.job, *sighting.ready)) : std::nullopt;
    if (view && !moves_at_all(sighting.ready->scene()) && !sees_anything(*view)) {
      Diagnostics warnings;
      warn_of_empty_view(sighting.ready->scene(), *view, warnings);
      sighting.diagnostics.push_back(warnings.all().front());
    }
  } catch (const Failure& failure) {
    sighting.diagnostics.push_back(failure.diagnostics().front());
  }
  return {200, kJsonType, scene_document(sighting, question.job, view ? &*view : nullptr)};
}

Answer Answers::about_view(std::string_view topic, const Question& question) {
  constexpr std::array<std::string_view, 5> kTopics{"children", "picture", "node", "pick",
                                                    "command"};
  if (std::find(kTopics.begin(), kTopics.end(), topic) == kTopics.end()) {
    return {.status = kNotFound, .body = "there is no such page"};
  }
  const Sighting sighting = scene_.at(question.job.inputs);
  const std::shared_ptr<const ReadyScene>& ready = sighting.ready;
  if (!ready) {
    fail("the scene has an error");
  }
  if (topic == "children") {
    return {200, kJsonType, children_document(question, *ready->scene().root)};
  }
  Job job = question.job;
  if (question.draft) {
    job.size = question.draft;
    job.samples = question.draft_samples;
    job.is_threefold = false;
    job.filter = Filter{};
  }
  View view = view_to_show(job, *ready);
  if (topic == "picture") {
    if (!question.draft) {
      job.inputs = ready->inputs();
      open_shutter(view, job, ready->scene());
    }
    return picture(question, *ready, view);
  }
  if (topic == "command") {
    return {.body = command(question, *ready, view)};
  }
  return {200, kJsonType,
          topic == "node" ? node_document(question, sighting, view)
                          : pick_document(question, *ready, view)};
}

Answer Answers::picture(const Question& question, const ReadyScene& ready, const View& view) {
  std::unique_lock lock(pages_mutex_);
  std::atomic<std::uint64_t>& asked = pictures_asked_by_page_[question.page];
  lock.unlock();
  const Progress give_way = [&, own = ++asked](double /*share*/) {
    if (asked != own && !question.page.empty()) {
      throw Overtaken();
    }
  };
  constexpr std::array<OutputKind, 3> kKinds{OutputKind::Colors, OutputKind::Normals,
                                             OutputKind::Depths};
  const Output output{kKinds[static_cast<std::size_t>(question.mode)],
                      question.draft ? "a.bmp" : "a.png"};
  Job job = question.job;
  if (question.draft) {
    job.denoises = false;  // Denoising takes far longer than a draft may.
  }
  if (output.kind == OutputKind::Depths) {
    job.depths = depths_across(view);
  }
  Answer answer{200, question.draft ? "image/bmp" : "image/png", {}};
  with_threads(job.threads, [&] {
    Diagnostics unheard;
    const Picture drawn =
        draw_output(output, {job, ready.scene(), view}, unheard, give_way).picture;
    answer.body = encode_picture(drawn, file_format_of(output.path));
  });
  return answer;
}

std::string Answers::command(const Question& question, const ReadyScene& ready,
                             const View& view) const {
  const std::set<std::string> left_out{
      "--port",   "--no-browser", "--time-limit",   "--time",       "-D",
      "--camera", "--view",       "--course-input", "--integrator", "--exposure"};
  const Job& job = question.job;
  Words words{"nestray", job.scene.string()};
  if (job.is_course_command) {
    words = {"nestray", "-input", job.scene.string(), "-output", "out.png"};
  }
  const auto add = [&](const Words& more) { words.insert(words.end(), more.begin(), more.end()); };
  for (const Words& flag : flags_) {
    add(left_out.contains(flag.front()) ? Words{} : flag);
  }
  // After an error the scene is an earlier one, and the controls show the question's values.
  const std::vector<SceneParameter>& declared = ready.scene().parameters;
  for (const auto& [name, value] : job.inputs.parameters) {
    if (ready.inputs().parameters.contains(name) ||
        std::ranges::count(declared, name, &SceneParameter::name) > 0) {
      add({"-D", fmt::format("{}={}", name, text_of(value, {.digits = 0}))});
    }
  }
  add(job.inputs.time != 0 ? Words{"--time", fmt::format("{}", job.inputs.time)} : Words{});
  // Without a time or frames, a glTF file alone is drawn at rest.
  const bool is_model = lower_case(job.scene.extension().string()).starts_with(".gl");
  add(is_model && moves_at_all(ready.scene()) && job.inputs.time == 0 ? Words{"--frames", "0"}
                                                                      : Words{});
  add(job.camera ? Words{"--camera", *job.camera} : Words{});
  for (const char* name : {"view", "integrator", "exposure"}) {
    if (const std::optional<std::string> text = find_setting(name)->text(job)) {
      add({find_setting(name)->flag()});
      add(split_words(*text));
    }
  }
  if (question.mode == PictureMode::Normals) {
    add({"--normals", "normals.png"});
  } else if (question.mode == PictureMode::Depths) {
    const DepthOutput depths = depths_across(view);
    add({"--depth", fmt::format("{}", depths.near), fmt::format("{}", depths.far),
         depths.path.string()});
  }
  return shell_command(words);
}

}  // namespace nr
