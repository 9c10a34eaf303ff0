#include "job/output/part_file.h"

#include <fmt/format.h>

#include <array>
#include <charconv>

#include "base/diagnostic.h"
#include "base/limits.h"
#include "base/text.h"

namespace nr {
namespace {

constexpr std::string_view kPartStart = "nestray part ";
constexpr int kPartVersion = 1;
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

bool is_float_part(const std::filesystem::path& path) {
  return is_part(path) && equal_ignoring_case(path.stem().extension().string(), ".hdr");
}

bool starts_as_part(std::string_view start) {
  return start.starts_with(kPartStart);
}

Picture labelled_as(Encoding encoding, Picture picture) {
  PixelFormat format = picture.format();
  if (format.is_float || format.encoding == encoding) {
    return picture;
  }
  format.encoding = encoding;
  Picture labelled(picture.width(), picture.height(), format);
  labelled.writable_bytes() = std::move(picture.writable_bytes());
  return labelled;
}

PartWriter::PartWriter(const std::filesystem::path& path, Shard shard) : file_(path, "") {
  add(fmt::format("{}{}\nshard\t{}\t{}\n", kPartStart, kPartVersion, shard.index + 1, shard.count));
}

void PartWriter::add(std::string_view bytes) {
  digest_.add(bytes);
  file_.append(bytes);
}

void PartWriter::add_picture(Frame frame, std::string_view file) {
  add(fmt::format("picture\t{}\t{}\n", frame ? std::to_string(*frame) : "still", file.size()));
  add(file);
}

void PartWriter::finish(const Facts& facts) {
  for (const auto& [name, value] : facts) {
    add(fmt::format("fact\t{}\t{}\n", fact_field(name), fact_field(value)));
  }
  add(fmt::format("end\t{}\n", digest_.text()));
  file_.commit();
}

PartIndex read_part(std::istream& stream, const std::filesystem::path& path) {
  return PartReader(stream, path).read();
}

}  // namespace nr
