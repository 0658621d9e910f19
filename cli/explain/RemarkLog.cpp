#include "cli/explain/RemarkLog.h"

#include "gen/Text.h"

#include "llvm/IR/Module.h"
#include "llvm/Remarks/Remark.h"
#include "llvm/Remarks/RemarkParser.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace llvm;

namespace lanefold {

Error RemarkLog::read(StringRef Remarks) {
  if (Remarks.empty())
    return Error::success();
  auto Parser = createRemarkParser(remarks::Format::Bitstream, Remarks);
  if (!Parser)
    return Parser.takeError();
  while (true) {
    auto Next = (*Parser)->next();
    if (!Next)
      return handleErrors(Next.takeError(),
                          [](const remarks::EndOfFileError &) {});
    add(**Next);
  }
}

void RemarkLog::add(const remarks::Remark &Made) {
  StringMap<std::string> Fields;
  for (const remarks::Argument &Part : Made.Args)
    Fields[Part.Key] = Part.Val;
  FunctionLog &Here = ByFunction[Made.FunctionName];
  if (Made.RemarkName == "OutOfFuel") {
    Here.Events += Made.getArgsAsMsg() + "\n";
  } else if (Made.RemarkName == "Rewritten") {
    SeenRules.insert(Fields["Rule"]);
    Here.Attempts[{Fields["Rule"], Fields["Instruction"]}].Fired = true;
    Here.Events += Fields["Rule"] + " (" + Fields["RuleFile"] + ":" +
                   Fields["RuleLine"] + ") rewrote " + Fields["Instruction"] +
                   "\n";
  } else if (Made.RemarkName == "HeldBack") {
    if (!is_contained(Watched.RuleNames, Fields["Rule"]))
      return;
    static const Stop Accepted{{}, {}, {}, UINT_MAX};
    SeenRules.insert(Fields["Rule"]);
    Attempt &Best = Here.Attempts[{Fields["Rule"], Fields["Instruction"]}];
    Best = {&Accepted, "it pays, but " + Fields["Why"], "", Best.Fired};
  } else if (Made.RemarkName == "Skipped") {
    for (auto [Rule, Operation] : Watched.Roots) {
      if (Operation != Fields["Operation"])
        continue;
      SeenRules.insert(Rule);
      Attempt &Best = Here.Attempts[{Rule.str(), Fields["Instruction"]}];
      if (!Best.At)
        Best.Why =
            "it is not seen as '" + Fields["Operation"] + "': " + Fields["Why"];
    }
  } else if (Made.RemarkName == "Stopped") {
    const Stop &At = Watched.Stops[std::stoul(Fields["Stop"])];
    SeenRules.insert(At.RuleName);
    Attempt &Best = Here.Attempts[{At.RuleName.str(), Fields["Instruction"]}];
    if (!Best.At || Best.At->Progress <= At.Progress)
      Best = {&At, At.Why + Fields["Why"], Fields["Details"], Best.Fired};
  }
}

void RemarkLog::printStops(const FunctionLog &Logged) const {
  for (const auto &[Key, Tried] : Logged.Attempts) {
    if (Tried.Fired)
      continue;
    outs() << "\n" << Key.first << " did not rewrite " << Key.second << "\n";
    Sources.print(outs(),
                  {Diagnostic::Note, Tried.At ? Tried.At->Where : StringRef(),
                   Tried.Why, ""});
    if (!Tried.Details.empty())
      outs() << indented(Tried.Details);
  }
}

void RemarkLog::print(const Module &Before, const Module &After) const {
  ListSeparator Gap("\n");
  for (const Function &Old : Before) {
    if (Old.isDeclaration())
      continue;
    // Functions without a name keep their places, as does every other.
    const Function &New = *std::next(
        After.begin(), std::distance(Before.begin(), Old.getIterator()));
    FunctionLog Here = ByFunction.lookup(Old.getName());
    outs() << Gap;
    Old.printAsOperand(outs(), false);
    if (Here.Events.empty())
      outs() << (Old.hasOptNone() ? ": skipped, since it is optnone\n"
                                  : ": no rule fired\n");
    else
      outs() << ":\n"
             << indented(Here.Events) << "\nbefore:\n"
             << indented(to_string(Old)) << "after:\n"
             << indented(to_string(New));
    printStops(Here);
  }
  for (const std::string &Name : Watched.RuleNames)
    if (!SeenRules.contains(Name))
      outs() << Gap << Name
             << " was never tried: no instruction that is reachable, used and "
                "near a vector has its "
                "outermost operation, or each was rewritten or removed first\n";
}

} // namespace lanefold
