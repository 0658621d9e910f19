// The part of FunctionReader that reads a loop for a proof by induction.
//
// The two loops must run in step. Each lane that the target carries around its
// loop stands for one that the source carries, and refines it on the way in and
// on the way back. In between is one round, from any values and any memory.

#include "verify/pair/FunctionReader.h"

#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefold {

/// The lanes that are read by number, and so are the likeliest to be kept.
static SmallVector<unsigned, 0> extractedLanes(const PHINode &Phi) {
  SmallVector<unsigned, 0> Lanes;
  SmallVector<const Value *> Carried{&Phi};
  append_range(Carried, Phi.incoming_values());
  for (const Value *Vector : make_filter_range(Carried, IsaPred<Instruction>))
    for (const User *Reader : Vector->users())
      if (isa<ExtractElementInst>(Reader))
        if (const auto *Lane = dyn_cast<ConstantInt>(Reader->getOperand(1)))
          Lanes.push_back(Lane->getLimitedValue(UINT_MAX));
  return Lanes;
}

Handover FunctionReader::arrive(const BasicBlock &Header) {
  if (!gather(Header))
    unsupported("a loop that is never entered");
  Handover Arrival{Now.Reached, {}, Now.Memory};
  for (const PHINode &Phi : Header.phis()) {
    if (Phi.getType()->isAggregateType())
      unsupported(inQuotes(Phi));
    Arrival.Values.push_back(&value(Phi));
  }
  return Arrival;
}

/// The source's Values, as the lanes of the target's phis that stand for them.
Fields FunctionReader::counterparts(const CutLoop &Cut,
                                    const BasicBlock &Header,
                                    const Fields &Entering,
                                    const Fields &Values) {
  Fields Found;
  for (auto [Phi, First] : zip(Header.phis(), Entering)) {
    Node Related{Node::Related,
                 (uint64_t{Cut.GoesOn->Id} << 32) + Found.size()};
    Fields Operands{First};
    for (bool Namesakes : {true, false})
      for (auto [Other, OtherFirst, Held] :
           zip(Cut.Header->phis(), Cut.Entry.Values, Values))
        if (OtherFirst->Ty.Element == First->Ty.Element &&
            Namesakes == (Phi.hasName() && Phi.getName() == Other.getName())) {
          Operands.append({OtherFirst, Held});
          append_range(Related.Likeliest, extractedLanes(Other));
        }
    if (Operands.size() == 1)
      unsupported(inQuotes(Phi) + ", which the source has nothing like");
    Found.push_back(&Build.node(std::move(Related), First->Ty, Operands));
  }
  return Found;
}

void FunctionReader::runOneRound(ArrayRef<const BasicBlock *> Loop) {
  const BasicBlock &Header = *Loop[0];
  auto RequireOneHeader = [&] {
    for (const BasicBlock *Block : Loop.drop_front())
      if (!Waiting[Block].empty())
        unsupported("a loop within a loop, or with two ways in");
  };
  RequireOneHeader();
  Handover Entry = arrive(Header);
  size_t Number = LoopsRead++;
  if (Which == SourceSide) {
    // One choice would have to serve every round.
    if (any_of(Build.pair().Terms, [](const std::unique_ptr<Term> &Part) {
          return Part->Op && (Part->Op->Chooses || Part->Op->Freezes);
        }))
      unsupported("a choice before a loop");
    Build.Loops.push_back(
        {&Header, Entry, {}, {}, &Build.input(Build.True.Ty, "")});
    for (const Term *First : Entry.Values)
      Build.Loops.back().Carried.push_back(&Build.input(First->Ty, ""));
  } else if (Number >= Build.Loops.size()) {
    unsupported("a loop that only the target has");
  }
  CutLoop &Cut = Build.Loops[Number];

  Fields Carried = Which == SourceSide
                       ? Cut.Carried
                       : counterparts(Cut, Header, Entry.Values, Cut.Carried);
  for (auto [Phi, Held] : zip(Header.phis(), Carried))
    Now.Values[&Phi] = {Held};
  // What goes wrong in a round must not excuse what went wrong before.
  Now.Reached = &Build.both(*Now.Reached, *Cut.GoesOn);
  bool Frees = any_of(instructions(Source), [](const Instruction &I) {
    return isa<CallInst>(I) && !isa<IntrinsicInst>(I);
  });
  Build.run().EndsLifetimes |= Frees;
  Now.Memory = &Build.nextMemory(
      {.Kind = Node::Forget, .Number = Number, .Writes = true, .Frees = Frees},
      Now.Memory);
  Waiting[&Header].push_back(std::move(Now));
  for (const BasicBlock *Block : Loop)
    visit(*Block);
  RequireOneHeader();
  Handover Back = arrive(Header);
  if (Which == SourceSide) {
    Cut.Back = std::move(Back);
    return;
  }
  for (auto [Theirs, Ours] : {std::pair(Cut.Entry, Entry), {Cut.Back, Back}}) {
    Theirs.Values = counterparts(Cut, Header, Entry.Values, Theirs.Values);
    Build.Arrivals.push_back({.What = "a loop", .Sites = {{{Theirs}, {Ours}}}});
  }
}

} // namespace lanefold
