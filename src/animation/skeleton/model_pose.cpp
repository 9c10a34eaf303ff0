#include "animation/skeleton/model_pose.h"

#include "math/quaternion.h"

namespace nr {
namespace {

using ChannelValue = std::vector<double>;

ChannelValue entry_of(const ModelChannel& channel, std::size_t index) {
  const auto start = channel.numbers.begin() + static_cast<std::ptrdiff_t>(index * channel.width);
  return {start, start + static_cast<std::ptrdiff_t>(channel.width)};
}

Quaternion unit_turn(const ChannelValue& q) {
  const double size = std::hypot(std::hypot(q[0], q[1]), std::hypot(q[2], q[3]));
  return size > 0 ? Quaternion{q[0] / size, q[1] / size, q[2] / size, q[3] / size} : Quaternion{};
}

ChannelValue spline_value(const ModelChannel& channel, const Moment& moment) {
  const std::size_t own = 3 * moment.key + 1;
  ChannelValue value = entry_of(channel, own);
  if (moment.share == 0) {
    return value;
  }
  const double seconds =
      channel.timeline.times[moment.key + 1] - channel.timeline.times[moment.key];
  const double t = moment.share;
  const ChannelValue leaving = entry_of(channel, own + 1);
  const ChannelValue arriving = entry_of(channel, own + 2);
  const ChannelValue next = entry_of(channel, own + 3);
  for (std::size_t i = 0; i < value.size(); ++i) {
    value[i] += t * t * (3 - 2 * t) * (next[i] - value[i]) +
                seconds * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]);
  }
  return value;
}

ChannelValue channel_value(const ModelChannel& channel, double time) {
  const Moment moment = moment_at(channel.timeline, time);
  if (channel.timeline.interpolation == Interpolation::Smooth) {
    return spline_value(channel, moment);
  }
  ChannelValue value = entry_of(channel, moment.key);
  if (moment.share == 0) {
    return value;
  }
  const ChannelValue next = entry_of(channel, moment.key + 1);
  if (channel.property == Property::Rotation) {
    const Quaternion q = slerp(unit_turn(value), unit_turn(next), moment.share);
    return {q.x, q.y, q.z, q.w};
  }
  for (std::size_t i = 0; i < value.size(); ++i) {
    value[i] += moment.share * (next[i] - value[i]);
  }
  return value;
}

void set_property(Property property, ChannelValue value, NodeState& state) {
  switch (property) {
    case Property::Translation:
      state.place.translation = {value[0], value[1], value[2]};
      return;
    case Property::Rotation:
      state.place.rotation = unit_turn(value);
      return;
    case Property::Scale:
      state.place.scale = {value[0], value[1], value[2]};
      return;
    case Property::Weights:
      state.weights = std::move(value);
      return;
  }
}

void morph(const MorphTarget& target, double weight, Mesh& mesh) {
  for (std::size_t i = 0; i < target.positions.size(); ++i) {
    mesh.positions[i] = mesh.positions[i] + weight * target.positions[i];
  }
  for (std::size_t i = 0; i < std::min(target.normals.size(), mesh.normals.size()); ++i) {
    mesh.normals[i] = as_normal(as_vector(mesh.normals[i]) + weight * target.normals[i]);
  }
}

Affine blended_joints(std::span<const Influence> influences, const std::vector<Affine>& joints) {
  Affine sum = scaling({0, 0, 0});
  double total = 0;
  for (const auto& [joint, weight] : influences) {
    for (std::size_t row = 0; row < 3; ++row) {
      sum.rows[row] = sum.rows[row] + weight * joints[joint].rows[row];
    }
    sum.translation = sum.translation + weight * joints[joint].translation;
    total += weight;
  }
  return total > 0 ? sum : joints.front();
}

void bend(const ModelPart& part, const std::vector<Affine>& joints, Mesh& mesh) {
  const std::size_t each = part.influences.size() / mesh.positions.size();
  for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
    const Affine matrix =
        blended_joints(std::span(part.influences).subspan(i * each, each), joints);
    mesh.positions[i] = matrix * mesh.positions[i];
    if (!mesh.normals.empty()) {
      mesh.normals[i] = normal_out_of(inverse(matrix).value_or(Affine{}), mesh.normals[i]);
    }
  }
}

}  // namespace

std::vector<std::size_t> drawn_nodes(const Model& model) {
  std::vector<std::size_t> drawn = model.roots;
  for (std::size_t next = 0; next < drawn.size(); ++next) {
    const std::vector<std::size_t>& children = model.nodes[drawn[next]].children;
    drawn.insert(drawn.end(), children.begin(), children.end());
  }
  return drawn;
}

std::vector<PosedNode> pose_of(const Model& model, const ModelAnimation* animation, double time) {
  std::vector<NodeState> states;
  for (const ModelNode& node : model.nodes) {
    states.push_back(node.rest);
  }
  for (const ModelChannel& channel :
       animation != nullptr ? std::span(animation->channels) : std::span<const ModelChannel>()) {
    set_property(channel.property, channel_value(channel, time), states[channel.node]);
  }
  std::vector<PosedNode> pose(states.size());
  for (const std::size_t i : model.top_down) {
    pose[i].weights = std::move(states[i].weights);
    pose[i].parent_from_local = model.nodes[i].matrix.value_or(matrix_of(states[i].place));
    pose[i].model_from_local = pose[i].model_from_local * pose[i].parent_from_local;
    for (const std::size_t child : model.nodes[i].children) {
      pose[child].model_from_local = pose[i].model_from_local;
    }
  }
  return pose;
}

Deformation deformation_of(const Model& model, std::size_t node,
                           const std::vector<PosedNode>& pose) {
  Deformation deformation{pose[node].weights, {}};
  if (const std::optional<std::size_t> index = model.nodes[node].skin) {
    const Skin& skin = model.skins[*index];
    // Its joints alone place a skinned mesh, so this undoes the node that it hangs from.
    const Affine node_from_model = inverse(pose[node].model_from_local).value_or(Affine{});
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
      deformation.joints.push_back(node_from_model * pose[skin.joints[i]].model_from_local *
                                   skin.joint_from_mesh[i]);
    }
  }
  return deformation;
}

std::shared_ptr<const Mesh> deformed(const ModelPart& part, const Deformation& deformation) {
  const auto weights = std::span(deformation.weights)
                           .first(std::min(deformation.weights.size(), part.targets.size()));
  const bool bends = !deformation.joints.empty() && !part.influences.empty();
  if (!bends && std::ranges::all_of(weights, [](double weight) { return weight == 0; })) {
    return part.mesh;
  }
  Mesh mesh = *part.mesh;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] != 0) {
      morph(part.targets[i], weights[i], mesh);
    }
  }
  if (bends) {
    bend(part, deformation.joints, mesh);
  }
  settle(mesh);
  return std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace nr
