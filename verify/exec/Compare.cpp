#include "verify/exec/Compare.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils/Cloning.h"

#include <set>

using namespace llvm;

namespace lanefold {

bool allows(const ValueSets &Bound, const ValueSets &Got) {
  return equal(Bound, Got, [](const ValueSet &Allowed, const ValueSet &Lane) {
    if (!isDefined(Allowed[0]))
      return isPoison(Allowed[0]) || !isPoison(Lane[0]);
    return all_of(Lane, [&](Constant *C) { return is_contained(Allowed, C); });
  });
}

static bool allows(const Behaviour &Bound, const ValueSets &Got) {
  return any_of(Bound.Runs,
                [&](const ValueSets &Run) { return allows(Run, Got); });
}

static void printExpected(raw_ostream &Out, const Behaviour &Bound) {
  constexpr size_t MostShown = 4;
  SetVector<std::string, std::vector<std::string>, std::set<std::string>>
      Distinct;
  for (const ValueSets &Run : Bound.Runs)
    Distinct.insert(lanesText(Run));
  Out << "  expected "
      << join(Distinct.getArrayRef().take_front(MostShown), "\n        or ");
  if (Distinct.size() > MostShown)
    Out << "\n        or one of " << Distinct.size() - MostShown << " more";
  Out << "\n";
}

std::string moduleText(ArrayRef<const Function *> Shown) {
  ValueToValueMapTy Copies;
  std::unique_ptr<Module> Unit =
      CloneModule(*Shown[0]->getParent(), Copies,
                  [&](const GlobalValue *G) { return is_contained(Shown, G); });
  // The matcher may need the declaration of a function that it would call.
  for (const Function &F : *Shown[0]->getParent())
    if (auto *Copy = cast<Function>(Copies[&F]);
        Copy->empty() && Copy->use_empty() &&
        (F.isIntrinsic() || !F.empty() || !F.doesNotAccessMemory()))
      Copy->eraseFromParent();
  for (GlobalVariable &Global : make_early_inc_range(Unit->globals()))
    if (Global.use_empty())
      Global.eraseFromParent();
  Unit->setSourceFileName("");
  Unit->setModuleIdentifier("");
  std::string Text;
  raw_string_ostream(Text) << *Unit;
  return Text;
}

Comparison Executor::compare(Function &Before, Function &After, Random &Draw,
                             unsigned Rounds, bool OnCpu) {
  Comparison Found;
  raw_string_ostream Details(Found.Details);
  if (verifyFunction(After, &Details)) {
    Found.Is = Comparison::InvalidIR;
    Found.Problem = "the result is not valid IR";
    return Found;
  }
  std::vector<FunctionInput> Inputs;
  std::vector<Behaviour> Bounds;
  auto Fail = [&](Comparison::Kind Is, StringRef Problem, size_t Round,
                  const ValueSets &Got) {
    Found.Is = Is;
    Found.Problem = Problem;
    Details << argumentsText(Before, Inputs[Round].Arguments);
    if (!Inputs[Round].CallsReturn)
      Details << "  and a call that does not return\n";
    printExpected(Details, Bounds[Round]);
    if (!Got.empty())
      Details << "  got      " << lanesText(Got) << "\n";
    return Found;
  };

  bool MayExit = any_of(instructions(Before), [](const Instruction &I) {
    return I.getType()->isVoidTy() && !I.willReturn();
  });
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    FunctionInput Input{randomArguments(Before, Draw, true),
                        !MayExit || Draw.percent(50)};
    Behaviour Bound = Model.upperBound(Before, Input);
    if (Bound.End != Ending::Returns)
      continue;
    Behaviour Got = Model.lowerBound(After, Input, Draw);
    if (Got.End == Ending::Unknown)
      continue;
    Found.Interpreted = true;
    Inputs.push_back(std::move(Input));
    Bounds.push_back(std::move(Bound));
    if (Got.End == Ending::Traps)
      return Fail(Comparison::Differs, "the result traps", Bounds.size() - 1,
                  {});
    for (const ValueSets &Run : Got.Runs)
      if (!allows(Bounds.back(), Run))
        return Fail(Comparison::Differs, "the result differs",
                    Bounds.size() - 1, Run);
  }
  if (!OnCpu || Bounds.empty() || !Cpu.canRun(Before) || !Cpu.canRun(After))
    return Found;

  auto Ran = Cpu.run({&Before, &After}, Inputs);
  if (!Ran) {
    std::string Why = toString(Ran.takeError());
    // LLVM cannot compile all valid IR, but a rewrite must not make it so.
    if (!errorToBool(Cpu.run(&Before, Inputs).takeError())) {
      Found.Is = Comparison::Differs;
      Found.Problem =
          "only the result fails to compile or run on the CPU: " + Why;
    }
    return Found;
  }
  Found.Executed = true;
  for (auto [Round, Bound, First, Second] :
       enumerate(Bounds, Ran->front(), Ran->back())) {
    if (!allows(Bound, asSets(First)))
      return Fail(Comparison::Misread,
                  "the CPU does not do what the operations are defined to do",
                  Round, asSets(First));
    if (!allows(Bound, asSets(Second)))
      return Fail(Comparison::Differs, "the result differs on the CPU", Round,
                  asSets(Second));
  }
  return Found;
}

} // namespace lanefold
