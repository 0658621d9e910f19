#include "verify/pair/ReadFunctions.h"

#include "runtime/ir/Instructions.h"
#include "verify/pair/Attributes.h"
#include "verify/pair/FunctionReader.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace lanefold {

static void readEnvironment(const Function &Source, const Function &Target,
                            Execution &Run) {
  for (const Function *Read : {&Source, &Target})
    if (Read->hasFnAttribute(Attribute::StrictFP) || !keepsDenormals(*Read) ||
        Read->hasFnAttribute(Attribute::Naked) ||
        Read->nullPointerIsDefined() != Source.nullPointerIsDefined())
      unsupported("the attributes of @" + Read->getName());
  Run.NullIsValid = Source.nullPointerIsDefined();

  Attribute Range = Source.getFnAttribute(Attribute::VScaleRange);
  if (Target.hasFnAttribute(Attribute::VScaleRange) &&
      Target.getFnAttribute(Attribute::VScaleRange) != Range)
    unsupported("a vscale_range that only @" + Target.getName() + " has");
  if (Range.isValid()) {
    Run.LeastScale = Range.getVScaleRangeMin();
    Run.GreatestScale = Range.getVScaleRangeMax();
  }
}

/// What the source says of an argument is assumed outright if facts can say it,
/// as that is cheaper than to make the other values poison or a trap.
static void readArgument(ExecutionBuilder &Build, const Argument &From,
                         const Argument &To,
                         MutableArrayRef<FunctionReader> Readers) {
  std::string Name;
  raw_string_ostream NameOut(Name);
  From.printAsOperand(NameOut, /*PrintType=*/false);
  unsigned Object = 0;
  if (From.hasNoAliasAttr())
    Object = Build.addObject({.Name = Name.substr(1),
                              .Number = FirstPrivateObject,
                              .MayOverlap = true});

  Promises Said;
  Said.add(From.getAttributes());
  SmallVector<StatedFact> Stated;
  SmallVector<Attribute> Assumed;
  if (Said.IsDefined)
    Stated = {{Fact::NeverPoison}, {Fact::NeverUndef}};
  for (Attribute Attached : From.getAttributes())
    if (SmallVector<StatedFact> Found = From.getType()->isAggregateType()
                                            ? SmallVector<StatedFact>()
                                            : factsOf(Attached, From);
        !Found.empty()) {
      append_range(Stated, Found);
      Assumed.push_back(Attached);
    }

  Fields Given;
  for (FieldLayout Field :
       fieldsOf(*From.getType(), From.getParent()->getDataLayout())) {
    const Term &Input = Build.input(
        Build.type(*Field.Ty, From),
        (From.hasName() ? Name.substr(1) : Name) +
            (Field.Ty == From.getType() ? "" : "." + utostr(Given.size())));
    for (auto [Known, Bound] : Stated)
      Build.promise(Input, Known, Bound);
    Given.push_back(&Build.fromCaller(Input, Object));
  }
  for (auto [Reader, Formal] : zip(Readers, std::array{&From, &To})) {
    Promises Left;
    for (Attribute Attached : Formal->getAttributes())
      if (!is_contained(Assumed, Attached))
        Left.add(Attached);
    // A limit that is not assumed makes poison, which `noundef` then rules out.
    Left.IsDefined =
        (Left.IsDefined || Formal->hasAttribute(Attribute::NoUndef)) &&
        (!Said.IsDefined || !Left.Limits.empty());
    Reader.setArgument(*Formal, Given, Left);
  }
}

static PairOrReason readWithRounds(const Function &Source,
                                   const Function &Target, Program &Scope,
                                   ArrayRef<unsigned> Rounds,
                                   bool IsFirst) try {
  ExecutionBuilder Build(Scope, Source.getDataLayout());
  Execution &Run = Build.run();
  readEnvironment(Source, Target, Run);
  Build.Return.What = "the return";
  std::array Readers{FunctionReader(Build, Source, Source, SourceSide),
                     FunctionReader(Build, Target, Source, TargetSide)};
  for (auto [From, To] : zip(Source.args(), Target.args()))
    readArgument(Build, From, To, Readers);
  Run.Rounds = Rounds[0];
  Readers[SourceSide].run(Run.Rounds);
  for (const std::unique_ptr<Term> &Part : Build.pair().Terms)
    Part->InPattern = true;
  Readers[TargetSide].run(Run.Rounds);
  std::unique_ptr<ConcretePair> Pair = Build.finish();

  // Either may be beyond the reader, and is then left out.
  if (Run.hasLoops() && Rounds.size() > 1)
    Run.Deeper =
        readWithRounds(Source, Target, Scope, Rounds.drop_front(), false).Pair;
  if (Run.hasLoops() && IsFirst)
    Run.Induction = readWithRounds(Source, Target, Scope, 0, false).Pair;
  return {std::move(Pair)};
} catch (const InputError &Error) {
  return {nullptr, Error.Message};
}

PairOrReason readFunctions(const Function &Source, const Function &Target,
                           Program &Scope) {
  if (PairOrReason Plain = readPair(Source, Target, Scope); Plain.Pair)
    return Plain;
  PairOrReason Read =
      readWithRounds(Source, Target, Scope, {2, 5, 17, 65}, true);
  if (Read.Pair)
    raw_string_ostream(Read.Pair->Text) << Source.getName() << "\n"
                                        << *Source.getParent();
  return Read;
}

} // namespace lanefold
