#include "formats/inventor/coin/graph.h"

#include <Inventor/VRMLnodes/SoVRMLNodes.h>
#include <Inventor/VRMLnodes/SoVRMLScript.h>
#include <Inventor/draggers/SoDragger.h>
#include <Inventor/misc/SoChildList.h>
#include <Inventor/misc/SoProto.h>
#include <Inventor/misc/SoProtoInstance.h>
#include <Inventor/nodes/SoNodes.h>
#include <fmt/format.h>

#include "base/limits.h"
#include "base/text.h"
#include "formats/inventor/coin/frames.h"
#include "formats/inventor/coin/stage.h"
#include "formats/inventor/coin/surfaces.h"

namespace nr::coin {
namespace {

/// What a node draws, and what it leaves behind for the nodes to its right.
struct Converted {
  std::optional<std::size_t> node;
  State state;
  std::vector<Step> steps = {};
  bool reads_switch = false;  ///< It depends on the choice that a Switch or an Array passes down.
};

std::vector<SoNode*> children_of(const SoNode& node) {
  std::vector<SoNode*> children;
  const SoChildList* list = node.getChildren();
  for (int i = 0; list != nullptr && i < list->getLength(); ++i) {
    children.push_back((*list)[i]);
  }
  return children;
}

std::vector<SoNode*> only_child(const SoNode& node, int index) {
  const SoChildList& list = *node.getChildren();
  return index >= 0 && index < list.getLength() ? std::vector{list[index]} : std::vector<SoNode*>();
}

/// These change nothing in a picture, or act only through the fields that they drive.
bool needs_no_warning(const SoNode& node) {
  return is<SoInfo, SoLabel, SoProto, SoPickStyle, SoCallback, SoEventCallback, SoCacheHint,
            SoPolygonOffset, SoTransparencyType, SoDepthBuffer, SoLight, SoVRMLLight,
            SoVRMLWorldInfo, SoVRMLNavigationInfo, SoVRMLTimeSensor, SoVRMLInterpolator>(node);
}

/// A group with no DEF goes by its Label, as SGI's modellers name their parts.
std::string group_name(const SoNode& node, const std::vector<SoNode*>& children) {
  std::string name = name_of(node);
  for (SoNode* child : children) {
    if (const auto* label = as<SoLabel>(child); label != nullptr && name.empty()) {
      name = label->label.getValue().getString();
    }
  }
  return name;
}

std::vector<Affine> places_in(const SoArray& array, const ModelNodes& nodes) {
  const std::array<int, 3> counts{array.numElements1.getValue(), array.numElements2.getValue(),
                                  array.numElements3.getValue()};
  nodes.make_room(array, 1.0 * counts[0] * counts[1] * counts[2]);
  const int origin = array.origin.getValue();
  const double back = origin == SoArray::FIRST ? 0 : origin == SoArray::CENTER ? 0.5 : 1;
  const auto offset = [&](int index, std::size_t axis, const SoSFVec3f& separation) {
    return (index - back * (counts[axis] - 1)) * vector_of(separation.getValue());
  };
  std::vector<Affine> places;
  for (int k = 0; k < counts[2]; ++k) {
    for (int j = 0; j < counts[1]; ++j) {
      for (int i = 0; i < counts[0]; ++i) {
        places.push_back(translation(offset(i, 0, array.separation1) +
                                     offset(j, 1, array.separation2) +
                                     offset(k, 2, array.separation3)));
      }
    }
  }
  return places;
}

class GraphConverter {
 public:
  GraphConverter(Sources& sources, InventorScene& scene)
      : sources_(sources), nodes_(sources, scene), surfaces_(sources, scene) {}

  Converted convert(SoNode& node, const State& state) {
    if (const auto known = converted_.find({&node, state}); known != converted_.end()) {
      return known->second;
    }
    if (!open_.insert(&node).second) {
      sources_.refuse(node, fmt::format("this {} holds itself", word_for(node.getTypeId())));
    }
    if (exceeds(static_cast<double>(open_.size()), Limit::Nesting)) {
      sources_.refuse(node, "nodes nest too deeply here, past " + limit_text(Limit::Nesting));
    }
    if (exceeds(static_cast<double>(converted_.size()), Limit::Nodes)) {
      sources_.refuse(
          node, "this model draws its nodes in too many states, past " + limit_text(Limit::Nodes));
    }
    warn_of_still_fields(node, sources_);
    Converted result = convert_afresh(node, state);
    open_.erase(&node);
    return converted_[{&node, state}] = std::move(result);
  }

 private:
  Converted convert_afresh(SoNode& node, State state) {
    if (is_property(node)) {
      add_property(node, state.properties);
      return {std::nullopt, state};
    }
    if (is<SoTransformation>(node) && !is<SoResetTransform, SoAntiSquish, SoSurroundScale>(node)) {
      return convert_transformation(node, state);
    }
    if (is<SoFile, SoWWWInline, SoVRMLInline>(node)) {
      return convert_file(node, state);
    }
    if (auto* instance = as<SoProtoInstance>(&node);
        instance != nullptr && instance->getRootNode() != nullptr) {
      return convert(*instance->getRootNode(), state);
    }
    if (is<SoGroup>(node) || (!is<SoLight, SoDragger>(node) && !children_of(node).empty() &&
                              !is<SoVRMLShape, SoShape>(node))) {
      return convert_group(node, state);
    }
    return {convert_leaf(node, state), state};
  }

  Converted convert_transformation(SoNode& node, State state) {
    std::vector<Step> steps = steps_of(node, sources_);
    if (is<SoUnits>(node)) {
      const double metres = steps[0].matrix.rows[0].x;
      steps[0].matrix = scaling(metres / std::exchange(state.metres, metres) * Vector{1, 1, 1});
    }
    Converted result{std::nullopt, state};
    for (Step& step : steps) {
      append_step(std::move(step), result.steps);
    }
    result.steps.back().name = name_of(node);
    return result;
  }

  std::optional<std::size_t> convert_leaf(SoNode& node, const State& state) {
    ModelNode leaf;
    leaf.name = name_of(node);
    Step step;
    if (is<SoShape, SoVRMLShape>(node)) {
      const std::optional<Surface>& surface = surfaces_.surface_of(node, state.properties);
      if (!surface) {
        return std::nullopt;
      }
      leaf.mesh = surface->mesh;
      if (surface->morph) {
        step.channels.push_back(*surface->morph);
      }
    } else if (std::optional<PlacedCamera> camera = camera_of(node)) {
      leaf.camera = camera->camera;
      if (const auto* viewpoint = as<SoVRMLViewpoint>(&node);
          viewpoint != nullptr && leaf.name.empty()) {
        leaf.name = viewpoint->description.getValue().getString();
      }
      leaf.camera->is_preferred = !std::exchange(has_camera_, true);
      step = std::move(camera->step);
    } else if (leaf.light = light_of(node); !leaf.light) {
      if (is<SoVRMLScript>(node)) {
        sources_.warn(node, "each Script is left out, since nestray runs no code from a model");
      } else if (!needs_no_warning(node)) {
        sources_.warn(node, fmt::format("each {} is left out", word_for(node.getTypeId())));
      }
      return std::nullopt;
    }
    return nodes_.add(node, 0, std::move(leaf), step);
  }

  Converted convert_file(SoNode& node, const State& state) {
    std::span<const SbString> addresses;
    if (const auto* name = as<SoSFString>(node.getField("name"))) {
      addresses = {&name->getValue(), 1};
    } else if (const auto* urls = as<SoMFString>(node.getField("url"))) {
      addresses = {urls->getValues(0), static_cast<std::size_t>(urls->getNum())};
    }
    const std::optional<std::filesystem::path> path = sources_.find(addresses, node);
    if (!path) {
      return {std::nullopt, state};
    }
    SoGroup* graph = nullptr;
    try {
      graph = &sources_.read(*path);
    } catch (const Failure& failure) {
      Diagnostic error = failure.diagnostics().back();
      error.notes.push_back({sources_.place_of(node), "that file is named here"});
      throw Failure({error});
    }
    if (open_.contains(graph)) {
      sources_.refuse(node, quote(path->string()) + " includes itself");
    }
    Converted result = in_order(node, name_of(node), {graph}, state, {});
    // Only a File's properties and transforms flow on, as if they were written in its place.
    return is<SoFile>(node) ? result : Converted{result.node, state, {}, result.reads_switch};
  }

  Converted convert_group(SoNode& node, const State& state) {
    if (const auto* array = as<SoArray>(&node)) {
      return convert_copies(node, places_in(*array, nodes_), state);
    }
    if (const auto* copy = as<SoMultipleCopy>(&node)) {
      std::vector<Affine> places;
      std::transform(copy->matrix.getValues(0), copy->matrix.getValues(0) + copy->matrix.getNum(),
                     std::back_inserter(places), affine_of);
      return convert_copies(node, places, state);
    }
    if (auto* blinker = as<SoBlinker>(&node);
        blinker != nullptr && blinker->on.getValue() && blinker->speed.getValue() != 0) {
      return convert_blinker(*blinker, state);
    }
    if (auto* choice = as<SoSwitch>(&node)) {
      return convert_switch(*choice, state);
    }
    std::vector<SoNode*> children = children_of(node);
    if (const auto* choice = as<SoVRMLSwitch>(&node)) {
      children = only_child(node, choice->whichChoice.getValue());
    } else if (is<SoLOD, SoLevelOfDetail, SoVRMLLOD>(node)) {
      children = only_child(node, 0);
    } else if (is<SoVRMLBillboard>(node)) {
      sources_.warn(node, "each Billboard is drawn as it stands, and does not turn to the camera");
    }
    Converted result =
        in_order(node, group_name(node, children), children, state,
                 is<SoVRMLTransform>(node) ? steps_of(node, sources_) : std::vector<Step>());
    if (is<SoSeparator, SoVRMLParent>(node)) {
      result.state = state;
    }
    if (is<SoSeparator, SoVRMLParent, SoTransformSeparator>(node)) {
      result.steps.clear();
    }
    return result;
  }

  Converted convert_switch(SoSwitch& node, State state) {
    const bool inherits = node.whichChild.getValue() == SO_SWITCH_INHERIT;
    int choice = inherits ? state.switch_choice : node.whichChild.getValue();
    choice = inherits && choice > 0 ? choice % std::max(node.getNumChildren(), 1) : choice;
    state.switch_choice = inherits ? state.switch_choice : choice;
    Converted result =
        in_order(node, name_of(node),
                 choice == SO_SWITCH_ALL ? children_of(node) : only_child(node, choice), state, {});
    result.reads_switch = inherits;
    return result;
  }

  Converted convert_blinker(SoBlinker& node, const State& state) {
    Frames frames(node, nodes_);
    for (int i = 0; i < node.getNumChildren(); ++i) {
      if (const std::optional<std::size_t> child = convert(*node.getChild(i), state).node) {
        frames.add_child(holding(node, i, *child, blink_of(node, i)));
      } else {
        sources_.warn(node, "a Blinker's child that draws nothing by itself is left out");
      }
    }
    return {frames.finish(name_of(node)), state};
  }

  /// Each copy passes its number down, for a Switch to inherit.
  Converted convert_copies(SoNode& node, const std::vector<Affine>& places, const State& outer) {
    Frames frames(node, nodes_);
    State state = outer;
    Converted body;
    for (std::size_t i = 0; i < places.size(); ++i) {
      state.switch_choice = static_cast<int>(i);
      if (i == 0 || body.reads_switch) {
        body = in_order(node, {}, children_of(node), state, {});
      }
      if (body.node) {
        frames.add_child(holding(node, state.switch_choice, *body.node, {{}, places[i]}));
      }
    }
    return {frames.finish(name_of(node)), outer};
  }

  std::size_t holding(const SoNode& source, int serial, std::size_t child, const Step& step) {
    ModelNode holder;
    holder.children = {child};
    return nodes_.add(source, SIZE_MAX - static_cast<std::size_t>(serial), std::move(holder), step);
  }

  /// Converts children as a Group does, after its own steps.
  Converted in_order(const SoNode& source, std::string name, const std::vector<SoNode*>& children,
                     const State& state, const std::vector<Step>& own_steps) {
    Frames frames(source, nodes_);
    for (const Step& step : own_steps) {
      frames.add_step(step);
    }
    Converted result{std::nullopt, state};
    for (SoNode* child : children) {
      Converted converted = convert(*child, result.state);
      if (converted.node) {
        frames.add_child(*converted.node);
      }
      for (Step& step : converted.steps) {
        frames.add_step(step);
        append_step(std::move(step), result.steps);
      }
      result.state = std::move(converted.state);
      result.reads_switch |= converted.reads_switch;
    }
    result.node = frames.finish(std::move(name));
    return result;
  }

  Sources& sources_;
  ModelNodes nodes_;
  Surfaces surfaces_;
  std::map<std::pair<SoNode*, State>, Converted> converted_;
  std::set<const SoNode*> open_;  ///< These are the nodes above the one that is being converted.
  bool has_camera_ = false;
};

}  // namespace

void convert_graph(SoGroup& root, Sources& sources, InventorScene& scene) {
  if (const std::optional<std::size_t> top =
          GraphConverter(sources, scene).convert(root, {}).node) {
    scene.roots = {*top};
  }
}

}  // namespace nr::coin
