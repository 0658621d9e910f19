#include "runtime/cost/Ledger.h"

using namespace llvm;

namespace lanefold {

void Ledger::start(BasicBlock *Where) {
  Block = Where;
  Entries.clear();
  Sum = {};
  Nodes.Shortened.clear();
}

bool Ledger::addUses(Node *To, int Amount, const Node *Forbidden) {
  // The new entries are the queue of nodes whose operands are still to do.
  size_t Next = Entries.size();
  bool Acyclic = true;
  auto Add = [&](Node *Of, int Change) {
    // Poison and a constant index or lane take no register.
    if (Of->Is != Node::Poison && (Of->Is != Node::Constant || Of->Shape))
      Sum.Operands += Change;
    if (Of->IR && !Of->Block)
      return;
    Acyclic &= Of != Forbidden;
    Sum.Lateness += int64_t{Change} * Of->Order;
    bool WasLive = Of->Uses;
    Of->Uses += Change;
    int Life = isCounted(*Of) ? int{Of->Uses != 0} - int{WasLive} : 0;
    Entries.emplace_back(Entry::Uses, Change, Of, Life);
    if (!Life)
      return;
    bool Moves = Nodes.info(*Of).Source;
    Sum.Instructions += Life;
    Sum.Moves += Moves * Life;
    ++(Life > 0 ? Sum.Births : Sum.Deaths);
    Sum.Computations += Life > 0 && !Moves;
  };
  Add(To, Amount);
  for (; Next < Entries.size(); ++Next)
    if (int Life = Entries[Next].Life) {
      Node *Of = Entries[Next].Of;
      for (unsigned Position : seq<unsigned>(Nodes.info(*Of).Arity))
        Add(Nodes.operand(Of, Position), Life);
    }
  return Acyclic;
}

bool Ledger::replace(Node *Old, Node *New) {
  int Uses = static_cast<int>(Old->Uses);
  if (!addUses(New, Uses, Old))
    return false;
  addUses(Old, -Uses, nullptr);
  Old->Forward = New;
  Entries.emplace_back(Entry::Replaced, 0, Old, 0);
  return true;
}

void Ledger::markSimplified(Node *Proposed) {
  Proposed->Simplified = true;
  Entries.emplace_back(Entry::Simplified, 0, Proposed, 0);
}

void Ledger::noteRule(unsigned Rule) {
  Entries.emplace_back(Entry::Fired, static_cast<int>(Rule), nullptr, 0);
}

void Ledger::takeBack(const Mark &To) {
  Sum = To.Sum;
  for (const Entry &Done : reverse(drop_begin(Entries, To.Entries))) {
    if (Done.Is == Entry::Uses)
      Done.Of->Uses -= Done.Amount;
    else if (Done.Is == Entry::Replaced)
      Done.Of->Forward = nullptr;
    else if (Done.Is == Entry::Simplified)
      Done.Of->Simplified = false;
  }
  Entries.truncate(To.Entries);
  for (auto [Slot, Before] : reverse(drop_begin(Nodes.Shortened, To.Shortened)))
    *Slot = Before;
  Nodes.Shortened.truncate(To.Shortened);
}

bool Ledger::costsLess(const Mark &From, bool OrTheSame) {
  // What came to life and then died again need not be priced.
  SmallVector<const Entry *, 16> Changes;
  for (const Entry &Done : drop_begin(Entries, From.Entries)) {
    if (!Done.Life)
      continue;
    const auto *Opposite =
        Done.Of->IR && Done.Life < 0
            ? Changes.end()
            : find_if(
                  Changes, [&](const Entry *E) { return E->Of == Done.Of; });
    if (Opposite != Changes.end())
      Changes.erase(Opposite);
    else
      Changes.push_back(&Done);
  }
  if (none_of(Changes, [](const Entry *Change) { return Change->Life > 0; }))
    return !Changes.empty();

  int64_t Saved = 0;
  for (const Entry *Change : Changes) {
    int Price = Prices.of(Change->Of);
    if (Price == Costs::Unknown)
      return OrTheSame;
    Saved -= int64_t{Change->Life} * Price;
  }
  return Saved > 0 || (Saved == 0 && OrTheSame);
}

/// Hand-written shuffles are shaped to the target's instructions, and the
/// backend does not always find its way back to them.
bool Ledger::makesHarderShuffle(const Mark &From) const {
  constexpr int MovesToMixBlocks = 3;
  int Saved = From.Sum.Moves - Sum.Moves, Mixing = 0;
  if (Saved >= MovesToMixBlocks)
    return false;
  unsigned WidestDead = 0, NarrowestBorn = UINT_MAX;
  for (const Entry &Done : drop_begin(Entries, From.Entries)) {
    // A target's own permute was at least as hard.
    if (Done.Life < 0 && !Done.Of->Spelling->Opcode)
      return false;
    if (!Done.Life || !Nodes.info(*Done.Of).HasMask)
      continue;
    Mixing += Done.Life * int{Prices.mixesBlocks(*Done.Of)};
    if (Done.Life > 0)
      NarrowestBorn = std::min<unsigned>(NarrowestBorn, Done.Of->Bits);
    else
      WidestDead = std::max<unsigned>(WidestDead, Done.Of->Bits);
  }
  return Mixing > 0 || (!Saved && NarrowestBorn < WidestDead);
}

/// The backend often splits such an operation again.
bool Ledger::widensOperation(const Mark &From) {
  uint64_t WidestBorn = 0, WidestDead = 0;
  for (const Entry &Done : drop_begin(Entries, From.Entries)) {
    Node *Of = Done.Of;
    // What came to life and then died again is neither.
    if (!Done.Life || (Done.Life > 0 ? !Of->Uses : !Of->IR) ||
        Nodes.info(*Of).Source || Of->Op == Nodes.Rules.Bitcast)
      continue;
    uint64_t &Widest = Done.Life > 0 ? WidestBorn : WidestDead;
    Widest = std::max<uint64_t>(
        Widest, Of->length() * std::max(Of->Bits, Nodes.operand(Of, 0)->Bits));
  }
  constexpr uint64_t RegisterBits = 128;
  return WidestDead && WidestBorn > std::max(WidestDead, RegisterBits);
}

bool Ledger::pays(const Mark &From, Node &Replaced) {
  bool IsScalar = !Replaced.Shape;
  const Balance &Before = From.Sum;
  if (Sum.Births == Before.Births)
    return Sum.Deaths > Before.Deaths;
  int Added = Sum.Instructions - Before.Instructions;
  bool OnlyMoves = Sum.Computations == Before.Computations;
  // Taking lanes as scalars is often free. But what the tracer could shrink
  // again without a price must not grow.
  if (Added > 0)
    return IsScalar && !(OnlyMoves && Nodes.movesLanesOrBits(&Replaced)) &&
           costsLess(From, false);
  if (OnlyMoves && makesHarderShuffle(From))
    return false;
  // The backend merges lane moves too, so their prices are rough, and are not
  // worth asking for where the moves get no more and the whole gets less.
  if ((Added < 0 || Sum.Operands < Before.Operands) &&
      Sum.Moves <= Before.Moves && OnlyMoves && !Prices.isFree(Replaced))
    return true;
  if (!OnlyMoves && !IsScalar && Sum.Moves >= Before.Moves &&
      widensOperation(From))
    return false;
  // On a tie a scalar is taken from an earlier vector: the later one may die
  // when its other users have done the same.
  auto Rank = [&](const Balance &Of) {
    return std::tuple(Of.Instructions, Of.Moves, Of.Operands,
                      IsScalar ? Of.Lateness : 0);
  };
  return costsLess(From, Rank(Sum) < Rank(Before));
}

SmallVector<unsigned, 4> Ledger::rules() const {
  SmallVector<unsigned, 4> Fired;
  for (const Entry &Done : Entries)
    if (Done.Is == Entry::Fired)
      Fired.push_back(Done.Amount);
  return Fired;
}

} // namespace lanefold
