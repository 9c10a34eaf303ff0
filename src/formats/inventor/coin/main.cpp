// The program nestray-inventor, which nestray runs to read one Inventor or VRML file:
//
//   nestray-inventor MODEL ANSWER ROOT LIMIT...
//
// sources.h has Coin parse each file. graph.h walks Coin's graph with the state of state.h, and
// frames.h nests what it meets. motion.h reads transforms, stage.h cameras and lights, and
// surfaces.h shapes, through the triangles of facets.h.

#include <Inventor/C/glue/gl.h>
#include <Inventor/SoDB.h>
#include <Inventor/SoInteraction.h>
#include <Inventor/fields/SoSFTime.h>
#include <pthread.h>
#include <sys/resource.h>

#include <fstream>
#include <future>
#include <iostream>

#include "base/files/root_folder.h"
#include "base/limits.h"
#include "base/text.h"
#include "formats/inventor/coin/graph.h"

namespace nr::coin {
namespace {

/// Keeps Coin from running scripts, loading plug-ins, fonts or sound, and reading the clock.
void start_coin() {
  unsetenv("COIN_ALLOW_SPIDERMONKEY");
  for (const char* name :
       {"COIN_NO_SOTYPE_DYNLOAD", "COIN_FORCE_FREETYPE_OFF", "COIN_SOUND_DISABLE"}) {
    setenv(name, "1", 1);
  }
  SoDB::init();
  SoInteraction::init();
  // Coin asks for an OpenGL context before GLU cuts a NURBS surface up, and then draws nothing in
  // it.
  static cc_glglue_offscreen_cb_functions no_context{
      [](unsigned, unsigned) -> void* { return &no_context; }, [](void*) -> SbBool { return TRUE; },
      [](void*) {}, [](void*) {}};
  cc_glglue_context_set_offscreen_cb_functions(&no_context);
  SoDB::enableRealTimeSensor(FALSE);
  static_cast<SoSFTime*>(SoDB::getGlobalField("realTime"))->setValue(SbTime::zero());
}

/// Coin's nodes are never freed, and another thread may still be among them.
[[noreturn]] void answer_and_exit(InventorScene& scene, const std::string& path) {
  Archive archive;
  archive(scene);
  std::ofstream file(path, std::ios::binary);
  file << archive.bytes() << std::flush;
  std::_Exit(file ? 0 : 1);
}

InventorScene read_scene(const std::string& path) {
  start_coin();
  InventorScene scene;
  Sources sources(scene);
  try {
    convert_graph(sources.read(path), sources, scene);
  } catch (const Failure& failure) {
    scene.diagnostics.push_back(failure.diagnostics().back());
  }
  return scene;
}

/// PROTOs inside PROTOs multiply within Coin, where nothing can count them but their memory.
bool has_outgrown_its_files() {
  constexpr double kBytesPerNode = 200;
  constexpr double kBytesPerFileByte = 100;
  constexpr double kBytesAtStart = 256e6;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const double unexplained = 1024 * static_cast<double>(usage.ru_maxrss) - kBytesAtStart -
                             kBytesPerFileByte * static_cast<double>(Sources::bytes_read());
  return exceeds(unexplained / kBytesPerNode, Limit::Nodes);
}

/// Coin's parser recurses, so it gets a thread with a deep stack.
InventorScene read_within_limits(const std::string& path, const std::string& answer) {
  constexpr std::size_t kStackBytes = std::size_t{1} << 30;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_setattr_default_np(&attributes);
  std::future<InventorScene> reading = std::async(std::launch::async, read_scene, path);
  while (reading.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    if (has_outgrown_its_files()) {
      InventorScene refusal;
      refusal.diagnostics.push_back(
          {Severity::Error,
           {std::nullopt, quote(path) + " expands to too many nodes, past " +
                              limit_text(Limit::Nodes) +
                              "; each use of a PROTO is a copy, where USE shares"},
           {}});
      answer_and_exit(refusal, answer);
    }
  }
  return reading.get();
}

}  // namespace
}  // namespace nr::coin

int main(int count, char** arguments) try {
  constexpr std::size_t kFirstLimit = 4;
  const std::vector<std::string> words(arguments, arguments + count);
  if (words.size() != kFirstLimit + nr::kLimitRows.size()) {
    std::cerr << "only nestray " NESTRAY_VERSION " runs this program\n";
    return 2;
  }
  if (!words[3].empty()) {
    nr::set_root_folder(words[3]);
  }
  for (std::size_t i = 0; i < nr::kLimitRows.size(); ++i) {
    nr::set_limit(static_cast<nr::Limit>(i), std::stoll(words[kFirstLimit + i]));
  }
  nr::InventorScene scene = nr::coin::read_within_limits(words[1], words[2]);
  nr::coin::answer_and_exit(scene, words[2]);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
