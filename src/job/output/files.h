// Where a job's pictures go: a file each, a file for each frame, a movie, or a part.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "job/output/ledger.h"
#include "job/output/movie.h"
#include "job/output/outputs.h"
#include "job/output/part_file.h"

namespace nr {

/// Whether the output is a movie, or has `##` in its name.
bool asks_for_frames(const std::filesystem::path& output);

class OutputFiles {
 public:
  /// Fails now, before any long work, if an output plainly could not be written. The job must
  /// outlive this object.
  explicit OutputFiles(const Job& job);

  const std::vector<Output>& outputs() const { return outputs_; }

  /// Whether the names alone ask for frames: a movie, or `####`.
  bool want_frames() const;

  bool would_replace_any(std::span<const Frame> frames) const;

  /// Fails if two pictures would share a file, or one would replace an input or, under a name that
  /// the user did not give, a file that is not ours.
  void check_names(std::span<const Frame> frames,
                   const std::vector<std::filesystem::path>& inputs) const;

  /// Whether a later `--skip-existing` must be able to tell these files from another job's.
  bool wants_ledgers(std::span<const Frame> frames) const;
  /// Lists what is written from now on as the work of the job with this digest.
  void open_ledgers(const std::string& digest, std::span<const Frame> frames);

  /// Drops the frames whose files this job has written. An unfinished movie needs every frame
  /// again.
  void drop_existing(std::vector<Frame>& frames) const;

  /// Writes a picture for each output, or on a Failure none of them.
  void write(Frame frame, const std::vector<Picture>& pictures, double fps);

  /// Ends the movies, and the part, which takes the facts. Returns every file written.
  std::vector<std::filesystem::path> finish(const Facts& facts = {});

  bool writes_part() const { return !outputs_.empty() && is_part(outputs_.front().path); }

 private:
  struct Record {
    Ledger ledger;
    std::string label;  ///< It names the job and the output. A picture adds its frame.
  };

  PartWriter& part();
  bool is_recorded(const Output& output, std::span<const Frame> frames) const;

  const Job& job_;
  std::vector<Output> outputs_;
  std::map<std::filesystem::path, Record> records_;  ///< By the output's path.
  Shard shard_;
  std::optional<PartWriter> part_;
  std::map<std::filesystem::path, MovieWriter> movies_;
  std::vector<std::filesystem::path> written_;
};

}  // namespace nr
