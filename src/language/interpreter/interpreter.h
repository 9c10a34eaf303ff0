// Runs statements to build the graph, with stacks of its own in place of recursion. interpreter.cpp
// has the main loop and the plain statements, blocks.cpp groups and loops, instances.cpp what is
// shared, passes.cpp what references need, and rigs.cpp what is jointed.
#pragma once

#include <memory>

#include "language/interpreter/branches.h"
#include "language/interpreter/cache.h"
#include "language/interpreter/references.h"
#include "language/interpreter/static_runs.h"
#include "language/statements/model.h"
#include "language/statements/motion/figure.h"
#include "language/statements/motion/joints.h"
#include "language/statements/motion/reach.h"

namespace nr {

/// What the interpreter works with, all of which outlives it.
struct InterpreterContext {
  const Sources& sources;
  const Declarations& declarations;
  const LanguageRules& rules;
  Assets& assets;
  SceneBuilder& builder;
  Cache& cache;
  Calculator& calculator;
  Reporter& reporter;
};

class Interpreter final : private Locator {
 public:
  explicit Interpreter(const InterpreterContext& context);
  Interpreter(const Interpreter&) = delete;
  Interpreter& operator=(const Interpreter&) = delete;
  ~Interpreter() override { context_.calculator.set_locator(nullptr); }

  NodePtr build_scene();
  /// Builds a definition with no parameters only to find its errors.
  void try_definition(const Statement& definition);

 private:
  struct Loop {
    Computed over;  ///< This is a count or a list.
    double index = 0;
    std::size_t first_child = 0;  ///< The current iteration's children start here.
    bool runs_once = false;       ///< The loop as a whole runs once, though its body does not.
  };

  /// What few blocks need.
  struct Extras {
    Loop loop;
    JointReader joint;
    std::vector<ReachRequest> reaches;
    Figure figure;
    ModelScene model;
    std::size_t parts_opened = 0;
    MaterialPtr own_material;  ///< A Node's, which the Nodes in it do not get.
    int reference = -1;        ///< The block's matrix waits for this.
  };

  /// A node that is being built.
  struct Block {
    Statement statement;
    GroupKind kind = GroupKind::Group;
    Scope::Mark mark = {};
    Site site = 0;
    std::vector<Child> children = {};
    Steps steps = {};                ///< Their dependencies are all those of the block's matrix.
    MaterialPtr material = nullptr;  ///< This block made it current.
    Dependencies dependencies = 0;
    bool has_child = false;  ///< A child that had an error counts too.
    bool runs_once = false;  ///< It is in no loop, definition or file included twice.
    /// It skipped a cached run, whose children an earlier frame counted.
    bool has_skipped = false;
    std::int64_t statements_before = 0;
    std::unique_ptr<Extras> extras = nullptr;
    StaticRuns static_runs = {};
  };

  /// The file, a definition or an instance's block. Its references see only its own nodes, and it
  /// runs again until they are resolved.
  struct Unit {
    enum class Role { File, Definition, InstanceBlock, Posed };

    Role role = Role::File;
    Statement instance = {};
    CallCache::value_type* call = nullptr;
    Dependencies argument_dependencies = 0;
    std::vector<NamedPose> poses = {};  ///< These come from Reaches outside it.
    // `open_unit` sets these.
    std::size_t block = 0;
    Scope::Mark after_arguments = {};
    std::int64_t nodes_before = 0;
    std::unique_ptr<References> references = nullptr;
  };

  /// Statements left to run. A block has one, and each `If` and `Include` in it one more.
  struct Cursor {
    Statement::Range rest;
    Site site = 0;
    bool ends_block = false;
    std::optional<Run> run = std::nullopt;  ///< Only statements that run once in a frame have one.
  };

  Block& block() { return blocks_.back(); }
  static Extras& extras_of(Block& block);
  Extras& extras() { return extras_of(block()); }
  Scope& scope() { return context_.calculator.scope(); }
  bool runs_once(const Statement& statement);
  Fields fields_of(const Statement& statement) {
    return {statement, context_.calculator, context_.reporter};
  }
  Site site_of(const Statement& statement) const {
    return hash_in(cursors_.back().site, std::hash<const Entry*>()(&statement.entry()));
  }

  void run_until(std::size_t cursors);
  void follow(Statement::Range statements, Site site, bool ends_block);
  bool skip_static_run(Cursor& cursor);
  void end_cursor();
  void settle_children();
  void run(const Statement& statement);
  void count_statement(const Statement& statement);

  void add_child(NodePtr node);
  void drop_replaced(const Node& later);
  static NodeLabel label_of(const Statement& statement, std::string_view name,
                            Dependencies dependencies);
  void add_leaf(const Statement& statement);
  void set_material(MaterialPtr material);
  void add_step(const Statement& statement);
  void bind_constant(const Statement& statement);
  void choose_material(const Statement& statement);
  void choose_own_material(const Statement& component);
  void add_palette(const Statement& statement);
  void branch(const Statement& statement);
  void print(const Statement& statement);
  void check_count(const Statement& owner, std::size_t found, std::string_view noun);

  void open(Block block, Statement::Range body);
  bool open_group(const Statement& statement, GroupKind kind);
  void open_repeat(const Statement& statement);
  void check_forecast(const Statement& repeat, double count);
  bool begin_iteration();
  void close_block();
  NodePtr node_of(Block& done, std::shared_ptr<const Rig> rig = nullptr);
  void place_node(const Block& transform);
  void finish_group(const CachedBlock& built);

  void open_instance(const Statement& instance);
  void open_instance_block(const Statement& instance);
  void instantiate(const Statement& instance, const Computed& children);
  std::optional<Statement> definition_of(const Statement& instance, Dependencies& dependencies);
  void call(const Statement& declaration, const CallKey& key, const Scope::Mark& mark, Unit unit);
  void open_unit(const Statement& declaration, const Scope::Mark& mark, Site site, Unit unit);
  void close_unit();
  void finish_call(const Unit& unit, NodePtr body);
  void add_children(const Statement& statement);
  void report_cycle(const Statement& instance, const CallKey& key);

  Located locate(const std::string& path, const Span& span, bool needs_only_origin) override;
  References& references();
  bool is_pass_pending() const;
  static void add_marker(Block& block, NodePtr marker);
  bool is_among_joint_fields();
  bool hides_names(const Statement& statement);
  void note_pending_matrix();
  void add_unbuilt(const Statement& statement, Dependencies dependencies);
  void skip_unknown(const std::vector<Statement>& blocks, bool are_branches);
  bool begin_next_pass();

  void add_joint_field(const Statement& statement);
  void add_reach(const Statement& statement);
  void pose_children();
  void apply_outer_poses();
  void apply_poses(const Node& group, std::span<const ReachResult> results, std::size_t first);
  NodePtr reposed(const Node& definition, NamedPose pose);
  void finish_joint(Block& done, Group& group);
  void open_skeleton(const Statement& statement);
  bool dress_next_segment();
  void open_model(const Statement& statement);
  bool open_next_part();
  void finish_part(Block& done);

  InterpreterContext context_;
  Materials materials_;
  std::vector<Block> blocks_;
  std::vector<Unit> units_;
  std::vector<Cursor> cursors_;
  Statement running_;
  std::unordered_map<const Entry*, int> recursion_depths_;  ///< Each definition has one.
  int posed_depth_ = 0;
  bool prints_ = true;
  std::int64_t statements_run_ = 0;
  std::int64_t most_steps_ = limit_of(Limit::Steps);
};

}  // namespace nr
