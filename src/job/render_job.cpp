#include "job/render_job.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/system/interrupt.h"
#include "base/system/stopwatch.h"
#include "editions/loader.h"
#include "job/load.h"
#include "job/motion_end.h"
#include "job/output/files.h"
#include "job/output/fingerprint.h"
#include "job/output/named_files.h"

namespace nr {
namespace {

template <class Work>
void add_time(double& seconds, Work work) {
  const Stopwatch stopwatch;
  work();
  seconds += stopwatch.seconds();
}

class RenderRun {
 public:
  RenderRun(const Job& job, Files& files, Diagnostics& diagnostics, const Listener& listener)
      : job_(job), files_(files), diagnostics_(diagnostics), listener_(listener), targets_(job) {}

  RenderReport run() {
    if (targets_.outputs().empty()) {
      diagnostics_.warning({},
                           "no picture is written, since the command names none; add -output FILE");
    }
    add_time(report_.timings.load, [&] { plan(); });
    for (; report_.frames < frames_.size(); ++report_.frames) {
      render(frames_[report_.frames]);
      report_.first_frame = report_.frames == 0 ? report_.timings : report_.first_frame;
    }
    add_time(report_.timings.write, [&] { report_.written = targets_.finish(facts_); });
    return std::move(report_);
  }

 private:
  void plan() {
    evaluator_ = open_scene(job_, files_, diagnostics_);
    if (job_.frames || targets_.want_frames()) {
      const std::vector<int> numbers = frame_numbers();
      frames_.assign(numbers.begin(), numbers.end());
    }
    if (targets_.writes_part()) {
      facts_ = facts_of(job_, frames_, fps_);
    }
    if (job_.shard) {
      take_share(*job_.shard);
    }
    if (job_.skips_existing && !frames_.empty()) {
      skip_existing();
    }
  }

  /// Frames are dealt out in turn, since those near one another cost about the same.
  void take_share(Shard shard) {
    if (frames_.size() == 1 && targets_.writes_part()) {
      tile_shard_ = shard;
      return;
    }
    std::vector<Frame> own;
    for (std::size_t i = 0; i < frames_.size(); ++i) {
      if (shard.has(i)) {
        own.push_back(frames_[i]);
      }
    }
    frames_ = std::move(own);
  }

  void skip_existing() {
    const std::size_t wanted = frames_.size();
    const Scene scene = evaluate(frames_.front());
    if (!targets_.writes_part()) {
      targets_.drop_existing(frames_);
    } else if (is_current_part(targets_.outputs().front().path, *job_.shard, scene, facts_)) {
      frames_.clear();
    }
    report_.skipped = wanted - frames_.size();
    if (report_.skipped > 0) {
      facts_.clear();
    }
  }

  std::vector<int> frame_numbers() {
    std::vector<int> listed = job_.frames.value_or(FrameList{}).numbers;
    const Inputs near_first = inputs_of(listed.empty() ? 0 : listed.front());
    fps_ = evaluator_->settings(near_first).fps.value_or(kUsualFps);
    if (!listed.empty()) {
      return listed;
    }
    Scene scene = evaluator_->evaluate(job_.inputs, diagnostics_);
    scene.motion_end = follow_motion(job_, scene, fps_);
    return all_frames(scene, job_.inputs.time, fps_);
  }

  Inputs inputs_of(Frame frame) const {
    Inputs inputs = job_.inputs;
    inputs.time += frame.value_or(0) / fps_;
    return inputs;
  }

  bool is_last_frame() const { return report_.frames + 1 == frames_.size(); }

  void render(Frame frame) {
    add_time(report_.timings.load, [&] {
      report_.scene = evaluate(frame);
      if (is_last_frame() && *settings_for(job_, report_.scene).shutter == 0) {
        evaluator_.reset();  // Its trees and their text need not share memory with the BVHs.
        std::ranges::for_each(report_.scene.sources, &SourceFile::release_text);
      }
    });
    announce_warnings();
    add_time(report_.timings.build,
             [&] { report_.view = view_of(job_, report_.scene, &report_.view); });
    open_shutter(report_.view, job_, report_.scene,
                 [&](double later) { return evaluate(frame, later); });
    report_.view.options.shard = tile_shard_;
    if (report_.frames == 0 && listener_.on_start) {
      listener_.on_start();
    }
    std::vector<Picture> pictures;
    add_time(report_.timings.trace, [&] { pictures = draw(); });
    report_.view.at_moment = nullptr;
    if (is_last_frame() && report_.rays.camera > 0 && report_.rays.camera_hits == 0 &&
        !report_.scene.settings.region && !job_.shard) {
      warn_of_empty_view(report_.scene, report_.view, diagnostics_);
    } else if (frames_.size() == 1 && !job_.shard && !report_.scene.settings.region &&
               !pictures.empty()) {
      warn_of_darkness(report_.scene, report_.view, pictures.front(), diagnostics_);
    }
    announce_warnings();
    add_time(report_.timings.write, [&] { targets_.write(frame, pictures, fps_); });
  }

  Scene evaluate(Frame frame, double seconds_later = 0) {
    Inputs inputs = inputs_of(frame);
    inputs.time += seconds_later;
    if (seconds_later > 0) {
      diagnostics_.set_context(
          fmt::format("while the shutter is open, where time is {:g}", inputs.time));
    } else if (frame.value_or(0) > 0) {
      diagnostics_.set_context(fmt::format("in frame {}, where time is {:g}", *frame, inputs.time));
    }
    Scene scene = evaluator_->evaluate(inputs, diagnostics_);
    diagnostics_.set_context("");
    if (!facts_.empty()) {
      add_scene_facts(scene, files_, facts_);
    }
    if (!inputs_checked_) {
      prepare_targets(scene);
    } else if (*inputs_checked_ != files_.read().size()) {
      targets_.check_names(frames_, files_.read());
    }
    inputs_checked_ = files_.read().size();
    return scene;
  }

  /// Another frame may read what this one does not, so nothing is written before all are known.
  void prepare_targets(const Scene& scene) {
    const bool wants_ledgers = targets_.wants_ledgers(frames_);
    const std::vector<std::filesystem::path> inputs =
        wants_ledgers || targets_.would_replace_any(frames_) ? named_files(scene, files_)
                                                             : files_.read();
    targets_.check_names(frames_, inputs);
    if (wants_ledgers) {
      targets_.open_ledgers(job_digest(job_, fps_, scene, inputs), frames_);
    }
  }

  std::vector<Picture> draw() {
    const Progress progress = [&](double share) {
      if (is_interrupted()) {
        fail("interrupted");  // The signal waits for an unfinished movie to be removed.
      }
      if (listener_.on_progress) {
        listener_.on_progress((static_cast<double>(report_.frames) + share) /
                              static_cast<double>(frames_.size()));
      }
    };
    std::vector<Picture> pictures;
    for (const Output& output : targets_.outputs()) {
      Rendered rendered =
          draw_output(output, {job_, report_.scene, report_.view}, diagnostics_, progress);
      report_.rays.add(rendered.rays);
      pictures.push_back(std::move(rendered.picture));
    }
    return pictures;
  }

  void announce_warnings() const {
    if (listener_.on_warnings) {
      listener_.on_warnings();
    }
    fail_if_strict(job_, diagnostics_);
  }

  const Job& job_;
  Files& files_;
  Diagnostics& diagnostics_;
  const Listener& listener_;
  OutputFiles targets_;
  std::unique_ptr<SceneLoader> evaluator_;
  std::vector<Frame> frames_{Frame()};
  double fps_ = kUsualFps;
  Shard tile_shard_;
  Facts facts_;  ///< They stay empty unless a part is to be written.
  /// Counts the files that had been read when the outputs' names were last checked.
  std::optional<std::size_t> inputs_checked_;
  RenderReport report_;
};

}  // namespace

RenderReport run_render(const Job& job, Files& files, Diagnostics& diagnostics,
                        const Listener& listener) {
  return RenderRun(job, files, diagnostics, listener).run();
}

}  // namespace nr
