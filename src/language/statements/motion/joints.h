// A Joint's fields. They are run like statements, so a Let or an If may stand among them.
#pragma once

#include <optional>
#include <vector>

#include "language/statements/fields.h"
#include "scene/graph/joint.h"

namespace nr {

class JointReader {
 public:
  /// An `axis` or a `slide` starts a degree of freedom, and owns the fields after it.
  void add(Fields field);
  /// Returns the joint's axes, with each value brought within its limits.
  std::vector<JointAxis> finish(Fields joint) const;
  /// Says that some of its fields are not known yet.
  void give_up() { is_sound_ = false; }
  Dependencies dependencies() const { return dependencies_; }

 private:
  struct Written {
    JointAxis axis;
    std::optional<Statement> value;
    std::optional<Statement> limits;
    bool is_timed = false;  ///< Its value depends on `time`.
  };

  void add_axis(Fields& field);
  void add_value(Fields& field, Written& written);
  void add_limits(Fields& field, Written& written);

  std::vector<Written> written_;
  Dependencies dependencies_ = 0;
  bool is_sound_ = true;
};

}  // namespace nr
