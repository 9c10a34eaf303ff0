#include "formats/obj/chunks.h"

#include <tiny_obj_loader.h>

#include <istream>
#include <optional>
#include <span>

#include "base/diagnostic.h"
#include "base/system/parallel.h"
#include "formats/obj/lines.h"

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

class ChunkReader {
 public:
  explicit ChunkReader(const Span& text) : lines_(text) {}

  ObjChunk read() {
    tinyobj::callback_t callbacks;
    callbacks.vertex_cb = [](void* self, double x, double y, double z, double /*w*/) {
      static_cast<ChunkReader*>(self)->add_position({x, y, z});
    };
    callbacks.normal_cb = [](void* self, double x, double y, double z) {
      const Normal normal = unit(Normal{x, y, z});
      static_cast<ChunkReader*>(self)->chunk_.normals.push_back(is_finite(normal) ? normal
                                                                                  : Normal{});
    };
    callbacks.texcoord_cb = [](void* self, double u, double v, double /*w*/) {
      static_cast<ChunkReader*>(self)->chunk_.uvs.push_back({u, v});
    };
    callbacks.index_cb = [](void* self, tinyobj::index_t* indices, int count) {
      static_cast<ChunkReader*>(self)->add_face({indices, static_cast<std::size_t>(count)});
    };
    std::istream stream(&lines_);
    stream.exceptions(std::ios::badbit);  // The stream would otherwise swallow a Failure.
    tinyobj::LoadObjWithCallback(stream, callbacks, this);
    chunk_.libraries = lines_.libraries();
    current_run();
    chunk_.undrawn = lines_.undrawn();
    return std::move(chunk_);
  }

 private:
  void add_position(Point position) {
    if (!is_finite(position)) {
      fail(lines_.current(), "this vertex has a number that is too large");
    }
    if (const std::optional<Color>& color = lines_.vertex_color()) {
      chunk_.colors.resize(chunk_.positions.size(), kNoVertexColor);
      chunk_.colors.push_back(*color);
      if (const std::optional<double>& seventh = lines_.seventh_number()) {
        chunk_.sevenths.push_back({chunk_.positions.size(), *seventh});
      }
    }
    chunk_.positions.push_back(position);
  }

  ObjRun& current_run() {
    std::vector<ObjRun>& runs = chunk_.runs;
    if (runs.empty() || runs.back().material.offset != lines_.material().offset ||
        runs.back().smoothing.offset != lines_.smoothing().offset) {
      runs.push_back({lines_.material(), lines_.smoothing()});
    }
    return runs.back();
  }

  void add_face(std::span<const tinyobj::index_t> corners) {
    const ObjIndices before{static_cast<int>(chunk_.positions.size()),
                            static_cast<int>(chunk_.normals.size()),
                            static_cast<int>(chunk_.uvs.size())};
    chunk_.faces.push_back({lines_.current(), static_cast<std::uint32_t>(corners.size()), before});
    ++current_run().face_count;
    for (const tinyobj::index_t& corner : corners) {
      chunk_.corners.push_back({corner.vertex_index, corner.normal_index, corner.texcoord_index});
    }
  }

  ObjLines lines_;
  ObjChunk chunk_;
};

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

void read_chunk(Task& task) {
  try {
    task.chunk = ChunkReader(task.text).read();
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
      parallel_each(tasks.size(), [&](std::size_t i) { read_chunk(tasks[i]); });
    } else {
      parallel_each(tasks.size() + 1,
                    [&](std::size_t i) { i == 0 ? use_all(done, use) : read_chunk(tasks[i - 1]); });
    }
    done = std::move(tasks);
  }
  use_all(done, use);
}

}  // namespace nr
