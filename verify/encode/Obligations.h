// What must hold for the matcher to run at all: subscripts and masks in range,
// no division by zero, and no overflow of its 64-bit numbers.

#ifndef LANEFOLD_VERIFY_ENCODE_OBLIGATIONS_H
#define LANEFOLD_VERIFY_ENCODE_OBLIGATIONS_H

#include "verify/encode/Encoder.h"

namespace lanefold {

struct Obligation {
  /// That it is reached and does not hold.
  Smt Broken;
  llvm::StringRef Where;
  /// Such as "a subscript is out of range".
  const char *Problem;
  /// The offending number, and if set the range [Low, High) that it missed.
  Smt Number, Low, High;
};

std::vector<Obligation> obligations(Encoder &Encoded);

} // namespace lanefold

#endif
