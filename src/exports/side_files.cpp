#include "exports/side_files.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "base/diagnostic.h"
#include "base/files/read.h"
#include "base/text.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostSideFiles = 2'000;

/// The courses' parsers read a word into 100 bytes, and a name has two of these.
std::string safe_word(std::string_view text) {
  constexpr std::size_t kLongest = 32;
  std::string word(text.substr(0, kLongest));
  for (char& letter : word) {
    const bool is_letter = to_lower(letter) >= 'a' && to_lower(letter) <= 'z';
    letter = is_letter || is_digit(letter) || letter == '-' ? letter : '_';
  }
  return word;
}

/// Scenes whose names differ must not share their meshes, so a changed name gains a checksum.
std::string safe_stem(const std::string& stem) {
  std::string word = safe_word(stem);
  if (word == stem) {
    return word;
  }
  std::uint32_t checksum = 0;
  for (const char letter : stem) {
    checksum = (31 * checksum + static_cast<unsigned char>(letter)) % 65'521;
  }
  return fmt::format("{}_{:04x}", word, checksum);
}

/// Returns none if there is no such file.
std::set<std::string> words_starting_with(const std::string& start, const fs::path& path) {
  std::set<std::string> words;
  std::error_code unknown;
  if (!fs::is_regular_file(path, unknown)) {
    return words;
  }
  std::ifstream file(path);
  for (std::string word; file >> word;) {
    if (word.starts_with(start)) {
      words.insert(word);
    }
  }
  return words;
}

bool holds_bytes(const fs::path& path, const std::string& bytes) {
  std::error_code no_file;
  return fs::file_size(path, no_file) == bytes.size() && read_own_bytes(path) == bytes;
}

fs::path path_of(const ExportedFile& member, const fs::path& whole) {
  return member.path.empty() ? whole : whole / member.path;
}

}  // namespace

bool loses_nothing(const fs::path& path, const std::string& bytes, const Ledger& ledger) {
  std::error_code unknown;
  return !fs::exists(path, unknown) || holds_bytes(path, bytes) ||
         ledger.lists(path.filename().string(), path);
}

SideFiles::SideFiles(const fs::path& scene_path, std::string_view scene_folder,
                     const std::vector<fs::path>& inputs)
    : ledger_(scene_path),
      folder_(scene_path.parent_path()),
      stem_(safe_stem(scene_path.stem().string())) {
  const std::string folder_name = file_identity(scene_path).parent_path().filename().string();
  if (!scene_folder.empty() && folder_name == scene_folder) {
    written_folder_ = folder_name + "/";
  }
  names_.insert(lower_case(scene_path.filename().string()));
  earlier_words_ = words_starting_with(written_folder_ + stem_, scene_path);
  for (const fs::path& input : inputs) {
    inputs_.insert(file_identity(input));
  }
}

std::string SideFiles::add(std::string_view label, std::string_view ending, std::string bytes) {
  const auto [known, is_new] = by_hash_.try_emplace(std::hash<std::string>{}(bytes), files_.size());
  if (!is_new && files_[known->second].bytes == bytes) {
    return written_folder_ + files_[known->second].path.filename().string();
  }
  std::vector<ExportedFile> alone;
  alone.push_back({{}, std::move(bytes)});
  return place(label, ending, std::move(alone));
}

std::string SideFiles::add_folder(std::string_view label, std::vector<ExportedFile> members) {
  return place(label, "", std::move(members));
}

bool SideFiles::may_take(const std::string& name, const std::vector<ExportedFile>& members) const {
  const fs::path whole = folder_ / name;
  std::error_code unknown;
  if (!fs::exists(fs::symlink_status(whole, unknown))) {
    return true;
  }
  const bool is_earlier = earlier_words_.contains(written_folder_ + name);
  return std::all_of(members.begin(), members.end(), [&](const ExportedFile& member) {
    const fs::path path = path_of(member, whole);
    return !inputs_.contains(file_identity(path)) &&
           (is_earlier ? loses_nothing(path, member.bytes, ledger_)
                       : holds_bytes(path, member.bytes));
  });
}

std::string SideFiles::place(std::string_view label, std::string_view ending,
                             std::vector<ExportedFile> members) {
  if (files_.size() >= kMostSideFiles) {
    fail(fmt::format(
        "this scene needs more than {} of meshes and pictures, which is the limit of an export; "
        "cones and tori share a mesh only if their radii have the same ratio",
        counted(kMostSideFiles, "file")));
  }
  const std::string start = label.empty() ? stem_ : stem_ + "-" + safe_word(label);
  std::string name = start + std::string(ending);
  for (int serial = 2; names_.contains(lower_case(name)) || !may_take(name, members); ++serial) {
    name = fmt::format("{}-{}{}", start, serial, ending);
  }
  names_.insert(lower_case(name));
  for (ExportedFile& member : members) {
    files_.push_back({path_of(member, folder_ / name), std::move(member.bytes)});
  }
  return written_folder_ + name;
}

}  // namespace nr
