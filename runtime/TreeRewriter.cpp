#include "runtime/TreeRewriter.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace lanefold {

constexpr size_t LargestRegion = 192, MostProposedForTree = 2048;
constexpr unsigned MostNeighbours = 32, TrialsInTree = 1;

bool TreeRewriter::canJoin(const Node *N) const {
  return N && N->Op && N->Order && N->Block == Whole.Root->Block;
}

/// Whether Result holds its value as the first result does.
bool TreeRewriter::isAlike(unsigned Rule, Node &Result) const {
  return StringRef(Work.Rules.Rules[Rule].File) == Family &&
         (!Work.Nodes.info(*Conversion).HasMask ||
          (Work.Nodes.info(Result).HasMask &&
           Result.mask() == Conversion->mask()));
}

/// A new order costs least where fields are taken apart or put together anyway.
static bool isBesideResizing(const Node *N) {
  auto Resizes = [](const Value *Neighbour) {
    if (const auto *Cast = dyn_cast<BitCastInst>(Neighbour))
      Neighbour = Cast->getOperand(0);
    const auto *Shuffle = dyn_cast<ShuffleVectorInst>(Neighbour);
    return Shuffle && Shuffle->changesLength();
  };
  return any_of(cast<Instruction>(N->IR)->operand_values(), Resizes) ||
         (!N->IR->hasNUsesOrMore(MostNeighbours) &&
          any_of(N->IR->users(), Resizes));
}

void TreeRewriter::findRegion() {
  SmallSetVector<Node *, 32> Found;
  Found.insert(Whole.Root);
  auto AddUsers = [&](const Node *N) {
    if (N->Block != Whole.Root->Block || N->IR->hasNUsesOrMore(MostNeighbours))
      return;
    for (User *Reader : N->IR->users())
      if (Node *Known = Work.Nodes.existing(Reader); canJoin(Known))
        Found.insert(Known);
  };
  for (size_t Next = 0; Next < Found.size() && Next < LargestRegion; ++Next) {
    Node *N = Found[Next];
    // The loop vectorizer joins the fields of a structure before it stores
    // them.
    bool Joins = Work.Nodes.info(*N).HasMask && N->Shape > operand(N, 0)->Shape;
    if (Next && !Work.Nodes.info(*N).Lanewise && !Joins)
      continue;
    AddUsers(N);
    for (unsigned Position : seq<unsigned>(Work.Nodes.info(*N).Arity)) {
      Node *Operand = operand(N, Position);
      if (canJoin(Operand))
        Found.insert(Operand);
      AddUsers(Operand);
    }
  }
  Region.assign(Found.begin(), Found.end());
  sort(Region, [](const Node *A, const Node *B) {
    return cast<Instruction>(A->IR)->comesBefore(cast<Instruction>(B->IR));
  });
}

void TreeRewriter::match(Node *Member) {
  if (Member->Forward || !Member->Uses)
    return;
  Work.Build.moveTo(Member);
  SaveAndRestore Outer(Work.Build.Subject, Member);
  Work.Rules.Match(*this, Member);
}

/// Operands first, so that a rule sees them as they would end up.
void TreeRewriter::simplify(Node *Proposed) {
  bool Sank = false;
  for (Node *N = latest(Proposed); !N->IR && !N->Simplified && N->Uses;
       N = latest(N)) {
    Work.Changes.markSimplified(N);
    // A conversion on the way in may sink further, but only once, since
    // another rule may lift it again. Work in another block stays there.
    const OperationInfo &Info = Work.Nodes.info(*N);
    // In a tree that shuffles, a cast is no conversion, but has been lifted.
    bool Converts = Info.HasMask || (Info.Arity == 1 && operand(N, 0)->IR &&
                                     !Work.Nodes.info(*Conversion).HasMask);
    if (!Sank && Converts &&
        is_contained({Whole.Root->Block, {}}, operand(N, 0)->Block) &&
        Work.Build.proposedCount() < MostProposedForTree) {
      SaveAndRestore Outer(Work.Build.Subject, N);
      Sank = Work.Rules.Match(*this, N);
      if (Sank)
        continue;
    }
    for (unsigned Position : seq<unsigned>(Work.Nodes.info(*N).Arity))
      simplify(operand(N, Position));
    if (N->Uses && Work.Build.proposedCount() < MostProposedForTree)
      simplifyWithin(Work, Whole, N, TrialsInTree);
  }
}

void TreeRewriter::spread() {
  SaveAndRestore Steps(Work.Profit.Provisional, true);
  // Users first, while facts can still be asked of their operands. Then the
  // other way, for the patterns that look for a conversion, and for the joins,
  // which must see all their fields.
  for (Node *Member : reverse(Region))
    if (!Work.Nodes.info(*Member).HasMask)
      match(Member);
  for (Node *Member : Region) {
    match(Member);
    Work.Build.moveTo(Member);
    auto IsReplaced = [&](const Value *Operand) {
      const Node *Known = Work.Nodes.existing(const_cast<Value *>(Operand));
      return Known && Known->Forward;
    };
    if (!Member->Forward && Member->Uses &&
        any_of(cast<Instruction>(Member->IR)->operand_values(), IsReplaced))
      simplifyWithin(Work, Whole, Member, TrialsInTree);
    simplify(Member);
  }
  Work.Build.moveTo(Whole.Root);
}

/// The others die with their users.
void TreeRewriter::findRoots() {
  auto Survives = [&](User *Reader) {
    const Node *Known = Work.Nodes.existing(Reader);
    return !Known || !Work.Changes.isDead(*Known);
  };
  Roots.clear();
  for (Node *Member : Region)
    if (Member->Forward && any_of(Member->IR->users(), Survives))
      Roots.push_back(Member);
}

/// With one root left, all that is new will stand there, and see one state of
/// memory. Then the loads of its fields can merge too.
void TreeRewriter::mergeLoads() {
  findRoots();
  if (Roots.size() != 1)
    return;
  SaveAndRestore Steps(Work.Profit.Provisional, true);
  Work.Build.moveTo(Roots[0]);
  Work.Build.Accesses.start(Roots[0]);
  SmallSetVector<Node *, 32> Proposed;
  Proposed.insert(latest(Roots[0]));
  for (size_t Next = 0; Next < Proposed.size(); ++Next)
    if (Node *N = Proposed[Next];
        !N->IR && !N->Forward && N->Uses && !mergeLoadsWithin(Work, Whole, N))
      for (unsigned Position : seq<unsigned>(Work.Nodes.info(*N).Arity))
        Proposed.insert(operand(N, Position));
  Work.Build.moveTo(Whole.Root);
}

bool TreeRewriter::replace(unsigned Rule, Node *Result,
                           ArrayRef<Node *> MustDie) {
  Transaction &Changes = Work.Changes;
  Transaction::Checkpoint Before = Changes.checkpoint();
  Changes.noteRule(Rule);
  if (Tried.empty())
    FirstTriedIn = Work.Nodes.Version;
  if (Work.Build.Subject->IR)
    Tried.insert({Work.Build.Subject, Rule});
  if (Changes.replace(Work.Build.Subject, Result) &&
      all_of(MustDie, [&](Node *N) { return Changes.isDead(*N); }))
    return true;
  Changes.rollBack(Before);
  Work.Build.Refused = WouldStay;
  return false;
}

bool TreeRewriter::consider(unsigned Rule, Node *Result,
                            ArrayRef<Node *> MustDie) {
  if (Result == Work.Build.Subject)
    return false;
  if (Conversion)
    return isAlike(Rule, *Result) && replace(Rule, Result, MustDie);

  if (Work.Nodes.info(*Result).HasMask)
    AwayFromShuffles[Rule] = false;
  if (!tries(Rule) || Tried.contains({Whole.Root, Rule}))
    return false;
  if (Region.empty())
    findRegion();
  if (!replace(Rule, Result, MustDie))
    return false;
  SaveAndRestore First(Conversion, Result);
  Family = Work.Rules.Rules[Rule].File;
  SaveAndRestore AllRules(Enabled, std::as_const(Work.TreeRules).data());
  if (!Work.Profit.AcceptsAll) {
    spread();
    mergeLoads();
  }
  Work.Judged =
      Work.Profit.judge(Work.Rules.Rules[Rule], {}, *Whole.Root, *Whole.Root);
  if (Work.Judged.Accepted)
    return true;
  Work.Changes.rollBack({});
  Work.Build.Refused = nullptr;
  Work.Remarks.refused(Rule, *cast<Instruction>(Whole.Root->IR), Work.Judged);
  return false;
}

ArrayRef<Node *> TreeRewriter::rewrite(Node *Root) {
  Whole = {Root};
  if (Idle || !canJoin(Root))
    return {};
  Region.clear();
  Work.Changes.begin(Root->Block);
  Work.Build.start(Root);
  Enabled =
      (Work.Profit.AcceptsAll || isBesideResizing(Root) ? Work.TreeRules
                                                        : AwayFromShuffles)
          .data();
  match(Root);
  if (!Root->Forward)
    return {};
  findRoots();
  return Roots;
}

} // namespace lanefold
