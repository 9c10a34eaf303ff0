// The viewer. `server.h` takes a request from the page in `page/`, `question.h` parses it, and the
// answers here put it to the `LiveScene`, which follows the files. `documents.h` writes the JSON.
#pragma once

#include <atomic>

#include "base/system/flag_parser.h"
#include "render/view.h"
#include "viewer/live_scene.h"
#include "viewer/question.h"

namespace nr {

struct Answer {
  int status = 200;  ///< This is an HTTP status.
  std::string_view type = "text/plain; charset=utf-8";
  std::string body;
};

class Answers {
 public:
  /// `flags` are those of the job, for the command line that the page offers.
  Answers(const Job& job, std::vector<Words> flags)
      : job_(job), flags_(std::move(flags)), scene_(job) {}

  /// `topic` is a file of the page, or a question's name. Any number of threads may ask at once.
  Answer to(std::string_view topic, const Query& query);
  bool was_asked() const { return was_asked_; }

 private:
  Answer about_scene(const Question& question);
  Answer about_view(std::string_view topic, const Question& question);
  Answer picture(const Question& question, const ReadyScene& ready, const View& view);
  std::string command(const Question& question, const ReadyScene& ready, const View& view) const;

  const Job job_;
  const std::vector<Words> flags_;
  LiveScene scene_;
  std::atomic<bool> was_asked_ = false;
  std::mutex pages_mutex_;
  std::map<std::string, std::atomic<std::uint64_t>> pictures_asked_by_page_;
};

}  // namespace nr
