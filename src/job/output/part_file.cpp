#include "job/output/part_file.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <utility>

#include "base/diagnostic.h"
#include "base/limits.h"
#include "base/text.h"
#include "image/codecs/decode.h"
#include "image/codecs/exr.h"
#include "image/denoise.h"

namespace nr {
namespace {

constexpr std::string_view kPartStart = "nestray part ";
constexpr int kPartVersion = 2;
/// Only a part with guides has this fact, which tells how the denoised floats become bytes.
constexpr const char* kDenoisingFact = "the look after denoising";
constexpr std::size_t kLongestFact = 2000;

/// Makes text fit one field of a line, at a bounded length. Unlike texts stay unlike.
std::string fact_field(const std::string& text) {
  std::string field = printable(shortened(text, kLongestFact));
  std::replace(field.begin(), field.end(), '\t', '?');
  return field == text ? field : field + " " + Digest().add(text).text();
}

class PartReader {
 public:
  PartReader(std::istream& stream, const std::filesystem::path& path)
      : stream_(stream), path_(path) {}

  PartIndex read() {
    read_version();
    PartIndex index;
    const Fields shard = next_line();
    expect(shard.size() == 3 && shard[0] == "shard");
    index.shard.count = static_cast<int>(number(shard[2], 1, INT32_MAX));
    index.shard.index = static_cast<int>(number(shard[1], 1, index.shard.count)) - 1;
    while (true) {
      const std::string digest_so_far = digest_.text();
      const Fields line = next_line();
      if (line.size() == 2 && line[0] == "end") {
        expect(line[1] == digest_so_far && stream_.peek() == std::istream::traits_type::eof());
        return index;
      }
      expect(line.size() == 3 && (line[0] == "fact" || line[0] == "picture"));
      if (line[0] == "fact") {
        index.facts[line[1]] = line[2];
      } else {
        index.pictures.push_back(pass_picture(line));
      }
    }
  }

 private:
  using Fields = std::vector<std::string>;

  [[noreturn]] void refuse(std::string_view fault) const {
    fail(fmt::format("{} {}", quote(path_.string()), fault));
  }

  void expect(bool is_sound) const {
    if (!is_sound) {
      refuse("is damaged or cut short; render that shard again");
    }
  }

  std::int64_t number(std::string_view text, std::int64_t least, std::int64_t most) const {
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    expect(error == std::errc() && end == text.end() && value >= least && value <= most);
    return value;
  }

  std::string_view take(std::size_t count) {
    stream_.read(block_.data(), static_cast<std::streamsize>(count));
    const std::string_view bytes(block_.data(), static_cast<std::size_t>(stream_.gcount()));
    digest_.add(bytes);
    offset_ += stream_.gcount();
    return bytes;
  }

  Fields next_line() {
    Fields fields(1);
    for (std::string_view letter = take(1); letter != "\n"; letter = take(1)) {
      expect(!letter.empty() && fields.size() <= 3 && fields.back().size() < 2 * kLongestFact);
      if (letter == "\t") {
        fields.emplace_back();
      } else {
        fields.back() += letter;
      }
    }
    return fields;
  }

  void read_version() {
    if (take(kPartStart.size()) != kPartStart) {
      refuse("is no part file; --shard makes those, with -o NAME.part");
    }
    if (const std::int64_t version = number(next_line()[0], 1, INT32_MAX); version > kPartVersion) {
      refuse(fmt::format(
          "is a part of format {}, and this release reads up to {}; use a newer nestray", version,
          kPartVersion));
    }
  }

  PartPicture pass_picture(const Fields& line) {
    const Frame frame =
        line[1] == "still" ? Frame() : static_cast<int>(number(line[1], 0, INT32_MAX));
    const PartPicture picture{frame, offset_, number(line[2], 1, limit_of(Limit::FileBytes))};
    for (auto left = static_cast<std::size_t>(picture.size); left > 0;) {
      const std::size_t count = take(std::min(left, block_.size())).size();
      expect(count > 0);
      left -= count;
    }
    return picture;
  }

  std::istream& stream_;
  const std::filesystem::path& path_;
  std::vector<char> block_ = std::vector<char>(1 << 16);
  Digest digest_;
  std::int64_t offset_ = 0;
};

}  // namespace

Digest& Digest::add(std::string_view bytes) {
  for (const char byte : bytes) {
    state_ = (state_ ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  }
  return *this;
}

std::string Digest::text() const {
  return fmt::format("{:016x}", state_);
}

bool is_part(const std::filesystem::path& path) {
  return equal_ignoring_case(path.extension().string(), ".part");
}

FileFormat format_of_part(const std::filesystem::path& path) {
  const std::optional<FileFormat> named = find_file_format(path.stem());
  return is_part(path) && named && holds_floats(*named) ? *named : FileFormat::Png;
}

bool starts_as_part(std::string_view start) {
  return start.starts_with(kPartStart);
}

PartWriter::PartWriter(const std::filesystem::path& path, Shard shard)
    : file_(path, ""), format_(format_of_part(path)), shard_(shard) {}

void PartWriter::start(int version) {
  if (!std::exchange(has_started_, true)) {
    add(fmt::format("{}{}\nshard\t{}\t{}\n", kPartStart, version, shard_.index + 1, shard_.count));
  }
}

void PartWriter::add(std::string_view bytes) {
  digest_.add(bytes);
  file_.append(bytes);
}

void PartWriter::add_fact(const std::string& name, const std::string& value) {
  add(fmt::format("fact\t{}\t{}\n", fact_field(name), fact_field(value)));
}

void PartWriter::add_picture(Frame frame, const Picture& picture) {
  const PixelFormat& format = picture.format();
  const bool needs_exr = format.has_guides || (format.is_float && format_ != FileFormat::Hdr);
  // A part that needs nothing newer stays in format 1, which every release reads.
  start(needs_exr ? kPartVersion : 1);
  if (format.has_guides) {
    add_fact(kDenoisingFact, fmt::format("{:d} {:d} {:d} {}", format.encoding == Encoding::Srgb,
                                         format.rounding == Rounding::Truncate,
                                         format.tone_map == ToneMap::Neutral, format.exposure));
  }
  const std::string file =
      needs_exr ? encode_exr(picture, ExrAlpha::Straight) : encode_picture(picture, format_);
  add(fmt::format("picture\t{}\t{}\n", frame ? std::to_string(*frame) : "still", file.size()));
  add(file);
}

void PartWriter::finish(const Facts& facts) {
  start(1);
  for (const auto& [name, value] : facts) {
    add_fact(name, value);
  }
  add(fmt::format("end\t{}\n", digest_.text()));
  file_.commit();
}

Picture decode_part_picture(std::string_view file, const Facts& facts,
                            const std::filesystem::path& path) {
  Picture picture =
      is_exr(file) ? decode_exr(file, path, ExrAlpha::Straight) : decode_picture(file, path);
  PixelFormat format = picture.format();
  // The merged file must name its encoding as a whole render's does.
  format.encoding = is_own_srgb_png(file) ? Encoding::Srgb : Encoding::Linear;
  if (const auto fact = facts.find(kDenoisingFact); fact != facts.end()) {
    const std::vector<std::string_view> words = words_of(fact->second);
    if (words.size() != 4 || !format.is_float || picture.height() % kGuidedLayers != 0) {
      fail(quote(path.string()) + " is damaged; render that shard again");
    }
    format.has_guides = true;
    format.encoding = words[0] == "1" ? Encoding::Srgb : Encoding::Linear;
    format.rounding = words[1] == "1" ? Rounding::Truncate : Rounding::Nearest;
    format.tone_map = words[2] == "1" ? ToneMap::Neutral : ToneMap::None;
    format.exposure = parse_number(words[3]).value_or(0);
  }
  picture.relabel(format);
  return picture;
}

PartIndex read_part(std::istream& stream, const std::filesystem::path& path) {
  return PartReader(stream, path).read();
}

}  // namespace nr
