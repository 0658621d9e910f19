#include "verify/generalize/Draft.h"

#include "grammar/lower/Lower.h"
#include "grammar/syntax/Format.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <cmath>

using namespace llvm;

namespace lanefold {

const RuleDeclaration &declarationOf(const Rule &Instance,
                                     const Program &Rules) {
  return *find_if(Rules.rules(), [&](const RuleDeclaration &Declared) {
    return Declared.Tree->Text.data() == Instance.Name.data();
  });
}

std::string edited(StringRef Text, ArrayRef<TextChange> Changes) {
  std::string Result;
  const char *Done = Text.begin();
  for (const TextChange &Change : Changes) {
    Result.append(Done, Change.Old.begin()).append(Change.New);
    Done = Change.Old.end();
  }
  return Result.append(Done, Text.end());
}

Draft::Draft(StringRef Source, DraftScope Scope) : Log(Scope.Log) {
  Text = Errors.addSource(MemoryBuffer::getMemBufferCopy(Source, "draft"));
  Declarations = parse(Text, Errors);
  if (Errors.errorCount() || Declarations.size() != 1)
    return;
  try {
    Instances = lowerRule(Declarations[0], Scope.File, Scope.Rules, Errors);
  } catch (const InputError &Refused) {
    Error = Refused.Message;
    if (Log)
      *Log << Text << "  # " << Error << "\n";
  }
}

Draft::Judgement Draft::prove(TimeBudget Until, size_t First) const {
  Judgement Best{{.Kind = Verdict::NeverApplies}};
  if (Log)
    *Log << Text;
  for (size_t Count = 0; Count < Instances.size(); ++Count) {
    const Rule &Instance = *Instances[(First + Count) % Instances.size()];
    Verdict Found = Until.hasPassed()
                        ? Verdict::undecided("time ran out")
                        : lanefold::prove(Instance, {Until.left()});
    if (Log)
      *Log << "  # after " << lround(Found.Milliseconds) << " ms: "
           << (Found.Kind == Verdict::Proved ? "proved" : Found.Reason) << "\n"
           << Found.Counterexample;
    if (Found.Kind == Verdict::Wrong || Found.Kind == Verdict::Undecided)
      return {std::move(Found), &Instance};
    Found.Milliseconds = Best.Found.Milliseconds += Found.Milliseconds;
    if (Best.Found.Kind != Verdict::Proved)
      Best.Found = std::move(Found);
  }
  return Best;
}

std::string Draft::formatted() const { return formatRules(Text, Declarations); }

} // namespace lanefold
