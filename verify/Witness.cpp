#include "verify/Witness.h"

using namespace llvm;

namespace lanefold {

static Smt sameOperands(const Opening &A, const Opening &B) {
  ArrayRef<Smt> Left = A.At->Operands, Right = B.At->Operands;
  Smt Never = A.Lane.with(Z3_mk_false(A.Lane.context()));
  auto Match = [&](auto &&Others) {
    Smt All = !Never;
    for (auto [One, Other] : zip(Left, Others))
      All = All && (One.sort() == Other.sort() ? equal(One, Other) : Never);
    return All;
  };
  return A.Source->Op->Commutative ? Match(Right) || Match(reverse(Right))
                                   : Match(Right);
}

Smt guess(const Opening &Met, const Evaluation &Result,
          function_ref<size_t(size_t)> Choose) {
  Smt Final = Result.Lane.Bits.sort() == Met.Default.sort() ? Result.Lane.Bits
                                                            : Met.Default;
  SmallVector<const Opening *> Alike;
  for (const Opening &Other : reverse(Result.Openings))
    if (Other.Is == Met.Is && Other.Source->Op == Met.Source->Op &&
        Other.Default.sort() == Met.Default.sort())
      Alike.push_back(&Other);
  // What the result's operation gave, or else the choice that it made.
  size_t Way = Choose(Met.Is == Opening::Choice ? 3 : 4);
  bool Outcome = Met.Is == Opening::Choice && Way == 0;
  auto First = [&](Smt Otherwise, auto Test) {
    for (const Opening *Other : Alike)
      Otherwise = ite(Other->At->live() && Other->IsOpen && Test(*Other),
                      Outcome ? Other->At->Bits : Other->Taken, Otherwise);
    return Otherwise;
  };
  auto Any = [](const Opening &Other) { return Other.IsOpen; };

  if (Met.Is == Opening::Choice) {
    if (Way == 1)
      return Final;
    return First(First(Final, Any), [&](const Opening &Other) {
      return sameOperands(Met, Other);
    });
  }
  switch (Way) {
  case 0:
    // What the result made of this very lane, or else what the matcher read.
    erase_if(Alike,
             [&](const Opening *Other) { return Other->Source != Met.Source; });
    return First(Met.Default, [&](const Opening &Other) {
      return equal(Other.Lane, Met.Lane);
    });
  case 1:
    return Final;
  case 2:
    return First(Met.Default, Any);
  default:
    return Met.Default;
  }
}

} // namespace lanefold
