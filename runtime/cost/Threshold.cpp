#include "runtime/cost/Threshold.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefold {

/// All in instructions. The disturbance grows with the function, up to a point.
constexpr unsigned LongFunction = 64, LengthPerDisturbance = 64;
constexpr unsigned LeastDisturbance = 12, MostDisturbance = 48;
/// Each price may be wrong, so a gain counts less the more it has to create.
constexpr double DoubtPerInstruction = 0.125;
/// A price counts instructions, but a loop soon waits for its loads.
constexpr int ExtraForLoadInLoop = 2;

/// InstCombine gives every constant lane index 64 bits.
static bool showsNoCombinerHasRun(const Instruction &I) {
  if (!isa<InsertElementInst, ExtractElementInst>(I))
    return false;
  const Value *Index = I.getOperand(I.getNumOperands() - 1);
  return isa<ConstantInt>(Index) && !Index->getType()->isIntegerTy(64);
}

void Threshold::start(const Function *F) {
  Gained = 0;
  Guards = HasChanged = Holds = false;
  if (!F)
    return;
  unsigned Length = 0;
  for (const Instruction &I : instructions(*F)) {
    // The passes that are still to come will disturb it anyway.
    if (showsNoCombinerHasRun(I))
      return;
    ++Length;
  }
  Guards = Length >= LongFunction;
  Disturbance = std::min(MostDisturbance,
                         LeastDisturbance + Length / LengthPerDisturbance);
}

void Threshold::startSweep() {
  Guards &= !isReached();
  Gained = 0;
  Holds = false;
}

bool Threshold::isReached() const {
  return Gained >= Disturbance || HasChanged;
}

double Threshold::likelyGain(Node &Root) const {
  const BasicBlock &Where = *Root.Block;
  bool InLoop = Nodes.isLoop(&Where);
  double Gain = 0;
  for (const Transaction::Step &Done : Changes.since({})) {
    if (!Done.Life)
      continue;
    Price Range = Model.of(*Done.N, Root);
    Gain -= Done.Life * ((Range.Least + Range.Most) / 2.0 +
                         (InLoop && isOpcode(*Done.N, Instruction::Load)
                              ? ExtraForLoadInLoop
                              : 0));
    Gain -= Done.Life > 0 ? DoubtPerInstruction : 0;
  }
  // A short loop has the registers to itself, so its share counts. Elsewhere
  // each estimate is taken to be 1 too high.
  return std::max(0.0, InLoop && !hasNItemsOrMore(Where, LongFunction)
                           ? Gain * LongFunction / Where.size()
                           : Gain - 1);
}

bool Threshold::tally(Decision &Judged, Node &Root) {
  if (Judged.Basis != Decision::Estimate) {
    noteChange();
    return true;
  }
  Gained += likelyGain(Root);
  if (!Holds && (isReached() || !Model.knowsBackend())) {
    Guards = false;
    return true;
  }
  Judged.IsHeld = Holds = true;
  Judged.New = static_cast<int>(Disturbance);
  Judged.Old = static_cast<int>(Gained);
  return false;
}

} // namespace lanefold
