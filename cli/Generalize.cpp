#include "verify/generalize/Generalize.h"
#include "cli/Command.h"
#include "grammar/ir/Builder.h"
#include "verify/Explain.h"
#include "verify/pair/PairAsRule.h"
#include "verify/pair/PairFile.h"
#include "verify/pair/ReadAsRule.h"
#include "verify/pair/ReadFunctions.h"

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

/// A rule's operand, unlike an argument, can be partly undef. That can make the
/// rule of a right pair wrong, or hard to prove.
static void ruleOutUndef(ConcretePair &Pair) {
  BodyBuilder Make(Pair, {});
  for (const std::unique_ptr<Term> &Part : Pair.Terms)
    if (Part->Kind == Term::Input)
      Pair.Steps.push_back(
          {Step::Guard, &Make.knows(Fact::NeverUndef, *Part, {})});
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
  std::vector<PairOrReason> Whole =
      readPairFile(Path, readFunctions, Shipped, Errors);
  Errors.flush(errs());
  if (Whole.empty())
    return BadInput;
  if (Whole.size() > 1)
    return giveUp("the file has " + Twine(Whole.size()) +
                  " pairs, where one is expected");
  if (const ConcretePair *Pair = Whole[0].Pair.get())
    if (Verdict Example = prove(*Pair, {Until.share(10).left()});
        Example.Kind == Verdict::Wrong) {
      Errors.print(errs(), *explain(*Pair, Example));
      return Wrong;
    }

  PairOrReason Read =
      std::move(readPairFile(Path, readAsRule, Shipped, Errors)[0]);
  if (!Read.Pair)
    return giveUp(Read.Unsupported);
  Expected<std::string> Text = pairAsRule(*Read.Pair, Read.Extras);
  if (!Text)
    return giveUp("this pair is no rule: " + toString(Text.takeError()));
  Draft Exact(*Text, Scope);
  if (!Exact)
    return giveUp("this pair is no rule: " + Exact.Error);

  // Whatever the search comes to, there is then an answer.
  std::optional<std::string> Fallback;
  auto Settle = [&](const Draft &Example, TimeBudget Within) {
    if (!Fallback && Example.prove(Within).Found.Kind == Verdict::Proved)
      Fallback = Example.formatted();
  };
  Settle(Exact, Until.share(15));
  if (!Fallback) {
    ruleOutUndef(*Read.Pair);
    Settle(Draft(cantFail(pairAsRule(*Read.Pair, Read.Extras)), Scope),
           Until.share(20));
  }
  // An assumption about arguments is a guard already, and has no example.
  std::optional<GeneralRule> Found;
  if (Read.Extras.Constants.empty())
    Found = generalize(*Read.Pair, Read.Extras.Scales, Scope,
                       Until.share(Fallback ? 96 : 70));
  if (!Found)
    Settle(Exact, Until);
  if (!Found && !Fallback)
    return giveUp("no rule that covers this pair could be proved; a longer "
                  "--timeout may help");
  if (!Found)
    Found = {*Fallback,
             {"nothing could be opened, so this is the example itself"}};
  outs() << Found->Text;
  outs().flush();
  for (const std::string &Note : Found->Notes)
    WithColor::note(errs(), Path) << Note << "\n";
  return Success;
}

} // namespace lanefold
