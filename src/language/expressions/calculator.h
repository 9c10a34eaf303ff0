// The values of operands and of the names in them. The `Machine` runs an expression's operations,
// and is the one place that records what a value depends on. calculator.cpp gives the values to
// statements, names.cpp finds what a name means, and declared_values.cpp reads Params and Tracks.
#pragma once

#include <array>
#include <optional>

#include "animation/keys/keys.h"
#include "language/declarations.h"
#include "language/expressions/functions.h"
#include "language/expressions/scope.h"
#include "language/inputs.h"
#include "scene/scene.h"

namespace nr {

/// Where a node is, seen from the frame of the statement that is running.
struct Located {
  std::optional<Affine> frame_from_node;  ///< There is none while it is pending, or after an error.
  Dependencies dependencies = 0;
  int reference = -1;  ///< A pending one waits for this reference.
};

class Locator {
 public:
  virtual ~Locator() = default;
  /// With `needs_only_origin`, only the matrix's translation is sure to be right.
  virtual Located locate(const std::string& path, const Span& span, bool needs_only_origin) = 0;
};

/// Reading this many items of a list, or running this many operations, takes as long as a
/// statement.
constexpr int kItemsReadInAStep = 8;

/// The numbers of a step or a field.
struct Numbers {
  std::array<double, 16> values{};
  Dependencies dependencies = 0;
  bool is_known = true;
  std::size_t operands_used = 0;  ///< Those after them belong to tentative statements.
};

class Calculator {
 public:
  Calculator(const Declarations& declarations, const Inputs& inputs, Reporter& reporter);

  Scope& scope() { return scope_; }

  // Each of these reports any error, and then gives an unknown value.
  Computed value_of(const Statement& statement, std::size_t operand);
  Computed number_of(const Statement& statement, std::size_t operand);
  Computed string_of(const Statement& statement, std::size_t operand);
  Numbers numbers_of(const Statement& statement);
  /// The value of the Param at this position, which is worked out once.
  Computed parameter(std::size_t position);

  /// Returns none if no constant has the name. Top-level materials and definitions are none.
  std::optional<Computed> constant(const Span& name);
  /// Returns the top-level material or definition of that name, if there is one.
  std::optional<Declared> declared(std::string_view name) const;
  bool has_meaning(std::string_view name) const;
  /// What the name `time` means here. A constant of that name hides the scene's own.
  Computed time();
  double scene_time() const { return inputs_.time; }

  /// Reports that what stands at `span` is of the wrong kind: `who` needs what is `wanted`.
  void report_kind(const Computed& found, const Span& span, std::string_view who,
                   std::string_view wanted, std::vector<Remark> notes = {});
  /// Reports the wrong calls in all its operands, and maybe the unknown names. Works nothing out.
  void check_operands(const Statement& statement, bool checks_names);
  /// Reads the Track at this position, if nothing has yet, and so reports its errors.
  void read_track_once(std::size_t position);

  /// With none, a reference is an error. Returns the one before.
  Locator* set_locator(Locator* locator) { return std::exchange(locator_, locator); }
  /// While this is set, the top level's constants are being bound, and any reference is pending.
  void set_binding_top_level(bool is_binding) { is_binding_top_level_ = is_binding; }
  Located locate(const std::string& path, const Span& span, bool needs_only_origin);
  /// The reference that the latest pending value waits for.
  int latest_reference() const { return latest_reference_; }
  void await(int reference) { latest_reference_ = reference; }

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
  class Machine;

  enum class Progress { Waiting, Started, Done };
  struct Parameter {
    Progress progress = Progress::Waiting;
    Computed computed;
    std::optional<std::pair<double, double>> range;
  };

  struct KnownTrack {
    Progress progress = Progress::Waiting;
    /// There is one for each number of a key, and none after an error.
    std::optional<std::vector<Track>> tracks;
    Value first_key;
    Dependencies dependencies = 0;
  };

  Computed run(const Tree& tree, const Operand& operand);
  /// This is the value that gave too few or too many numbers, if one did.
  using Suspect = std::optional<std::pair<Computed, Span>>;
  /// Says whether an operand is the next field's word, and no number of this one.
  bool ends_numbers(const Statement& statement, std::size_t operand, bool is_known);
  /// Works out the next operand, and adds its numbers after the `found` ones.
  Computed add_numbers(const Statement& statement, Numbers& numbers, std::size_t& found);
  /// Returns false after reporting too few or too many numbers.
  bool check_count(const Statement& statement, std::size_t found, std::size_t used,
                   const Suspect& suspect);
  void report_surplus(const Statement& statement, std::size_t operand);

  std::optional<Computed> find_constant(std::string_view name, const Span& used_at);
  Computed named_value(const Tree& tree, const Operation& name);
  void check_calls(const Tree& tree, std::span<const Operation> program);
  const Function* function_called(const Span& name, std::size_t arguments);
  std::string unknown_name_message(const Tree& tree, const Operation& operation,
                                   std::string_view example = "1",
                                   std::string_view other_way = "") const;
  std::string unknown_function_message(std::string_view name) const;

  bool check_track_call(const Span& name, std::size_t arguments);
  Computed track_value(std::size_t position, double time, const Span& name, bool follows_time);
  template <class Work>
  void work_out(const Statement& declaration, Progress& progress, Work work);
  void read_parameter(const Statement& statement, Dependencies own_bit, Parameter& parameter);
  Value overridden(const Statement& parameter, const Value& given);

  const Declarations& declarations_;
  const Inputs& inputs_;
  Reporter& reporter_;
  Scope scope_;
  Locator* locator_ = nullptr;
  bool is_binding_top_level_ = false;
  int latest_reference_ = -1;
  std::vector<Parameter> parameters_;
  std::vector<KnownTrack> tracks_;
  int declarations_started_ = 0;
  MotionEnd motion_end_;
  std::int64_t extra_steps_ = 0;
  std::unordered_map<const Entry*, Viewpoint> viewpoints_;
  // Every machine works on top of these stacks. Each value has the operation that made it.
  std::vector<Value> stack_;
  std::vector<const Operation*> makers_;
  int machines_running_ = 0;
};

}  // namespace nr
