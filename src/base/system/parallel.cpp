#include "base/system/parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <tbb/info.h>
#include <cmath>
#include <fstream>
#include <future>
#include <optional>
#include <thread>

#include "base/system/environment.h"
#include "base/text.h"

namespace nr {

namespace {

/// A container's share of CPU time, from cgroups version 2: "QUOTA PERIOD", or "max PERIOD".
std::optional<double> quota_of_cpus() {
  std::ifstream file("/sys/fs/cgroup/cpu.max");
  double quota = 0;
  double period = 0;
  return file >> quota >> period && period > 0 ? std::optional(std::ceil(quota / period))
                                               : std::nullopt;
}

}  // namespace

int granted_cpus() {
  static const std::optional<double> kQuota = quota_of_cpus();
  double cpus = tbb::info::default_concurrency();  // It follows the affinity mask.
  for (const std::optional<double> bound :
       {kQuota, parse_number(environment_variable("SLURM_CPUS_PER_TASK").value_or(""))}) {
    cpus = bound >= 1.0 ? std::min(cpus, *bound) : cpus;
  }
  return static_cast<int>(cpus);
}

void parallel_runs(std::size_t count, std::size_t grain,
                   const std::function<void(std::size_t, std::size_t)>& work) {
  if (count <= grain) {
    return work(0, count);
  }
#ifdef __SANITIZE_THREAD__
  // A packaged oneTBB is not instrumented, so ThreadSanitizer would take all its hand-overs for
  // races.
  constexpr std::size_t kThreads = 4;
  std::vector<std::future<void>> threads;
  for (std::size_t thread = 0; thread < kThreads; ++thread) {
    threads.push_back(std::async(std::launch::async, [&, thread] {
      for (std::size_t first = thread * grain; first < count; first += kThreads * grain) {
        work(first, std::min(first + grain, count));
      }
    }));
  }
  for (std::future<void>& thread : threads) {
    thread.get();
  }
#else
  tbb::parallel_for(
      tbb::blocked_range<std::size_t>(0, count, grain),
      [&](const tbb::blocked_range<std::size_t>& run) { work(run.begin(), run.end()); },
      tbb::simple_partitioner());
#endif
}

void parallel_each(std::size_t count, const std::function<void(std::size_t)>& work) {
  parallel_runs(count, 1, [&](std::size_t first, std::size_t last) {
    for (std::size_t i = first; i < last; ++i) {
      work(i);
    }
  });
}

void with_threads(int threads, const std::function<void()>& work) {
  threads = threads == 0 ? granted_cpus() : threads;
  if (threads == tbb::info::default_concurrency()) {
    return work();
  }
  // The arena alone would never get more threads than there are cores. Otherwise the limit is left
  // alone, since it binds the whole process.
  std::optional<tbb::global_control> limit;
  if (threads > tbb::info::default_concurrency()) {
    limit.emplace(tbb::global_control::max_allowed_parallelism, static_cast<std::size_t>(threads));
  }
  tbb::task_arena(threads).execute(work);
}

void in_isolation(const std::function<void()>& work) {
  tbb::this_task_arena::isolate(work);
}

void free_in_background(std::shared_ptr<const void> thing) {
  try {
    std::thread([last_owner = std::move(thing)] {}).detach();
  } catch (const std::system_error&) {
    return;  // With no thread to be had, it has been freed here.
  }
}

int thread_count() {
  return tbb::this_task_arena::max_concurrency();
}

}  // namespace nr
