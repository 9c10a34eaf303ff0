// The values of Params and Tracks. Each is worked out once, when it is first needed.

#include <fmt/format.h>

#include "base/limits.h"
#include "base/text.h"
#include "language/expressions/arithmetic.h"
#include "language/expressions/calculator.h"
#include "language/statements/motion/keys.h"

namespace nr {
namespace {

/// Only these can be written on a command line.
bool is_plain_data(const Value& value) {
  return value.is_number() || value.string() != nullptr ||
         (value.is_list() && std::ranges::all_of(value.items(), is_plain_data));
}

}  // namespace

/// Does `work` once, from where the declaration stands.
template <class Work>
void Calculator::work_out(const Statement& declaration, Progress& progress, Work work) {
  if (progress == Progress::Started || declarations_started_ > limits::kParameterChain) {
    reporter_.error(
        declaration.name_span(),
        fmt::format("the value of {} depends on {}; give it a plain number",
                    quote(declaration.name()),
                    progress == Progress::Started ? "itself" : "too many later Params and Tracks"));
  } else if (progress == Progress::Waiting) {
    progress = Progress::Started;
    ++declarations_started_;
    const bool was_muted = reporter_.mute(false);  // It is worked out only this once.
    const Scope::Mark mark = scope_.enter_declaration(viewpoint_of(declaration));
    Locator* const locator = set_locator(nullptr);
    work();
    set_locator(locator);
    scope_.leave(mark);
    reporter_.mute(was_muted);
    --declarations_started_;
    progress = Progress::Done;
  }
}

Computed Calculator::parameter(std::size_t position) {
  const Statement& statement = declarations_.parameters.all()[position];
  Parameter& parameter = parameters_[position];
  work_out(statement, parameter.progress,
           [&] { read_parameter(statement, dependencies_of_parameter(position), parameter); });
  return parameter.computed;
}

void Calculator::read_track_once(std::size_t position) {
  const Statement& statement = declarations_.tracks.all()[position];
  KnownTrack& known = tracks_[position];
  work_out(statement, known.progress, [&] {
    Fields fields(statement, *this, reporter_);
    known.tracks = read_track(fields, known.first_key);
    known.dependencies = fields.dependencies();
  });
}

bool Calculator::check_track_call(const Span& name, std::size_t arguments) {
  if (arguments != 1) {
    reporter_.error(name, fmt::format("a Track takes one argument; write {}(time)", name.text()));
  }
  return arguments == 1;
}

Computed Calculator::track_value(std::size_t position, double time, const Span& name,
                                 bool follows_time) {
  read_track_once(position);
  const KnownTrack& known = tracks_[position];
  if (!known.tracks) {
    return {{}, known.dependencies};
  }
  auto track = known.tracks->begin();
  if (follows_time) {
    note_motion(track->timeline.times.back(), time, track->timeline.loops);
  }
  const auto next_number = [&](std::span<const double> /*first*/) {
    const double number = value_at(*track++, time);
    if (!std::isfinite(number)) {
      throw BadValue{std::nullopt, fmt::format("{}({:g}) has no finite value", name.text(), time)};
    }
    return number;
  };
  return {item_by_item({&known.first_key, 1}, next_number), known.dependencies};
}

/// A command line gives only text, so the written value tells how that is to be read.
Value Calculator::overridden(const Statement& parameter, const Value& given) {
  const bool was_muted = reporter_.mute(true);
  const Value written = value_of(parameter, 0).value;
  reporter_.mute(was_muted);
  const std::string* text = given.string();
  if (text != nullptr && written.string() != nullptr) {
    return given;
  }
  Value value = text != nullptr ? parse_literal(*text).value_or(given) : given;
  const bool fits = value.is_number() ? written.is_number() : value.is_list() && written.is_list();
  if (fits || !written.is_known() || !is_plain_data(written)) {
    return value;
  }
  const std::string name(parameter.name());
  reporter_.error(parameter.name_span(),
                  fmt::format("{} is {}, so it cannot be set to {}; write it as in -D '{}={}'",
                              quote(name), written.is_list() ? "a list" : kind_of(written),
                              quote(text_of(given, {.most_bytes = 100})), name,
                              shortened(text_of(written, {.most_bytes = 100}), 60)));
  return {};
}

void Calculator::read_parameter(const Statement& statement, Dependencies own_bit,
                                Parameter& parameter) {
  const auto given = inputs_.parameters.find(std::string(statement.name()));
  Computed computed = given != inputs_.parameters.end()
                          ? Computed{overridden(statement, given->second), 0, statement.name_span()}
                          : value_of(statement, 0);
  computed.dependencies |= own_bit;
  if (computed.value.is_known() && !is_plain_data(computed.value)) {
    report_kind(computed, statement.operand_span(0), "a Param",
                "a number, a list or a string; use a Let, and choose with a number");
    computed.value = {};
  }
  if (statement.operands().size() == 3) {
    const double low = number_of(statement, 1).value.number();
    const double high = number_of(statement, 2).value.number();
    parameter.range = {low, high};
    std::vector<double> numbers;
    if (low > high) {
      reporter_.error(statement.operand_span(1), "a range gives its lower end first");
    } else if (flatten(computed.value, numbers) != nullptr && computed.value.is_known()) {
      reporter_.error(statement.operand_span(1), "only numbers have a range; leave it out");
    } else if (std::ranges::any_of(numbers, [&](double at) { return at < low || at > high; })) {
      reporter_.warning(
          statement.name_span(),
          fmt::format("{} is {}, outside its range of {:g} to {:g}", quote(statement.name()),
                      text_of(computed.value, {6, 100}), low, high));
    }
  }
  parameter.computed = std::move(computed);
}

std::vector<SceneParameter> Calculator::all_parameters() {
  std::vector<SceneParameter> all;
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    const std::string name(declarations_.parameters.all()[i].name());
    const Value value = parameter(i).value;
    all.push_back({name, value, parameters_[i].range, inputs_.parameters.contains(name)});
  }
  return all;
}

}  // namespace nr
