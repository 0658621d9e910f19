// Arithmetic on the lengths of scalable vectors.
//
// A rule is proved for every length, but the matcher does not know vscale. So
// it runs the rule as for a vscale of 1, and notes each step that could go
// another way for a larger one.

#ifndef LANEFOLD_SCALED_H
#define LANEFOLD_SCALED_H

#include "llvm/Support/MathExtras.h"

#include <algorithm>
#include <cstdint>

namespace lanefold {

inline int64_t floorDivide(int64_t A, int64_t B) {
  return llvm::divideFloorSigned(A, B);
}

inline int64_t floorModulo(int64_t A, int64_t B) {
  int64_t Rest = A % B;
  return Rest != 0 && (Rest < 0) != (B < 0) ? Rest + B : Rest;
}

/// The number Value + Slope * (vscale - 1).
struct Scaled {
  int64_t Value, Slope = 0;
};

/// A Shape is encoded as in Typed.
struct VScale {
  /// Whether some answer so far may hold only for a vscale of 1.
  bool Matters = false;

  static Scaled length(int64_t Shape) {
    return Shape < 0 ? Scaled{-Shape, -Shape}
                     : Scaled{std::max<int64_t>(Shape, 1)};
  }
  /// What an index stands for, if LLVM scales it along with Shape.
  Scaled offset(int64_t Index, int64_t Shape) {
    Matters |= Shape < 0 && Index > INT32_MAX;
    return {Index, Shape < 0 ? Index : 0};
  }

  int64_t fixed(Scaled A) { return index(A, 0); }
  /// The inverse of `offset`.
  int64_t index(Scaled A, int64_t Shape) {
    Matters |= A.Slope != offset(A.Value, Shape).Slope;
    return A.Value;
  }
  /// The inverse of `length`; 0 if no vector has so many lanes.
  int64_t shape(Scaled A) {
    Matters |= A.Slope && !isMultiple(A);
    return A.Value < 1 ? 0 : A.Slope ? -A.Value : A.Value;
  }

  Scaled add(Scaled A, Scaled B) {
    Matters |= llvm::AddOverflow(A.Slope, B.Slope, A.Slope) != 0;
    return {A.Value + B.Value, A.Slope};
  }
  Scaled subtract(Scaled A, Scaled B) {
    Matters |= llvm::SubOverflow(A.Slope, B.Slope, A.Slope) != 0;
    return {A.Value - B.Value, A.Slope};
  }
  Scaled multiply(Scaled A, Scaled B) {
    if (B.Slope)
      std::swap(A, B);
    Matters |= llvm::MulOverflow(A.Slope, fixed(B), A.Slope) != 0;
    return {A.Value * B.Value, A.Slope};
  }
  Scaled divide(Scaled A, Scaled B) {
    int64_t Quotient = floorDivide(A.Value, B.Value);
    return {Quotient, isMultiple(A) && isMultiple(B) ? 0 : divideSlope(A, B)};
  }
  Scaled modulo(Scaled A, Scaled B) {
    int64_t Rest = floorModulo(A.Value, B.Value);
    if (isMultiple(A) && isMultiple(B))
      return {Rest, Rest};
    divideSlope(A, B);
    return {Rest};
  }

  bool less(Scaled A, Scaled B) {
    Matters |= A.Value < B.Value ? A.Slope > B.Slope : A.Slope < B.Slope;
    return A.Value < B.Value;
  }
  bool lessEqual(Scaled A, Scaled B) { return !less(B, A); }
  bool equal(Scaled A, Scaled B) { return lessEqual(A, B) && lessEqual(B, A); }

private:
  static bool isMultiple(Scaled A) { return A.Value == A.Slope; }

  int64_t divideSlope(Scaled A, Scaled B) {
    bool IsExact = B.Value > 0 && !B.Slope && A.Slope % B.Value == 0;
    Matters |= !IsExact && (A.Slope || B.Slope);
    return IsExact ? A.Slope / B.Value : 0;
  }
};

} // namespace lanefold

#endif
