#include "runtime/cost/Transaction.h"

using namespace llvm;

namespace lanefold {

void Transaction::begin(BasicBlock *Where) {
  Block = Where;
  Steps.clear();
  Sums = {};
  Nodes.Shortened.clear();
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void Transaction::count(Node *N, int Change) {
  // Poison and a constant index or lane take no register.
  if (N->Form != Node::Poison && (N->Form != Node::Constant || N->Shape))
    Sums.Operands += Change;
  if (N->IR && !N->Block)
    return;
  assert(int64_t{N->Uses} + Change >= 0 && "a use is given up twice");
  Sums.OperandOrder += int64_t{Change} * N->Order;
  bool WasLive = N->Uses;
  N->Uses += Change;
  int Life = isCounted(*N) ? int{N->Uses != 0} - int{WasLive} : 0;
  Steps.push_back({Step::Uses, Change, N, Life});
  if (!Life)
    return;
  Sums.Instructions += Life;
  Sums.Moves += Nodes.info(*N).Source ? Life : 0;
  ++(Life > 0 ? Sums.Created : Sums.Erased);
}

void Transaction::addUses(Node *To, int Amount) {
  // The new steps are the queue of nodes whose operands are still to do.
  size_t Next = Steps.size();
  for (count(To, Amount); Next < Steps.size(); ++Next)
    // A call with several results may live on, and keeps the operands.
    if (auto [Kind, Change, N, Life] = Steps[Next];
        Life && !(N->IR && isOneOfSeveralResults(*N)))
      for (unsigned Position : seq<unsigned>(Nodes.info(*N).Arity))
        count(Nodes.operand(N, Position), Life);
}

bool Transaction::replace(Node *Old, Node *New) {
  int Uses = static_cast<int>(Old->Uses);
  addUses(New, Uses);
  if (Old->Uses != static_cast<unsigned>(Uses))
    return false;
  addUses(Old, -Uses);
  Old->Forward = New;
  Steps.push_back({Step::Replaced, 0, Old, 0});
  return true;
}

void Transaction::rollBack(const Checkpoint &To) {
  Sums = To.Sums;
  for (const Step &Done : reverse(drop_begin(Steps, To.Steps))) {
    if (Done.Kind == Step::Uses)
      Done.N->Uses -= Done.Amount;
    else if (Done.Kind == Step::Replaced)
      Done.N->Forward = nullptr;
    else if (Done.Kind == Step::Simplified)
      Done.N->Simplified = false;
  }
  Steps.truncate(To.Steps);
  for (auto [Slot, Before] : reverse(drop_begin(Nodes.Shortened, To.Shortened)))
    *Slot = Before;
  Nodes.Shortened.truncate(To.Shortened);
}

SmallVector<unsigned, 4> Transaction::rules() const {
  SmallVector<unsigned, 4> Fired;
  for (const Step &Done : Steps)
    if (Done.Kind == Step::Fired)
      Fired.push_back(Done.Amount);
  return Fired;
}

} // namespace lanefold
