#include "runtime/cost/Threshold.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefold {

/// Both in instructions.
constexpr unsigned LongFunction = 64;
constexpr int Disturbance = 16;
/// With this many, no combiner has seen the function yet, and others follow.
constexpr int SureRewritesInRawCode = 2;
/// A price counts instructions, but a loop soon waits for its loads.
constexpr int ExtraForLoadInLoop = 2;

void Threshold::start(const Function *F) {
  Guarded = F;
  Gained = SureRewrites = 0;
}

void Threshold::startSweep() {
  if (Guarded &&
      (isReached() || !hasNItemsOrMore(instructions(*Guarded), LongFunction)))
    Guarded = nullptr;
  Gained = 0;
  Holds = false;
}

bool Threshold::isReached() const {
  return Gained >= Disturbance || SureRewrites >= SureRewritesInRawCode;
}

double Threshold::likelyGain(Node &Root) const {
  const BasicBlock &Where = *Root.Block;
  bool InLoop = is_contained(successors(&Where), &Where);
  double Gain = 0;
  for (const Transaction::Step &Done : Changes.since({})) {
    if (!Done.Life)
      continue;
    Price Range = Model.of(*Done.N, Root);
    Gain -= Done.Life * ((Range.Least + Range.Most) / 2.0 +
                         (InLoop && isOpcode(*Done.N, Instruction::Load)
                              ? ExtraForLoadInLoop
                              : 0));
  }
  // A short loop has the registers to itself, so its share counts. Elsewhere
  // each estimate is taken to be 1 too high.
  return std::max(0.0, InLoop && !hasNItemsOrMore(Where, LongFunction)
                           ? Gain * LongFunction / Where.size()
                           : Gain - 1);
}

bool Threshold::tally(Decision &Judged, Node &Root) {
  if (!Judged.IsEstimate) {
    ++SureRewrites;
    return true;
  }
  Gained += likelyGain(Root);
  if (!Holds && (isReached() || !Model.knowsBackend())) {
    Guarded = nullptr;
    return true;
  }
  Judged.IsHeld = Holds = true;
  Judged.New = Disturbance;
  Judged.Old = static_cast<int>(Gained);
  return false;
}

} // namespace lanefold
