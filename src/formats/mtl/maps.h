// The pictures that an MTL file names.
#pragma once

#include "formats/files.h"
#include "formats/mtl/text.h"

namespace nr {

/// Each gives nothing for no map, and for one that cannot be read, which is a warning.
class MtlMaps {
 public:
  MtlMaps(Encoding encoding, Files& files, Diagnostics& warnings)
      : encoding_(encoding), files_(files), warnings_(warnings) {}

  std::shared_ptr<const Texture> colors(const MtlMap* map);
  /// The picture's alpha. Where that hides nothing, its grey, unless it `is_also_color`.
  std::shared_ptr<const Texture> opacity(const MtlMap* map, bool is_also_color);
  std::optional<Color> mean(const MtlMap* map);

 private:
  template <class Read>
  auto read_map(const MtlMap* map, Read read) -> decltype(read(std::filesystem::path()));

  Encoding encoding_;
  Files& files_;
  Diagnostics& warnings_;
  std::map<std::pair<std::filesystem::path, bool>, std::shared_ptr<const Texture>> opacities_;
  std::map<std::filesystem::path, std::optional<Color>> means_;
};

}  // namespace nr
