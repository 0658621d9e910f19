#include "verify/pair/PairProof.h"

#include "verify/pair/Counterexample.h"

using namespace llvm;

namespace lanefold {

/// Enough to see whether a wish for a plainer example can be granted.
constexpr unsigned FewRounds = 2;

static Verdict refuted(Search &Done, Model Example) {
  for (Smt Wish : plainInputs(Done))
    if (Answer Plainer = Done.run(Wish, Effort::Glance, FewRounds);
        Plainer.Example) {
      Example = *Plainer.Example;
      break;
    }
  Verdict Result = showFailure(Done, Example);
  if (ArrayRef<StringRef> Opaque = Done.encoder().Opaque; !Opaque.empty()) {
    Result.Kind = Verdict::Undecided;
    Result.Reason = ("it depends on what '" + Opaque[0] +
                     "' computes, which its definition does not say")
                        .str();
  }
  return Result;
}

static Encoding refuting(const ConcretePair &Pair, Undefs Inputs) {
  return {.Types = Typing::of(Pair), .Inputs = Inputs, .Refuting = true};
}

/// An example without undef is easier to read, and to find.
static std::optional<Verdict> refuteWithoutUndef(Solver &Z,
                                                 const ConcretePair &Pair) {
  Search Defined(Z, Pair, refuting(Pair, Undefs::None));
  for (Smt Corner : cornerInputs(Defined.encoder()))
    if (Answer Found = Defined.run(Corner, Effort::Glance, FewRounds);
        Found.Example)
      return refuted(Defined, *Found.Example);
  if (Answer Found = Defined.run(Z.boolean(true), Effort::Modest);
      Found.Example)
    return refuted(Defined, *Found.Example);
  return std::nullopt;
}

std::optional<Verdict> refuteInstance(Solver &Z, const ConcretePair &Instance) {
  if (std::optional<Verdict> Failed = refuteWithoutUndef(Z, Instance))
    return Failed;
  Search Partly(Z, Instance, refuting(Instance, Undefs::Partial));
  Answer Found = Partly.decide();
  if (!Found.Example)
    return std::nullopt;
  // Most such rules also fail on plain undef, which is easier to read.
  Search Wholly(Z, Instance, refuting(Instance, Undefs::Whole));
  if (Answer Plain = Wholly.run(Z.boolean(true), Effort::Glance, 2 * FewRounds);
      Plain.Example)
    return refuted(Wholly, *Plain.Example);
  return refuted(Partly, *Found.Example);
}

Verdict provePair(Solver &Z, const ConcretePair &Pair) {
  Verdict Proved = Verdict::proved({{Typing::of(Pair)}, {}});
  Encoding How{.Types = Typing::of(Pair),
               .Level = Elements::WithoutHeavy,
               .Inputs = Undefs::Whole};
  if (Search(Z, Pair, How).run(Z.boolean(true), Effort::Modest, 1).Impossible)
    return Proved;
  if (std::optional<Verdict> Failed = refuteWithoutUndef(Z, Pair))
    return *Failed;

  Search Refuting(Z, Pair, refuting(Pair, Undefs::Whole));
  Answer Found = Refuting.decide();
  if (Found.Example)
    return refuted(Refuting, *Found.Example);
  if (!Found.Impossible)
    return Verdict::undecided("the solver could neither prove nor refute it");
  if (!Refuting.encoder().Tolerated)
    return Proved;
  How.Level = Elements::Exact;
  Search Proving(Z, Pair, How);
  return Proving.decide().Impossible
             ? Proved
             : Verdict::undecided("it rests on what fast-math flags tolerate, "
                                  "which is not modelled");
}

} // namespace lanefold
