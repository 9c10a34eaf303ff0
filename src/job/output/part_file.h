// One shard's work, as a file. docs/clusters.md gives the format.
#pragma once

#include <istream>
#include <map>
#include <optional>
#include <vector>

#include "base/files/write.h"
#include "image/codecs/encode.h"
#include "render/options.h"

namespace nr {

/// A frame's number. A still has none, and `#` in its name is only a letter.
using Frame = std::optional<int>;

/// What a part was made from, by name. Parts of one job agree on every name that they share.
using Facts = std::map<std::string, std::string>;

/// FNV-1a in 64 bits. It tells accidents apart, and is no defence against forgery.
class Digest {
 public:
  Digest& add(std::string_view bytes);
  std::string text() const;

 private:
  std::uint64_t state_ = 0xCBF29CE484222325;
};

bool is_part(const std::filesystem::path& path);
/// A part named NAME.hdr.part, NAME.exr.part or NAME.pfm.part is for that format. Any other is for
/// bytes, and gives PNG.
FileFormat format_of_part(const std::filesystem::path& path);
/// Whether a file that starts so is a part, whole or not.
bool starts_as_part(std::string_view start);

class PartWriter {
 public:
  PartWriter(const std::filesystem::path& path, Shard shard);

  void add_picture(Frame frame, const Picture& picture);
  void finish(const Facts& facts);

 private:
  void start(int version);
  void add(std::string_view bytes);
  void add_fact(const std::string& name, const std::string& value);

  PendingFile file_;
  FileFormat format_;
  Shard shard_;
  bool has_started_ = false;
  Digest digest_;
};

struct PartPicture {
  Frame frame;
  std::int64_t offset = 0;
  std::int64_t size = 0;
};

struct PartIndex {
  Shard shard;
  Facts facts;
  std::vector<PartPicture> pictures;
};

/// Checks a whole part and returns its index, or fails if it is damaged. `path` is for messages.
PartIndex read_part(std::istream& stream, const std::filesystem::path& path);

/// Decodes one of a part's pictures, in the format that it was drawn in. `path` is for messages.
Picture decode_part_picture(std::string_view file, const Facts& facts,
                            const std::filesystem::path& path);

}  // namespace nr
