// Blocks and the statements in them, with a stack of its own in place of recursion.

#include <cassert>

#include "language/syntax/parser.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "base/limits.h"
#include "base/text.h"
#include "language/syntax/braces.h"
#include "language/syntax/header.h"
#include "language/syntax/lenient.h"
#include "language/syntax/misplaced.h"
#include "language/syntax/private_words.h"

namespace nr {
namespace {

constexpr std::uint32_t kNoEntry = UINT32_MAX;

bool has_control_character(std::string_view text) {
  return std::any_of(text.begin(), text.end(),
                     [](char byte) { return byte > 0 && byte < ' ' && byte != '\t'; });
}

bool is_path_field(Keyword keyword) {
  return keyword == Keyword::ObjFile || keyword == Keyword::Texture ||
         keyword == Keyword::CubeMap || keyword == Keyword::Include || keyword == Keyword::Scene ||
         keyword == Keyword::Reference || keyword == Keyword::File;
}

struct OpenBlock {
  std::uint32_t entry = 0;
  Context context = Context::File;
  Piece brace;  ///< This is empty for the file, and where the '{' was forgotten.
  /// The `Else` of an "Else If", which has no braces and ends with the chain that it holds.
  bool is_chain = false;
  bool is_indented = false;  ///< Its statements so far stand further right than its own line.
  std::uint32_t latest = kNoEntry;  ///< The statement before this point.
};

class Parser {
 public:
  Parser(std::shared_ptr<const SourceFile> file, Diagnostics& diagnostics, Context top,
         UnknownWords unknown_words)
      : diagnostics_(diagnostics),
        unknown_words_(unknown_words),
        lexer_(*file, diagnostics),
        header_(lexer_, tree_) {
    // Room that is never touched costs nothing, while growing would touch it all twice.
    constexpr std::size_t kBytesInAWord = 10;
    constexpr std::size_t kMostReserved = 20'000'000;
    const std::size_t likely_words = std::min(file->text().size() / kBytesInAWord, kMostReserved);
    tree_.entries.reserve(likely_words);
    tree_.operands.reserve(likely_words);
    tree_.file = std::move(file);
    tree_.add_entry(Keyword::Group, {});
    open_.front().context = top;
  }

  Tree parse() {
    const BraceCount braces = count_braces(*tree_.file);
    if (!braces.hiding_comments.empty()) {
      refuse_comments(braces.hiding_comments);
      return std::move(tree_);
    }
    missing_braces_ = braces.missing;
    for (Token token = lexer_.peek(); token.kind != TokenKind::End; token = lexer_.peek()) {
      check_nesting(token);
      if (!close_without_brace(token)) {
        lexer_.take(token);
        token.is("}") ? close_brace(token) : statement(token);
      }
    }
    close_at_the_end();
    tree_.is_garbled |= lexer_.has_lost_text();
    assert(open_.empty() && tree_.entries.front().end == tree_.entries.size());
    return std::move(tree_);
  }

 private:
  OpenBlock& block() { return open_.back(); }
  std::string_view word_of(std::uint32_t entry) const {
    return tree_.text_of(tree_.entries[entry].word());
  }
  bool knows(const OpenBlock& open, const Token& token) const {
    return token.is_word() && find_rule(open.context, token.text) != nullptr;
  }

  // ---- Closing blocks

  /// Without the braces that they hide, all that follows would only give false errors.
  void refuse_comments(const std::vector<Span>& comments) {
    for (const Span& comment : comments) {
      diagnostics_.error(comment, hiding_comment_message(comment.text()));
    }
    tree_.is_garbled = true;
    close();
  }

  void close() {
    tree_.entries[block().entry].end = static_cast<std::uint32_t>(tree_.entries.size());
    open_.pop_back();
  }

  void close_brace(const Token& token) {
    if (open_.size() > 1) {
      return close();
    }
    diagnostics_.error(lexer_.span_of(token),
                       "this '}' closes nothing; remove it, or add the '{' that it belongs to");
    ++missing_braces_;
    tree_.is_garbled = true;
  }

  /// Ends the innermost block before `token`, if it has no '}' to come.
  bool close_without_brace(const Token& token) {
    if (open_.size() == 1) {
      return false;
    }
    if (block().brace.length == 0) {
      if (block().is_chain ? continues_chain(token) : knows(block(), token)) {
        return false;
      }
    } else if (missing_braces_ > 0 && seems_outside(token)) {
      report_unclosed({remark_at(lexer_.span_of(token), "the '}' probably belongs before this")});
      --missing_braces_;
    } else {
      return false;
    }
    close();
    return true;
  }

  bool continues_chain(const Token& token) {
    return block().latest == kNoEntry || (equal_ignoring_case(token.text, "Else") &&
                                          tree_.entries[block().latest].keyword == Keyword::If);
  }

  /// Whether the token's meaning or its indent says that the innermost block is over.
  bool seems_outside(const Token& token) {
    const bool is_foreign = !knows(block(), token) && knows(open_[open_.size() - 2], token);
    if (is_foreign || (!knows(block(), token) && knows(open_.front(), token))) {
      return true;
    }
    const std::string_view text = tree_.file->text();
    const std::optional<int> indent = indent_if_first(text, token);
    const int own_indent = indent_of_line(text, tree_.entries[block().entry].word_offset);
    if (token.is("}")) {
      return indent && *indent < own_indent;
    }
    const bool is_outdented = indent && *indent <= own_indent;
    const bool was_indented = block().is_indented;
    block().is_indented |= !is_outdented;
    return is_outdented && was_indented && (holds_nodes(block().context) || !knows(block(), token));
  }

  void report_unclosed(std::vector<Remark> notes) {
    diagnostics_.error(tree_.span_of(block().brace),
                       fmt::format("this '{{' of {} is never closed; add a '}}' where it ends",
                                   word_of(block().entry)),
                       std::move(notes));
    tree_.is_garbled = true;
  }

  void close_at_the_end() {
    while (!open_.empty()) {
      if (block().brace.length > 0 && !lexer_.has_lost_text()) {
        report_unclosed({});
      }
      close();
    }
  }

  // ---- Statements

  void check_nesting(const Token& token) {
    if (std::ssize(open_) - 1 > limit_of(Limit::Nesting)) {
      diagnostics_.error(lexer_.span_of(token),
                         "blocks nest here past " + limit_text(Limit::Nesting));
      diagnostics_.throw_if_errors();
    }
  }

  void statement(const Token& token) {
    const Rule* rule = token.is_word() ? find_rule(block().context, token.text) : nullptr;
    if (can_skip(token) && (rule == nullptr || is_used_otherwise(*rule, lexer_))) {
      const PrivateWord* word = take_private_word(token.text, block().context, lexer_);
      if (word == nullptr) {
        return skip_unknown(token);
      }
      std::string message = "reading " + quote(token.text) + " as " + word->meaning;
      count_word(lower_case(message), token, [&] { return message; });
      rule = &word->rule;
    }
    const bool is_known = rule != nullptr;
    if (!is_known) {
      rule = report_misplaced(token);
    }
    if (rule == nullptr) {
      return skip_to_next_statement(token);
    }
    const std::uint32_t index = tree_.add_entry(rule->keyword, token.piece);
    tree_.entries[index].is_damaged =
        is_known ? !is_in_its_place(*rule, token) : is_keyword(token.text);
    block().latest = index;
    parse_header(*rule, index, is_known);
    tree_.entries[index].end = static_cast<std::uint32_t>(tree_.entries.size());
    if (!header_.field_words().empty() && !tree_.entries[index].is_damaged) {
      add_tentative_statements();
    }
    open_body(*rule, index);
  }

  /// Parses a statement at each word that one may start at, in any reading of the text.
  void add_tentative_statements() {
    tree_.entries[block().entry].has_tentative = true;
    std::set<std::uint32_t> starts;
    std::uint32_t end = 0;
    std::uint32_t barrier = UINT32_MAX;  // A statement that cannot be tentative starts here.
    const auto note_reading = [&] {
      starts.insert(header_.field_words().begin(), header_.field_words().end());
      end = std::max(end, lexer_.position());
      const Token next = lexer_.peek();
      const Rule* rule = find_rule(block().context, next.text);
      if (rule != nullptr && may_be_tentative(*rule)) {
        starts.insert(next.start);
      } else {
        barrier = std::min(barrier, next.start);
      }
    };
    note_reading();
    for (auto start = starts.begin(); start != starts.end() && *start < end; ++start) {
      lexer_.rewind(*start);
      const Token token = lexer_.next();
      const Rule& rule = *find_rule(block().context, token.text);
      block().latest = tree_.add_entry(rule.keyword, token.piece);
      tree_.entries.back().is_tentative = true;
      if (parses_whole(rule) && lexer_.position() <= barrier) {
        note_reading();
      } else {
        tree_.entries.back().is_damaged = true;
        tree_.operands.resize(tree_.first_operand(block().latest));
      }
    }
    lexer_.rewind(end);
  }

  bool parses_whole(const Rule& rule) {
    try {
      header_.parse(rule, block().context);
      return header_.is_at_statement();
    } catch (const SyntaxError&) {
      return false;
    }
  }

  void parse_header(const Rule& rule, std::uint32_t index, bool is_known) {
    try {
      header_.parse(rule, block().context);
    } catch (const SyntaxError& error) {
      // After a guess at a misspelt word, an error may only mean that the guess was wrong.
      if (is_known) {
        diagnostics_.error(error.span, error.message);
      }
      tree_.entries[index].is_damaged = true;
      tree_.operands.resize(tree_.first_operand(index + 1));
      tree_.entries.resize(index + 1);
      has_body(rule) ? skip_to_body() : skip_to_next_statement({});
    }
  }

  static bool has_body(const Rule& rule) {
    return rule.body != Context::None || rule.form == Form::If || rule.form == Form::Else;
  }

  bool is_in_its_place(const Rule& rule, const Token& token) {
    if (rule.form == Form::Else &&
        (block().latest == kNoEntry || tree_.entries[block().latest].keyword != Keyword::If)) {
      diagnostics_.error(lexer_.span_of(token), "'Else' must come right after the '}' of an If");
      return false;
    }
    const Context context = block().context;
    if (holds_nodes(context) || context == Context::Materials || holds_only_steps(context) ||
        rule.is_list) {
      return true;
    }
    for (std::uint32_t i = block().entry + 1; i + 1 < tree_.entries.size();
         i = tree_.entries[i].end) {
      if (tree_.entries[i].keyword == rule.keyword && !tree_.entries[i].is_tentative &&
          find_rule(context, word_of(i)) != nullptr) {
        diagnostics_.error(
            lexer_.span_of(token),
            fmt::format("{} is given twice in this {}; remove one", quote(token.text),
                        word_of(block().entry)),
            {remark_at(tree_.span_of(tree_.entries[i].word()), "it was first given here")});
        return false;
      }
    }
    return true;
  }

  void open_body(const Rule& rule, std::uint32_t index) {
    const bool has_children = rule.form == Form::Instance && lexer_.peek().is("{");
    const bool is_computed =
        rule.form == Form::Material && !Statement(tree_, index).operands().empty();
    if ((!has_body(rule) && !has_children) || is_computed) {
      return;
    }
    Entry& entry = tree_.entries[index];
    // An If holds what its block holds, but for declarations.
    Context around = block().context == Context::File ? Context::Group : block().context;
    around = around == Context::IncludedFile ? Context::Transform : around;
    around = has_children ? Context::Group : around;
    const Context context = rule.body != Context::None ? rule.body : around;
    const Token token = lexer_.peek();
    if (token.is("{")) {
      lexer_.take(token);
      entry.has_body = true;
      open_.push_back({index, context, token.piece});
    } else if (rule.form == Form::Else && equal_ignoring_case(token.text, "If")) {
      open_.push_back({index, context, {}, true});
    } else if (rule.form != Form::Material || Statement(tree_, index).name().empty()) {
      open_without_brace(index, context, token);
    }
  }

  void open_without_brace(std::uint32_t index, Context context, const Token& found) {
    const bool is_bare_test =
        tree_.entries[index].keyword == Keyword::If && found.text.find_first_of("<>=!&|") == 0;
    if (is_bare_test) {
      diagnostics_.error(lexer_.span_of(found),
                         "a test goes in parentheses, as in If (n > 0) { ... }");
    } else if (!tree_.entries[index].is_damaged) {
      diagnostics_.error(lexer_.span_of(found),
                         fmt::format("expected '{{' after {}, but found {}; its contents go "
                                     "between braces",
                                     quote(word_of(index)), describe(found)));
    }
    tree_.entries[index].is_damaged = true;
    tree_.is_garbled = true;
    if (missing_braces_ < 0) {
      ++missing_braces_;
      open_.push_back({index, context, tree_.entries[index].word()});
    } else if (!found.is_word() || find_rule(context, found.text) == nullptr) {
      skip_to_next_statement({});
    } else if (!holds_nodes(context) || context == Context::Transform) {
      open_.push_back({index, context, {}});
    }
  }

  // ---- Words that someone added to their own parser

  bool can_skip(const Token& token) const {
    return unknown_words_ == UnknownWords::Skip && token.is_word() &&
           !has_control_character(token.text);
  }

  /// It leaves an entry, so that counts and material indices stay in step.
  void skip_unknown(const Token& token) {
    const std::uint32_t index = tree_.add_entry(Keyword::Skipped, token.piece);
    Entry& entry = tree_.entries[index];
    entry.has_body = skip_values_and_body(lexer_, block().context, *tree_.file);
    block().latest = index;
    const bool is_among_lights = tree_.entries[block().entry].keyword == Keyword::Lights;
    if (!tree_.skipped_light && holds_nodes(block().context) &&
        (is_among_lights || sounds_like_light(token.text))) {
      tree_.skipped_light = token.piece;
    }
    count_skipped(token, entry.has_body);
  }

  void count_skipped(const Token& token, bool has_body) {
    const std::string_view owner = word_of(block().entry);
    // A block and a field of one name are different losses. Numbers go by the block they are in.
    const std::string key = parse_number(token.text)
                                ? "0 " + lower_case(owner)
                                : lower_case(token.text) + (has_body ? " {" : "");
    count_word(key, token,
               [&] { return skipped_message(token, block().context, owner, has_body); });
  }

  template <class Message>
  void count_word(const std::string& key, const Token& token, Message message) {
    const auto [known, is_new] = skipped_positions_.try_emplace(key, tree_.skipped.size());
    if (is_new) {
      tree_.skipped.push_back({key, token.piece, message()});
    }
    ++tree_.skipped[known->second].count;
  }

  std::vector<Remark> leniency_note() {
    if (std::exchange(has_offered_leniency_, true) || open_.front().context == Context::Suite) {
      return {};
    }
    return {{std::nullopt,
             "if your own parser reads more than the course's, --lenient skips what nestray does "
             "not know"}};
  }

  // ---- Going on after an error

  const Rule* report_misplaced(const Token& token) {
    const Span span = lexer_.span_of(token);
    if (has_control_character(token.text)) {
      diagnostics_.error(span,
                         "this is a control character, such as a terminal's colour code; save the "
                         "file as plain text");
      diagnostics_.throw_if_errors();
    }
    if (const std::optional<std::string> message = message_from_surroundings(token)) {
      diagnostics_.error(span, *message,
                         parse_number(token.text) ? leniency_note() : std::vector<Remark>{});
      return nullptr;
    }
    const Misplaced misplaced = explain_misplaced(token, block().context, word_of(block().entry));
    diagnostics_.error(span, misplaced.message,
                       misplaced.is_unknown ? leniency_note() : std::vector<Remark>{});
    return misplaced.meant;
  }

  /// Returns a message if the text around a token explains it better than its own spelling.
  std::optional<std::string> message_from_surroundings(const Token& token) {
    const bool is_among_nodes = holds_nodes(block().context);
    if (is_among_nodes && header_.is_definition(token.text)) {
      return fmt::format("{} is a definition; to draw it, write 'Instance {}'", quote(token.text),
                         token.text);
    }
    if (is_among_nodes && is_identifier(token.text) && lexer_.peek().text.starts_with('=')) {
      tree_.is_garbled = true;
      return fmt::format("to name a number, write 'Let {} 2', with no '='", token.text);
    }
    const bool is_value = token.is("(") || token.is("[") || parse_number(token.text) ||
                          header_.is_constant(token.text);
    if (is_value && !is_keyword(token.text)) {
      return surplus_value_message(token);
    }
    const std::uint32_t latest = block().latest;
    if (latest != kNoEntry && is_path_field(tree_.entries[latest].keyword) &&
        token.text.find('.') != std::string_view::npos) {
      tree_.entries[latest].is_damaged = true;
      return "a path with a space in it goes in double quotes";
    }
    return std::nullopt;
  }

  std::string surplus_value_message(const Token& token) {
    const std::uint32_t latest = block().latest;
    if (latest != kNoEntry && tree_.entries[latest].keyword == Keyword::Instance) {
      tree_.entries[latest].is_damaged = true;
      return fmt::format("arguments go in parentheses, as in Instance {}(1, 2)",
                         Statement(tree_, latest).name());
    }
    if (latest != kNoEntry && is_path_field(tree_.entries[latest].keyword)) {
      return fmt::format("{} takes only a path, so {} is one too many", quote(word_of(latest)),
                         quote(token.text));
    }
    if (latest != kNoEntry && (tree_.entries[latest].keyword == Keyword::Let ||
                               tree_.entries[latest].keyword == Keyword::Param)) {
      tree_.entries[latest].is_damaged = true;
      return fmt::format(
          "{0} takes 1 value, so {1} is one too many; several numbers go in square "
          "brackets, as in {2} {3} [1 2 3]",
          quote(word_of(latest)), quote(token.text), word_of(latest),
          Statement(tree_, latest).name());
    }
    const std::size_t taken = latest != kNoEntry ? Statement(tree_, latest).operands().size() : 0;
    if (taken == 0 || tree_.entries[latest].has_body) {
      const auto words = spellings_of(block().context);
      return fmt::format("{} stands with no word before it, such as '{}'", quote(token.text),
                         words.front());
    }
    return fmt::format(
        "{} takes {}, so {} is one too many", quote(word_of(latest)),
        counted(static_cast<double>(std::max<std::size_t>(taken, tree_.entries[latest].arity)),
                "number"),
        quote(token.text));
  }

  /// Skips what is left of a broken statement, with its braces. `taken` may have opened some.
  void skip_to_next_statement(const Token& taken) {
    if (!holds_nodes(block().context)) {
      tree_.entries[block().entry].is_damaged = true;
    }
    int depth = taken.is("{") ? 1 : 0;
    for (Token token = lexer_.peek(); token.kind != TokenKind::End; token = lexer_.peek()) {
      if (depth == 0 && (token.is("}") || starts_statement(token))) {
        return;
      }
      lexer_.take(token);
      depth += static_cast<int>(token.is("{")) - static_cast<int>(token.is("}"));
      if (token.is("}") && depth == 0) {
        return;
      }
    }
  }

  bool starts_statement(const Token& token) {
    if (!knows(block(), token) && !(missing_braces_ > 0 && knows(open_.front(), token))) {
      return false;
    }
    // A constant may be spelt like a field, but stands in the middle of a line.
    return !header_.is_constant(token.text) || indent_if_first(tree_.file->text(), token);
  }

  void skip_to_body() {
    for (Token token = lexer_.peek(); token.kind != TokenKind::End && !token.is("{") &&
                                      !token.is("}") && !starts_statement(token);
         token = lexer_.peek()) {
      lexer_.take(token);
    }
  }

  Diagnostics& diagnostics_;
  UnknownWords unknown_words_;
  bool has_offered_leniency_ = false;
  std::unordered_map<std::string, std::size_t> skipped_positions_;
  Tree tree_;
  Lexer lexer_;
  HeaderParser header_;
  std::vector<OpenBlock> open_{OpenBlock{}};
  int missing_braces_ = 0;  ///< These are not yet blamed on a block. Too many '}' make it negative.
};

}  // namespace

Tree parse(std::shared_ptr<const SourceFile> file, Diagnostics& diagnostics, Context top,
           UnknownWords unknown_words) {
  return Parser(std::move(file), diagnostics, top, unknown_words).parse();
}

}  // namespace nr
