#include "verify/pair/ExecutionProof.h"

#include "verify/encode/ExecutionEncoder.h"
#include "verify/encode/Refinement.h"
#include "verify/encode/Search.h"
#include "verify/pair/PairProof.h"

using namespace llvm;

namespace lanefold {

/// As a rule is proved: for any vscale, and for any one byte of memory.
static bool holdsInGeneral(Solver &Z, const ConcretePair &Pair,
                           Elements::Precision Level, Effort Budget) {
  try {
    Encoder Encoded(Z, Pair,
                    {.Types = ExecutionEncoder::typing(Pair, 0),
                     .Level = Level,
                     .Inputs = Undefs::Whole});
    // The query takes for granted that each operation suits its types.
    Smt Unsuited = !Encoded.applies();
    if (!Z.solve(Encoded.sized() && Unsuited && Encoded.axioms(),
                 Effort::Modest)
             .Impossible)
      return false;
    for (Refinement Query(Encoded); Query.widen();)
      if (Z.solve(Query.failure(), Budget).Impossible)
        return true;
  } catch (const GaveUp &) {
    Z.checkClock();
  }
  return false;
}

static Verdict decideUnrolled(Solver &Z, const ConcretePair &Pair) {
  constexpr unsigned MostScale = 16;
  const Execution &Run = *Pair.Run;
  bool IsFixed = !Run.ScaleShape;
  unsigned Least = IsFixed ? 1 : Run.LeastScale,
           Most = IsFixed ? 1 : Run.GreatestScale.value_or(UINT_MAX);
  Verdict Found = Verdict::undecided("vscale is too large to be tried");
  for (unsigned Scale = Least; Scale <= std::min(Most, MostScale); Scale *= 2) {
    Found = provePairAt(Z, Pair, ExecutionEncoder::typing(Pair, Scale));
    if (Found.Kind != Verdict::Proved || (Scale == Most && Run.ListsAllWrites))
      return Found;
    if (Scale == Least &&
        holdsInGeneral(Z, Pair, Elements::WithoutHeavy, Effort::Modest))
      return Found;
  }
  if (holdsInGeneral(Z, Pair, Elements::Exact, Effort::Great))
    return Verdict::proved({});
  if (Found.Kind != Verdict::Proved)
    return Found;
  return Verdict::undecided(
      Run.ListsAllWrites
          ? "it holds where vscale is a power of two up to " +
                std::to_string(MostScale) + ", but no proof covers every vscale"
          : "no counterexample was found, but no proof covers all of memory");
}

/// What a loop carries can be any instruction, and so partly undef.
static bool holdsByInduction(Solver &Z, const ConcretePair &Round) {
  if (Round.Run->ScaleShape || !Round.Run->ListsAllWrites)
    return false;
  for (Elements::Precision Level : {Elements::WithoutHeavy, Elements::Exact}) {
    Search Picks(Z, Round,
                 {.Types = ExecutionEncoder::typing(Round, 1),
                  .Level = Level,
                  .Inputs = Undefs::Partial});
    Picks.guessFurther();
    if (Picks.coversEveryUse() &&
        Picks.run(Z.boolean(true), Effort::Modest, 4).Impossible)
      return true;
    if (!Picks.encoder().elements().isApproximate())
      break;
  }
  return false;
}

Verdict proveExecution(Solver &Z, const ConcretePair &Pair) {
  Verdict Proved = Verdict::proved({{Typing::of(Pair)}, {}});
  if (Pair.Run->Induction && holdsByInduction(Z, *Pair.Run->Induction))
    return Proved;
  for (const ConcretePair *Next = &Pair;; Next = Next->Run->Deeper.get()) {
    Verdict Found = decideUnrolled(Z, *Next);
    if (Found.Kind == Verdict::Proved)
      return Proved;
    if (Found.Kind == Verdict::Wrong || !Next->Run->Deeper)
      return Found;
  }
}

} // namespace lanefold
