// Work on several threads, through oneTBB, whose headers stay in parallel.cpp.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace nr {

/// Calls `work(first, last)` for runs that together cover 0 to `count`, each of about `grain` or
/// fewer. An exception cancels the rest, and is thrown again here.
void parallel_runs(std::size_t count, std::size_t grain,
                   const std::function<void(std::size_t, std::size_t)>& work);

/// Calls `work(i)` for each i from 0 to `count` - 1.
void parallel_each(std::size_t count, const std::function<void(std::size_t)>& work);

/// The least of what the affinity mask, a container and Slurm allow.
int granted_cpus();

/// Runs `work` so that the parallel calls inside it use this many threads. Zero is `granted_cpus`.
void with_threads(int threads, const std::function<void()>& work);

/// While `work` waits for its parallel calls, its thread takes on no others. So it may hold a lock.
void in_isolation(const std::function<void()>& work);

/// How many threads a parallel call from here would use.
int thread_count();

/// Neither the caller nor the end of the process waits for it.
void free_in_background(std::shared_ptr<const void> thing);

}  // namespace nr
