#include "formats/inventor/coin/sources.h"

#include <Inventor/SbImage.h>
#include <Inventor/SoDB.h>
#include <Inventor/SoInput.h>
#include <Inventor/VRMLnodes/SoVRMLInline.h>
#include <Inventor/errors/SoDebugError.h>
#include <Inventor/errors/SoReadError.h>
#include <Inventor/lists/SoTypeList.h>
#include <Inventor/misc/SoProto.h>
#include <Inventor/nodes/SoFile.h>
#include <Inventor/nodes/SoSeparator.h>
#include <fmt/format.h>
#include <zlib.h>

#include <regex>

#include "base/files/read.h"
#include "base/limits.h"
#include "base/suggest.h"
#include "base/text.h"

namespace nr::coin {
namespace {

namespace fs = std::filesystem;

std::atomic<std::size_t> total_bytes = 0;

class UnreadFile : public SoFile {
 protected:
  SbBool readNamedFile(SoInput* /*input*/) override { return TRUE; }
};

std::string gunzip(const fs::path& path) {
  const std::unique_ptr<gzFile_s, decltype(&gzclose)> file(gzopen(path.c_str(), "rb"), gzclose);
  std::string bytes;
  std::array<char, 1 << 16> block{};
  for (int size = 0; (size = gzread(file.get(), block.data(), block.size())) > 0;) {
    bytes.append(block.data(), static_cast<std::size_t>(size));
    total_bytes += static_cast<std::size_t>(size);
    if (exceeds(static_cast<double>(bytes.size()), Limit::FileBytes)) {
      fail(fmt::format("{} unpacks to too many bytes, past {}", quote(path.string()),
                       limit_text(Limit::FileBytes)));
    }
  }
  int status = Z_OK;
  gzerror(file.get(), &status);
  if (status != Z_OK) {
    fail(fmt::format("cannot unpack {}: it is damaged or cut short", quote(path.string())));
  }
  return bytes;
}

bool is_binary(std::string_view bytes) {
  return bytes.starts_with("#Inventor") &&
         bytes.substr(0, bytes.find_first_of("\r\n")).find("binary") != std::string_view::npos;
}

/// Coin would take a closing brace for a part of a ROUTE's last word.
std::string with_routes_ended(std::string text) {
  constexpr const char* kBlanks = " \t\n";
  for (std::size_t at = 0; (at = text.find("ROUTE", at)) != std::string::npos; ++at) {
    const std::size_t target =
        text.find_first_not_of(kBlanks, std::min(text.find(" TO", at), text.size()) + 3);
    const std::size_t end = text.find_first_of(" \t\n}]", target);
    if (end != std::string::npos && std::isspace(static_cast<unsigned char>(text[end])) == 0) {
      text.insert(end, 1, ' ');
    }
  }
  return text;
}

/// Text that is pasted from a page has no-break spaces.
std::string with_plain_spaces(std::string_view text) {
  constexpr std::string_view kNoBreak = "\xC2\xA0";
  std::string plain;
  for (std::size_t at = 0; (at = text.find(kNoBreak)) != text.npos;
       text.remove_prefix(at + kNoBreak.size())) {
    plain.append(text.substr(0, at)) += ' ';
  }
  return plain.append(text);
}

std::string contents_of(const fs::path& path) {
  std::string bytes = read_bytes(path);
  total_bytes += bytes.size();
  bytes = bytes.starts_with("\x1f\x8b") ? gunzip(path) : std::move(bytes);
  if (is_binary(bytes)) {
    return bytes;
  }
  std::string text =
      with_routes_ended(with_plain_spaces(decode_text(std::move(bytes), path))) + '\n';
  // Coin wants the header at the very start. Blanks before it go after it, so no line is
  // renumbered.
  if (const std::size_t start = text.find_first_not_of(" \t\n"); start != std::string::npos) {
    std::rotate(text.data(), &text[start], &text[text.find('\n', start)]);
  }
  return text;
}

std::string type_suggestion(std::string_view word) {
  SoTypeList types;
  SoType::getAllDerivedFrom(SoNode::getClassTypeId(), types);
  std::set<std::string> words;
  for (int i = 0; i < types.getLength(); ++i) {
    if (types[i].canCreateInstance()) {
      words.insert(word_for(types[i]));
    }
  }
  return suggestion(word, {words.begin(), words.end()}, "");
}

/// Takes the sentence out of "Coin read error: Sentence.\n\tOccurred at ...".
std::string sentence_of(const std::string& report) {
  std::string text = report.substr(0, report.find("\n\tOccurred"));
  text = std::regex_replace(text, std::regex(R"(^Coin read error: |(\. Delaying)?[.\s]*$)"), "");
  text = std::regex_replace(text, std::regex(R"re((?:"|``)(VRML)?([^"']*)(?:"|''))re"), "'$2'");
  if (std::smatch match;
      std::regex_match(text, match, std::regex("(?:Unknown class|Node type) '(.*)'.*"))) {
    return "there is no kind of node " + quote(match.str(1)) + type_suggestion(match.str(1));
  }
  if (text.size() > 1 && std::islower(static_cast<unsigned char>(text[1])) != 0) {
    text[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(text[0])));
  }
  return text;
}

std::string percent_decoded(std::string text) {
  for (std::size_t at = 0; (at = text.find('%', at)) != std::string::npos; ++at) {
    const std::string digits = text.substr(at + 1, 2);
    if (digits.size() == 2 && digits.find_first_not_of("0123456789abcdefABCDEF") == digits.npos) {
      text.replace(at, 3, 1, static_cast<char>(std::stoi(digits, nullptr, 16)));
    }
  }
  return text;
}

/// Returns the path in an address, and none for one of another machine or program.
std::optional<std::string> local_path(std::string address) {
  address = std::regex_replace(address, std::regex("^file:(//(localhost)?(?=/))?|#[^/]*$"), "");
  // One letter before a colon is a drive.
  if (std::regex_search(address, std::regex("^[A-Za-z][-+.A-Za-z0-9]+:"))) {
    return std::nullopt;
  }
  return address;
}

}  // namespace

class Sources::Input : public SoInput {
 public:
  Input(const SourceFile& file, std::vector<Word>& words) : file_(file), words_(words) {
    SoInput::setBuffer(file.text().data(), file.text().size());
  }

  using SoInput::read;
  SbBool read(SbName& word, SbBool is_identifier) override {
    const SbBool is_read = SoInput::read(word, is_identifier);
    const Span earlier = latest_;
    latest_ = before_here(static_cast<std::size_t>(word.getLength()));
    if (word.getLength() == 0) {
      latest_ = earlier;
    } else if (std::isupper(static_cast<unsigned char>(word.getString()[0])) != 0) {
      words_.push_back({SoNode::getNextNodeId(), word, latest_});
    }
    return is_read;
  }

  /// Returns the latest word if the message is about it, and else where reading stopped.
  Span span_for(std::string_view message) const {
    const bool names_word =
        latest_.length > 0 && message.find(quote(latest_.text())) != message.npos;
    const bool is_near = before_here(0).offset - latest_.offset <= latest_.length + 2;
    return names_word && (is_near || !message.starts_with("couldn't")) ? latest_ : before_here(0);
  }

  std::vector<Diagnostic> faults;

 private:
  Span before_here(std::size_t length) const {
    const std::size_t last = file_.text().find_last_not_of(" \t\n") + 1;
    const std::size_t end = eof() ? last : std::min(getNumBytesRead(), last);
    length = std::min(length, end);
    return {&file_, static_cast<std::uint32_t>(end - length), static_cast<std::uint32_t>(length)};
  }

  const SourceFile& file_;
  std::vector<Word>& words_;
  Span latest_;
};

Sources::Sources(InventorScene& scene) : scene_(scene) {
  SoType::overrideType(SoFile::getClassTypeId(),
                       []() -> void* { return static_cast<SoFile*>(new UnreadFile); });
  SoVRMLInline::setReadAsSoFile(FALSE);
  SbImage::addReadImageCB([](const SbString&, SbImage*, void*) -> SbBool { return TRUE; }, nullptr);
  SoDebugError::setHandlerCallback([](const SoError*, void*) {}, nullptr);
  SoReadError::setHandlerCallback(
      [](const SoError* error, void* self) { static_cast<Sources*>(self)->note_error(*error); },
      this);
  SoProto::setFetchExternProtoCallback(
      [](SoInput*, const SbString* addresses, int count, void* self) {
        return static_cast<Sources*>(self)->find_proto(
            {addresses, static_cast<std::size_t>(count)});
      },
      this);
}

std::size_t Sources::bytes_read() {
  return total_bytes;
}

void Sources::note_error(const SoError& error) {
  const std::string text = sentence_of(error.getDebugString().getString());
  // Coin looks for textures from the wrong folder. They are found later, from the right one.
  if (!inputs_.empty() && text.find("read texture file") == std::string::npos) {
    Input& input = *inputs_.back();
    input.faults.push_back({Severity::Warning, remark(input.span_for(text), text), {}});
  }
}

SoGroup& Sources::read(const fs::path& path) {
  const auto [known, is_new] = graphs_.try_emplace(file_identity(path));
  if (is_new) {
    if (exceeds(static_cast<double>(graphs_.size() - 1), Limit::Includes)) {
      fail("this model names too many files, past " + limit_text(Limit::Includes));
    }
    scene_.files_read.push_back(path.string());
    known->second = &parse(path);
  }
  if (known->second == nullptr) {
    fail(quote(path.string()) + " needs an EXTERNPROTO from itself");
  }
  return *known->second;
}

SoGroup& Sources::parse(const fs::path& path) {
  const SourceFile& file =
      *files_.emplace_back(std::make_unique<const SourceFile>(path, contents_of(path)));
  Input input(file, words_);
  if (!SoDB::isValidHeader(std::string(file.text().substr(0, file.text().find('\n'))).c_str())) {
    fail({&file, 0, 0},
         file.text().starts_with("#X3D")
             ? "this is X3D, which nestray does not read; export it as VRML 2 or glTF"
             : "an Inventor or VRML file starts with a line such as '#Inventor V2.1 "
               "ascii', '#VRML V1.0 ascii' or '#VRML V2.0 utf8'");
  }
  inputs_.push_back(&input);
  auto* graph = new SoGroup;
  graph->ref();
  SoNode* node = nullptr;
  bool is_read = true;
  while ((is_read = SoDB::read(&input, node)) && node != nullptr) {
    graph->addChild(node);
  }
  inputs_.pop_back();
  if (!is_read || !input.eof()) {
    // The later faults only say which nodes held the first.
    const std::string unknown = "a node should start here";
    throw Failure({{Severity::Error,
                    input.faults.empty() ? remark(input.span_for(unknown), unknown)
                                         : input.faults.front().remark,
                    {}}});
  }
  scene_.diagnostics.insert(scene_.diagnostics.end(), input.faults.begin(), input.faults.end());
  return *graph;
}

SoProto* Sources::find_proto(std::span<const SbString> addresses) {
  const Span here = inputs_.back()->span_for("");
  if (const std::optional<fs::path> path = find(addresses, here, *here.file)) {
    const SoGroup& graph = read(*path);
    // An address ends in # and the PROTO's name, or else means the file's first.
    for (const SbString& address : addresses) {
      const std::string text = address.getString();
      const std::size_t mark = text.rfind('#');
      for (int i = 0; local_path(text) && i < graph.getNumChildren(); ++i) {
        auto* proto = as<SoProto>(graph.getChild(i));
        if (proto != nullptr &&
            (mark == text.npos || text.substr(mark + 1) == proto->getProtoName().getString())) {
          return proto;
        }
      }
    }
    warn(here, quote(path->string()) + " has no such PROTO");
  }
  // Its uses are then empty, and the rest of the file is drawn.
  static constexpr std::string_view kEmpty = "#VRML V2.0 utf8\nPROTO Missing [] { Group {} }\n";
  SoInput input;
  input.setBuffer(kEmpty.data(), kEmpty.size());
  SoSeparator* holder = SoDB::readAll(&input);
  holder->ref();
  return as<SoProto>(holder->getChild(0));
}

std::optional<fs::path> Sources::find(std::span<const SbString> addresses, const SoNode& node) {
  // In a PROTO from another file, an address may come from either file.
  return find(addresses, span_of(node, true), *span_of(node, false).file);
}

std::optional<fs::path> Sources::find(std::span<const SbString> addresses, const Span& span,
                                      const SourceFile& also_from) {
  std::string fault;
  for (const SbString& address : addresses) {
    const std::optional<std::string> written = local_path(address.getString());
    if (!written) {
      fault =
          fmt::format("{} is left out, since nestray fetches no URL; save it, and name the file",
                      quote(address.getString()));
      continue;
    }
    if (written->empty()) {
      continue;
    }
    const fs::path& named_in = span.file->path();
    for (const std::string& spelling : {*written, percent_decoded(*written)}) {
      for (const fs::path& from : {named_in, also_from.path()}) {
        if (const std::optional<FoundFile> found = find_file(spelling, from)) {
          return found->path;
        }
      }
    }
    for (const FoundFile& place : places_to_look(*written, named_in)) {
      scene_.files_missed.push_back(place.path.string());
    }
    fault = missing_file_message(*written, named_in);
    if (leads_outside_root(*written, named_in)) {
      throw Failure({{Severity::Error, remark(span, fault), {}}});
    }
  }
  if (!fault.empty()) {
    warn(span, fault);
  }
  return std::nullopt;
}

Span Sources::span_of(const SoNode& node, bool is_own) const {
  const auto after = std::partition_point(words_.begin(), words_.end(), [&](const Word& word) {
    return word.next_stamp <= node.getNodeId();
  });
  const auto latest = std::make_reverse_iterator(after);
  const SbName own(word_for(node.getTypeId()).c_str());
  auto found = std::find_if(latest, words_.rend(),
                            [&](const Word& word) { return !is_own || word.word == own; });
  found = found != words_.rend() ? found : latest;
  return found != words_.rend() ? found->span : Span{files_.front().get(), 0, 0};
}

Remark Sources::remark(const Span& span, std::string text) const {
  if (is_binary(span.file->text())) {
    return {std::nullopt, fmt::format("{}, at byte {}: {}", quote(span.file->path().string()),
                                      span.offset, text)};
  }
  return remark_at(span, std::move(text));
}

std::optional<Place> Sources::place_of(const SoNode& node) const {
  return remark(span_of(node, true), "").place;
}

void Sources::warn(const Span& span, const std::string& message) {
  if (warned_.insert(message).second) {
    scene_.diagnostics.push_back({Severity::Warning, remark(span, message), {}});
  }
}

void Sources::warn(const SoNode& node, const std::string& message) {
  if (!warned_.contains(message)) {
    warn(span_of(node, true), message);
  }
}

void Sources::refuse(const SoNode& node, std::string message) const {
  throw Failure({{Severity::Error, remark(span_of(node, true), std::move(message)), {}}});
}

}  // namespace nr::coin
