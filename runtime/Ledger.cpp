#include "runtime/Ledger.h"

using namespace llvm;

namespace lanefold {

void Ledger::start(BasicBlock *Where) {
  Block = Where;
  Entries.clear();
  Nodes.Shortened.clear();
}

bool Ledger::addUses(Node *To, int Amount, const Node *Forbidden) {
  // The new entries are the queue of nodes whose operands are still to do.
  size_t Next = Entries.size();
  bool Acyclic = true;
  auto Add = [&](Node *Of, int Change) {
    Acyclic &= Of != Forbidden;
    bool WasLive = Of->Uses;
    Of->Uses += Change;
    Entries.push_back({Entry::Uses, Change, Of,
                       isCounted(*Of) ? int{Of->Uses != 0} - int{WasLive} : 0});
  };
  Add(To, Amount);
  for (; Next < Entries.size(); ++Next)
    if (Entry Done = Entries[Next]; Done.Life)
      for (unsigned Position = 0; Position < Nodes.info(*Done.Of).Arity;
           ++Position)
        Add(Nodes.operand(Done.Of, Position), Done.Life);
  return Acyclic;
}

bool Ledger::replace(Node *Old, Node *New) {
  int Uses = static_cast<int>(Old->Uses);
  if (!addUses(New, Uses, Old))
    return false;
  addUses(Old, -Uses, nullptr);
  Old->Forward = New;
  Entries.push_back({Entry::Replaced, 0, Old, 0});
  return true;
}

void Ledger::markSimplified(Node *Proposed) {
  Proposed->Simplified = true;
  Entries.push_back({Entry::Simplified, 0, Proposed, 0});
}

void Ledger::noteRule(unsigned Rule) {
  Entries.push_back({Entry::Fired, static_cast<int>(Rule), nullptr, 0});
}

void Ledger::takeBack(Mark To) {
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

Ledger::Balance Ledger::balance(Mark From) const {
  Balance Sum;
  for (const Entry &Done : drop_begin(Entries, From.Entries)) {
    if (Done.Is != Entry::Uses)
      continue;
    // Poison and a constant index or lane take no register.
    if (Done.Of->Is != Node::Poison &&
        (Done.Of->Is != Node::Constant || Done.Of->Shape))
      Sum.Operands += Done.Amount;
    Sum.Lateness += int64_t{Done.Amount} * Done.Of->Order;
    Sum.Instructions += Done.Life;
    if (Done.Life && Nodes.info(*Done.Of).Source)
      Sum.Moves += Done.Life;
  }
  return Sum;
}

bool Ledger::costsLess(Mark From, bool OrTheSame) {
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

bool Ledger::pays(Mark From, bool IsScalar) {
  Balance Sum = balance(From);
  if (Sum.Instructions > 0)
    return false;
  // The backend merges lane moves too, so their prices are rough, and where
  // several go they are not worth asking for.
  if (Sum.Instructions < 0 && Sum.Moves == Sum.Instructions &&
      onlyCreatesMoves(From))
    return true;
  // On a tie a scalar is taken from an earlier vector: the later one may die
  // when its other users have done the same.
  bool WinsTie =
      std::tuple(Sum.Instructions, Sum.Moves, Sum.Operands,
                 IsScalar ? Sum.Lateness : 0) < std::tuple(0, 0, 0, 0);
  return costsLess(From, WinsTie);
}

bool Ledger::onlyCreatesMoves(Mark From) const {
  return all_of(drop_begin(Entries, From.Entries), [&](const Entry &Done) {
    return Done.Life <= 0 || Nodes.info(*Done.Of).Source;
  });
}

unsigned Ledger::deaths(Mark From) const {
  return count_if(drop_begin(Entries, From.Entries),
                  [](const Entry &Done) { return Done.Life < 0; });
}

SmallVector<unsigned, 4> Ledger::rules() const {
  SmallVector<unsigned, 4> Fired;
  for (const Entry &Done : Entries)
    if (Done.Is == Entry::Fired)
      Fired.push_back(Done.Amount);
  return Fired;
}

} // namespace lanefold
