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

bool allows(const ValueSets &Bound, const ValueSets &Actual) {
  return equal(
      Bound, Actual, [](const ValueSet &Allowed, const ValueSet &Lane) {
        if (!isDefined(Allowed[0]))
          return isPoison(Allowed[0]) || !isPoison(Lane[0]);
        return all_of(Lane,
                      [&](Constant *C) { return is_contained(Allowed, C); });
      });
}

static bool allows(const Behaviour &Bound, const ValueSets &Actual) {
  return any_of(Bound.Runs,
                [&](const ValueSets &Run) { return allows(Run, Actual); });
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

Comparison Oracle::compare(Function &Before, Function &After, Random &Rng,
                           unsigned Rounds, bool OnCpu) {
  Comparison Result;
  raw_string_ostream Details(Result.Details);
  if (verifyFunction(After, &Details)) {
    Result.Outcome = Comparison::InvalidIR;
    Result.Problem = "the result is not valid IR";
    return Result;
  }
  std::vector<FunctionInput> Inputs;
  std::vector<Behaviour> Bounds;
  auto Fail = [&](Comparison::Form Outcome, StringRef Problem, size_t Round,
                  const ValueSets &Actual) {
    Result.Outcome = Outcome;
    Result.Problem = Problem;
    Details << argumentsText(Before, Inputs[Round].Arguments);
    if (const std::optional<MemoryInput> &Memory = Inputs[Round].Memory)
      Details << Memory->text(Before.getContext());
    if (!Inputs[Round].CallsReturn)
      Details << "  and a call that does not return\n";
    printExpected(Details, Bounds[Round]);
    if (!Actual.empty())
      Details << "  got      " << lanesText(Actual) << "\n";
    return Result;
  };

  bool MayExit = any_of(instructions(Before), [](const Instruction &I) {
    return I.getType()->isVoidTy() && !I.willReturn();
  });
  for (unsigned Round = 0; Round < Rounds; ++Round) {
    FunctionInput Input{randomArguments(Before, Rng, true),
                        !MayExit || Rng.percent(50)};
    Input.Memory = randomMemory(Before, Input.Arguments, Rng);
    Behaviour Bound = Model.upperBound(Before, Input);
    if (Input.Memory && Bound.End == Ending::Returns) {
      Input.Memory->Allowed = std::move(Bound.Touched);
      Input.Memory->IsTight = true;
      Bound = Model.upperBound(Before, Input);
    }
    if (Bound.End != Ending::Returns)
      continue;
    Behaviour Actual = Model.lowerBound(After, Input, Rng);
    if (Actual.End == Ending::Unknown)
      continue;
    Result.Interpreted = true;
    Inputs.push_back(std::move(Input));
    Bounds.push_back(std::move(Bound));
    if (Actual.End == Ending::Traps)
      return Fail(Comparison::Differs, "the result traps", Bounds.size() - 1,
                  {});
    for (const ValueSets &Run : Actual.Runs)
      if (!allows(Bounds.back(), Run))
        return Fail(Comparison::Differs, "the result differs",
                    Bounds.size() - 1, Run);
  }
  if (!OnCpu || Bounds.empty() || !Cpu.canRun(Before) || !Cpu.canRun(After))
    return Result;

  SmallSetVector<const Function *, 2> Both;
  Both.insert(&Before);
  Both.insert(&After);
  auto Outputs = Cpu.run(Both.getArrayRef(), Inputs);
  if (!Outputs) {
    std::string Why = toString(Outputs.takeError());
    // LLVM cannot compile all valid IR, but a rewrite must not make it so.
    if (!errorToBool(Cpu.run(&Before, Inputs).takeError())) {
      bool Compiles = !errorToBool(Cpu.run(&After, {}).takeError());
      Result.Outcome =
          Compiles ? Comparison::Differs : Comparison::BackendFails;
      Result.Problem = (Compiles ? "only the result fails on the CPU: "
                                 : "only the result fails to compile: ") +
                       Why;
    }
    return Result;
  }
  Result.Executed = true;
  for (auto [Round, Bound, First, Second] :
       enumerate(Bounds, Outputs->front(), Outputs->back())) {
    if (!allows(Bound, asSets(First)))
      return Fail(Comparison::CpuDisagrees,
                  "the CPU does not do what the operations are defined to do",
                  Round, asSets(First));
    if (!allows(Bound, asSets(Second)))
      return Fail(Comparison::Differs, "the result differs on the CPU", Round,
                  asSets(Second));
  }
  return Result;
}

} // namespace lanefold
