#include "cli/NeedlessGuards.h"
#include "cli/Proofs.h"
#include "verify/pair/ReadPair.h"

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
static cl::opt<bool> AsJSON("json", cl::desc("Print the verdicts as JSON"),
                            cl::sub(Prove), cl::cat(optionCategory()));
static cl::opt<bool>
    NoLint("no-lint",
           cl::desc("Do not look for guards that the proof does not need"),
           cl::sub(Prove), cl::cat(optionCategory()));

constexpr const char *Kinds[] = {"rule", "operation", "pair"};

static std::string utf8(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

static json::Object located(Position At, json::Object Entry) {
  Entry["file"] = utf8(At.File);
  Entry["line"] = At.Line;
  Entry["column"] = At.Column;
  return Entry;
}

static json::Object toJSON(const Subject &Proved, const Diagnostics &Sources) {
  constexpr const char *Verdicts[] = {"proved", "wrong", "never-applies",
                                      "undecided"};
  const Rule &Claim = *Proved.Claims[Proved.decisive()];
  const Verdict &Found = Proved.Verdicts[Proved.decisive()];
  double Milliseconds = 0;
  for (const Verdict &Each : Proved.Verdicts)
    Milliseconds += Each.Milliseconds;
  json::Object Entry{
      {"kind", Kinds[Proved.Is]},
      {"name", utf8(Claim.Name)},
      {"verdict", Verdicts[Found.Is]},
      {"proofs", Proved.Claims.size()},
      {"cached",
       count_if(Proved.Verdicts, [](const Verdict &V) { return V.Cached; })},
      {"milliseconds", Milliseconds}};
  std::string Limits =
      Found.Is == Verdict::Proved ? Found.Assumed.limits(Claim) : "";
  for (auto [Key, Text] : {std::pair("only_for", StringRef(Limits)),
                           {"reason", Found.Reason},
                           {"counterexample", Found.Counterexample},
                           {"pair", Found.Pair}})
    if (!Text.empty())
      Entry[Key] = utf8(Text);
  return located(
      Sources.locate(Proved.Is == Subject::OfPair ? Claim.Where : Claim.Name),
      std::move(Entry));
}

static void addMessages(const Diagnostics &From, Diagnostic::Severity Is,
                        json::Array &To) {
  for (const Diagnostic &Each : From.all())
    if (Each.Is == Is)
      To.push_back(located(From.locate(Each.Where),
                           json::Object{{"message", utf8(Each.Message)}}));
}

static void printSummary(ArrayRef<Subject> Subjects, size_t Unsupported) {
  StringRef Separator = "proved ";
  for (Subject::Kind Is :
       {Subject::OfRule, Subject::OfOperation, Subject::OfPair}) {
    size_t All = Is == Subject::OfPair ? Unsupported : 0, Proved = 0;
    for (const Subject &Each : Subjects) {
      All += Each.Is == Is;
      Proved += Each.Is == Is && Each.outcome() == Verdict::Proved;
    }
    if (!All)
      continue;
    outs() << std::exchange(Separator, ", ") << Proved;
    if (Proved < All)
      outs() << " of " << All;
    outs() << " " << Kinds[Is] << (All == 1 ? "" : "s");
  }
  outs() << (Separator == ", " ? "\n" : "nothing to prove\n");
}

static Status proveFiles() {
  Inputs Loaded(Given);
  json::Array Results;
  std::vector<std::unique_ptr<Rule>> Pairs;
  size_t Unsupported = 0;
  for (const std::string &Path : Loaded.PairPaths) {
    PairOrReason Read = readPair(Path, Loaded.Rules, Loaded.Errors);
    if (Read.Pair)
      Pairs.push_back(std::move(Read.Pair));
    if (Read.Unsupported.empty())
      continue;
    ++Unsupported;
    WithColor::error(errs(), Path) << Read.Unsupported << "\n";
    Results.push_back(
        located({Path}, json::Object{{"kind", "pair"},
                                     {"verdict", "unsupported"},
                                     {"reason", utf8(Read.Unsupported)}}));
  }
  json::Array Errors, Warnings;
  addMessages(Loaded.Errors, Diagnostic::Error, Errors);
  addMessages(Loaded.Errors, Diagnostic::Warning, Warnings);

  Status Outcome = Loaded.report();
  if (Outcome == Success) {
    std::vector<const Operation *> Ops = Loaded.Rules.ownOperations();
    // Beside the proofs, which only read rules and report nothing until asked.
    auto Lint = [&] { findNeedlessGuards(Loaded, Given.Files, Prover); };
    Proofs Done(Loaded, Ops, Pairs, Prover,
                NoLint || Loaded.Rules.rules().empty() ? function_ref<void()>()
                                                       : Lint);
    Outcome = worse(Done.status(), Unsupported ? Undecided : Success);

    if (AsJSON) {
      addMessages(Loaded.Errors, Diagnostic::Warning, Warnings);
      for (const Subject &Each : Done.subjects())
        Results.push_back(toJSON(Each, Loaded.Errors));
    } else {
      Done.report(true);
      Loaded.report();
      printSummary(Done.subjects(), Unsupported);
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
