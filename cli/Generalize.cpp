#include "verify/generalize/Generalize.h"
#include "cli/Command.h"
#include "verify/Explain.h"
#include "verify/pair/PairAsRule.h"
#include "verify/pair/PairFile.h"
#include "verify/pair/ReadAsRule.h"
#include "verify/pair/ReadPair.h"

#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace lanefold {

static Status generalizePair();
static Command Generalize("generalize",
                          "Print a proved, general rule that covers a .ll "
                          "file's @src and @tgt",
                          generalizePair);
static Option<std::string> Path(Generalize, "", "PAIR.ll", cl::Positional,
                                cl::Required);
static Option<unsigned> Timeout(Generalize, "timeout",
                                "Seconds for all of it (default: 10)",
                                cl::init(10), cl::value_desc("seconds"));

static Option<bool>
    Verbose(Generalize, "verbose",
            "Show each draft that goes to the prover, and its verdict");

static Status giveUp(const Twine &Why) {
  WithColor::error(errs(), Path) << Why << "\n";
  return Undecided;
}

/// For a pair that a rule can state, but that the search cannot run.
static Status printAsItIs(Program &Shipped, DraftScope &Scope,
                          const TimeBudget &Until, StringRef Unsupported) {
  Diagnostics Ignored;
  std::vector<PairOrReason> All =
      readPairFile(Path, readAsRule, Shipped, Ignored);
  if (All.size() != 1 || !All[0].Pair)
    return giveUp(Unsupported);
  Expected<std::string> Text = pairAsRule(*All[0].Pair, All[0].Extras);
  if (!Text)
    return giveUp("this pair is no rule: " + toString(Text.takeError()));
  Draft Exact(*Text, Scope);
  if (!Exact || Exact.prove(Until).Found.Kind != Verdict::Proved)
    return giveUp("no rule that covers this pair could be proved; 'lanefold "
                  "prove' says whether the pair is right");
  outs() << Exact.formatted();
  outs().flush();
  WithColor::note(errs(), Path)
      << "this is the example itself, since the search " << Unsupported << "\n";
  return Success;
}

static Status generalizePair() {
  if (!Timeout)
    return badInput("--timeout must be at least 1");
  // Z3 takes a moment to stop.
  TimeBudget Until = TimeBudget(std::chrono::seconds(Timeout)).share(94);
  Diagnostics Errors;
  Sources Empty({}, Errors);
  Empty.addText("generalized.rules", "");
  Program Shipped(std::move(Empty), Errors);
  DraftScope Scope{Shipped, Shipped.sources().all().back(),
                   Verbose ? &errs() : nullptr};
  PairOrReason Read = readPair(Path, Shipped, Errors);
  Errors.flush(errs());
  if (!Read.Pair)
    return Errors.errorCount()
               ? BadInput
               : printAsItIs(Shipped, Scope, Until, Read.Unsupported);

  Verdict Example = prove(*Read.Pair, {Until.share(20).left()});
  if (Example.Kind == Verdict::Wrong) {
    Errors.print(errs(), *explain(*Read.Pair, Example));
    return Wrong;
  }
  Expected<std::string> Text = pairAsRule(*Read.Pair);
  if (!Text)
    return giveUp("this pair is no rule: " + toString(Text.takeError()));
  Draft Exact(*Text, Scope);
  if (!Exact)
    return giveUp("this pair is no rule: " + Exact.Error);

  std::optional<GeneralRule> Found =
      generalize(*Read.Pair, Scope, Until.share(96));
  if (!Found && Exact.prove(Until).Found.Kind != Verdict::Proved)
    return giveUp("no rule that covers this pair could be proved; a longer "
                  "--timeout may help");
  if (!Found)
    Found = {Exact.formatted(),
             {"nothing could be opened, so this is the example itself"}};
  outs() << Found->Text;
  outs().flush();
  for (const std::string &Note : Found->Notes)
    WithColor::note(errs(), Path) << Note << "\n";
  return Success;
}

} // namespace lanefold
