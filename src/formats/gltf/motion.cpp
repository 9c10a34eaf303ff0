// Reads glTF's skins and animations.

#include <set>

#include "base/text.h"
#include "formats/gltf/accessor.h"
#include "formats/gltf/parts.h"

namespace nr {
namespace {

struct Animated {
  std::string_view path;
  Property property;
  std::size_t width;
};

constexpr std::array<Animated, 4> kAnimated{{{"translation", Property::Translation, 3},
                                             {"rotation", Property::Rotation, 4},
                                             {"scale", Property::Scale, 3},
                                             {"weights", Property::Weights, 1}}};

Timeline gltf_timeline(const tinygltf::AnimationSampler& sampler, GltfDocument& document,
                       const std::string& where) {
  Timeline timeline{read_accessor(document, sampler.input, {}, where + "'s input").numbers};
  if (timeline.times.empty() || !std::is_sorted(timeline.times.begin(), timeline.times.end())) {
    document.refuse(where, "needs at least one key, and times that rise");
  }
  if (sampler.interpolation == "STEP") {
    timeline.interpolation = Interpolation::Step;
  } else if (sampler.interpolation == "CUBICSPLINE") {
    timeline.interpolation = Interpolation::Smooth;
  } else if (sampler.interpolation != "LINEAR") {
    document.refuse(where, "has the unknown interpolation " + quote(sampler.interpolation));
  }
  return timeline;
}

std::optional<ModelChannel> read_channel(const tinygltf::Animation& animation,
                                         const tinygltf::AnimationChannel& source,
                                         GltfDocument& document, const std::string& where) {
  const auto* animated = std::find_if(kAnimated.begin(), kAnimated.end(), [&](const Animated& row) {
    return row.path == source.target_path;
  });
  if (animated == kAnimated.end() || source.target_node == -1) {
    document.warn(where, "moves " + quote(source.target_path) +
                             ", and is left out; even by KHR_animation_pointer, only a node's "
                             "translation, rotation, scale and weights can move");
    return std::nullopt;
  }
  const auto& sampler = document.item_of(animation.samplers, "samplers", source.sampler, where);
  ModelChannel channel{
      document.index_in(document.parsed().nodes, "nodes", source.target_node, where),
      animated->property,
      gltf_timeline(sampler, document, where),
      0,
      {}};
  const std::size_t entries = channel.timeline.times.size() *
                              (channel.timeline.interpolation == Interpolation::Smooth ? 3 : 1);
  AccessorShape shape{animated->width};
  if (channel.property != Property::Weights) {
    shape.count = entries;
  }
  channel.numbers = read_accessor(document, sampler.output, shape, where + "'s output").numbers;
  if (channel.numbers.size() % entries != 0) {
    document.refuse(where, "does not have as many weights at each of its keys");
  }
  channel.width = channel.numbers.size() / entries;
  return channel;
}

/// Blender writes an animation for each object that moves, and others write one for each gait. So
/// this joins all the animations, except those that move what an earlier one does.
ModelAnimation all_together(const std::vector<ModelAnimation>& animations) {
  const auto target_of = [](const ModelChannel& channel) {
    return std::pair(channel.node, channel.property == Property::Weights);
  };
  ModelAnimation all;
  std::set<std::pair<std::size_t, bool>> moved;
  for (const ModelAnimation& animation : animations) {
    const auto& channels = animation.channels;
    if (std::any_of(channels.begin(), channels.end(), [&](const ModelChannel& channel) {
          return moved.contains(target_of(channel));
        })) {
      continue;
    }
    for (const ModelChannel& channel : channels) {
      moved.insert(target_of(all.channels.emplace_back(channel)));
    }
    all.duration = std::max(all.duration, animation.duration);
  }
  return all;
}

}  // namespace

void read_gltf_skins(GltfDocument& document, Model& model) {
  const tinygltf::Model& parsed = document.parsed();
  for (const tinygltf::Skin& source : parsed.skins) {
    const std::string where = gltf_place("skins", model.skins.size());
    Skin& skin = model.skins.emplace_back();
    for (const int joint : source.joints) {
      skin.joints.push_back(document.index_in(parsed.nodes, "nodes", joint, where));
    }
    skin.joint_from_mesh.resize(skin.joints.size());
    if (source.inverseBindMatrices == -1) {
      continue;
    }
    const Accessed matrices = read_accessor(document, source.inverseBindMatrices, {16}, where);
    if (matrices.count < skin.joints.size()) {
      document.refuse(where, fmt::format("has {} joints, but only {} inverseBindMatrices",
                                         skin.joints.size(), matrices.count));
    }
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
      skin.joint_from_mesh[i] = gltf_matrix(std::span(matrices.numbers).subspan(16 * i));
    }
  }
}

void read_gltf_animations(GltfDocument& document, Model& model) {
  for (const tinygltf::Animation& source : document.parsed().animations) {
    const std::size_t index = model.animations.size();
    ModelAnimation& animation = model.animations.emplace_back();
    animation.name = source.name;
    for (std::size_t i = 0; i < source.channels.size(); ++i) {
      const std::string where = fmt::format("animations[{}].channels[{}]", index, i);
      if (std::optional<ModelChannel> channel =
              read_channel(source, source.channels[i], document, where)) {
        animation.duration = std::max(animation.duration, channel->timeline.times.back());
        animation.channels.push_back(std::move(*channel));
      }
    }
  }
  model.all_animations = all_together(model.animations);
}

}  // namespace nr
