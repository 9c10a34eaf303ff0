#include "export/side_files.h"

#include <fmt/core.h>

#include "base/diagnostic.h"
#include "base/read_file.h"
#include "base/text.h"

namespace nr {
namespace {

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

}  // namespace

SideFiles::SideFiles(const std::filesystem::path& scene_path, const Dialect& dialect)
    : folder_(scene_path.parent_path()), stem_(safe_stem(scene_path.stem().string())) {
  const std::string folder_name = file_identity(scene_path).parent_path().filename().string();
  if (!dialect.scene_folder.empty() && folder_name == dialect.scene_folder) {
    written_folder_ = folder_name + "/";
  }
  names_.insert(lower_case(scene_path.filename().string()));
}

std::string SideFiles::add(std::string_view label, std::string_view ending, std::string bytes) {
  const auto [known, is_new] = by_hash_.try_emplace(std::hash<std::string>{}(bytes), files_.size());
  if (!is_new && files_[known->second].bytes == bytes) {
    return written_folder_ + files_[known->second].path.filename().string();
  }
  const std::string name = new_name(label, ending);
  files_.push_back({folder_ / name, std::move(bytes)});
  return written_folder_ + name;
}

std::string SideFiles::add_folder(std::string_view label, std::vector<ExportedFile> members) {
  const std::string name = new_name(label, "");
  for (ExportedFile& member : members) {
    files_.push_back({folder_ / name / member.path, std::move(member.bytes)});
  }
  return written_folder_ + name;
}

std::string SideFiles::new_name(std::string_view label, std::string_view ending) {
  if (files_.size() >= kMostSideFiles) {
    fail(fmt::format(
        "this scene needs more than {} of meshes and pictures, which is the limit of an export; "
        "cones and tori share a mesh only if their radii have the same ratio",
        counted(kMostSideFiles, "file")));
  }
  const std::string start = stem_ + "-" + safe_word(label);
  std::string name = start + std::string(ending);
  for (int serial = 2; !names_.insert(lower_case(name)).second; ++serial) {
    name = fmt::format("{}-{}{}", start, serial, ending);
  }
  return name;
}

}  // namespace nr
