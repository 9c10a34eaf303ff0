// The least that a Repeat will cost, from its text alone, so that it can be refused before it runs.
// A loop of nine million nodes is refused in 0.01 s, and not after 2 s and 700 MB.
#pragma once

#include "language/expressions/calculator.h"

namespace nr {

struct Forecast {
  double steps = 0;
  double nodes = 0;
};

/// It counts only what is sure to run: nothing under an `If`, and an inner Repeat only where its
/// count is the same each time round.
Forecast forecast_of(const Statement& repeat, double count, Calculator& calculator,
                     Reporter& reporter);

}  // namespace nr
