#include "job/output/merge.h"

#include <fmt/format.h>

#include <fstream>

#include "base/files/root_folder.h"
#include "base/text.h"
#include "image/codecs/encode.h"
#include "image/denoise.h"
#include "job/output/files.h"
#include "job/output/fingerprint.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

struct Part {
  fs::path path;
  PartIndex index;

  std::string name() const { return quote(path.string()); }
};

struct PartPiece {
  const Part* part;
  PartPicture picture;
};

std::ifstream opened_part(const fs::path& path) {
  check_inside_root(path);
  std::error_code error;
  std::ifstream stream;
  if (fs::is_regular_file(path, error)) {
    stream.open(path, std::ios::binary);
  }
  if (!stream.is_open()) {
    fail("cannot read the part " + quote(path.string()) +
         (fs::exists(path, error) ? "" : ": there is no such file"));
  }
  return stream;
}

std::vector<Part> read_parts(const std::vector<fs::path>& paths) {
  std::vector<Part> parts;
  Diagnostics faults;
  for (const fs::path& path : paths) {
    try {
      std::ifstream stream = opened_part(path);
      parts.push_back({path, read_part(stream, path)});
    } catch (const Failure& failure) {
      faults.add(failure.diagnostics().front());
    }
  }
  faults.throw_if_errors();
  return parts;
}

void check_one_job(const std::vector<Part>& parts, Diagnostics& diagnostics) {
  std::map<std::string, const Part*> first_to_say;
  std::set<std::string> warned;
  for (const Part& part : parts) {
    for (const auto& [name, value] : part.index.facts) {
      const Part& first = *first_to_say.try_emplace(name, &part).first->second;
      const std::string& wanted = first.index.facts.at(name);
      if (value == wanted) {
        continue;
      }
      const std::string difference = fmt::format("{} differs, as {} in {} and {} in {}", name,
                                                 value, part.name(), wanted, first.name());
      if (name != kSimdFact && name != kReleaseFact) {
        fail(fmt::format("{} is from another job: {}", part.name(), difference));
      }
      if (warned.insert(name).second) {
        diagnostics.add(
            {Severity::Warning,
             {std::nullopt, difference + ", so a few pixels may differ from a whole render's"},
             {}});
      }
    }
  }
}

void check_each_once(const std::vector<Part>& parts) {
  constexpr std::size_t kMostNamed = 20;
  const int count = parts.front().index.shard.count;
  std::map<int, const Part*> by_index;
  for (const Part& part : parts) {
    const Shard shard = part.index.shard;
    if (shard.count != count) {
      fail(fmt::format("{} is from another job: it is one of {} parts, and {} is one of {}",
                       part.name(), shard.count, parts.front().name(), count));
    }
    if (const auto [first, is_new] = by_index.emplace(shard.index, &part); !is_new) {
      fail(fmt::format("part {}/{} is given twice, as {} and {}", shard.index + 1, count,
                       first->second->name(), part.name()));
    }
  }
  std::vector<std::string> missing;
  for (int index = 0; index < count && missing.size() <= kMostNamed; ++index) {
    if (!by_index.contains(index)) {
      missing.push_back(missing.size() < kMostNamed ? fmt::format("{}/{}", index + 1, count)
                                                    : "more");
    }
  }
  if (!missing.empty()) {
    fail(fmt::format(
        fmt::runtime(missing.size() == 1 ? "part {} is missing" : "parts {} are missing"),
        listed(missing)));
  }
}

Picture picture_in(const PartPiece& piece) {
  std::string file(static_cast<std::size_t>(piece.picture.size), '\0');
  opened_part(piece.part->path).seekg(piece.picture.offset).read(file.data(), piece.picture.size);
  return decode_part_picture(file, piece.part->index.facts, piece.part->path);
}

/// Each piece is zero outside its own tiles.
Picture joined(const std::vector<PartPiece>& pieces) {
  Picture whole = picture_in(pieces.front());
  for (const PartPiece& piece : std::span(pieces).subspan(1)) {
    if (!whole.add(picture_in(piece))) {
      fail(fmt::format(
          "{} is from another job: its picture is not of the same size and kind as that of {}",
          piece.part->name(), pieces.front().part->name()));
    }
  }
  return whole;
}

void check_values_fit(const Picture& picture, const Facts& facts, const fs::path& output) {
  const auto hdr_fact = facts.find(kHdrFact);
  if (hdr_fact != facts.end() && hdr_fact->second == "true" &&
      find_file_format(output) != FileFormat::Hdr) {
    fail("parts that were named NAME.hdr.part hold floats, and merge only into an HDR file");
  }
  if (is_float_output(output) && !picture.format().is_float) {
    fail(fmt::format("{} needs parts that hold floats; render them with -o NAME{}.part",
                     quote(output.string()), lower_case(output.extension().string())));
  }
  if (!is_float_output(output) && picture.format().is_float) {
    fail("these parts hold floats, and merge only into an EXR, PFM or HDR file");
  }
}

void check_alpha_fits(const Picture& picture, const fs::path& output) {
  if (picture.format().has_alpha && is_movie(output)) {
    check_movie(output, true);
  } else if (picture.format().has_alpha && !holds_alpha(file_format_of(output))) {
    fail("these parts were made with --alpha, which " + quote(output.string()) + " cannot hold");
  }
}

Picture finished(const std::vector<PartPiece>& pieces, const fs::path& output) {
  Picture picture = joined(pieces);
  check_alpha_fits(picture, output);
  if (!picture.format().has_guides) {
    check_values_fit(picture, pieces.front().part->index.facts, output);
    return picture;
  }
  if (const std::optional<std::string> advice = missing_denoiser()) {
    fail("these parts were made with --denoise, which " + *advice);
  }
  return denoised(picture, is_float_output(output));
}

double fps_in(const Part& part) {
  const auto found = part.index.facts.find(kFpsFact);
  return found != part.index.facts.end() ? parse_number(found->second).value_or(kUsualFps)
                                         : kUsualFps;
}

}  // namespace

std::vector<fs::path> merge_parts(const std::vector<fs::path>& paths, const fs::path& output,
                                  Diagnostics& diagnostics) {
  if (is_part(output)) {
    fail("the result of a merge is a picture or a film, not " + quote(output.string()));
  }
  Job job;
  job.output = output;
  OutputFiles targets(job);
  const std::vector<Part> parts = read_parts(paths);
  check_one_job(parts, diagnostics);
  check_each_once(parts);

  std::map<Frame, std::vector<PartPiece>> pieces;
  for (const Part& part : parts) {
    for (const PartPicture& picture : part.index.pictures) {
      pieces[picture.frame].push_back({&part, picture});
    }
  }
  std::vector<Frame> frames;
  frames.reserve(pieces.size());
  for (const auto& entry : pieces) {
    frames.push_back(entry.first);
  }
  if (frames.empty()) {
    fail("these parts hold no picture");
  }
  if (!frames.front() && targets.want_frames()) {
    fail("these parts hold a still; for a film or for frames, render them with --frames all");
  }
  targets.check_names(frames, paths);
  for (const Frame frame : frames) {
    targets.write(frame, {finished(pieces.at(frame), output)}, fps_in(parts.front()));
  }
  return targets.finish();
}

}  // namespace nr
