#include "base/files/read.h"

#include <fmt/format.h>
#include <iconv.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <system_error>
#include <utility>

#include "base/diagnostic.h"
#include "base/files/root_folder.h"
#include "base/limits.h"
#include "base/suggest.h"
#include "base/text.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_to_read(const fs::path& path, const std::string& reason) {
  fail(fmt::format("cannot read {}: {}", quote(path.string()), reason));
}

std::string read_stream(std::FILE* stream, const fs::path& path) {
  std::string bytes;
  std::error_code unknown_size;
  const std::uintmax_t size = fs::file_size(path, unknown_size);
  const auto check_size = [&](std::uintmax_t count) {
    if (exceeds(static_cast<double>(count), Limit::FileBytes)) {
      fail_to_read(path, "it has more bytes than " + limit_text(Limit::FileBytes));
    }
  };
  if (!unknown_size) {
    check_size(size);
    bytes.reserve(size);
  }
  std::array<char, 1 << 16> block{};
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stream)) {
    check_size(bytes.size() + count);
    bytes.append(block.data(), count);
  }
  if (std::ferror(stream) != 0) {
    fail_to_read(path, std::generic_category().message(errno));
  }
  return bytes;
}

/// Returns iconv's name for the encoding that a byte-order mark declares, or null for UTF-8.
const char* declared_encoding(std::string_view bytes) {
  using namespace std::string_view_literals;
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
    return "UTF-32";
  }
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ? "UTF-16" : nullptr;
}

std::string converted_to_utf8(std::string bytes, const char* encoding, const fs::path& path) {
  std::string text(bytes.size() * 2, '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv_t converter = iconv_open("UTF-8", encoding);
  if (reinterpret_cast<std::intptr_t>(converter) != -1) {
    iconv(converter, &in, &in_left, &out, &out_left);
    iconv_close(converter);
  }
  if (in_left > 1) {
    fail_to_read(path,
                 fmt::format("it starts as {} but does not go on so; save it as UTF-8", encoding));
  }
  text.resize(text.size() - out_left);
  return text;
}

void unify_line_ends(std::string& text) {
  std::size_t kept = std::min(text.find('\r'), text.size());
  for (std::size_t i = kept; i < text.size(); ++i) {
    if (text[i] != '\r') {
      text[kept++] = text[i];
    } else if (text[i + 1] != '\n') {
      text[kept++] = '\n';
    }
  }
  text.resize(kept);
}

void refuse_other_formats(std::string_view bytes, const fs::path& path) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kSignatures{{
      {"\x89PNG", "a PNG picture"},
      {"\xFF\xD8\xFF", "a JPEG picture"},
      {"%PDF", "a PDF document"},
      {"{\\rtf", "a rich-text (RTF) document"},
      {"PK\x03\x04", "a zip archive or an office document"},
  }};
  for (const auto& [signature, kind] : kSignatures) {
    if (bytes.starts_with(signature)) {
      fail_to_read(path, fmt::format("it is {}, not plain text", kind));
    }
  }
}

fs::path with_slashes(std::string_view written) {
  std::string text(written);
  std::replace(text.begin(), text.end(), '\\', '/');
  return text;
}

std::vector<std::string> names_in_folder(const fs::path& folder) {
  std::vector<std::string> names;
  if (is_outside_root(folder)) {
    return names;
  }
  std::error_code error;
  fs::directory_iterator entry(folder.empty() ? "." : folder, error);
  for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
    names.push_back(entry->path().filename().string());
  }
  std::sort(names.begin(), names.end());
  return names;
}

/// Files made on Windows or macOS name one another in any letter case. And pasting a name may
/// change its spaces and dashes.
fs::path in_its_real_case(const fs::path& path) {
  fs::path real;
  for (const fs::path& part : path) {
    std::error_code error;
    const bool is_there = fs::exists(real / part, error);
    const std::vector<std::string> names =
        is_there ? std::vector<std::string>{} : names_in_folder(real);
    const auto alike = std::find_if(names.begin(), names.end(), [&](const std::string& name) {
      return equal_ignoring_case(with_ascii_punctuation(name),
                                 with_ascii_punctuation(part.string()));
    });
    real /= alike != names.end() ? fs::path(*alike) : part;
  }
  return real;
}

/// A small text is not worth releasing, and a pipe cannot be read twice.
SourceFile::Reread reread_of(const fs::path& path) {
  constexpr std::uintmax_t kWorthReleasing = 1 << 20;
  if (std::error_code error; fs::file_size(path, error) < kWorthReleasing || error) {
    return nullptr;
  }
  return [path, stamp = stamp_of(path)] {
    try {
      return stamp_of(path) == stamp ? decode_text(read_own_bytes(path), path) : "";
    } catch (const Failure&) {
      return std::string();
    }
  };
}

}  // namespace

std::string read_bytes(const fs::path& path) {
  check_inside_root(path);
  return read_own_bytes(path);
}

std::string read_own_bytes(const fs::path& path) {
  const auto close = [](std::FILE* stream) { std::fclose(stream); };
  const std::unique_ptr<std::FILE, decltype(close)> stream(std::fopen(path.c_str(), "rb"), close);
  if (!stream) {
    fail_to_read(path, std::generic_category().message(errno));
  }
  return read_stream(stream.get(), path);
}

void read_blocks(const fs::path& path, const std::function<void(std::string_view)>& take) {
  std::ifstream stream(path, std::ios::binary);
  std::string block(std::size_t{1} << 20U, '\0');
  while (stream.read(block.data(), std::ssize(block)).gcount() > 0) {
    take({block.data(), static_cast<std::size_t>(stream.gcount())});
  }
  if (!stream.eof()) {
    fail("cannot read " + quote(path.string()));
  }
}

std::string decode_text(std::string bytes, const fs::path& path) {
  refuse_other_formats(bytes, path);
  if (const char* encoding = declared_encoding(bytes)) {
    bytes = converted_to_utf8(std::move(bytes), encoding, path);
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) {
    bytes.erase(0, 3);
  }
  const std::size_t tail = bytes.find_last_not_of(std::string_view("\0\x1A\r\n ", 5)) + 1;
  bytes.resize(std::min(bytes.find_first_of(std::string_view("\0\x1A", 2), tail), bytes.size()));
  if (bytes.find('\0') != std::string::npos) {
    fail_to_read(path, "it holds NUL bytes, so it is not plain text; save it as UTF-8");
  }
  unify_line_ends(bytes);
  return bytes;
}

std::shared_ptr<const SourceFile> read_source(const fs::path& path) {
  const fs::path name = path == "-" ? "<stdin>" : path;
  SourceFile::Reread reread = path == "-" ? nullptr : reread_of(path);
  std::string bytes = path == "-" ? read_stream(stdin, name) : read_bytes(path);
  return std::make_shared<const SourceFile>(name, decode_text(std::move(bytes), name),
                                            std::move(reread));
}

std::vector<FoundFile> places_to_look(std::string_view written, const fs::path& named_in) {
  const fs::path path = with_slashes(written);
  const fs::path folder = named_in.parent_path();
  std::vector<FoundFile> places;
  for (const bool by_name_alone : {false, true}) {
    for (const fs::path& start : {folder, folder / "..", fs::path()}) {
      const fs::path full = start / (by_name_alone ? path.filename() : path);
      // Dropping "a/.." reads better, but is wrong when "a" is a link.
      const fs::path tidy = full.lexically_normal();
      places.push_back({file_identity(tidy) == file_identity(full) ? tidy : full, by_name_alone});
    }
  }
  return places;
}

std::optional<FoundFile> find_file(std::string_view written, const fs::path& named_in) {
  const fs::path beside = named_in.parent_path() / with_slashes(written);
  if (std::error_code error; beside == beside.lexically_normal() &&
                             fs::is_regular_file(beside, error) && !is_outside_root(beside)) {
    return FoundFile{beside};  // Nearly every search ends here, and asks the disk only once.
  }
  const std::vector<FoundFile> places = places_to_look(written, named_in);
  for (const bool by_name_alone : {false, true}) {
    for (const bool in_any_case : {false, true}) {
      for (const FoundFile& place : places) {
        const fs::path path = in_any_case ? in_its_real_case(place.path) : place.path;
        std::error_code error;
        if (place.by_name_alone == by_name_alone && fs::is_regular_file(path, error) &&
            !is_outside_root(path)) {
          return FoundFile{path, by_name_alone};
        }
      }
    }
  }
  return std::nullopt;
}

bool leads_outside_root(std::string_view written, const fs::path& named_in) {
  return is_outside_root(named_in.parent_path() / with_slashes(written));
}

std::string missing_file_message(std::string_view written, const fs::path& named_in) {
  if (leads_outside_root(written, named_in)) {
    return outside_root_message(written);
  }
  return "cannot find the file " + quote(written) +
         similar_file(named_in.parent_path() / with_slashes(written),
                      "; it is not in this file's folder, the one above, or the working directory");
}

std::string similar_file(const fs::path& missing, std::string_view otherwise) {
  const std::vector<std::string> names = names_in_folder(missing.parent_path());
  const std::string name = missing.filename().string();
  std::vector<std::string_view> alike;
  for (const std::string& other : names) {
    if (fs::path(other).stem() == name) {
      return "; did you mean " + quote(other) + "?";
    }
    if (equal_ignoring_case(fs::path(other).extension().string(), missing.extension().string())) {
      alike.emplace_back(other);
    }
  }
  return suggestion(name, alike, otherwise);
}

FileStamp stamp_of(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) {
    return {};
  }
  std::error_code error;
  return {static_cast<std::int64_t>(status.st_ino), status.st_size, status.st_mode,
          fs::last_write_time(path, error).time_since_epoch().count()};
}

fs::path file_identity(const fs::path& path) {
  std::error_code error;
  const fs::path resolved = fs::weakly_canonical(fs::absolute(path, error), error);
  return error ? path : resolved;
}

}  // namespace nr
