#include "job/output/files.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "base/files/write.h"
#include "base/text.h"
#include "image/codecs/encode.h"
#include "job/output/own_file.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

bool holds_all_frames(const fs::path& path) {
  return is_movie(path) || is_part(path);
}

fs::path path_in(Frame frame, const Output& output) {
  return frame && !holds_all_frames(output.path) ? frame_path(output.path, *frame) : output.path;
}

void check_numbered(const fs::path& path, std::size_t frame_count) {
  if (frame_count > 1 && frame_digits(path) == 0) {
    const fs::path stem = path.parent_path() / path.stem();
    fail(fmt::format(
        "{} would all be written to {}; put #### in its name, as in {}, or write a "
        "film, as in {}",
        counted(static_cast<double>(frame_count), "frame"), quote(path.string()),
        quote(stem.string() + "_####" + path.extension().string()), quote(stem.string() + ".mp4")));
  }
}

void check_sharding(const Job& job, const std::vector<Output>& outputs) {
  for (const Output& output : outputs) {
    const std::string name = quote(output.path.string());
    if (is_part(output.path) && !job.shard) {
      fail(name + " would be one part of a render; say which, as in --shard 1/4");
    }
    if (is_part(output.path) && (outputs.size() > 1 || output.kind != OutputKind::Colors)) {
      fail("a part holds only the main picture; make depths and normals in a run of their own");
    }
    if (job.shard && !is_part(output.path) &&
        (is_movie(output.path) || frame_digits(output.path) == 0 ||
         (!job.frames && !asks_for_frames(output.path)))) {
      fail(
          fmt::format("one shard cannot write the whole of {}; write -o NAME.part{}, and join the "
                      "parts with 'nestray merge'",
                      name, is_movie(output.path) ? " with --frames all" : ""));
    }
  }
}

std::string frame_label(Frame frame) {
  return fmt::format(" {};", frame.value_or(-1));
}

/// Returns the text that tells an output from the job's others.
std::string output_label(const Job& job, OutputKind kind) {
  switch (kind) {
    case OutputKind::Depths:
      return fmt::format("depths {} {}", job.depths->near, job.depths->far);
    case OutputKind::Normals:
      return "normals";
    case OutputKind::SampleDiagram:
      return fmt::format("samples {}", job.sample_diagram->zoom);
    case OutputKind::FilterDiagram:
      return fmt::format("filter {}", job.filter_diagram->zoom);
    case OutputKind::Colors:
      break;
  }
  return "colors";
}

}  // namespace

bool asks_for_frames(const fs::path& output) {
  return is_movie(output) || (frame_digits(output) >= 2 && !is_part(output));
}

OutputFiles::OutputFiles(const Job& job)
    : job_(job), outputs_(outputs_of(job)), shard_(job.shard.value_or(Shard{})) {
  check_sharding(job, outputs_);
  std::vector<fs::path> paths;
  for (const Output& output : outputs_) {
    if (is_movie(output.path)) {
      check_movie(output.path, job.has_alpha == true && output.kind == OutputKind::Colors);
    } else if (!is_part(output.path)) {
      file_format_of(output.path, ", or for a film in .mp4, .webm or .gif");
      check_numbered(output.path, job.frames ? job.frames->numbers.size() : 1);
    }
    check_writable(output.path);
    paths.push_back(output.path);
  }
  check_distinct(paths, {});
}

bool OutputFiles::want_frames() const {
  return std::any_of(outputs_.begin(), outputs_.end(),
                     [](const Output& output) { return asks_for_frames(output.path); });
}

bool OutputFiles::would_replace_any(std::span<const Frame> frames) const {
  return std::any_of(outputs_.begin(), outputs_.end(), [&](const Output& output) {
    return std::any_of(frames.begin(), frames.end(), [&](Frame frame) {
      std::error_code error;
      return fs::exists(path_in(frame, output), error);
    });
  });
}

void OutputFiles::check_names(std::span<const Frame> frames,
                              const std::vector<fs::path>& inputs) const {
  std::vector<fs::path> paths;
  for (const Output& output : outputs_) {
    if (holds_all_frames(output.path)) {
      paths.push_back(output.path);
      continue;
    }
    check_numbered(output.path, frames.size());
    for (const Frame frame : frames) {
      paths.push_back(path_in(frame, output));
      check_writable(paths.back());
    }
  }
  check_distinct(paths, inputs);
  if (!outputs_.empty() && !outputs_.front().is_named) {
    for (const Frame frame : frames) {
      check_own_file(path_in(frame, outputs_.front()), "name the file to write with -o");
    }
  }
}

bool OutputFiles::is_recorded(const Output& output, std::span<const Frame> frames) const {
  return !is_part(output.path) &&
         (job_.skips_existing || path_in(frames.front(), output) != output.path);
}

bool OutputFiles::wants_ledgers(std::span<const Frame> frames) const {
  return std::any_of(outputs_.begin(), outputs_.end(),
                     [&](const Output& output) { return is_recorded(output, frames); });
}

void OutputFiles::open_ledgers(const std::string& digest, std::span<const Frame> frames) {
  for (const Output& output : outputs_) {
    if (!is_recorded(output, frames)) {
      continue;
    }
    std::string label = digest + output_label(job_, output.kind);
    for (const Frame frame : is_movie(output.path) ? frames : frames.first(0)) {
      label += frame_label(frame);
    }
    records_.emplace(output.path, Record{Ledger(output.path), std::move(label)});
  }
}

void OutputFiles::drop_existing(std::vector<Frame>& frames) const {
  bool has_movie = false;
  for (const auto& [path, record] : records_) {
    if (is_movie(path) && !record.ledger.lists(record.label, path)) {
      return;
    }
    has_movie |= is_movie(path);
  }
  std::vector<Frame> left = frames;
  std::erase_if(left, [&](Frame frame) {
    return std::all_of(outputs_.begin(), outputs_.end(), [&](const Output& output) {
      const Record& record = records_.at(output.path);
      return is_movie(output.path) ||
             record.ledger.lists(record.label + frame_label(frame), path_in(frame, output));
    });
  });
  if (!has_movie || left.empty()) {
    frames = std::move(left);
  }
}

void OutputFiles::write(Frame frame, const std::vector<Picture>& pictures, double fps) {
  std::vector<std::pair<const Output*, std::string>> encoded;
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    const fs::path& path = outputs_[i].path;
    if (is_movie(path)) {
      movies_.try_emplace(path, path, fps).first->second.add(pictures[i]);
    } else if (is_part(path)) {
      part().add_picture(frame, pictures[i]);
    } else {
      encoded.emplace_back(&outputs_[i], encode_picture(pictures[i], file_format_of(path)));
    }
  }
  std::deque<PendingFile> pending;
  for (const auto& [output, bytes] : encoded) {
    pending.emplace_back(path_in(frame, *output), bytes);
    if (const auto found = records_.find(output->path); found != records_.end()) {
      found->second.ledger.add_bytes(found->second.label + frame_label(frame), bytes);
    }
  }
  for (std::size_t i = 0; i < encoded.size(); ++i) {
    pending[i].commit();
    written_.push_back(path_in(frame, *encoded[i].first));
  }
}

PartWriter& OutputFiles::part() {
  return part_ ? *part_ : part_.emplace(outputs_.front().path, shard_);
}

std::vector<fs::path> OutputFiles::finish(const Facts& facts) {
  if (!facts.empty()) {
    part().finish(facts);
    part_.reset();
    written_.push_back(outputs_.front().path);
  }
  for (auto& [path, movie] : movies_) {
    const fs::path writer = movie.encode();
    if (const auto found = records_.find(path); found != records_.end()) {
      found->second.ledger.add_file(found->second.label, writer);
    }
    movie.commit();
    written_.push_back(path);
  }
  movies_.clear();
  return std::move(written_);
}

}  // namespace nr
