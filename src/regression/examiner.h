// Judges another program's pictures as `nestray diagnose` does, so that the two never disagree.
#pragma once

#include <map>
#include <mutex>

#include "courses/diagnose/diagnose.h"

namespace nr {

/// Remembers each diagnosis, since right programs give the same pictures. Threads may share one.
class Examiner {
 public:
  /// `key` tells the case from the others. Returns none if nestray cannot draw it.
  std::optional<Diagnosis> diagnosis_of(const std::string& key, const DiagnoseRequest& request);

 private:
  struct Entry {
    std::once_flag once;
    std::optional<Diagnosis> diagnosis;
  };

  std::mutex mutex_;
  std::map<std::pair<std::string, std::string>, Entry> entries_;
};

/// Returns the causes' names, joined by "or" or "and". It is empty if none is known.
std::string cause_names(const Diagnosis& diagnosis);

}  // namespace nr
