#include "verify/pair/ReadPair.h"

#include "grammar/syntax/Limits.h"
#include "runtime/ir/Instructions.h"
#include "verify/pair/Attributes.h"
#include "verify/pair/PairBuilder.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanefold {
namespace {

class PairReader {
public:
  PairReader(Program &Scope, const DataLayout &Layout) : Build(Scope, Layout) {}

  std::unique_ptr<ConcretePair> read(const Function &Source,
                                     const Function &Target) {
    ConcretePair &Pair = Build.pair();
    for (auto [From, To] : zip(Source.args(), Target.args())) {
      requireFixed(From);
      Term &Input = Build.newTerm(Term::Input, From);
      Terms[&From] = &Input;
      Terms[&To] = &Input;
      promises(From, To, Input);
    }
    Pair.Pattern = &body(Source);
    for (const std::unique_ptr<Term> &Part : Pair.Terms)
      Part->InPattern = true;
    Pair.Result = &body(Target);
    return Build.take();
  }

private:
  static void requireFixed(const Value &Typed) {
    if (Typed.getType()->isScalableTy())
      unsupported("the type " + inQuotes(*Typed.getType()) + " of " +
                  inQuotes(Typed));
  }

  void promises(const Argument &From, const Argument &To, const Term &Input) {
    AttributeSet Given = From.getAttributes();
    for (Attribute Attached : Given) {
      SmallVector<StatedFact> Stated = factsOf(Attached, From);
      if (Stated.empty() && !isAboutPassing(Attached))
        unsupported("the attribute '" + Attached.getAsString() + "'");
      for (auto [Known, Bound] : Stated)
        Build.promise(Input, Known, Bound);
    }
    for (Attribute Attached : To.getAttributes())
      if (!is_contained(Given, Attached) && !isAboutPassing(Attached))
        unsupported("the attribute '" + Attached.getAsString() +
                    "', which only @tgt has");
  }

  const Term &operand(const Value &From) {
    if (const Term *Known = Terms.lookup(&From))
      return *Known;
    requireFixed(From);
    if (const Term *Literal = Build.literal(From))
      return *Literal;
    unsupported("the operand " + inQuotes(From));
  }

  void instruction(const Instruction &I) {
    const auto *Call = dyn_cast<CallInst>(&I);
    if (I.getType()->isVoidTy() || isAnnotated(I) ||
        (Call && (!isPlainCall(*Call) || Call->doesNotReturn())))
      unsupported(inQuotes(I));
    requireFixed(I);
    const Term *New =
        Build.apply(I, flagsOf(I), [&](const Value &From) -> const Term & {
          return operand(From);
        });
    if (!New)
      unsupported(inQuotes(I));
    Terms[&I] = New;
    if (I.use_empty())
      Build.pair().Unused.push_back(New);
  }

  const Term &body(const Function &From) {
    for (Attribute Attached : From.getAttributes().getRetAttrs())
      if (!isAboutPassing(Attached))
        unsupported("the attribute '" + Attached.getAsString() +
                    "' on the result of @" + From.getName());
    if (From.hasFnAttribute(Attribute::StrictFP) || From.doesNotReturn() ||
        !keepsDenormals(From))
      unsupported("the attributes of @" + From.getName());
    DenseMap<const Value *, unsigned> Depths;
    for (const Instruction &I : From.getEntryBlock()) {
      if (const auto *Return = dyn_cast<ReturnInst>(&I);
          Return && Return->getReturnValue())
        return operand(*Return->getReturnValue());
      unsigned Depth = 0;
      for (const Value *Operand : I.operand_values())
        Depth = std::max(Depth, Depths.lookup(Operand) + 1);
      Depths[&I] = Depth;
      if (Depth > limits::Nesting)
        unsupported("a chain of more than " + Twine(limits::Nesting) +
                    " instructions");
      instruction(I);
    }
    llvm_unreachable("a terminator returns a value or is unsupported");
  }

  PairBuilder Build;
  DenseMap<const Value *, const Term *> Terms;
};

} // namespace

PairOrReason readPair(const Function &Source, const Function &Target,
                      Program &Scope) {
  try {
    return {PairReader(Scope, Source.getDataLayout()).read(Source, Target), ""};
  } catch (const InputError &Error) {
    return {nullptr, Error.Message};
  }
}

} // namespace lanefold
