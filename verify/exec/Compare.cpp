#include "verify/exec/Compare.h"

#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;

namespace lanefold {

bool allows(const Lanes &Bound, const Lanes &Got) {
  return equal(Bound, Got, [](const Constant *Allowed, const Constant *Lane) {
    return isDefined(Allowed) ? Lane == Allowed
                              : isPoison(Allowed) || !isPoison(Lane);
  });
}

std::string moduleText(Module &Of) {
  for (Function &Each : make_early_inc_range(Of))
    if (Each.isDeclaration() && Each.use_empty())
      Each.eraseFromParent();
  std::string Text;
  raw_string_ostream(Text) << Of;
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
  std::vector<std::vector<Lanes>> ArgumentSets;
  std::vector<Lanes> Bounds;
  auto Fail = [&](Comparison::Kind Is, StringRef Problem, size_t Round,
                  const Lanes &Got) {
    Found.Is = Is;
    Found.Problem = Problem;
    Details << argumentsText(Before, ArgumentSets[Round]) << "  expected "
            << lanesText(Bounds[Round]) << "\n";
    if (!Got.empty())
      Details << "  got      " << lanesText(Got) << "\n";
    return Found;
  };

  for (unsigned Round = 0; Round < Rounds; ++Round) {
    std::vector<Lanes> Arguments = randomArguments(Before, Draw, true);
    Outcome Bound = Model.bound(Before, Arguments);
    if (Bound.Is != Outcome::Returns)
      continue;
    Outcome Got = Model.run(After, Arguments, Draw);
    if (Got.Is == Outcome::Unknown)
      continue;
    Found.Interpreted = true;
    ArgumentSets.push_back(std::move(Arguments));
    Bounds.push_back(std::move(Bound.Value));
    if (Got.Is == Outcome::Traps)
      return Fail(Comparison::Differs, "the result traps", Bounds.size() - 1,
                  {});
    if (!allows(Bounds.back(), Got.Value))
      return Fail(Comparison::Differs, "the result differs", Bounds.size() - 1,
                  Got.Value);
  }
  if (!OnCpu || Bounds.empty() || !Cpu.canRun(Before) || !Cpu.canRun(After))
    return Found;

  auto Ran = Cpu.run({&Before, &After}, ArgumentSets);
  if (!Ran) {
    std::string Why = toString(Ran.takeError());
    // LLVM cannot compile all valid IR, but a rewrite must not make it so.
    if (!errorToBool(Cpu.run(&Before, ArgumentSets).takeError())) {
      Found.Is = Comparison::Differs;
      Found.Problem =
          "only the result fails to compile or run on the CPU: " + Why;
    }
    return Found;
  }
  Found.Executed = true;
  for (auto [Round, Bound, First, Second] :
       enumerate(Bounds, Ran->front(), Ran->back())) {
    if (!allows(Bound, First))
      return Fail(Comparison::Misread,
                  "the CPU does not do what the operations are defined to do",
                  Round, First);
    if (!allows(Bound, Second))
      return Fail(Comparison::Differs, "the result differs on the CPU", Round,
                  Second);
  }
  return Found;
}

} // namespace lanefold
