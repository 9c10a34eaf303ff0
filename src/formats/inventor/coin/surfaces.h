// Turns shapes, each under its properties, into geometries and materials that are shared.
#pragma once

#include <unordered_map>

#include "formats/inventor/coin/facets.h"

namespace nr::coin {

struct Surface {
  std::size_t mesh = 0;
  std::optional<ModelChannel> morph;
};

class Surfaces {
 public:
  Surfaces(Sources& sources, InventorScene& scene) : sources_(sources), scene_(scene) {}

  /// `node` is an Inventor shape, or VRML's Shape. Returns none if it draws nothing.
  const std::optional<Surface>& surface_of(SoNode& node, const Properties& properties);

 private:
  /// What a shape is drawn with, in the same terms for both formats.
  struct Look {
    Properties properties;
    std::string name;
    std::optional<std::size_t> picture;
    Repeats repeats;
    bool picture_replaces_paint = false;
    bool tints_only_grey = false;
    bool is_unlit = false;
  };

  std::optional<Surface> make(SoNode& shape, const Look& look);
  Look inventor_look(const Properties& properties);
  Look vrml_look(SoNode* node);
  std::optional<std::size_t> picture_of(SoNode& texture);
  /// Returns the facets once, or at each key of `morph`, whose values it turns into weights.
  std::vector<Facets> poses_of(SoNode& shape, const Look& look, std::optional<ModelChannel>& morph);
  InventorPart part_of(InventorGeometry geometry, const InventorFinish& finish, const Look& look);

  Sources& sources_;
  InventorScene& scene_;
  std::map<std::pair<SoNode*, Properties>, std::optional<Surface>> surfaces_;
  std::map<SoNode*, std::optional<std::size_t>> pictures_;
  std::unordered_map<std::string, std::size_t> geometries_;  ///< A mesh's bytes are its key.
  std::map<std::vector<std::size_t>, std::size_t> meshes_;
  std::multimap<std::array<double, 3>, std::size_t> materials_;  ///< The diffuse colour is the key.
  double numbers_ = 0;
};

}  // namespace nr::coin
