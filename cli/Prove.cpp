#include "cli/Pipeline.h"
#include "verify/generalize/Mend.h"
#include "verify/pair/PairFile.h"
#include "verify/pair/ReadFunctions.h"
#include "verify/program/NeedlessGuards.h"

#include "llvm/Support/JSON.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace lanefold {

static Status proveFiles();
static Command Prove("prove",
                     "Prove rule files, or .ll files with @src and @tgt",
                     proveFiles);
static InputOptions Given(Prove);
static ProverOptions Prover(Prove);
static Option<bool> AsJSON(Prove, "json", "Print the verdicts as JSON");
static Option<bool>
    NoLint(Prove, "no-lint",
           "Do not look for guards that the proof does not need");
static Option<bool>
    Coverage(Prove, "coverage",
             "Also note the imported rules that fire only on some types");
static Option<unsigned>
    OfferTimeout(Prove, "offer-timeout",
                 "Seconds to look for changes that mend wrong rules, or 0 not "
                 "to (default: 10)",
                 cl::init(10), cl::value_desc("seconds"));

constexpr const char *Kinds[] = {"rule", "operation", "pair"};

static json::Object located(Position At, json::Object Entry) {
  Entry["file"] = asUTF8(At.File);
  Entry["line"] = At.Line;
  Entry["column"] = At.Column;
  return Entry;
}

static json::Object toJSON(const Subject &Proved, const Diagnostics &Sources) {
  constexpr const char *Verdicts[] = {"proved", "wrong", "never-applies",
                                      "undecided"};
  const Transform &Claim = *Proved.Claims[Proved.decisive()];
  const Verdict &Found = Proved.Verdicts[Proved.decisive()];
  double Milliseconds = 0;
  for (const Verdict &Answer : Proved.Verdicts)
    Milliseconds += Answer.Milliseconds;
  json::Object Entry{
      {"kind", Kinds[Proved.Kind]},
      {"name", asUTF8(Claim.Name)},
      {"verdict", Verdicts[Found.Kind]},
      {"proofs", Proved.Claims.size()},
      {"cached",
       count_if(Proved.Verdicts, [](const Verdict &V) { return V.Cached; })},
      {"milliseconds", Milliseconds}};
  std::string Limits = Proved.limits();
  for (auto [Key, Text] : {std::pair("only_for", StringRef(Limits)),
                           {"reason", Found.Reason},
                           {"counterexample", Found.Counterexample},
                           {"pair", Found.Pair}})
    if (!Text.empty())
      Entry[Key] = asUTF8(Text);
  return located(
      Sources.locate(Proved.Kind == Subject::OfPair ? Claim.Where : Claim.Name),
      std::move(Entry));
}

/// The wrong rules share the time, and what one leaves goes to the next.
static void
forEachOffer(ArrayRef<Subject> Subjects, Program &Rules,
             function_ref<void(const Subject &, const Offer &)> Show) {
  auto IsWrong = [](const Subject &Judged) {
    return Judged.Kind == Subject::OfRule && Judged.outcome() == Verdict::Wrong;
  };
  TimeBudget Until{std::chrono::seconds(OfferTimeout)};
  unsigned Left = count_if(Subjects, IsWrong);
  for (const Subject &Judged : make_filter_range(Subjects, IsWrong)) {
    if (Until.hasPassed())
      return;
    size_t Claim = Judged.decisive();
    for (const Offer &Found :
         mend(cast<Rule>(*Judged.Claims[Claim]), Judged.Verdicts[Claim], Rules,
              Until.share(std::max(100 / Left--, 50U))))
      Show(Judged, Found);
  }
}

static void addMessages(const Diagnostics &From, Diagnostic::Severity Severity,
                        json::Array &To) {
  for (const Diagnostic &Message : From.all())
    if (Message.Kind == Severity)
      To.push_back(located(From.locate(Message.Where),
                           json::Object{{"message", asUTF8(Message.Message)}}));
}

static void printSummary(ArrayRef<Subject> Subjects, size_t Unsupported) {
  StringRef Separator = "proved ";
  for (Subject::Form Kind :
       {Subject::OfRule, Subject::OfOperation, Subject::OfPair}) {
    size_t All = Kind == Subject::OfPair ? Unsupported : 0, Proved = 0;
    for (const Subject &Judged : Subjects) {
      All += Judged.Kind == Kind;
      Proved += Judged.Kind == Kind && Judged.outcome() == Verdict::Proved;
    }
    if (!All)
      continue;
    outs() << std::exchange(Separator, ", ") << Proved;
    if (Proved < All)
      outs() << " of " << All;
    outs() << " " << Kinds[Kind] << (All == 1 ? "" : "s");
  }
  outs() << (Separator == ", " ? "\n" : "nothing to prove\n");
}

static void printFindings(const Proofs &Claims, const Diagnostics &Sources) {
  size_t Unnoted = 0;
  Claims.printFindings(errs(), Sources, [&](const Subject &Judged) {
    if (Coverage || Judged.Kind != Subject::OfRule ||
        is_contained(Given.Files, Sources.locate(Judged.Claims[0]->Name).File))
      return true;
    Unnoted += !Judged.limits().empty();
    return false;
  });
  if (Unnoted)
    WithColor::note() << "--coverage lists the limits of " << Unnoted
                      << " imported rule" << (Unnoted == 1 ? "\n" : "s\n");
}

static Status proveFiles() {
  Inputs Loaded(Given);
  json::Array Results;
  std::vector<std::unique_ptr<ConcretePair>> Pairs;
  size_t Unsupported = 0;
  for (const std::string &Path : Loaded.PairPaths)
    for (PairOrReason &Read :
         readPairFile(Path, readFunctions, Loaded.Rules, Loaded.Errors)) {
      if (Read.Pair) {
        Pairs.push_back(std::move(Read.Pair));
        continue;
      }
      ++Unsupported;
      WithColor::error(errs(), Path) << Read.Unsupported << "\n";
      Results.push_back(
          located({Path}, json::Object{{"kind", "pair"},
                                       {"name", asUTF8(Read.Name)},
                                       {"verdict", "unsupported"},
                                       {"reason", asUTF8(Read.Unsupported)}}));
    }
  json::Array Errors, Warnings;
  addMessages(Loaded.Errors, Diagnostic::Error, Errors);
  addMessages(Loaded.Errors, Diagnostic::Warning, Warnings);

  Status Outcome = Loaded.report();
  if (Outcome == Success) {
    Proofs Claims(Loaded.Rules, Loaded.Rules.ownOperations(), Pairs);
    // Beside the proofs, which only read rules and report nothing until asked.
    auto Lint = [&] {
      findNeedlessGuards(Loaded.Rules, Given.Files, Prover.cacheFolder(),
                         std::chrono::seconds(Prover.Timeout), Loaded.Errors);
    };
    bool Lints = !NoLint && !Loaded.Rules.rules().empty();
    Outcome = worse(Prover.run(Claims, Lints ? Lint : function_ref<void()>()),
                    Unsupported ? Undecided : Success);

    if (AsJSON) {
      addMessages(Loaded.Errors, Diagnostic::Warning, Warnings);
      size_t First = Results.size();
      for (const Subject &Judged : Claims.subjects())
        Results.push_back(toJSON(Judged, Loaded.Errors));
      forEachOffer(Claims.subjects(), Loaded.Rules,
                   [&](const Subject &Judged, const Offer &Found) {
                     json::Object &Entry =
                         *Results[First + (&Judged - Claims.subjects().data())]
                              .getAsObject();
                     Entry.try_emplace("offers", json::Array())
                         .first->second.getAsArray()
                         ->push_back(asUTF8(Found.Action));
                     if (!Found.Guard.empty())
                       Entry["guard"] = asUTF8(Found.Guard);
                   });
    } else {
      printFindings(Claims, Loaded.Errors);
      Loaded.report();
      forEachOffer(
          Claims.subjects(), Loaded.Rules,
          [&](const Subject &Judged, const Offer &Found) {
            Position At = Loaded.Errors.locate(Found.Edits[0].Old.take_back(0));
            WithColor::note(
                errs(),
                formatv("{0}:{1}:{2}", At.File, At.Line, At.Column).str())
                << "rule '" << Judged.Claims[0]->Name << "' is proved if you "
                << Found.Action << "\n";
          });
      printSummary(Claims.subjects(), Unsupported);
    }
  }
  if (AsJSON)
    outs() << formatv(
        "{0:2}\n", json::Value(json::Object{{"status", int{Outcome}},
                                            {"errors", std::move(Errors)},
                                            {"warnings", std::move(Warnings)},
                                            {"results", std::move(Results)}}));
  return Outcome;
}

} // namespace lanefold
