#include "language/expressions/scope.h"

#include <algorithm>

namespace nr {

Scope::Mark Scope::enter_declaration(Viewpoint viewpoint) {
  const Mark mark = enter_block();
  floor_ = locals_.size();
  viewpoint_ = viewpoint;

  return mark;
}

void Scope::leave(const Mark& mark) {
  for (; locals_.size() > mark.locals; locals_.pop_back()) {
    newest_[locals_.back().name] = locals_.back().hidden;
  }
  floor_ = mark.floor;
  viewpoint_ = mark.viewpoint;
}

void Scope::bind(std::string_view name, Binding binding) {
  std::size_t& newest = newest_.try_emplace(name, kNone).first->second;
  locals_.push_back({name, std::move(binding), newest});
  newest = locals_.size() - 1;
}

Bindings Scope::bound_since(const Mark& mark) const {
  Bindings bindings;
  for (std::size_t i = mark.locals; i < locals_.size(); ++i) {
    bindings.emplace_back(locals_[i].name, locals_[i].binding);
  }
  return bindings;
}

bool Scope::is_local(std::string_view name) const {
  const auto local = newest_.find(name);
  return local != newest_.end() && local->second != kNone && local->second >= floor_;
}

void Scope::bind_at_top(std::string_view name, Binding binding, int region) {
  binding.viewpoint = {top_count_++, region};
  top_[name].push_back(std::move(binding));
}

Dependencies Scope::choices_of(std::string_view name) const {
  const auto found = choices_.empty() ? choices_.end() : choices_.find(name);
  return any_choices_ | (found != choices_.end() ? found->second : 0);
}

const Binding* Scope::find(std::string_view name) const {
  const auto local = newest_.find(name);
  if (local != newest_.end() && local->second != kNone && local->second >= floor_) {
    return &locals_[local->second].binding;
  }
  const auto at_top = top_.find(name);
  if (!viewpoint_ || at_top == top_.end()) {
    return nullptr;
  }
  const std::size_t before = viewpoint_->bindings_before;
  const auto found =
      std::find_if(at_top->second.rbegin(), at_top->second.rend(), [&](auto& binding) {
        return binding.viewpoint.bindings_before < before && can_see(binding);
      });
  return found != at_top->second.rend() ? &*found : nullptr;
}

const Binding* Scope::find_first_at_top(std::string_view name) const {
  if (const auto at_top = top_.find(name); at_top != top_.end()) {
    for (const Binding& binding : at_top->second) {
      if (can_see(binding)) {
        return &binding;
      }
    }
  }
  return nullptr;
}

bool Scope::can_see(const Binding& at_top) const {
  return at_top.viewpoint.region == 0 ||
         (viewpoint_ && at_top.viewpoint.region == viewpoint_->region);
}

std::vector<std::string_view> Scope::names() const {
  std::vector<std::string_view> names;
  for (std::size_t i = floor_; i < locals_.size(); ++i) {
    names.push_back(locals_[i].name);
  }
  for (const auto& [name, bindings] : top_) {
    if (viewpoint_ && find_first_at_top(name) != nullptr) {
      names.push_back(name);
    }
  }
  std::erase(names, kPaletteName);
  std::erase(names, kChildrenName);
  std::sort(names.begin(), names.end());
  return names;
}

bool Scope::hides(std::string_view name) const {
  const auto local = newest_.find(name);
  return local != newest_.end() && local->second < floor_;
}

}  // namespace nr
