// One shard's work, as a file. docs/clusters.md gives the format.
#pragma once

#include <istream>
#include <map>
#include <optional>
#include <vector>

#include "base/files/write.h"
#include "image/picture.h"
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
/// A part that is named NAME.hdr.part holds floats.
bool is_float_part(const std::filesystem::path& path);
/// Whether a file that starts so is a part, whole or not.
bool starts_as_part(std::string_view start);

/// Returns the same pixels, labelled with that encoding. A part carries its picture's encoding to
/// the merged file, which must name it as a whole render's does.
Picture labelled_as(Encoding encoding, Picture picture);

class PartWriter {
 public:
  PartWriter(const std::filesystem::path& path, Shard shard);

  /// `file` is a PNG or an HDR file.
  void add_picture(Frame frame, std::string_view file);
  void finish(const Facts& facts);

 private:
  void add(std::string_view bytes);

  PendingFile file_;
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

}  // namespace nr
