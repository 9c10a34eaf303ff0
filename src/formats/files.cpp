#include "formats/files.h"

#include <fmt/format.h>

#include "base/text.h"
#include "image/codecs/decode.h"

namespace nr {

namespace fs = std::filesystem;

std::optional<fs::path> Files::find(std::string_view written, const Span& span, Severity if_missing,
                                    Diagnostics& diagnostics) {
  const fs::path& named_in = span.file->path();
  const std::optional<FoundFile> found = find_file(written, named_in);
  if (!found) {
    for (const FoundFile& place : places_to_look(written, named_in)) {
      expect(place.path);
    }
    diagnostics.report(leads_outside_root(written, named_in) ? Severity::Error : if_missing, span,
                       missing_file_message(written, named_in));
    return std::nullopt;
  }
  if (found->by_name_alone) {
    diagnostics.warning(span, fmt::format("there is no file {}; using {}, of the same name",
                                          quote(written), quote(found->path.string())));
  }
  return found->path;
}

std::shared_ptr<const SourceFile> Files::read_text(const fs::path& path) {
  if (path != "-") {
    remember(path);
  }
  return read_source(path);
}

std::shared_ptr<const Texture> Files::read_texture(const fs::path& path, Encoding encoding) {
  remember(path);
  std::shared_ptr<const Texture>& texture = textures_[{file_identity(path), encoding}];
  if (!texture) {
    texture = std::make_shared<const Texture>(read_picture(path), encoding);
  }
  return texture;
}

void Files::remember(const fs::path& path) {
  expect(path);
  if (identities_.insert(file_identity(path)).second) {
    read_.push_back(path);
  }
}

}  // namespace nr
