#include "regression/examiner.h"

#include "base/system/parallel.h"

namespace nr {

std::optional<Diagnosis> Examiner::diagnosis_of(const std::string& key,
                                                const DiagnoseRequest& request) {
  std::unique_lock lock(mutex_);
  Entry& entry = entries_[{key, request.bytes.value_or("")}];
  lock.unlock();
  std::call_once(entry.once, [&] {
    try {
      Diagnostics unheard;
      in_isolation([&] { entry.diagnosis = diagnose(request, unheard); });
    } catch (const Failure&) {
      // The scene or its options are for the other program alone.
    }
  });
  return entry.diagnosis;
}

std::string cause_names(const Diagnosis& diagnosis) {
  std::string names = diagnosis.is_blank ? "all one colour" : "";
  for (const Cause& cause : diagnosis.causes) {
    names += (names.empty() ? "" : cause.with ? " and " : " or ") + cause.name;
  }
  return names;
}

}  // namespace nr
