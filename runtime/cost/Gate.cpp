#include "runtime/cost/Gate.h"

#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace lanefold {

using Step = Transaction::Step;

bool Gate::costsLess(const Checkpoint &From, bool OrTheSame) {
  // What came to life and then died again need not be priced.
  SmallVector<const Step *, 16> Net;
  for (const Step &Done : Changes.since(From)) {
    if (!Done.Life)
      continue;
    const auto *Opposite =
        Done.N->IR && Done.Life < 0
            ? Net.end()
            : find_if(Net, [&](const Step *E) { return E->N == Done.N; });
    if (Opposite != Net.end())
      Net.erase(Opposite);
    else
      Net.push_back(&Done);
  }
  if (none_of(Net, [](const Step *Change) { return Change->Life > 0; }))
    return !Net.empty();

  int64_t Saved = 0;
  for (const Step *Change : Net) {
    int Price = Prices.of(Change->N);
    if (Price == Costs::Unknown)
      return OrTheSame;
    Saved -= int64_t{Change->Life} * Price;
  }
  return Saved > 0 || (Saved == 0 && OrTheSame);
}

/// Hand-written shuffles are shaped to the target's instructions, and the
/// backend does not always find its way back to them.
bool Gate::makesHarderShuffle(const Checkpoint &From) const {
  constexpr int MovesToMixBlocks = 3;
  int Saved = From.Sums.Moves - Changes.totals().Moves, Mixing = 0;
  if (Saved >= MovesToMixBlocks)
    return false;
  unsigned WidestErased = 0, NarrowestCreated = UINT_MAX;
  for (const Step &Done : Changes.since(From)) {
    // A target's own permute was at least as hard.
    if (Done.Life < 0 && !Done.N->Spelling->Opcode)
      return false;
    if (!Done.Life || !Nodes.info(*Done.N).HasMask)
      continue;
    Mixing += Done.Life * int{Prices.mixesBlocks(*Done.N)};
    if (Done.Life > 0)
      NarrowestCreated = std::min<unsigned>(NarrowestCreated, Done.N->Bits);
    else
      WidestErased = std::max<unsigned>(WidestErased, Done.N->Bits);
  }
  return Mixing > 0 || (!Saved && NarrowestCreated < WidestErased);
}

/// The backend often splits such an operation again.
bool Gate::widensOperation(const Checkpoint &From) {
  uint64_t WidestCreated = 0, WidestErased = 0;
  for (const Step &Done : Changes.since(From)) {
    Node *N = Done.N;
    // What came to life and then died again is neither.
    if (!Done.Life || (Done.Life > 0 ? !N->Uses : !N->IR) ||
        Nodes.info(*N).Source || N->Op == Nodes.Rules.Bitcast)
      continue;
    uint64_t &Widest = Done.Life > 0 ? WidestCreated : WidestErased;
    Widest = std::max<uint64_t>(
        Widest, N->length() * std::max(N->Bits, Nodes.operand(N, 0)->Bits));
  }
  constexpr uint64_t RegisterBits = 128;
  return WidestErased && WidestCreated > std::max(WidestErased, RegisterBits);
}

bool Gate::accepts(const RuleInfo &Rule, const Checkpoint &From,
                   Node &Replaced) {
  if (Rule.Canonical || AcceptsAll)
    return true;
  bool IsScalar = !Replaced.Shape;
  const Transaction::Totals &Before = From.Sums, &Sums = Changes.totals();
  if (Sums.Created == Before.Created)
    return Sums.Erased > Before.Erased;
  int Added = Sums.Instructions - Before.Instructions;
  bool OnlyMoves = Sums.Computations == Before.Computations;
  // Taking lanes as scalars is often free. But what the tracer could shrink
  // again without a price must not grow.
  if (Added > 0)
    return IsScalar && !(OnlyMoves && Nodes.movesLanesOrBits(&Replaced)) &&
           costsLess(From, false);
  if (OnlyMoves && makesHarderShuffle(From))
    return false;
  // The backend merges lane moves too, so their prices are rough, and are not
  // worth asking for where the moves get no more and the whole gets less.
  if ((Added < 0 || Sums.Operands < Before.Operands) &&
      Sums.Moves <= Before.Moves && OnlyMoves && !Prices.isFree(Replaced))
    return true;
  if (!OnlyMoves && !IsScalar && Sums.Moves >= Before.Moves &&
      widensOperation(From))
    return false;
  // On a tie a scalar is taken from an earlier vector: the later one may die
  // when its other users have done the same.
  auto Rank = [&](const Transaction::Totals &T) {
    return std::tuple(T.Instructions, T.Moves, T.Operands,
                      IsScalar ? T.OperandOrder : 0);
  };
  return costsLess(From, Rank(Sums) < Rank(Before));
}

/// Every path must lose an instruction for the one that it gains.
bool Gate::acceptsPhi(const RuleInfo &Rule, PHINode &Phi,
                      const Node &Result) const {
  if (Rule.Canonical || AcceptsAll || Result.IR)
    return true;
  SetVector<const Node *> Proposed;
  Proposed.insert(&Result);
  for (size_t Next = 0; Next < Proposed.size(); ++Next)
    for (const Node *Operand : Proposed[Next]->Operands)
      if (Operand && !Operand->IR)
        Proposed.insert(Operand);
  SmallPtrSet<Value *, 8> Dying(Phi.value_op_begin(), Phi.value_op_end());
  return Proposed.size() <= Dying.size() && all_of(Dying, [](Value *V) {
           return isa<Instruction>(V) && V->hasOneUser();
         });
}

} // namespace lanefold
