#include "formats/inventor/inventor.h"

#include <fmt/format.h>

#include "base/files/memory_file.h"
#include "base/files/root_folder.h"
#include "base/limits.h"
#include "base/system/companion.h"
#include "base/system/process.h"
#include "base/text.h"
#include "formats/inventor/exchange.h"

namespace nr {
namespace {

InventorScene run_coin(const std::filesystem::path& path) {
  constexpr double kMostSeconds = 600;
  const std::optional<std::filesystem::path> program = find_companion("nestray-inventor");
  if (!program) {
    fail(built_without("Coin, which reads Inventor and VRML", "libcoin-dev"));
  }
  const MemoryFile answer;
  std::vector<std::string> words{program->string(), path.string(), answer.path().string(),
                                 root_folder().string()};
  for (std::size_t i = 0; i < kLimitRows.size(); ++i) {
    words.push_back(std::to_string(limit_of(static_cast<Limit>(i))));
  }
  const ProcessResult result = run_process(words, ".", kMostSeconds);
  if (!result.fault.empty()) {
    fail(fmt::format("cannot read {}: nestray-inventor {}{}", quote(path.string()), result.fault,
                     result.output.empty() ? ", so the file may be damaged"
                                           : "; it said " + quote(result.output.substr(
                                                                0, result.output.find('\n')))));
  }
  InventorScene scene;
  Archive(read_own_bytes(answer.path()))(scene);
  return scene;
}

std::shared_ptr<const Texture> inventor_texture(const InventorPicture& source, Encoding encoding,
                                                Files& files, std::vector<Diagnostic>& warnings) {
  if (source.path.empty()) {
    PixelFormat format;
    format.has_alpha = true;
    Picture picture(source.width, source.height, format);
    picture.writable_bytes() = source.rgba;
    return std::make_shared<const Texture>(picture, encoding);
  }
  try {
    return files.read_texture(source.path, encoding);
  } catch (const Failure& failure) {
    warnings.push_back(
        {Severity::Warning, {source.named_at, "a texture is left out: " + failure.reason()}, {}});
    return nullptr;
  }
}

bool has_color(const Texture* texture) {
  for (int y = 0; texture != nullptr && y < texture->height(); ++y) {
    for (int x = 0; x < texture->width(); ++x) {
      if (const Color texel = texture->texel(x, y); texel != grey(texel.r)) {
        return true;
      }
    }
  }
  return false;
}

MaterialPtr inventor_material(const InventorMaterial& source, Encoding encoding,
                              const std::vector<std::shared_ptr<const Texture>>& textures) {
  const InventorFinish& finish = source.finish;
  Phong phong;
  phong.diffuse = decoded(finish.diffuse, encoding);
  phong.specular = decoded(finish.specular, encoding);
  phong.emissive = decoded(finish.emissive, encoding);
  phong.exponent = finish.exponent;
  phong.alpha = finish.alpha;
  phong.is_unlit = finish.is_unlit;
  phong.uses_vertex_colors = finish.has_vertex_colors;
  phong.uses_vertex_alpha = finish.has_vertex_alpha;
  phong.texture = finish.picture ? textures[*finish.picture] : nullptr;
  phong.mapping = finish.mapping;
  if (finish.tints_only_grey && has_color(phong.texture.get())) {
    phong.diffuse = grey(1);
    phong.uses_vertex_colors = false;
  }
  return make_material(phong, source.name);
}

ModelPart inventor_part(InventorGeometry geometry, const std::filesystem::path& path,
                        Encoding encoding) {
  geometry.mesh.path = path;
  for (Color& color : geometry.mesh.colors) {
    color = decoded(color, encoding);
  }
  settle(geometry.mesh);
  ModelPart part;
  part.mesh = std::make_shared<const Mesh>(std::move(geometry.mesh));
  part.targets = std::move(geometry.targets);
  if (geometry.primitive) {
    part.primitive = std::visit([](const auto& kind) { return Shape(kind); }, *geometry.primitive);
  }
  return part;
}

void add_inventor_meshes(InventorScene& scene, Encoding encoding, Files& files, ModelFile& file) {
  std::vector<std::shared_ptr<const Texture>> textures;
  for (const InventorPicture& picture : scene.pictures) {
    textures.push_back(inventor_texture(picture, encoding, files, file.warnings));
  }
  std::vector<MaterialPtr> materials;
  for (const InventorMaterial& material : scene.materials) {
    materials.push_back(inventor_material(material, encoding, textures));
  }
  std::vector<ModelPart> bare_parts;
  for (InventorGeometry& geometry : scene.geometries) {
    bare_parts.push_back(inventor_part(std::move(geometry), file.model.path, encoding));
  }
  for (const std::vector<InventorPart>& parts : scene.meshes) {
    std::vector<ModelPart>& made = file.model.meshes.emplace_back();
    for (const auto& [geometry, material] : parts) {
      made.emplace_back(bare_parts[geometry]).material = material ? materials[*material] : nullptr;
    }
  }
}

}  // namespace

bool is_inventor_path(std::string_view path) {
  std::filesystem::path name = lower_case(path);
  name = name.extension() == ".gz" ? name.stem() : name;
  const std::filesystem::path ending = name.extension();
  return ending == ".iv" || ending == ".wrl" || ending == ".wrz" || ending == ".vrml";
}

ModelFile read_inventor(const std::filesystem::path& path, Encoding encoding, Files& files) {
  files.remember(path);
  InventorScene scene = run_coin(path);
  for (const std::string& read : scene.files_read) {
    files.remember(read);
  }
  for (const std::string& missed : scene.files_missed) {
    files.expect(missed);
  }
  if (!scene.diagnostics.empty() && scene.diagnostics.back().severity == Severity::Error) {
    throw Failure(std::move(scene.diagnostics));
  }
  ModelFile file{{}, std::move(scene.diagnostics)};
  Model& model = file.model;
  model.path = path;
  model.nodes = std::move(scene.nodes);
  model.roots = std::move(scene.roots);
  for (std::size_t node = model.nodes.size(); node-- > 0;) {
    model.top_down.push_back(node);
  }
  add_inventor_meshes(scene, encoding, files, file);
  if (!scene.channels.empty()) {
    ModelAnimation& all = model.all_animations;
    all.channels = std::move(scene.channels);
    for (const ModelChannel& channel : all.channels) {
      all.duration = std::max(all.duration, channel.timeline.times.back());
    }
    model.animations = {all};
    model.plays_by_itself = true;
  }
  return file;
}

}  // namespace nr
