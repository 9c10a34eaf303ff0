// The values of operands and of the names in them.
#pragma once

#include <algorithm>
#include <optional>
#include "animation/keys/keys.h"
#include "language/declarations.h"
#include "language/expressions/functions.h"
#include "language/expressions/scope.h"
#include "language/inputs.h"
#include "scene/scene.h"

namespace nr {

class Calculator {
 public:
  Calculator(const Declarations& declarations, const Inputs& inputs, Reporter& reporter);

  Scope& scope() { return scope_; }

  /// Reports any error, and then gives NaN.
  Value value_of(const Statement& statement, std::size_t operand);
  /// Reports the wrong calls in all its operands, and maybe the unknown names. Works nothing out.
  void check_operands(const Statement& statement, bool checks_names);
  /// The value of the Param at this position, which is worked out once.
  Value parameter(std::size_t position);

  /// What the name `time` means here. A constant of that name hides the scene's own.
  Value time();
  double scene_time() const { return inputs_.time; }
  /// Reads the Track at this position, if nothing has yet, and so reports its errors.
  void read_track_once(std::size_t position);

  /// Work that takes as long as this many plain statements. A long expression adds its own.
  void add_steps(std::int64_t count) { extra_steps_ += count; }
  std::int64_t extra_steps() const { return extra_steps_; }

  /// Keys or a clip end at `seconds` on a clock that now reads `now`. It is taken to run at the
  /// scene's own speed.
  void note_motion(double seconds, double now, bool loops) {
    motion_end_.include(loops ? seconds : seconds - now + inputs_.time, loops);
  }
  const MotionEnd& motion_end() const { return motion_end_; }

  std::vector<SceneParameter> all_parameters();

  /// Notes where a top-level statement stands among the top-level constants.
  void place(const Statement& declaration, Viewpoint viewpoint);
  Viewpoint viewpoint_of(const Statement& declaration) const;

 private:
  enum class Progress { Waiting, Started, Done };
  struct Parameter {
    Progress progress = Progress::Waiting;
    Value value;
    std::optional<std::pair<double, double>> range;
  };

  struct KnownTrack {
    Progress progress = Progress::Waiting;
    std::optional<Track> track;
    Dependencies dependencies = 0;
  };

  Value run(const Tree& tree, const Operand& operand);
  Value constant(const Span& name);
  std::optional<Value> find_constant(std::string_view name);
  std::optional<std::size_t> track_called_by(const Operation& operation, const Tree& tree) const;
  bool is_constant(std::string_view name) const;
  const Function* function_called(const Span& name, std::size_t arguments);
  void call_function(const Span& name, std::size_t arguments);
  bool check_track_call(const Span& name, std::size_t arguments);
  Dependencies call_track(std::size_t position, const Span& name, std::size_t arguments,
                          bool follows_time);
  template <class Work>
  void work_out(const Statement& declaration, Progress& progress, Work work);
  std::string unknown_name_message(std::string_view name) const;
  std::string unknown_function_message(std::string_view name) const;
  void read_parameter(const Statement& statement, Dependencies own_bit, Parameter& parameter);

  const Declarations& declarations_;
  const Inputs& inputs_;
  Reporter& reporter_;
  Scope scope_;
  std::vector<Parameter> parameters_;
  std::vector<KnownTrack> tracks_;
  int declarations_started_ = 0;
  MotionEnd motion_end_;
  std::int64_t extra_steps_ = 0;
  std::unordered_map<const Entry*, Viewpoint> viewpoints_;
  std::vector<double> stack_;
};

}  // namespace nr
