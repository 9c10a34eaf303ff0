#pragma once

#include <memory>

#include "base/diagnostic.h"
#include "language/syntax/grammar.h"
#include "language/syntax/tree.h"

namespace nr {

/// What to do with a word that has no meaning where it stands.
enum class UnknownWords { Refuse, Skip };

/// Parses a scene file or a suite. It reports each error and goes on, so the tree may be damaged.
Tree parse(std::shared_ptr<const SourceFile> file, Diagnostics& diagnostics,
           Context top = Context::File, UnknownWords unknown_words = UnknownWords::Refuse);

}  // namespace nr
