#include "formats/inventor/coin/frames.h"

#include "base/limits.h"

namespace nr::coin {

std::size_t ModelNodes::add(const SoNode& source, std::size_t serial, ModelNode node,
                            const Step& step) {
  Affine matrix = step.matrix;
  Archive key;
  std::size_t mesh = node.mesh.value_or(SIZE_MAX);
  key(serial, matrix, mesh, node.children);
  const auto [known, is_new] = known_.try_emplace({&source, key.bytes()}, scene_.nodes.size());
  if (is_new) {
    make_room(source, 1);
    if (!std::ranges::all_of(entries(matrix), [](double entry) { return std::isfinite(entry); })) {
      sources_.refuse(source, "a transform here is not finite");
    }
    node.rest.place = step.rest;
    node.matrix = step.moves() ? std::nullopt : std::optional(matrix);
    scene_.nodes.push_back(std::move(node));
    for (const ModelChannel& channel : step.channels) {
      scene_.channels.emplace_back(channel).node = known->second;
    }
  }
  return known->second;
}

void ModelNodes::make_room(const SoNode& source, double count) const {
  if (exceeds(static_cast<double>(scene_.nodes.size()) + count, Limit::Nodes)) {
    sources_.refuse(source, "this model has too many nodes, past " + limit_text(Limit::Nodes));
  }
}

void append_step(Step step, std::vector<Step>& steps) {
  step.name.clear();
  if (!step.moves() && !steps.empty() && !steps.back().moves()) {
    steps.back().matrix = steps.back().matrix * step.matrix;
  } else {
    steps.push_back(std::move(step));
  }
}

void Frames::add_step(const Step& step) {
  close_loose();
  Frame& inner = open_.back();
  const bool can_join = inner.children.empty() && !inner.step.moves() && loose_ == Affine{};
  if (step.name.empty() && !step.moves()) {
    Affine& matrix = can_join && inner.step.name.empty() ? inner.step.matrix : loose_;
    matrix = matrix * step.matrix;
    return;
  }
  if (step.name.empty() && can_join && open_.size() == 1 && inner.step.matrix == Affine{}) {
    inner.step = step;
    return;
  }
  if (loose_ != Affine{}) {
    open_.push_back({{{}, std::exchange(loose_, {})}, {}});
  }
  open_.push_back({step, {}});
}

void Frames::add_child(std::size_t child) {
  if (loose_ != Affine{} && !is_loose_open_) {
    open_.push_back({{{}, loose_}, {}});
    is_loose_open_ = true;
  }
  open_.back().children.push_back(child);
}

std::optional<std::size_t> Frames::finish(std::string name) {
  while (open_.size() > 1) {
    close_innermost();
  }
  open_.front().step.name = std::move(name);
  open_.insert(open_.begin(), Frame{});
  close_innermost();
  const std::vector<std::size_t>& made = open_.front().children;
  return made.empty() ? std::nullopt : std::optional(made.front());
}

void Frames::close_loose() {
  if (std::exchange(is_loose_open_, false)) {
    close_innermost();
  }
}

void Frames::close_innermost() {
  Frame frame = std::move(open_.back());
  open_.pop_back();
  if (!frame.children.empty() || !frame.step.name.empty()) {
    ModelNode node;
    node.name = frame.step.name;
    node.children = std::move(frame.children);
    open_.back().children.push_back(nodes_.add(source_, serial_++, std::move(node), frame.step));
  }
}

}  // namespace nr::coin
