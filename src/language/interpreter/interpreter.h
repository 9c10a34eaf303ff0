// Runs statements to build the graph, with stacks of its own in place of recursion.
#pragma once

#include <memory>
#include "language/interpreter/cache.h"
#include "language/interpreter/static_runs.h"
#include "language/statements/materials.h"
#include "language/statements/motion/figure.h"
#include "language/statements/motion/joints.h"
#include "language/statements/motion/reach.h"
#include "language/statements/steps.h"

#include "scene/builder.h"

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

class Interpreter {
 public:
  explicit Interpreter(const InterpreterContext& context);

  NodePtr build_scene();
  /// Builds a definition with no parameters only to find its errors.
  void try_definition(const Statement& definition);

 private:
  struct Loop {
    double index = 0;
    double count = 0;
    std::size_t first_child = 0;  ///< The current iteration's children start here.
    bool runs_once = false;       ///< The loop as a whole runs once, though its body does not.
  };

  /// What only a block with a joint, a `Reach` or a skeleton needs.
  struct Rig {
    JointReader joint;
    std::vector<ReachRequest> reaches;
    Figure figure;
  };

  /// A node that is being built.
  struct Block {
    Statement statement;
    GroupKind kind = GroupKind::Group;
    Scope::Mark mark = {};
    std::vector<Child> children = {};
    Steps steps = {};
    MaterialPtr material = nullptr;      ///< This block made it current.
    MaterialPtr own_material = nullptr;  ///< A Node's, which the Nodes in it do not get.
    Dependencies dependencies = 0;
    bool has_child = false;  ///< A child that had an error counts too.
    bool runs_once = false;  ///< It is in no loop, definition or file included twice.
    std::int64_t statements_before = 0;
    Loop loop = {};
    std::map<CallKey, NodePtr>::iterator call = {};
    Dependencies argument_dependencies = 0;
    std::unique_ptr<Rig> rig = nullptr;
    StaticRuns static_runs = {};
    bool has_skipped =
        false;  ///< It skipped a cached run, whose children an earlier frame counted.
  };

  /// Statements left to run. A block has one, and each `If` and `Include` in it one more.
  struct Cursor {
    Statement::Range rest;
    bool ends_block = false;
    std::optional<Run> run = std::nullopt;  ///< Only statements that run once in a frame have one.
  };

  Block& block() { return blocks_.back(); }
  Rig& rig();
  bool runs_once(const Statement& statement);
  Fields fields_of(const Statement& statement) {
    return {statement, context_.calculator, context_.reporter};
  }

  void run_all();
  void follow(Statement::Range statements, bool ends_block);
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
  void choose_material(const Statement& statement);
  void choose_own_material(const Statement& component);
  void add_palette(const Statement& statement);
  void branch(const Statement& statement);
  void check_count(const Statement& owner, std::size_t found, std::string_view noun);

  void open(Block block, Statement::Range body);
  void open_group(const Statement& statement, GroupKind kind);
  void open_repeat(const Statement& statement);
  void check_forecast(const Statement& repeat, double count);
  bool begin_iteration();
  void close_block();
  NodePtr node_of(Block& done);
  void place_node(const Block& transform);
  void finish_group(const CachedBlock& built);

  void open_instance(const Statement& instance);
  void enter_definition(const Statement& instance, Block body, Statement::Range statements);
  void finish_instance(const Statement& instance, NodePtr body, Dependencies dependencies);
  void report_cycle(const Statement& instance, const CallKey& key);

  void add_joint_field(const Statement& statement);
  void add_reach(const Statement& statement);
  void solve_reaches();
  void finish_joint(Block& done, Group& group);
  void open_skeleton(const Statement& statement);
  bool dress_next_segment();

  InterpreterContext context_;
  Materials materials_;
  std::vector<Block> blocks_;
  std::vector<Cursor> cursors_;
  std::vector<int> recursion_depths_;  ///< There is one for each definition.
  std::int64_t statements_run_ = 0;
  std::int64_t most_steps_ = limit_of(Limit::Steps);
};

}  // namespace nr
