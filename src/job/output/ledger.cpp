#include "job/output/ledger.h"

#include <fstream>

#include "base/files/read.h"
#include "base/files/write.h"
#include "base/text.h"
#include "job/output/part_file.h"

namespace nr {
namespace {

namespace fs = std::filesystem;

/// A file's name has at most 255 bytes.
constexpr std::size_t kLongestLedgerStem = 200;

std::string entry_of_file(std::string_view label, const fs::path& file) {
  Digest digest;
  digest.add(label);
  read_blocks(file, [&](std::string_view block) { digest.add(block); });
  return digest.text();
}

}  // namespace

Ledger::Ledger(const fs::path& output)
    : path_(output.parent_path() /
            ("." + shortened(output.filename().string(), kLongestLedgerStem) + ".nestray")) {
  std::ifstream stream(path_);
  for (std::string entry; stream >> entry;) {
    entries_.insert(entry);
  }
}

bool Ledger::lists(std::string_view label, const fs::path& file) const {
  std::error_code error;
  return !entries_.empty() && fs::is_regular_file(file, error) &&
         entries_.contains(entry_of_file(label, file));
}

void Ledger::add_bytes(std::string_view label, std::string_view bytes) {
  add_entry(Digest().add(label).add(bytes).text());
}

void Ledger::add_file(std::string_view label, const fs::path& file) {
  add_entry(entry_of_file(label, file));
}

void Ledger::add_entry(const std::string& entry) {
  // The line break comes first, so that an entry that a full disk cut short spoils no other.
  if (entries_.insert(entry).second) {
    append_to_file(path_, "\n" + entry);
  }
}

}  // namespace nr
