// Reads the pictures that an MTL file names, and turns its entries into Phong materials.
#pragma once

#include "formats/files.h"
#include "formats/mtl/text.h"

namespace nr {

/// Each method returns nothing for a null map, and warns and returns nothing for an unreadable one.
class MtlMaps {
 public:
  MtlMaps(Encoding encoding, Files& files, Diagnostics& warnings)
      : encoding_(encoding), files_(files), warnings_(warnings) {}

  std::shared_ptr<const Texture> colors(const MtlMap* map);
  /// Returns the picture's alpha; or its grey, if it is opaque and not `is_also_color`.
  std::shared_ptr<const Texture> opacity(const MtlMap* map, bool is_also_color);
  std::shared_ptr<const Texture> numbers(const MtlMap* map);
  std::optional<Color> mean(const MtlMap* map);

 private:
  template <class Read>
  auto read_map(const MtlMap* map, Read read) -> decltype(read(std::filesystem::path()));

  Encoding encoding_;
  Files& files_;
  Diagnostics& warnings_;
  std::map<std::pair<std::filesystem::path, bool>, std::shared_ptr<const Texture>> opacities_;
  std::map<std::filesystem::path, std::shared_ptr<const Texture>> numbers_;
  std::map<std::filesystem::path, std::optional<Color>> means_;
};

/// Interprets an entry's numbers and maps, in each tool's way of writing them. An entry with
/// physical data gets a `Physical` too.
Phong phong_of(const MtlEntry& entry, bool is_from_blender, MtlMaps& maps);

}  // namespace nr
