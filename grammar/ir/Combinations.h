// Runs through every combination of some choices, which it learns of as the
// code that needs them runs.

#ifndef LANEFOLD_GRAMMAR_IR_COMBINATIONS_H
#define LANEFOLD_GRAMMAR_IR_COMBINATIONS_H

#include "llvm/ADT/SmallVector.h"

namespace lanefold {

class Combinations {
public:
  /// The next choice of this round, from 0 to Options - 1.
  size_t choose(size_t Options) {
    if (Next == Digits.size())
      Digits.push_back({0, Options});
    return std::min(Digits[Next++].Value, Options - 1);
  }

  /// Starts the next round; false if there is none.
  bool advance() {
    Digits.resize(Next);
    Next = 0;
    while (!Digits.empty() && ++Digits.back().Value == Digits.back().Options)
      Digits.pop_back();
    return !Digits.empty();
  }

private:
  struct Digit {
    size_t Value, Options;
  };
  llvm::SmallVector<Digit> Digits;
  size_t Next = 0;
};

} // namespace lanefold

#endif
