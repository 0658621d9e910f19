#include "verify/pair/PairProof.h"

#include "verify/encode/ExecutionEncoder.h"
#include "verify/pair/Counterexample.h"
#include "verify/pair/ExecutionExample.h"
#include "verify/pair/ExecutionProof.h"

using namespace llvm;

namespace lanefold {

/// Enough to see whether a wish for a plainer example can be granted.
constexpr unsigned FewRounds = 2;

static Verdict refuted(Search &Done, Model Example) {
  const Execution *Run = cast<ConcretePair>(Done.encoder().rule()).Run.get();
  for (Smt Wish :
       Run ? plainExecutionInputs(Done.encoder()) : plainInputs(Done))
    if (Answer Plainer = Done.run(Wish, Effort::Glance, FewRounds);
        Plainer.Example) {
      Example = *Plainer.Example;
      break;
    }
  Verdict Result =
      Run ? showExecutionFailure(Done, Example) : showFailure(Done, Example);
  if (Run && !Run->Doubt.empty()) {
    Result.Kind = Verdict::Undecided;
    Result.Reason =
        "it may depend on " + Run->Doubt + ", which is not modelled";
  }
  if (ArrayRef<StringRef> Opaque = Done.encoder().Opaque; !Opaque.empty()) {
    Result.Kind = Verdict::Undecided;
    Result.Reason = ("it depends on what '" + Opaque[0] +
                     "' computes, which its definition does not say")
                        .str();
  }
  return Result;
}

static bool rounds(const ConcretePair &Pair) {
  return any_of(Pair.Terms, [](const std::unique_ptr<Term> &Part) {
    return Part->Op && Part->Op->Rounds;
  });
}

static Encoding refuting(const Typing &Types, Undefs Inputs) {
  return {.Types = Types, .Inputs = Inputs, .Refuting = true};
}

/// An example without undef is easier to read, and to find.
static std::optional<Verdict>
refuteWithoutUndef(Solver &Z, const ConcretePair &Pair, const Typing &Types) {
  Search Defined(Z, Pair, refuting(Types, Undefs::None));
  for (Smt Corner :
       rounds(Pair) ? cornerInputs(Defined.encoder()) : SmallVector<Smt>())
    if (Answer Found = Defined.run(Corner, Effort::Glance, FewRounds);
        Found.Example)
      return refuted(Defined, *Found.Example);
  if (Answer Found = Defined.run(Z.boolean(true), Effort::Modest);
      Found.Example)
    return refuted(Defined, *Found.Example);
  return std::nullopt;
}

std::optional<Verdict> refuteInstance(Solver &Z, const ConcretePair &Instance) {
  Typing Types = Typing::of(Instance);
  if (std::optional<Verdict> Failed = refuteWithoutUndef(Z, Instance, Types))
    return Failed;
  Search Partly(Z, Instance, refuting(Types, Undefs::Partial));
  Answer Found = Partly.decide();
  if (!Found.Example)
    return std::nullopt;
  // Most such rules also fail on plain undef, which is easier to read.
  Search Wholly(Z, Instance, refuting(Types, Undefs::Whole));
  if (Answer Plain = Wholly.run(Z.boolean(true), Effort::Glance, 2 * FewRounds);
      Plain.Example)
    return refuted(Wholly, *Plain.Example);
  return refuted(Partly, *Found.Example);
}

Verdict provePair(Solver &Z, const ConcretePair &Pair) {
  return Pair.Run ? proveExecution(Z, Pair)
                  : provePairAt(Z, Pair, Typing::of(Pair));
}

Verdict provePairAt(Solver &Z, const ConcretePair &Pair, const Typing &Types) {
  Verdict Proved = Verdict::proved({{Types}, {}});
  Encoding How{
      .Types = Types, .Level = Elements::WithoutHeavy, .Inputs = Undefs::Whole};
  Search Light(Z, Pair, How);
  auto Holds = [&](Search &Guessed) {
    return Guessed.run(Z.boolean(true), Effort::Modest, 1).Impossible;
  };
  if (Holds(Light) || (Light.guessFurther() && Holds(Light)))
    return Proved;
  if (rounds(Pair) && Light.encoder().elements().isApproximate()) {
    How.Level = Elements::FloatCases;
    Search ByCases(Z, Pair, How);
    ByCases.guessFurther();
    if (Holds(ByCases))
      return Proved;
  }
  if (std::optional<Verdict> Failed = refuteWithoutUndef(Z, Pair, Types))
    return *Failed;

  Search Refuting(Z, Pair, refuting(Types, Undefs::Whole));
  Answer Found = Refuting.decide();
  if (Found.Example)
    return refuted(Refuting, *Found.Example);
  if (!Found.Impossible)
    return Verdict::undecided("the solver could neither prove nor refute it");
  std::string Narrowed =
      Pair.Run ? Refuting.encoder().execution().Narrowed : "";
  if (!Refuting.encoder().Tolerated && Narrowed.empty())
    return Proved;
  How.Level = Elements::Exact;
  Search Proving(Z, Pair, How);
  if (Proving.decide().Impossible)
    return Proved;
  return Verdict::undecided(
      Narrowed.empty()
          ? "it rests on what fast-math flags tolerate, which is not modelled"
          : Narrowed);
}

} // namespace lanefold
