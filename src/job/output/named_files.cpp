#include "job/output/named_files.h"

#include "base/text.h"
#include "formats/cube_faces.h"
#include "job/load.h"
#include "language/syntax/parser.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

/// Looks in any letter case, by the word's letter at `rare`. `find` seeks one letter at the speed
/// of memory, where comparing at every byte adds 0.14 s to a million spheres.
bool holds_word(std::string_view text, std::string_view word, std::size_t rare) {
  for (const char letter : {word[rare], static_cast<char>(word[rare] - 'a' + 'A')}) {
    for (std::size_t at = text.find(letter, rare); at != std::string_view::npos;
         at = text.find(letter, at + 1)) {
      if (equal_ignoring_case(text.substr(at - rare, word.size()), word)) {
        return true;
      }
    }
  }
  return false;
}

/// This quick test spares a scene of millions of shapes from being parsed again for nothing.
bool may_name_files(std::string_view text) {
  return holds_word(text, "texture", 2) || holds_word(text, "file", 0) ||
         holds_word(text, "cube", 2);
}

/// Only reading a model tells which files it names in turn.
void remember_files_of_model(const fs::path& path, Files& named) {
  Job alone;
  alone.scene = path;
  try {
    Diagnostics unheard;
    load_scene(alone, named, unheard);
  } catch (const Failure&) {
    // A frame that uses it will report that.
  }
}

void remember_file(Keyword keyword, std::string_view written, const fs::path& named_in,
                   Files& named) {
  const std::optional<FoundFile> found = find_file(written, named_in);
  if (!found) {
    return;
  }
  const std::size_t known = named.read().size();
  named.remember(found->path);
  if (keyword != Keyword::Texture && named.read().size() > known) {
    remember_files_of_model(found->path, named);
  }
}

void remember_files_in(const Tree& tree, Files& named) {
  std::set<std::pair<Keyword, std::string_view>> fields;
  for (const Entry& entry : tree.entries) {
    if (entry.keyword == Keyword::Texture || entry.keyword == Keyword::ObjFile ||
        entry.keyword == Keyword::File || entry.keyword == Keyword::CubeMap) {
      fields.emplace(entry.keyword, tree.text_of(tree.names_of(entry).name));
    }
  }
  for (const auto& [keyword, written] : fields) {
    if (keyword == Keyword::CubeMap) {
      for (const FoundFile& face : find_cube_faces(written, tree.file->path())) {
        named.remember(face.path);
      }
    } else {
      remember_file(keyword, written, tree.file->path(), named);
    }
  }
}

}  // namespace

std::vector<fs::path> named_files(const Scene& scene, const Files& files) {
  Files named = files;
  for (const std::shared_ptr<const SourceFile>& source : scene.sources) {
    if (may_name_files(source->text())) {
      Diagnostics unheard;
      remember_files_in(parse(source, unheard, Context::File, UnknownWords::Skip), named);
    }
  }
  return named.read();
}

}  // namespace nr
