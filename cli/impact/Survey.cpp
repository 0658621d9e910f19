#include "cli/impact/Survey.h"

#include "cli/impact/Workers.h"

#include "llvm/IR/Verifier.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace lanefold {

static bool fromJSON(const json::Value &From, ChangedFunction &Into,
                     json::Path At) {
  json::ObjectMapper Fields(From, At);
  return Fields && Fields.map("file", Into.File) &&
         Fields.map("name", Into.Name) && Fields.map("target", Into.Target) &&
         Fields.map("fired", Into.Fired) && Fields.map("old", Into.OldText) &&
         Fields.map("new", Into.NewText);
}

/// Takes what one of our own workers wrote.
template <typename Type> static Type decode(const json::Value &From) {
  Type Decoded{};
  json::Path::Root Root;
  if (!fromJSON(From, Decoded, Root))
    reportFatalInternalError(Root.getError());
  return Decoded;
}

/// Gives `functions` and `changed`, or `error` for bad input.
static json::Value rewriteModule(StringRef Path, const SurveyPlan &Plan) {
  LLVMContext Context;
  auto Read = readModule(Path, Plan.Target, Context);
  if (!Read)
    return json::Object{{"error", asUTF8(toString(Read.takeError()))}};
  LoadedPass Pass = cantFail(LoadedPass::load(Plan.Pass.Path, Plan.Pass.Name));
  // Printing every function would take far longer than the pass does.
  ValueToValueMapTy Copies;
  std::unique_ptr<Module> Untouched = CloneModule(**Read, Copies);
  int64_t Functions = 0;
  json::Array Changed;
  for (Function *New : to_vector(make_pointer_range(**Read))) {
    auto *Old = cast<Function>(Copies[New]);
    if (Old->isDeclarationForLinker())
      continue;
    ++Functions;
    PassRun Run = Old->hasOptNone() ? PassRun() : Pass.run(*New);
    if (!Run.Changed)
      continue;
    if (verifyFunction(*New))
      reportFatalInternalError("it left invalid IR in @" + New->getName());
    Changed.push_back(json::Object{{"file", asUTF8(Path)},
                                   {"name", asUTF8(Old->getName())},
                                   {"target", asUTF8(targetName(*Old))},
                                   {"fired", Run.Fired},
                                   {"old", extractFunction(*Old)},
                                   {"new", extractFunction(*New)}});
  }
  return json::Object{{"functions", Functions},
                      {"changed", std::move(Changed)}};
}

Survey::Survey(const SurveyPlan &Plan) {
  rewriteModules(Plan);
  compileChanged(Plan);
  // Workers finish in any order.
  sort(Changed, [](const ChangedFunction &A, const ChangedFunction &B) {
    return std::tuple(-A.growth(), StringRef(A.File), StringRef(A.Name)) <
           std::tuple(-B.growth(), StringRef(B.File), StringRef(B.Name));
  });
  blameWorst(Plan);
  sort(Problems, [](const Problem &A, const Problem &B) {
    return A.Message < B.Message;
  });
}

void Survey::rewriteModules(const SurveyPlan &Plan) {
  runInWorkers(
      "rewriting modules", Plan.Modules.size(), Plan.Jobs,
      [&](size_t Task) { return rewriteModule(Plan.Modules[Task], Plan); },
      [&](size_t Task, TaskResult Result) {
        std::string File = asUTF8(Plan.Modules[Task]) + ": ";
        if (!Result)
          return Problems.push_back({Wrong, File + "the pass failed: " +
                                                toString(Result.takeError())});
        json::Object &Fields = *Result->getAsObject();
        if (std::optional<StringRef> Why = Fields.getString("error"))
          return Problems.push_back({BadInput, File + Why->str()});
        ++Modules;
        Functions += decode<int64_t>(Fields["functions"]);
        append_range(Changed,
                     decode<std::vector<ChangedFunction>>(Fields["changed"]));
      });
}

static std::string place(const ChangedFunction &Changed) {
  return Changed.File + ": @" + Changed.Name + ": ";
}

void Survey::compileChanged(const SurveyPlan &Plan) {
  // An even task compiles the old function, and the next the new one.
  std::vector<std::string> Failures(2 * Changed.size());
  runInWorkers(
      "compiling functions", Failures.size(), Plan.Jobs,
      [&](size_t Task) {
        const ChangedFunction &Subject = Changed[Task / 2];
        return toJSON(measure(Task % 2 ? Subject.NewText : Subject.OldText));
      },
      [&](size_t Task, TaskResult Result) {
        ChangedFunction &Subject = Changed[Task / 2];
        if (Result)
          (Task % 2 ? Subject.After : Subject.Before) =
              decode<CodeSize>(*Result);
        else
          Failures[Task] = asUTF8(toString(Result.takeError()));
      });
  for (auto [Position, Subject] : enumerate(Changed)) {
    const std::string &Old = Failures[2 * Position],
                      &New = Failures[2 * Position + 1];
    if (Old.empty() && New.empty())
      continue;
    Subject.IsMeasured = false;
    Subject.Before = Subject.After = {};
    if (Old.empty())
      Problems.push_back(
          {Wrong,
           place(Subject) + "the backend fails only after the rules: " + New});
    else
      Problems.push_back(
          {Success,
           place(Subject) + "the backend fails without the rules: " + Old});
  }
}

void Survey::blameWorst(const SurveyPlan &Plan) {
  size_t Longer = count_if(Changed, [](const ChangedFunction &Subject) {
    return Subject.growth() > 0;
  });
  runInWorkers(
      "reducing regressions", std::min<size_t>(Longer, Plan.Worst), Plan.Jobs,
      [&](size_t Task) { return blame(Changed[Task].OldText, Plan.Pass); },
      [&](size_t Task, TaskResult Result) {
        if (Result)
          Changed[Task].Blamed = decode<std::optional<Blame>>(*Result);
        else
          Problems.push_back(
              {Success, place(Changed[Task]) + "cannot reduce it: " +
                            asUTF8(toString(Result.takeError()))});
      });
}

} // namespace lanefold
