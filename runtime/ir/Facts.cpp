#include "runtime/ir/Facts.h"

#include "runtime/Releases.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/DomConditionCache.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace lanefold {

/// What ValueTracking knows of one value.
class FactFinder::Knowledge {
public:
  Knowledge(FactFinder &Finder, const Node &Subject, const Node &Root)
      : Finder(Finder), Subject(Subject), Root(Root),
        Asked(hasRunBefore(Subject, Root) ? Subject.IR : nullptr) {
    // Of a lane's value, ValueTracking takes undef to be whatever suits it.
    const auto *Known = dyn_cast_or_null<Constant>(Asked);
    if (Subject.Form == Node::Undef ||
        (Known && !isa<ConstantDataVector>(Known) &&
         Known->containsUndefElement()))
      Valued = nullptr;
  }

  unsigned width() const { return Subject.Bits; }
  bool isConstant() const { return isa_and_nonnull<Constant>(Subject.IR); }

  bool isNeverPoison() const {
    SimplifyQuery Here = query(/*UseBranches=*/false);
    return Asked &&
           isGuaranteedNotToBePoison(Asked, Here.AC, Here.CxtI, Here.DT);
  }
  bool isNeverUndef() const {
    SimplifyQuery Here = query(/*UseBranches=*/false);
    return Asked &&
           isGuaranteedNotToBeUndef(Asked, Here.AC, Here.CxtI, Here.DT);
  }
  bool isNever(FPClassTest Class) const {
    return Valued && release::computeKnownFPClass(Valued, Class, query())
                         .isKnownNever(Class);
  }
  bool isNonZero() const { return Valued && isKnownNonZero(Valued, query()); }
  bool isPowerOfTwo() const {
    return Valued && release::isKnownToBeAPowerOfTwo(Valued, query());
  }

  KnownBits bits() const {
    KnownBits Known = Valued ? release::computeKnownBits(Valued, query())
                             : KnownBits(width());
    return Known.hasConflict() ? KnownBits(width()) : Known;
  }
  unsigned signBits() const {
    if (!Valued)
      return 1;
    ConstantRange Range = Finder.Deep.of(*Valued);
    return std::max(
        release::computeNumSignBits(Valued, query(/*UseBranches=*/false)),
        Range.isEmptySet() ? 1 : width() + 1 - Range.getMinSignedBits());
  }
  ConstantRange range(ConstantRange::PreferredRangeType Order) const {
    bool IsSigned = Order == ConstantRange::Signed;
    ConstantRange Range = ConstantRange::fromKnownBits(bits(), IsSigned);
    if (!Valued)
      return Range;
    SimplifyQuery Here = query();
    Range = Range.intersectWith(Finder.Deep.of(*Valued), Order);
    Range =
        Range.intersectWith(computeConstantRange(Valued, IsSigned, true,
                                                 Here.AC, Here.CxtI, Here.DT),
                            Order);
    if (IsSigned)
      Range = Range.intersectWith(
          ConstantRange::getFull(width() - signBits() + 1).sextOrTrunc(width()),
          Order);
    return Range.isEmptySet() ? ConstantRange::getFull(width()) : Range;
  }

private:
  SimplifyQuery query(bool UseBranches = true) const {
    return Finder.queryAt(Root, UseBranches);
  }

  FactFinder &Finder;
  const Node &Subject, &Root;
  /// Null if nothing can be known of it, or of the values of its lanes.
  const Value *Asked, *Valued = Asked;
};

FactFinder::FactFinder(Graph &Nodes) : Nodes(Nodes) {}
FactFinder::~FactFinder() = default;

void FactFinder::start() {
  Assumptions.reset();
  Branches.reset();
  KnownIn = 0;
}

void FactFinder::forgetIfChanged() {
  if (std::exchange(KnownIn, Nodes.Version) == Nodes.Version)
    return;
  Deep.forget();
  Measured.clear();
}

SimplifyQuery FactFinder::queryAt(const Node &Root, bool UseBranches) {
  Function &F = Nodes.function();
  SimplifyQuery Query(F.getDataLayout());
  // A rule on a phi asks about an edge. In a loop, what holds in the phi's
  // block is about the next trip's values.
  if (isa<PHINode>(Root.IR))
    return Query;
  Query.CxtI = cast<Instruction>(Root.IR);

  if (!Assumptions && F.getParent()->getFunction("llvm.assume"))
    Assumptions = std::make_unique<AssumptionCache>(F);
  if (Assumptions && !Assumptions->assumptions().empty())
    Query.AC = Assumptions.get();

  bool IsPastEntry = !Root.Block->isEntryBlock();
  if (UseBranches && IsPastEntry && !Branches) {
    Branches = std::make_unique<DomConditionCache>();
    for (BasicBlock &Block : F)
      if (auto *Branch = dyn_cast_or_null<BranchInst>(Block.getTerminator());
          Branch && Branch->isConditional())
        Branches->registerBranch(Branch);
  }
  if (UseBranches && IsPastEntry)
    Query.DC = Branches.get();
  if (IsPastEntry && (Query.AC || Query.DC))
    Query.DT = &Nodes.dominators();
  return Query;
}

constexpr auto Signed = ConstantRange::Signed,
               Unsigned = ConstantRange::Unsigned;

bool FactFinder::knows(Fact Which, const Node &Subject, const Node &Root,
                       int64_t Bound) {
  forgetIfChanged();
  Knowledge V(*this, Subject, Root);
  switch (Which) {
#define MEASURE(...)
#define FACT(Id, Name, Kinds, Query, ...)                                      \
  case Fact::Id:                                                               \
    return Query;
#include "lanefold/Facts.def"
  default:
    llvm_unreachable("not a condition");
  }
}

Lane FactFinder::measure(Fact Which, const Node &Subject, const Node &Root) {
  forgetIfChanged();
  if (!hasRunBefore(Subject, Root))
    return measureAnew(Which, Subject, Root);
  auto [Entry, IsNew] =
      Measured.try_emplace({static_cast<unsigned>(Which), Subject.IR, Root.IR});
  if (IsNew)
    Entry->second = measureAnew(Which, Subject, Root);
  return Entry->second;
}

Lane FactFinder::measureAnew(Fact Which, const Node &Subject,
                             const Node &Root) {
  Knowledge V(*this, Subject, Root);
  switch (Which) {
#define FACT(...)
#define MEASURE(Id, Name, Yields, Query, ...)                                  \
  case Fact::Id:                                                               \
    return laneOf(Query);
#include "lanefold/Facts.def"
  default:
    llvm_unreachable("not a measure");
  }
}

} // namespace lanefold
