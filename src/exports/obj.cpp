#include "exports/obj.h"

#include <fmt/format.h>

#include "base/text.h"
#include "exports/flatten.h"
#include "exports/looks.h"

namespace nr {
namespace {

std::string mtl_color(Color color) {
  return fmt::format("{:.6g} {:.6g} {:.6g}", color.r, color.g, color.b);
}

class MtlWriter {
 public:
  MtlWriter(Encoding encoding, SideFiles& files, Losses& losses)
      : encoding_(encoding), files_(files), losses_(losses) {}

  const std::string& name_of(const Material* material, const Span& used_at) {
    const auto [known, is_new] = names_.try_emplace(material);
    if (is_new) {
      const std::string body = statements(plain_look(material, used_at, losses_), used_at);
      std::string own =
          material != nullptr && !material->name.empty() ? material->name : "material";
      std::ranges::replace_if(
          own, [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\'; }, '_');
      std::string& name = by_text_[own + '\n' + body];
      if (name.empty()) {
        name = own;
        for (int& serial = serials_[own]; !taken_.insert(name).second;) {
          name = fmt::format("{}_{}", own, ++serial + 1);
        }
        text_ += fmt::format("newmtl {}\n{}\n", name, body);
      }
      known->second = name;
    }
    return known->second;
  }

  const std::string& text() const { return text_; }

 private:
  std::string statements(const Phong& phong, const Span& used_at) {
    const bool is_glass = !is_black(phong.transparent);
    const bool is_mirror = !is_black(phong.reflective);
    if (phong.is_unlit) {
      losses_.note(used_at, "has no unlit materials, so this shape is lit");
    }
    if (phong.physical) {
      losses_.note(used_at, "has no physical materials, so this shape keeps only its Phong look");
    }
    // MTL has one colour for highlights and mirrors. Models 3 and 6 turn on the mirror and the
    // glass.
    std::string text =
        fmt::format("Kd {}\nKs {}\nNs {:.6g}\nillum {}\n", mtl_color(phong.diffuse),
                    mtl_color(is_mirror ? phong.reflective : phong.specular), phong.exponent,
                    is_glass    ? 6
                    : is_mirror ? 3
                                : 2);
    text += is_black(phong.emissive) ? "" : fmt::format("Ke {}\n", mtl_color(phong.emissive));
    text += is_glass ? fmt::format("Tf {}\nNi {:.6g}\n", mtl_color(phong.transparent),
                                   phong.refraction_index)
                     : "";
    text += phong.alpha < 1 ? fmt::format("d {:.6g}\n", phong.alpha) : "";
    text += map("map_Kd", phong.texture, phong.mapping) + map("map_Ke", phong.glow, phong.mapping);
    return text;
  }

  std::string map(std::string_view word, const std::shared_ptr<const Texture>& texture,
                  const TextureMapping& mapping) {
    if (!texture) {
      return "";
    }
    std::string& file = pictures_[texture.get()];
    if (file.empty()) {
      file = files_.add("texture", ".png", texture_png(*texture, [&](Color texel) {
                          return encoding_ == Encoding::Srgb ? srgb_from_linear(texel) : texel;
                        }));
    }
    const auto& [scale, offset, repeats, base, gain] = mapping;
    return fmt::format(
        "{} {}{}{}{}{}\n", word,
        scale == Uv{1, 1} ? "" : fmt::format("-s {:.6g} {:.6g} 1 ", scale.u, scale.v),
        offset == Uv{} ? "" : fmt::format("-o {:.6g} {:.6g} 0 ", offset.u, offset.v),
        base == 0 && gain == 1 ? "" : fmt::format("-mm {:.6g} {:.6g} ", base, gain),
        repeats.u || repeats.v ? "" : "-clamp on ", file);
  }

  Encoding encoding_;
  SideFiles& files_;
  Losses& losses_;
  std::string text_;
  std::map<const Material*, std::string> names_;
  std::map<std::string, std::string> by_text_;
  std::set<std::string> taken_;
  std::map<std::string, int> serials_;
  std::map<const Texture*, std::string> pictures_;
};

class ObjWriter {
 public:
  void add(const GeometryPart& part, const Affine& world_from_part, const std::string& material,
           bool has_colors) {
    const auto out = std::back_inserter(text_);
    if (std::exchange(material_, material) != material) {
      fmt::format_to(out, "usemtl {}\n", material);
    }
    const Affine part_from_world = inverse(world_from_part).value_or(Affine{});
    const std::size_t vertices = part.positions.size() / 3;
    for (std::size_t i = 0; i < vertices; ++i) {
      const float* own = &part.positions[3 * i];
      const Point at = world_from_part * Point{own[0], own[1], own[2]};
      fmt::format_to(out, "v {:.8g} {:.8g} {:.8g}", at.x, at.y, at.z);
      if (has_colors && !part.colors.empty()) {
        text_ +=
            ' ' + mtl_color({part.colors[4 * i], part.colors[4 * i + 1], part.colors[4 * i + 2]});
      }
      text_ += '\n';
    }
    for (std::size_t i = 0; i < part.uvs.size(); i += 2) {
      fmt::format_to(out, "vt {} {}\n", part.uvs[i], part.uvs[i + 1]);
    }
    for (std::size_t i = 0; i < part.normals.size(); i += 3) {
      const float* own = &part.normals[i];
      const Normal normal = unit(normal_out_of(part_from_world, {own[0], own[1], own[2]}));
      fmt::format_to(out, "vn {:.5g} {:.5g} {:.5g}\n", normal.x, normal.y, normal.z);
    }
    const bool is_mirrored = determinant(world_from_part) < 0;
    for (std::size_t i = 0; i < part.indices.size(); i += 3) {
      fmt::format_to(out, "f {} {} {}\n", corner(part, i), corner(part, i + (is_mirrored ? 2 : 1)),
                     corner(part, i + (is_mirrored ? 1 : 2)));
    }
    next_position_ += vertices;
    next_uv_ += part.uvs.size() / 2;
    next_normal_ += part.normals.size() / 3;
  }

  std::string release() { return std::move(text_); }

 private:
  std::string corner(const GeometryPart& part, std::size_t place) const {
    const std::uint32_t index = part.indices[place];
    const std::string uv = part.uvs.empty() ? "" : std::to_string(next_uv_ + index);
    return part.normals.empty()
               ? fmt::format("{}{}{}", next_position_ + index, uv.empty() ? "" : "/", uv)
               : fmt::format("{}/{}/{}", next_position_ + index, uv, next_normal_ + index);
  }

  std::string text_;
  std::string material_;
  std::size_t next_position_ = 1;
  std::size_t next_uv_ = 1;
  std::size_t next_normal_ = 1;
};

}  // namespace

ExportedModel export_obj(const Scene& scene, const std::filesystem::path& path,
                         const std::vector<std::filesystem::path>& inputs, Geometries& geometries,
                         Losses& losses) {
  const Child root{scene.root, nullptr};
  const std::vector<PlacedGeometry> shapes = flatten({&root, 1}, geometries);
  double triangles = 0;
  for (const PlacedGeometry& shape : shapes) {
    triangles += geometries[shape.geometry].triangles;
  }
  check_exported_triangles(triangles);
  SideFiles files(path, "", inputs);
  MtlWriter materials(encoding_of(scene.settings), files, losses);
  ObjWriter mesh;
  for (const PlacedGeometry& shape : shapes) {
    for (const GeometryPart& part : geometries[shape.geometry].parts) {
      const Material* material = (part.material ? part.material : shape.material).get();
      mesh.add(part, shape.matrix, materials.name_of(material, shape.span), !is_plain(material));
    }
  }
  const Summary summary = scene.root->summary();
  if (summary.has_camera || summary.lights > 0 || (summary.dependencies & kDependsOnTime) != 0) {
    losses.note({}, "has no cameras, lights or motion; a .glb file keeps them");
  }
  const std::string library = files.add("", ".mtl", materials.text());
  ExportedModel exported{files.release(), counted(triangles, "triangle")};
  exported.files.push_back({path, fmt::format("mtllib {}\n", library) + mesh.release()});
  return exported;
}

}  // namespace nr
