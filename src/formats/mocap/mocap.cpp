#include "formats/mocap/mocap.h"

#include <fmt/format.h>

#include <algorithm>
#include <initializer_list>

#include "formats/mocap/acclaim/acclaim.h"
#include "formats/mocap/biovision/biovision.h"
#include "formats/mocap/words.h"

namespace nr {
namespace {

enum class MocapFormat { Asf, Amc, Biovision };

struct Recognised {
  MocapFormat format;
  Span by;  ///< This word revealed the format.
};

bool spells_any(const Span& word, std::initializer_list<std::string_view> keywords) {
  return std::ranges::any_of(keywords,
                             [&](std::string_view keyword) { return spells(word, keyword); });
}

Recognised recognise_mocap(const SourceFile& file) {
  MocapWords words(file, MocapSyntax::Acclaim);
  const Span first = words.peek();
  if (spells(first, "HIERARCHY")) {
    return {MocapFormat::Biovision, first};
  }
  Span word = words.next();
  while (word.text().starts_with(':')) {
    if (spells_any(word, {":units", ":documentation", ":root", ":bonedata", ":hierarchy"})) {
      return {MocapFormat::Asf, word};
    }
    if (spells_any(word, {":fully-specified", ":degrees", ":radians", ":samples-per-second"})) {
      return {MocapFormat::Amc, word};
    }
    words.skip_line();
    word = words.next();
  }
  if (mocap_number(word) && is_missing(words.next_on_line())) {
    return {MocapFormat::Amc, word};
  }
  if (spells(first, ":version") || spells(first, ":name")) {
    return {MocapFormat::Asf, first};
  }
  fail(word, fmt::format("this file {}: a BVH file starts with HIERARCHY, an ASF file with a "
                         "section such as ':version', and an AMC file with ':FULLY-SPECIFIED' or "
                         "a frame's number",
                         is_missing(first) ? "is empty" : "is not motion capture"));
}

}  // namespace

SkeletonFile read_skeleton(const std::filesystem::path& path, Files& files, Diagnostics& warnings) {
  const std::shared_ptr<const SourceFile> file = files.read_text(path);
  const Recognised found = recognise_mocap(*file);
  if (found.format == MocapFormat::Amc) {
    fail(found.by,
         "this is an AMC file, which holds motion but no skeleton; name it in a Clip, and give "
         "the Skeleton its ASF file");
  }
  return found.format == MocapFormat::Asf ? read_asf(*file) : read_biovision(*file, warnings);
}

Clip read_clip(const std::filesystem::path& path, const SkeletonFile& skeleton, Files& files,
               Diagnostics& warnings) {
  const std::shared_ptr<const SourceFile> file = files.read_text(path);
  const Recognised found = recognise_mocap(*file);
  const std::string skeleton_name = quote(skeleton.path.filename().string());
  if (found.format == MocapFormat::Asf) {
    fail(found.by,
         "this is an ASF file, which holds a skeleton but no motion; make it the Skeleton's file, "
         "and give the Clip an AMC file");
  }
  if (found.format == MocapFormat::Amc && !skeleton.rig) {
    fail(found.by, fmt::format("this is an AMC file, but the skeleton {} is a BVH file; give the "
                               "Skeleton the ASF file of this motion",
                               skeleton_name));
  }
  if (found.format == MocapFormat::Biovision && skeleton.rig) {
    fail(found.by, fmt::format("this is a BVH file, but the skeleton {} is an ASF file; give the "
                               "Clip an AMC file, or make this the Skeleton's file",
                               skeleton_name));
  }
  return skeleton.rig ? read_amc(*file, skeleton) : read_biovision_clip(*file, skeleton, warnings);
}

}  // namespace nr
