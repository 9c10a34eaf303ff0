#include "formats/inventor/coin/surfaces.h"

#include <Inventor/VRMLnodes/SoVRMLNodes.h>
#include <Inventor/nodes/SoNodes.h>
#include <fmt/format.h>

#include "base/limits.h"
#include "base/overloaded.h"
#include "formats/inventor/coin/motion.h"
#include "formats/inventor/coin/primitives.h"

namespace nr::coin {
namespace {

/// Coin's default material, which a shape has if its file gives none.
bool is_bare(const InventorFinish& finish) {
  InventorFinish bare;
  bare.diffuse = grey(0.8F);
  bare.exponent = 128 * 0.2F;
  return finish == bare;
}

/// Inventor's rows run from the bottom, and hold grey or colour, each with or without alpha.
InventorPicture written_picture(const SoSFImage& image) {
  SbVec2s size;
  int channels = 0;
  const unsigned char* bytes = image.getValue(size, channels);
  InventorPicture picture{{}, std::nullopt, size[0], size[1], {}};
  for (std::ptrdiff_t y = picture.height; y-- > 0;) {
    for (std::ptrdiff_t x = 0; x < picture.width; ++x) {
      const unsigned char* texel = bytes + (y * picture.width + x) * channels;
      const bool is_grey = channels < 3;
      picture.rgba.insert(picture.rgba.end(),
                          {texel[0], texel[is_grey ? 0 : 1], texel[is_grey ? 0 : 2],
                           channels % 2 == 0 ? texel[channels - 1] : std::uint8_t{255}});
    }
  }
  return picture;
}

bool is_ascii(const SoMFString& lines) {
  return std::all_of(lines.getValues(0), lines.getValues(0) + lines.getNum(),
                     [](const SbString& line) {
                       return std::ranges::all_of(std::string_view(line.getString()),
                                                  [](unsigned char byte) { return byte < 128; });
                     });
}

void paint_mesh(const Facets& facets, InventorFinish& finish) {
  const Paint first = facets.triangles[0][0].paint;
  for (const std::array<Corner, 3>& corners : facets.triangles) {
    for (const Corner& corner : corners) {
      finish.has_vertex_colors |= corner.paint.color != first.color;
      finish.has_vertex_alpha |= corner.paint.alpha != first.alpha;
    }
  }
  finish.diffuse = finish.has_vertex_colors ? grey(1) : first.color;
  finish.alpha = finish.has_vertex_alpha ? 1 : first.alpha;
}

/// A primitive's own coordinates can be scaled and moved, but not turned or replaced.
bool keeps_own_coordinates(const Facets& facets, const Properties& properties) {
  const auto* function = last_of<SoTextureCoordinateFunction>(properties);
  return facets.texture_matrix.rows[0].y == 0 && facets.texture_matrix.rows[1].x == 0 &&
         (function == nullptr || is<SoTextureCoordinateDefault>(*function));
}

}  // namespace

const std::optional<Surface>& Surfaces::surface_of(SoNode& node, const Properties& properties) {
  const auto [known, is_new] = surfaces_.try_emplace({&node, properties});
  if (is_new) {
    const auto* holder = as<SoVRMLShape>(&node);
    if (SoNode* shape = holder != nullptr ? as<SoShape>(holder->geometry.getValue()) : &node) {
      known->second = make(*shape, holder != nullptr ? vrml_look(holder->appearance.getValue())
                                                     : inventor_look(properties));
    }
  }
  return known->second;
}

Surfaces::Look Surfaces::inventor_look(const Properties& properties) {
  Look look;
  look.properties = properties;
  if (const auto* material = last_of<SoMaterial>(properties)) {
    look.name = name_of(*material);
  }
  if (auto* texture = last_of<SoTexture2>(properties)) {
    look.picture = picture_of(*texture);
    look.repeats = {texture->wrapS.getValue() == SoTexture2::REPEAT,
                    texture->wrapT.getValue() == SoTexture2::REPEAT};
    look.picture_replaces_paint = texture->model.getValue() != SoTexture2::MODULATE;
  }
  return look;
}

Surfaces::Look Surfaces::vrml_look(SoNode* node) {
  Look look;
  look.is_unlit = true;
  const auto* appearance = as<SoVRMLAppearance>(node);
  if (appearance == nullptr) {
    return look;
  }
  if (auto* material = as<SoVRMLMaterial>(appearance->material.getValue())) {
    look.properties.push_back(material);
    look.name = name_of(name_of(*material).empty() ? *node : *material);
    look.is_unlit = false;
  }
  if (auto* transform = as<SoVRMLTextureTransform>(appearance->textureTransform.getValue())) {
    look.properties.push_back(transform);
  }
  for (SoNode* property : look.properties) {
    warn_of_still_fields(*property, sources_);
  }
  if (auto* texture = as<SoVRMLTexture>(appearance->texture.getValue())) {
    look.picture = picture_of(*texture);
    look.repeats = {texture->repeatS.getValue() != 0, texture->repeatT.getValue() != 0};
    look.picture_replaces_paint = look.is_unlit;
    look.tints_only_grey = true;
  }
  return look;
}

std::optional<std::size_t> Surfaces::picture_of(SoNode& texture) {
  const auto [known, is_new] = pictures_.try_emplace(&texture);
  if (!is_new) {
    return known->second;
  }
  std::span<const SbString> addresses;
  if (const auto* linked = as<SoVRMLImageTexture>(&texture)) {
    addresses = {linked->url.getValues(0), static_cast<std::size_t>(linked->url.getNum())};
  } else if (const auto* named = as<SoTexture2>(&texture)) {
    addresses = {&named->filename.getValue(), 1};
  } else if (is<SoVRMLMovieTexture>(texture)) {
    sources_.warn(texture, "each MovieTexture is left out");
  }
  InventorPicture picture;
  if (const std::optional<std::filesystem::path> path = sources_.find(addresses, texture)) {
    picture.path = path->string();
    picture.named_at = sources_.place_of(texture);
  } else if (const auto* image = as<SoSFImage>(texture.getField("image"))) {
    picture = written_picture(*image);
  }
  if (exceeds(1.0 * picture.width * picture.height, Limit::TexturePixels)) {
    sources_.refuse(texture, "this picture is too large, past " + limit_text(Limit::TexturePixels));
  }
  if (!picture.path.empty() || !picture.rgba.empty()) {
    known->second = scene_.pictures.size();
    scene_.pictures.push_back(std::move(picture));
  }
  return known->second;
}

std::vector<Facets> Surfaces::poses_of(SoNode& shape, const Look& look,
                                       std::optional<ModelChannel>& morph) {
  const auto facets = [&] {
    return facets_of(shape, look.properties, look.picture.has_value(), sources_);
  };
  auto* faces = as<SoVRMLIndexedFaceSet>(&shape);
  auto* moving = faces != nullptr ? as<SoVRMLCoordinate>(faces->coord.getValue()) : nullptr;
  if (moving != nullptr) {
    warn_of_still_fields(*moving, sources_);
    morph = keys_routed_to(moving->point, Property::Weights);
  }
  if (!morph) {
    return {facets()};
  }
  moving->ref();
  std::vector<Facets> poses;
  const std::size_t keys = morph->timeline.times.size();
  for (std::size_t key = 0; key < keys; ++key) {
    auto* still = new SoVRMLCoordinate;
    for (std::size_t i = morph->width / 3; i-- > 0;) {
      const double* at = &morph->numbers[key * morph->width + 3 * i];
      still->point.set1Value(static_cast<int>(i), SbVec3f(SbVec3d(at)));
    }
    faces->coord = still;
    poses.push_back(facets());
    if (exceeds(static_cast<double>(keys * (keys + 18 * poses[0].triangles.size())),
                Limit::ModelNumbers)) {
      sources_.refuse(*moving, "the motion of these points takes too many numbers, past " +
                                   limit_text(Limit::ModelNumbers));
    }
    if (poses.back().triangles.size() != poses[0].triangles.size()) {
      sources_.warn(*moving, "these points stand still, since their motion collapses a polygon");
      morph.reset();
      poses.resize(1);
      break;
    }
  }
  faces->coord = moving;
  if (morph) {
    morph->width = keys - 1;
    morph->numbers.assign(keys * morph->width, 0);
    for (std::size_t key = 1; key < keys; ++key) {
      morph->numbers[key * morph->width + key - 1] = 1;
    }
  }
  return poses;
}

std::optional<Surface> Surfaces::make(SoNode& shape, const Look& look) {
  const std::string word = word_for(shape.getTypeId());
  if (is<SoLineSet, SoIndexedLineSet, SoPointSet, SoIndexedPointSet, SoNurbsCurve,
         SoIndexedNurbsCurve, SoText2, SoImage, SoVRMLVertexLine, SoVRMLVertexPoint>(shape)) {
    sources_.warn(shape, fmt::format("each {} is left out, since it has no surface to hit", word));
    return std::nullopt;
  }
  warn_of_still_fields(shape, sources_);
  if (const auto* lines = as<SoMFString>(shape.getField("string"));
      lines != nullptr && !is_ascii(*lines)) {
    sources_.warn(shape, "the letters of this text that are not ASCII are left out");
  }
  Surface surface;
  const std::vector<Facets> poses = poses_of(shape, look, surface.morph);
  const Facets& facets = poses[0];
  if (facets.triangles.empty()) {
    if (!facets.is_invisible) {
      sources_.warn(shape, fmt::format("this {} gives no triangles, so it is left out", word));
    }
    return std::nullopt;
  }
  if (!facets.is_filled) {
    sources_.warn(shape,
                  "this shape is drawn filled, though its DrawStyle asks for lines or points");
  }
  InventorFinish finish = facets.finish;
  finish.picture = look.picture;
  finish.tints_only_grey = look.picture && look.tints_only_grey;
  finish.mapping.repeats = look.repeats;
  std::vector<InventorPart> parts;
  if (!look.picture || keeps_own_coordinates(facets, look.properties)) {
    for (const auto& [primitive, paint] : primitives_of(shape, facets)) {
      finish.diffuse = paint.color;
      finish.alpha = paint.alpha;
      if (const Affine& matrix = facets.texture_matrix; look.picture) {
        finish.mapping.scale = {matrix.rows[0].x, matrix.rows[1].y};
        finish.mapping.offset = {matrix.translation.x, matrix.translation.y};
      }
      parts.push_back(part_of({primitive, {}, {}}, finish, look));
    }
  }
  if (parts.empty()) {
    paint_mesh(facets, finish);
    parts.push_back(part_of(geometry_of(poses, finish), finish, look));
  }
  if (exceeds(numbers_, Limit::ModelNumbers)) {
    sources_.refuse(shape, "this model's shapes take too many numbers, past " +
                               limit_text(Limit::ModelNumbers));
  }
  std::vector<std::size_t> key;
  for (const InventorPart& part : parts) {
    key.insert(key.end(), {part.geometry, part.material.value_or(SIZE_MAX)});
  }
  const auto [known, is_new] = meshes_.try_emplace(key, scene_.meshes.size());
  if (is_new) {
    scene_.meshes.push_back(std::move(parts));
  }
  surface.mesh = known->second;
  return surface;
}

InventorPart Surfaces::part_of(InventorGeometry geometry, const InventorFinish& finish,
                               const Look& look) {
  Archive key;
  key(geometry.mesh, geometry.targets);
  if (geometry.primitive) {
    std::visit(Overloaded{[&](Cone& cone) {
                            key(cone.top, cone.base_radius, cone.top_radius, cone.has_caps);
                          },
                          [&](auto& other) { key(other); }},
               *geometry.primitive);
  }
  const auto [known, is_new] = geometries_.try_emplace(key.bytes(), scene_.geometries.size());
  if (is_new) {
    numbers_ += static_cast<double>(key.bytes().size()) / sizeof(double);
    scene_.geometries.push_back(std::move(geometry));
  }
  InventorPart part{known->second, std::nullopt};
  if (is_bare(finish) && last_of<SoMaterial>(look.properties) == nullptr &&
      last_of<SoVRMLMaterial>(look.properties) == nullptr) {
    return part;
  }
  InventorMaterial material{look.name, finish};
  material.finish.is_unlit |= look.is_unlit;
  if (look.picture && look.picture_replaces_paint) {
    material.finish.diffuse = grey(1);
    material.finish.has_vertex_colors = false;
  }
  const std::array color{finish.diffuse.r, finish.diffuse.g, finish.diffuse.b};
  for (auto [at, end] = materials_.equal_range(color); at != end && !part.material; ++at) {
    const InventorMaterial& other = scene_.materials[at->second];
    part.material = other.name == material.name && other.finish == material.finish
                        ? std::optional(at->second)
                        : std::nullopt;
  }
  if (!part.material) {
    part.material = materials_.emplace(color, scene_.materials.size())->second;
    scene_.materials.push_back(std::move(material));
  }
  return part;
}

}  // namespace nr::coin
