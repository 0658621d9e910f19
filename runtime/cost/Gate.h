// Decides whether a rewrite pays. One comparison serves plain rules, trials and
// rules through phi.

#ifndef LANEFOLD_RUNTIME_COST_GATE_H
#define LANEFOLD_RUNTIME_COST_GATE_H

#include "lanefold/Lanefold.h"
#include "runtime/cost/Prices.h"
#include "runtime/cost/Transaction.h"

namespace lanefold {

struct Decision {
  /// What an acceptance rests on: the word of the rule's author, that nothing
  /// is created, or prices.
  enum Grounds : uint8_t { Order, Removal, Estimate };

  bool Accepted = true;
  Grounds Basis = Order;
  /// The most for what is created, and the least for what is erased. They are
  /// complete only if it is not accepted.
  int New = 0, Old = 0;
  /// Why a tie that would have been won is not.
  Refusal Risk = nullptr;
  /// Whether the threshold holds it back. If so, New is the gain that it asks
  /// for, and Old the gain so far.
  bool IsHeld = false;

  /// Of a refusal.
  std::string reason() const;
};

class Gate {
public:
  Gate(Graph &Nodes, Target &Machine, const Transaction &Changes,
       const Options &Chosen)
      : AcceptsAll(Chosen.Once), Model(Nodes, Machine, Chosen.Costs),
        Nodes(Nodes), Changes(Changes) {}

  /// Judges all that the transaction has done since From, to replace Subject.
  /// Extra is the price of what it creates elsewhere.
  Decision judge(const RuleInfo &Rule, const Transaction::Checkpoint &From,
                 const Node &Subject, Node &Root, int Extra = 0);
  /// Judges each path into the phi Root alone.
  Decision judgePhi(const RuleInfo &Rule, Node &Root, Node &Result);
  /// Judges the step of a loop whose phi Root is split into parts, which have
  /// the values Entering before the loop.
  Decision judgeRecurrence(const RuleInfo &Rule, Node &Root,
                           llvm::ArrayRef<Node *> Entering);

  const bool AcceptsAll;
  Prices Model;
  /// Set for the steps of a tree, which is judged as a whole afterwards. Then a
  /// step need only be able to pay.
  bool Provisional = false;

private:
  Decision compare(llvm::ArrayRef<Node *> Created,
                   llvm::ArrayRef<Node *> Erased, bool WinsTie, Node &Root,
                   int Extra = 0);
  bool mayPay(llvm::ArrayRef<Node *> Created, llvm::ArrayRef<Node *> Erased,
              bool WinsTie, Node &Root);
  Refusal riskOfTie(llvm::ArrayRef<Node *> Created,
                    llvm::ArrayRef<Node *> Erased, Node &Root);
  bool isMergedAnyway(const Node &New, llvm::ArrayRef<Node *> Erased,
                      const Node &Root);
  bool reshapes(const Node &New, llvm::ArrayRef<Node *> Created,
                llvm::ArrayRef<Node *> Erased) const;
  bool takeTwins(const Node &New, Price Charged,
                 llvm::SmallVectorImpl<Node *> &Erased, Node &Root);
  bool isTwin(const Node &New, const Node &Old) const;

  Graph &Nodes;
  const Transaction &Changes;
};

} // namespace lanefold

#endif
