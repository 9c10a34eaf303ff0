// What a constant, an argument or a Param holds. A value is immutable, and cheap to copy.
#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "scene/graph/node.h"

namespace nr {

/// Stands in for a value that had an error, or that waits for a reference. Whatever is computed
/// from it is unknown too, and reports nothing.
struct Unknown {
  int reference = -1;  ///< The reference that it waits for, if any.

  bool operator==(const Unknown&) const = default;
};

/// A top-level material or a definition, by its name. One name may be both.
struct Declared {
  std::string_view name;
  bool is_material = false;
  bool is_definition = false;

  bool operator==(const Declared&) const = default;
};

class Value {
 public:
  Value() = default;
  Value(Unknown unknown) : data_(unknown) {}
  Value(double number) : data_(number) {}
  Value(Declared declared) : data_(declared) {}
  explicit Value(std::vector<Value> items);
  explicit Value(std::string text) : data_(std::make_shared<const std::string>(std::move(text))) {}
  /// A material that a block has made.
  explicit Value(MaterialPtr material) : data_(std::move(material)) {}
  /// The block of an instance, which `Children` draws.
  explicit Value(NodePtr children) : data_(std::move(children)) {}

  /// Returns null unless it is an Unknown, a double, a Declared, a MaterialPtr or a NodePtr of
  /// that kind.
  template <class Kind>
  const Kind* as() const {
    return std::get_if<Kind>(&data_);
  }
  bool is_known() const { return as<Unknown>() == nullptr; }
  bool is_number() const { return as<double>() != nullptr; }
  bool is_list() const { return list() != nullptr; }
  /// Returns NaN for any other kind.
  double number() const { return is_number() ? *as<double>() : NAN; }
  /// Returns none for any other kind.
  std::span<const Value> items() const;
  /// Returns null for any other kind.
  const std::string* string() const {
    return as<StringPtr>() != nullptr ? as<StringPtr>()->get() : nullptr;
  }

  /// Counts a list's items at every depth, as if no inner list were shared.
  double size() const;
  /// A list of numbers has the depth 1.
  int depth() const;

  /// Lists and materials are equal by their contents.
  bool operator==(const Value& other) const;
  std::uint64_t hash() const;

 private:
  struct List;
  using ListPtr = std::shared_ptr<const List>;
  using StringPtr = std::shared_ptr<const std::string>;

  const List* list() const { return as<ListPtr>() != nullptr ? as<ListPtr>()->get() : nullptr; }

  std::variant<Unknown, double, ListPtr, StringPtr, Declared, MaterialPtr, NodePtr> data_;
};

/// Names its kind for a message, as in "a list of 3".
std::string kind_of(const Value& value);

struct TextStyle {
  int digits = 10;                    ///< With 0, a number has as many as it needs to be read back.
  std::size_t most_bytes = SIZE_MAX;  ///< The text stops soon after it has passed this length.
};

/// Writes it as a scene file would. Only a string inside a list gets quotes.
std::string text_of(const Value& value, const TextStyle& style = {});

/// Adds the numbers in it at every depth. Returns the first thing that is no number, or null.
const Value* flatten(const Value& value, std::vector<double>& numbers);

}  // namespace nr
