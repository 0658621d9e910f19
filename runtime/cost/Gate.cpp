#include "runtime/cost/Gate.h"

#include "runtime/cost/LlvmCosts.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefold {

std::string Decision::reason() const {
  if (IsHeld)
    return formatv("the rewrites so far gain only {0}, and a long function is "
                   "not disturbed for less than {1}",
                   Old, New);
  if (Risk)
    return formatv("its result is no cheaper: it costs {0} as before, and {1}",
                   New, Risk);
  if (New == Old)
    return formatv(
        "its result is no cheaper: it costs {0} as before, and is no simpler",
        New);
  return formatv(
      "its result is no cheaper: it may cost {0}, and what it erases only {1}",
      New, Old);
}

/// Whether New is Old over again, on other operands and in no more lanes.
bool Gate::isTwin(const Node &New, const Node &Old) const {
  auto SameSize = [](const Node &A, const Node &B) {
    return A.Shape == B.Shape && A.Bits == B.Bits;
  };
  // A truncation that is known to lose nothing is a pack.
  if (isOpcode(Old, Instruction::Trunc) && Old.Flags & ~New.Flags)
    return false;
  if (!New.Op || New.Op != Old.Op || !SameSize(New, Old) ||
      !SameSize(*New.Operands[0], *Old.Operands[0]))
    return false;
  // A vector of constants must be made before a lane can go into it.
  if (isOpcode(New, Instruction::InsertElement) &&
      New.Operands[0]->Form == Node::Constant &&
      Old.Operands[0]->Form != Node::Constant)
    return false;
  // Two shuffles that the backend would merge may no longer look alike to it.
  bool MayBlank = !Placed{Old, Old.IR}.feedsShuffles();
  return !Nodes.info(New).HasMask ||
         all_of_zip(New.mask(), Old.mask(), [&](int Now, int Before) {
           return Now == Before || (Now < 0 && MayBlank);
         });
}

/// Whether New is one more copy of an erased computation, or is wider than any
/// and saves no lane move, or only moves in narrower lanes what was moved
/// before.
bool Gate::reshapes(const Node &New, ArrayRef<Node *> Created,
                    ArrayRef<Node *> Erased) const {
  auto Moves = [&](const Node *N) { return Nodes.info(*N).Source != nullptr; };
  auto Width = [&](const Node *N) -> int64_t {
    if (!N->Op || N->Op == Nodes.Rules.Bitcast || Moves(N) ||
        N->Kind == PointerKind || Nodes.info(*N).Access.Kind)
      return 0;
    return N->length() * std::max(N->Bits, N->Operands[0]->Bits);
  };
  auto SavesMove = [&] {
    return count_if(Created, Moves) < count_if(Erased, Moves);
  };
  if (Nodes.info(New).HasMask) {
    bool Wider = false, AsNarrow = false;
    for (const Node *Old : Erased)
      if (Nodes.info(*Old).HasMask && Old->Shape == Old->Operands[0]->Shape)
        (Old->Bits > New.Bits ? Wider : AsNarrow) = true;
    return Wider && !(AsNarrow && SavesMove()) && none_of(Erased, Width);
  }
  if (New.Shape <= 0 || !Width(&New))
    return false;
  auto IsCopy = [&](const Node *N) {
    return N->Op == New.Op && N->Ty == New.Ty;
  };
  if (auto Before = count_if(Erased, IsCopy))
    return count_if(Created, IsCopy) > Before;
  int64_t Widest = 0;
  for (const Node *Old : Erased)
    Widest = std::max(Widest, Width(Old));
  return Widest && Width(&New) > Widest && !SavesMove();
}

/// Then the rewrite changes the IR, and not the machine code.
bool Gate::isMergedAnyway(const Node &New, ArrayRef<Node *> Erased,
                          const Node &Root) {
  auto IsLeaf = [&](const Node *Operand) {
    return Operand->Form == Node::Poison ||
           any_of(Erased, [&](const Node *Old) {
             return is_contained(Old->Operands, Operand);
           });
  };
  return Nodes.info(New).HasMask && IsLeaf(New.Operands[0]) &&
         IsLeaf(New.Operands[1]) && all_of(Erased, [&](Node *Old) {
           return Old->Op &&
                  (Old == &Root || (Old->IR && Old->IR->hasOneUser())) &&
                  Model.mergesItself(*Old, New);
         });
}

/// What is not known of a price cancels out if the rewrite erases the same
/// instruction, whole or as the two equal halves that it is split into. Takes
/// those out of Erased.
bool Gate::takeTwins(const Node &New, Price Charged,
                     SmallVectorImpl<Node *> &Erased, Node &Root) {
  auto Covers = [&](Price Before) {
    return Before.Least >= Charged.Least && Before.Most >= Charged.Most;
  };
  auto *Twin = find_if(Erased, [&](Node *Old) {
    return isTwin(New, *Old) && Covers(Model.of(*Old, Root));
  });
  if (Twin != Erased.end()) {
    Erased.erase(Twin);
    return true;
  }
  if (!Nodes.info(New).HasMask || !Model.isSplit(New))
    return false;
  auto IsHalf = [&](const Node *Old) {
    return Old->Op == New.Op && Old->Bits == New.Bits &&
           2 * Old->Shape == New.Shape && Old->Operands[0]->Shape == Old->Shape;
  };
  for (auto *Low = Erased.begin(); Low != Erased.end(); ++Low)
    for (auto *High = Low + 1; IsHalf(*Low) && High != Erased.end(); ++High)
      if (IsHalf(*High) && (*Low)->mask() == (*High)->mask() &&
          Covers(Model.of(**Low, Root) + Model.of(**High, Root))) {
        Erased.erase(High);
        Erased.erase(Low);
        return true;
      }
  return false;
}

/// The erased node that has become New, or a conversion of New.
static const Node *repeatedBy(const Node &New, ArrayRef<Node *> Erased) {
  const auto *Found = find_if(Erased, [&](const Node *Old) {
    Node *Result = Old->Forward;
    return Old->Op == New.Op && Result &&
           (latest(Result) == &New ||
            (!Result->IR && Result->Op && latest(Result->Operands[0]) == &New));
  });
  return Found == Erased.end() ? nullptr : *Found;
}

/// Compares the least prices, and the most only if those are equal.
bool Gate::mayPay(ArrayRef<Node *> Created, ArrayRef<Node *> Erased,
                  bool WinsTie, Node &Root) {
  auto Total = [&](ArrayRef<Node *> All) {
    Price Sum;
    for (Node *N : All)
      Sum = Sum + Model.of(*N, Root);
    return Sum;
  };
  Price New = Total(Created), Old = Total(Erased);
  return New.Least == Old.Least ? WinsTie || New.Most < Old.Most
                                : New.Least < Old.Least;
}

/// A tie gains nothing in the machine code, and these kinds lose there about as
/// often as they win.
Refusal Gate::riskOfTie(ArrayRef<Node *> Created, ArrayRef<Node *> Erased,
                        Node &Root) {
  auto IsCast = [&](const Node *N) { return N->Op == Nodes.Rules.Bitcast; };
  auto IsCall = [](const Node *N) { return N->Op && !N->Spelling->Opcode; };
  if (any_of(Created,
             [&](const Node *N) {
               return IsCall(N) && N->Shape && N->Kind == FloatKind;
             }) &&
      any_of(Erased, [&](const Node *N) { return IsCall(N) && !N->Shape; }))
    return "a scalar call can absorb a negation, which a vector one may not";
  auto CreatesSeveral = [&](unsigned Opcode) {
    return count_if(Created, [=](Node *N) { return isOpcode(*N, Opcode); }) > 1;
  };
  auto IsShortLoad = [](const Node *N) {
    return isOpcode(*N, Instruction::Load) && N->Shape > 0 &&
           N->Shape * N->Bits < CommonRegisterBits;
  };
  if (CreatesSeveral(Instruction::Load) || any_of(Created, IsShortLoad))
    return "the backend may no longer fold the loads";
  auto EntersShuffle = [](const Node *N) {
    return isOpcode(*N, Instruction::InsertElement) && !N->Operands[0]->IR &&
           isOpcode(*N->Operands[0], Instruction::ShuffleVector);
  };
  if (CreatesSeveral(Instruction::InsertElement) &&
      any_of(Created, EntersShuffle))
    return "the backend builds a vector best from one chain of inserts";
  if (none_of(Created, IsCast) && none_of(Erased, IsCast))
    return nullptr;
  bool Computes = any_of(Created, [&](const Node *N) {
    return N->Op && !Nodes.info(*N).Source && !IsCast(N);
  });
  auto Upsets = [&](Node *N) {
    if (!Nodes.info(*N).HasMask)
      return isOpcode(*N, Instruction::Load);
    Price Charged = Model.of(*N, Root);
    return N->Shape > N->Operands[0]->Shape ||
           (Computes && Charged.Least != Charged.Most);
  };
  return any_of(Created, Upsets)
             ? "in other lanes the backend may miss a pattern"
             : nullptr;
}

Decision Gate::compare(ArrayRef<Node *> Created, ArrayRef<Node *> Erased,
                       bool WinsTie, Node &Root, int Extra) {
  if (WinsTie && Created.size() == 1 &&
      isMergedAnyway(*Created[0], Erased, Root))
    return {};
  if (Provisional)
    return {mayPay(Created, Erased, WinsTie, Root)};
  Decision Result;
  Result.New = Extra;
  SmallVector<Node *, 8> Unmatched(Erased);
  for (Node *New : Created) {
    Price Charged = Model.of(*New, Root, reshapes(*New, Created, Erased),
                             repeatedBy(*New, Erased));
    Result.New += Charged.Least == Charged.Most ||
                          takeTwins(*New, Charged, Unmatched, Root)
                      ? Charged.Least
                      : Charged.Most;
  }
  for (const auto *Old = Erased.begin();
       Old != Erased.end() && Result.Old <= Result.New; ++Old)
    Result.Old += Model.of(**Old, Root).Least;
  if (WinsTie && Result.New == Result.Old && Model.knowsBackend())
    Result.Risk = riskOfTie(Created, Erased, Root);
  Result.Accepted = Result.New < Result.Old + (WinsTie && !Result.Risk);
  return Result;
}

Decision Gate::judge(const RuleInfo &Rule, const Transaction::Checkpoint &From,
                     const Node &Subject, Node &Root, int Extra) {
  if (Rule.Canonical || AcceptsAll)
    return {};
  const Transaction::Totals &Now = Changes.totals();
  if (Now.Created == From.Sums.Created && Now.Erased > From.Sums.Erased)
    return {true, Rule.Preferred ? Decision::Order : Decision::Removal};
  // What a trial creates and erases again, or the reverse, is neither.
  SmallVector<Node *, 8> Created, Erased;
  for (const Transaction::Step &Done : Changes.since(From)) {
    if (!Done.Life)
      continue;
    auto &Same = Done.Life > 0 ? Created : Erased,
         &Opposite = Done.Life > 0 ? Erased : Created;
    if (auto *Undone = find(Opposite, Done.N); Undone != Opposite.end())
      Opposite.erase(Undone);
    else
      Same.push_back(Done.N);
  }
  // The last takes a scalar from an earlier vector. The later one may die when
  // its other users have done the same.
  auto Size = [&](const Transaction::Totals &Sums) {
    return std::tuple(Sums.Instructions, Sums.Moves, Sums.Operands,
                      Subject.Shape ? 0 : Sums.OperandOrder);
  };
  bool IsSimpler = Size(Now) < Size(From.Sums) && Now.Moves <= From.Sums.Moves;
  Decision Result =
      compare(Created, Erased, Rule.Preferred || (IsSimpler && !Rule.Spreads),
              Root, Extra);
  Result.Basis = Rule.Preferred ? Decision::Order : Decision::Estimate;
  return Result;
}

Decision Gate::judgePhi(const RuleInfo &Rule, Node &Root, Node &Result) {
  if (Rule.Canonical || AcceptsAll || Result.IR)
    return {};
  SetVector<Node *> Created;
  Created.insert(&Result);
  for (size_t Next = 0; Next < Created.size(); ++Next)
    for (Node *Operand : Created[Next]->Operands)
      if (Operand && !Operand->IR)
        Created.insert(Operand);
  auto &Phi = *cast<PHINode>(Root.IR);
  SmallPtrSet<Value *, 8> Distinct(Phi.value_op_begin(), Phi.value_op_end());
  Decision OnEdge;
  for (auto [Incoming, From] : zip(Phi.incoming_values(), Phi.blocks())) {
    SmallVector<Node *, 2> Erased{&Root};
    if (Node *Old = Nodes.node(Incoming);
        Old->Op && Old->Block == From && Incoming->hasOneUser())
      Erased.push_back(Old);
    OnEdge = compare(Created.getArrayRef(), Erased,
                     Rule.Preferred || Created.size() <= Distinct.size(), Root);
    if (!OnEdge.Accepted)
      break;
  }
  OnEdge.Basis = Rule.Preferred ? Decision::Order : Decision::Estimate;
  return OnEdge;
}

Decision Gate::judgeRecurrence(const RuleInfo &Rule, Node &Root,
                               ArrayRef<Node *> Entering) {
  // Several parts take more registers, and must each be made before the loop.
  int Extra = 0;
  if (Entering.size() > 1) {
    Extra = static_cast<int>(Entering.size() - 1) * Model.of(Root, Root).Most;
    for (Node *Part : Entering)
      Extra += Part->IR ? 0 : Model.of(*Part, Root).Most;
  }
  return judge(Rule, {}, Root, Root, Extra);
}

} // namespace lanefold
