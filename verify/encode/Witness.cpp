#include "verify/encode/Witness.h"

using namespace llvm;

namespace lanefold {

static Smt sameOperands(const Nondet &A, const Nondet &B) {
  ArrayRef<Smt> Left = A.At->Operands, Right = B.At->Operands;
  Smt Never = truth(A.Lane, false);
  auto Match = [&](auto &&Others) {
    Smt All = !Never;
    for (auto [One, Other] : zip(Left, Others))
      All = All && (One.sort() == Other.sort() ? equal(One, Other) : Never);
    return All;
  };
  return A.Source->Op->Commutative ? Match(Right) || Match(reverse(Right))
                                   : Match(Right);
}

/// The result's lane, if it has the type of the opening.
static Smt finalOr(const Nondet &Unfixed, const Evaluation &Result) {
  return Result.Lane.Bits.sort() == Unfixed.Default.sort() ? Result.Lane.Bits
                                                           : Unfixed.Default;
}

Smt guess(const Nondet &Unfixed, const Evaluation &Result,
          function_ref<size_t(size_t)> Choose) {
  Smt Final = finalOr(Unfixed, Result);
  SmallVector<const Nondet *> Alike;
  for (const Nondet &Other : reverse(Result.Nondets))
    if (Other.Kind == Unfixed.Kind && Other.Source->Op == Unfixed.Source->Op &&
        Other.Default.sort() == Unfixed.Default.sort())
      Alike.push_back(&Other);
  // What the result's operation gave, or else the choice that it made.
  size_t Way = Choose(Unfixed.Kind == Nondet::Choice ? 3 : 4);
  bool Outcome = Unfixed.Kind == Nondet::Choice && Way == 0;
  // A pick counts only where it is open, and equal terms make a proof quick.
  auto IsOpenToo = [&](const Nondet &Other) {
    return Other.IsOpen.is(Unfixed.IsOpen) ? truth(Final, true) : Other.IsOpen;
  };
  auto First = [&](Smt Otherwise, auto Test) {
    for (const Nondet *Other : Alike)
      Otherwise = ite(Other->At->live() && IsOpenToo(*Other) && Test(*Other),
                      Outcome ? Other->At->Bits : Other->Taken, Otherwise);
    return Otherwise;
  };
  auto Any = [](const Nondet &Other) { return Other.IsOpen; };

  if (Unfixed.Kind == Nondet::Choice) {
    if (Way == 1)
      return Final;
    return First(First(Final, Any), [&](const Nondet &Other) {
      return sameOperands(Unfixed, Other);
    });
  }
  switch (Way) {
  case 0:
    // What the result made of this very lane, or else what the matcher read.
    erase_if(Alike, [&](const Nondet *Other) {
      return Other->Source != Unfixed.Source;
    });
    return First(Unfixed.Default, [&](const Nondet &Other) {
      return equal(Other.Lane, Unfixed.Lane);
    });
  case 1:
    return Final;
  case 2:
    return First(Unfixed.Default, Any);
  default:
    return Unfixed.Default;
  }
}

/// The input or constant that is the other operand where Source is one of two.
static const Term *siblingOf(const Term &Source, const Transform &In) {
  for (const std::unique_ptr<Term> &User : In.Terms) {
    if (!User->InPattern || User->Operands.size() != 2 || User->Mask ||
        !is_contained(User->Operands, &Source))
      continue;
    const Term *Other = User->Operands[User->Operands[0] == &Source];
    if (Other->Ty == Source.Ty &&
        (Other->Kind == Term::Input || Other->Kind == Term::Constant))
      return Other;
  }
  return nullptr;
}

Smt guessFurther(const Nondet &Unfixed, const Evaluation &Result,
                 Encoder &Encoded, function_ref<size_t(size_t)> Choose) {
  Elements &Lanes = Encoded.elements();
  auto Literal = [&](int Number) {
    return Lanes.fromNumber(Encoded.solver().integer(Number), Unfixed.Element);
  };
  if (Unfixed.Kind == Nondet::Choice) {
    const Term &Root = *Encoded.rule().Pattern;
    if (Unfixed.Source == &Root)
      return {};
    // The root may flip the sign of a NaN.
    if (Root.Ty.Element == Unfixed.Element && !Root.Op->Rounds &&
        Encoded.rule().Elements[Unfixed.Element].Kinds == FloatKind &&
        Root.Op->Chooses && Choose(2))
      return Lanes.call(Primitive::FloatNegate, Result.Lane.Bits,
                        Unfixed.Element, Unfixed.Element);
    return Encoded.plainChoice(Unfixed.Element);
  }

  const Term *Sibling = siblingOf(*Unfixed.Source, Encoded.rule());
  size_t Way = Choose(Sibling ? 7 : 2);
  if (Way < 2)
    return Literal(Way ? 1 : -1);
  Smt Final = finalOr(Unfixed, Result);
  Smt Other = Encoded.stored(*Sibling, Unfixed.Lane).Bits;
  auto Call = [&](Primitive Function, Smt A, Smt B) {
    return Lanes.call(Function, {A, B}, Unfixed.Element, Unfixed.Element);
  };
  switch (Way) {
  case 2:
    return Other;
  case 3:
    return Call(Primitive::Xor, Final, Other);
  case 4:
    return Call(Primitive::Add, Final, Other);
  case 5:
    return Call(Primitive::Subtract, Final, Other);
  default:
    return Call(Primitive::Subtract, Other, Final);
  }
}

Smt choiceVaries(const Evaluation &One, const Evaluation &Other, Smt Never) {
  Smt Some = Never;
  for (const Nondet &A : One.Nondets)
    for (const Nondet &B : Other.Nondets) {
      if (A.Kind != Nondet::Choice || A.Site != B.Site || !A.At->Bits.isSet() ||
          !B.At->Bits.isSet())
        continue;
      Smt Clash = A.At->live() && B.At->live() && equal(A.Lane, B.Lane) &&
                  !equal(A.At->Bits, B.At->Bits);
      for (auto [Operand, OtherOperand] : zip(A.At->Operands, B.At->Operands))
        if (Operand.sort() == OtherOperand.sort())
          Clash = Clash && equal(Operand, OtherOperand);
      Some = Some || Clash;
    }
  return Some;
}

} // namespace lanefold
