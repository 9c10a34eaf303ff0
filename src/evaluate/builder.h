// Runs statements to build the graph, with stacks of its own in place of recursion.
#pragma once

#include "evaluate/materials.h"
#include "evaluate/memory.h"
#include "evaluate/steps.h"

namespace nr {

/// What the builder works with, all of which outlives it.
struct Workshop {
  const Sources& sources;
  const Declarations& declarations;
  const Conventions& conventions;
  Assets& assets;
  Memory& memory;
  Calculator& calculator;
  Reporter& reporter;
};

class Builder {
 public:
  explicit Builder(const Workshop& workshop);

  NodePtr build_scene();
  /// Builds a definition with no parameters only to find its errors.
  void try_definition(const Statement& definition);

 private:
  struct Loop {
    double index = 0;
    double count = 0;
    bool runs_once = false;  ///< The loop as a whole, though not what is in it.
  };

  /// A node that is being built.
  struct Block {
    Statement statement;
    GroupKind kind = GroupKind::Group;
    Scope::Mark mark = {};
    std::vector<Child> children = {};
    Steps steps = {};
    MaterialPtr material = nullptr;      ///< Made current in this block.
    MaterialPtr own_material = nullptr;  ///< A Node's, which the Nodes in it do not get.
    Reads reads = 0;
    bool has_child = false;  ///< Even one that had an error.
    bool runs_once = false;  ///< In a frame: it is in no loop, definition or included file.
    std::int64_t statements_before = 0;
    Loop loop = {};
    std::map<CallKey, NodePtr>::iterator call = {};
    Reads argument_reads = 0;
  };

  /// Statements left to run. A block has one, and each `If` and `Include` in it one more.
  struct Cursor {
    Statement::Range rest;
    bool ends_block = false;
  };

  Block& block() { return blocks_.back(); }
  Fields fields_of(const Statement& statement) {
    return {statement, shop_.calculator, shop_.reporter};
  }

  void run_all();
  void run(const Statement& statement);
  void count_statement(const Statement& statement);

  void add_child(NodePtr node);
  void drop_replaced(const Node& later);
  NodePtr new_node(Content content, const Statement& statement, std::string_view name, Reads reads);
  void add_leaf(const Statement& statement);
  void add_step(const Statement& statement);
  void choose_material(const Statement& statement);
  void choose_own_material(const Statement& component);
  void add_palette(const Statement& statement);
  void branch(const Statement& statement);
  void check_count(const Statement& owner, std::size_t found, std::string_view noun);

  void open(Block block, Statement::Range body);
  void open_group(const Statement& statement, GroupKind kind);
  void open_repeat(const Statement& statement);
  bool begin_iteration();
  void close_block();
  void place_node(const Block& transform);
  void finish_group(const RememberedBlock& built);

  void open_instance(const Statement& instance);
  void enter_definition(const Statement& instance, Block body, Statement::Range statements);
  void finish_instance(const Statement& instance, NodePtr body, Reads reads);
  void report_cycle(const Statement& instance, const CallKey& key);

  Workshop shop_;
  Materials materials_;
  std::vector<Block> blocks_;
  std::vector<Cursor> cursors_;
  std::vector<int> recursion_depths_;  ///< For each definition.
  std::int64_t statements_run_ = 0;
  std::int64_t nodes_made_ = 0;
};

}  // namespace nr
