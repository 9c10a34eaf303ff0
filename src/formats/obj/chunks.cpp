#include "formats/obj/chunks.h"

#include <optional>

#include "base/diagnostic.h"
#include "base/system/parallel.h"

namespace nr {
namespace {

constexpr std::size_t kChunkBytes = 1 << 15;
constexpr std::size_t kChunksForEachThread = 8;

/// Returns the offset just past the first line from `start` on that surely is not continued.
std::size_t end_of_statement(std::string_view text, std::size_t start) {
  for (std::size_t end = text.find('\n', start); end != std::string_view::npos;) {
    const std::size_t next = text.find('\n', end + 1);
    if (text.substr(end, next - end).find('\\') == std::string_view::npos) {
      return std::min(next, text.size() - 1) + 1;
    }
    end = next;
  }
  return text.size();
}

struct Task {
  Span text;
  ObjChunk chunk = {};
  std::optional<Failure> failure = std::nullopt;
};

/// Cuts the next batch of chunks from the file, and moves `start` past them.
std::vector<Task> next_tasks(const SourceFile& file, std::size_t& start) {
  std::vector<Task> tasks;
  const auto is_full = [&] {
    return !tasks.empty() &&
           tasks.size() == kChunksForEachThread * static_cast<std::size_t>(thread_count());
  };
  while (start < file.text().size() && !is_full()) {
    const std::size_t end = end_of_statement(file.text(), start + kChunkBytes);
    tasks.push_back(
        {{&file, static_cast<std::uint32_t>(start), static_cast<std::uint32_t>(end - start)}});
    start = end;
  }
  return tasks;
}

void run_task(Task& task) {
  try {
    task.chunk = read_chunk(task.text);
  } catch (const Failure& failure) {
    task.failure = failure;
  }
}

void use_all(const std::vector<Task>& tasks, const std::function<void(const ObjChunk&)>& use) {
  for (const Task& task : tasks) {
    if (task.failure) {
      throw Failure(task.failure->diagnostics());
    }
    use(task.chunk);
  }
}

}  // namespace

// One thread uses a batch of chunks while the others start on the next.
void for_each_chunk(const SourceFile& file, const std::function<void(const ObjChunk&)>& use) {
  std::vector<Task> done;
  for (std::size_t start = 0; start < file.text().size();) {
    std::vector<Task> tasks = next_tasks(file, start);
    if (done.empty()) {
      parallel_each(tasks.size(), [&](std::size_t i) { run_task(tasks[i]); });
    } else {
      parallel_each(tasks.size() + 1,
                    [&](std::size_t i) { i == 0 ? use_all(done, use) : run_task(tasks[i - 1]); });
    }
    done = std::move(tasks);
  }
  use_all(done, use);
}

}  // namespace nr
