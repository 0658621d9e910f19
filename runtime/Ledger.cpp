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

bool Ledger::pays(Mark From) {
  // What was proposed and then simplified away need not be priced.
  SmallVector<const Entry *, 16> Changes;
  int Instructions = 0, Moves = 0, Edges = 0;
  int64_t Lateness = 0;
  bool Creates = false;
  for (const Entry &Done : drop_begin(Entries, From.Entries)) {
    if (Done.Is != Entry::Uses)
      continue;
    // Poison and a constant index or lane take no register.
    if (Done.Of->Is != Node::Poison &&
        (Done.Of->Is != Node::Constant || Done.Of->Shape))
      Edges += Done.Amount;
    Lateness += int64_t{Done.Amount} * Done.Of->Order;
    if (!Done.Life)
      continue;
    Instructions += Done.Life;
    Moves += Nodes.info(*Done.Of).Source ? Done.Life : 0;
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
  for (const Entry *Change : Changes)
    Creates |= Change->Life > 0;
  if (!Creates)
    return !Changes.empty();
  if (Instructions > 0)
    return false;

  int64_t Cost = 0;
  for (const Entry *Change : Changes) {
    int Price = Prices.of(Change->Of);
    if (Price == Costs::Unknown) {
      Cost = 0;
      break;
    }
    Cost += int64_t{Change->Life} * Price;
  }
  // On a tie, prefer fewer operands and earlier ones: what was used before may
  // then die when its other users have done the same.
  return std::tuple(Cost, Instructions, Moves, Edges, Lateness) <
         std::tuple(0, 0, 0, 0, 0);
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
