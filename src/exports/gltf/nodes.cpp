// Writes the tree's nodes and their motion.

#include <fmt/format.h>

#include "base/text.h"
#include "exports/gltf/materials.h"
#include "exports/gltf/places.h"
#include "exports/gltf/stage.h"

namespace nr {
namespace {

struct PlaceProperty {
  const char* name;
  const char* instance_name;
  std::vector<double> (*numbers_of)(const KeyPlace& place);
};

constexpr std::array<PlaceProperty, 3> kPlaceProperties{{
    {"translation", "TRANSLATION",
     [](const KeyPlace& p) {
       return std::vector{p.translation.x, p.translation.y, p.translation.z};
     }},
    {"rotation", "ROTATION",
     [](const KeyPlace& p) {
       return std::vector{p.rotation.x, p.rotation.y, p.rotation.z, p.rotation.w};
     }},
    {"scale", "SCALE",
     [](const KeyPlace& p) {
       return std::vector{p.scale.x, p.scale.y, p.scale.z};
     }},
}};

/// Splitting a matrix leaves rounding in the factors that do not change.
bool is_nearly(const std::vector<double>& a, const std::vector<double>& b) {
  double size = 0;
  double apart = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    size = std::max(size, std::abs(a[i]));
    apart = std::max(apart, std::abs(a[i] - b[i]));
  }
  return apart <= 1e-12 * size;
}

void append_numbers(const std::vector<double>& numbers, std::vector<float>& list) {
  std::ranges::transform(numbers, std::back_inserter(list),
                         [](double number) { return static_cast<float>(number); });
}

/// A node's matrices at the frames where they change, and at the frame before each.
struct MatrixKeys {
  std::vector<double> frames;
  std::vector<Affine> matrices;
};

MatrixKeys keys_of(const std::vector<MatrixChange>& changes, int last_frame) {
  MatrixKeys keys;
  const auto hold_until = [&](int frame) {
    if (!keys.frames.empty() && keys.frames.back() < frame) {
      keys.frames.push_back(frame);
      keys.matrices.push_back(keys.matrices.back());
    }
  };
  for (const auto& [frame, matrix] : changes) {
    if (matrix) {
      hold_until(frame - 1);
      keys.frames.push_back(frame);
      keys.matrices.push_back(*matrix);
    }
  }
  hold_until(last_frame);
  return keys;
}

class NodeWriter {
 public:
  NodeWriter(const Hierarchy& hierarchy, const GltfSource& source, GltfOutput& output)
      : nodes_(hierarchy.nodes()),
        last_frame_(hierarchy.frames() - 1),
        source_(source),
        output_(output),
        meshes_(source, output),
        written_(nodes_.size()) {}

  /// Returns how many nodes move.
  std::size_t write(const std::string& name) {
    for (std::size_t index = nodes_.size(); index-- > 0;) {
      written_[index] = write_node(nodes_[index]);
    }
    Json scene{{"name", name}};
    if (!written_[0].empty()) {
      scene["nodes"] = written_[0];
    }
    output_.add("/scenes", std::move(scene));
    if (!moving_.empty()) {
      animation_["name"] = name;
      output_.add("/animations", std::move(animation_));
    }
    return moving_.size();
  }

 private:
  using Indices = std::vector<std::size_t>;

  /// Returns the glTF nodes that stand for it among its parent's children. One that would have no
  /// name, content or matrix is left out.
  Indices write_node(const HierarchyNode& own) {
    Indices children = own.is_crowd ? write_crowd(own.shapes) : Indices();
    for (const std::size_t child : own.children) {
      const Indices below = std::move(written_[child]);
      children.insert(children.end(), below.begin(), below.end());
    }
    Json node = Json::object();
    if (!own.name.empty()) {
      node["name"] = own.name;
    }
    if (own.source) {
      add_camera_or_light(own, source_, output_, node);
    } else if (!own.is_crowd && !own.shapes.empty()) {
      node["mesh"] = meshes_.mesh_of(own.shapes.front());
    }
    const bool is_identity = own.changes.size() == 1 && own.changes[0].matrix == Affine{};
    if (node.empty() && (children.empty() || is_identity)) {
      return children;
    }
    if (!children.empty()) {
      node["children"] = children;
    }
    return {
        shown_in_turn(add_placed(std::move(node), keys_of(own.changes, last_frame_)), own.changes)};
  }

  /// A shear takes a second node above, so that the named one has the whole matrix.
  std::size_t add_placed(Json node, const MatrixKeys& keys) {
    const SplitPlaces places = split_places(keys.matrices);
    if (!places.inner.empty()) {
      node = {{"children", {add_keyed(std::move(node), keys.frames, places.inner, "LINEAR")}}};
    }
    return add_keyed(std::move(node), keys.frames, places.outer, "LINEAR");
  }

  /// A node above shrinks it to nothing in the frames that lack it.
  std::size_t shown_in_turn(std::size_t node, const std::vector<MatrixChange>& changes) {
    std::vector<double> frames;
    std::vector<KeyPlace> places;
    for (const auto& [frame, matrix] : changes) {
      const Vector scale = matrix ? Vector{1, 1, 1} : Vector{};
      if (places.empty() || places.back().scale != scale) {
        // A step halfway between two frames is safe from the rounding of their times.
        frames.push_back(std::max(frame - 0.5, 0.0));
        places.push_back({{}, {}, scale});
      }
    }
    if (places.size() == 1) {
      return node;
    }
    frames.push_back(last_frame_);
    places.push_back(places.back());
    return add_keyed({{"children", {node}}}, frames, places, "STEP");
  }

  std::size_t add_keyed(Json node, const std::vector<double>& frames,
                        const std::vector<KeyPlace>& places, const char* interpolation) {
    const std::size_t index = output_.count("/nodes");
    for (const PlaceProperty& property : kPlaceProperties) {
      const std::vector<double> first = property.numbers_of(places.front());
      std::ranges::for_each(first, check_fits_float);
      if (!is_nearly(first, property.numbers_of({}))) {
        node[property.name] = first;
      }
      if (std::ranges::all_of(places, [&](const KeyPlace& place) {
            return is_nearly(first, property.numbers_of(place));
          })) {
        continue;
      }
      std::vector<float> times;
      std::vector<float> values;
      for (std::size_t key = 0; key < places.size(); ++key) {
        times.push_back(static_cast<float>(frames[key] / source_.fps));
        append_numbers(property.numbers_of(places[key]), values);
      }
      animation_["channels"].push_back({{"sampler", animation_["samplers"].size()},
                                        {"target", {{"node", index}, {"path", property.name}}}});
      animation_["samplers"].push_back({{"input", output_.add_accessor(times, 1)},
                                        {"output", output_.add_accessor(values, first.size())},
                                        {"interpolation", interpolation}});
      moving_.insert(index);
    }
    return output_.add("/nodes", std::move(node));
  }

  Indices write_crowd(const std::vector<PlacedGeometry>& shapes) {
    Indices written;
    std::map<std::size_t, std::vector<KeyPlace>> by_mesh;
    for (const PlacedGeometry& shape : shapes) {
      const std::size_t mesh = meshes_.mesh_of(shape);
      if (is_sheared(shape.matrix)) {
        written.push_back(add_placed({{"mesh", mesh}}, {{0}, {shape.matrix}}));
      } else {
        by_mesh[mesh].push_back(place_of(shape.matrix));
      }
      check_exported_nodes(written.size() + by_mesh.size(), shape.span);
    }
    for (const auto& [mesh, places] : by_mesh) {
      written.push_back(places.size() == 1 ? add_keyed({{"mesh", mesh}}, {0}, places, "STEP")
                                           : add_instanced(mesh, places));
    }
    return written;
  }

  /// The extension is required, since a reader that passed over it would draw one copy of many.
  std::size_t add_instanced(std::size_t mesh, const std::vector<KeyPlace>& places) {
    Json node{{"mesh", mesh}};
    Json& attributes = output_.extension(node, "EXT_mesh_gpu_instancing", true)["attributes"];
    for (const PlaceProperty& property : kPlaceProperties) {
      std::vector<float> values;
      for (const KeyPlace& place : places) {
        append_numbers(property.numbers_of(place), values);
      }
      attributes[property.instance_name] =
          output_.add_accessor(values, values.size() / places.size());
    }
    return output_.add("/nodes", std::move(node));
  }

  const std::vector<HierarchyNode>& nodes_;
  int last_frame_;
  const GltfSource& source_;
  GltfOutput& output_;
  GltfMeshes meshes_;
  std::vector<Indices> written_;
  Json animation_;
  std::set<std::size_t> moving_;
};

}  // namespace

ExportedModel export_gltf(const Hierarchy& hierarchy, const GltfSource& source,
                          const std::filesystem::path& path, bool is_binary) {
  GltfOutput output;
  const std::size_t moving = NodeWriter(hierarchy, source, output).write(path.stem().string());
  const std::size_t meshes = output.count("/meshes");
  std::string summary =
      fmt::format("{}, {} {}", counted(static_cast<double>(output.count("/nodes")), "node"),
                  grouped(static_cast<double>(meshes)), meshes == 1 ? "mesh" : "meshes");
  if (moving > 0) {
    summary += fmt::format(", {} with {} at {:g} a second",
                           counted(static_cast<double>(moving), "moving node"),
                           counted(hierarchy.frames(), "key"), source.fps);
  }
  return {{{path, output.finish(is_binary)}}, summary};
}

}  // namespace nr
