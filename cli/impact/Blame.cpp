#include "cli/impact/Blame.h"

#include "cli/impact/MachineCode.h"
#include "cli/impact/Modules.h"
#include "cli/impact/Reduce.h"

#include "llvm/Support/DebugCounter.h"

#include <numeric>

using namespace llvm;

namespace lanefold {
namespace {

constexpr StringRef CounterName = "lanefold-rewrite";
constexpr int64_t Unlimited = INT32_MAX;

struct Rewritten {
  std::string Text;
  std::vector<std::string> Fired;
  /// Those that were wanted, whether or not they were allowed.
  int64_t Rewrites;
};

/// Runs the pass, and lets it make only its first Limit rewrites.
Rewritten rewrite(StringRef Extracted, const PassInPlugin &Pass,
                  int64_t Limit = Unlimited) {
  Extract Read(Extracted);
  LoadedPass Loaded = cantFail(LoadedPass::load(Pass.Path, Pass.Name));
  DebugCounter &Counters = DebugCounter::instance();
  DebugCounter::CounterInfo *Counter = Counters.getCounterInfo(CounterName);
  if (!Counter)
    reportFatalUsageError("the plugin has no debug counter");
  // LLVM takes no range of one number, and no empty one.
  Counters.push_back(CounterName.str() + (Limit > 1 ? "=0-" : "=") +
                     std::to_string(Limit ? Limit - 1 : Unlimited));
  DebugCounter::setCounterState(*Counter, {0, 0});
  PassRun Run = Loaded.run(Read.function());
  return {extractFunction(Read.function()), std::move(Run.Fired),
          DebugCounter::getCounterState(*Counter).Count};
}

int64_t length(StringRef Extracted) { return measure(Extracted).Instructions; }

} // namespace

json::Value toJSON(const Blame &Found) {
  return json::Object{{"rewrite", Found.Rewrite},
                      {"rules", Found.Rules},
                      {"before", Found.Before},
                      {"after", Found.After},
                      {"reproducer", Found.Reproducer}};
}

bool fromJSON(const json::Value &From, Blame &Found, json::Path At) {
  json::ObjectMapper Fields(From, At);
  return Fields && Fields.map("rewrite", Found.Rewrite) &&
         Fields.map("rules", Found.Rules) &&
         Fields.map("before", Found.Before) &&
         Fields.map("after", Found.After) &&
         Fields.map("reproducer", Found.Reproducer);
}

std::optional<Blame> blame(StringRef Extracted, const PassInPlugin &Pass) {
  Rewritten Short = rewrite(Extracted, Pass, 0),
            Long = rewrite(Extracted, Pass);
  Blame Found{0, {}, length(Short.Text), length(Long.Text), {}};
  if (Found.After <= Found.Before)
    return std::nullopt;

  // Bisects for the rewrite at which half of the growth is passed.
  int64_t Half = std::midpoint(Found.Before, Found.After);
  for (int64_t High = Long.Rewrites; High - Found.Rewrite > 1;) {
    int64_t Middle = std::midpoint(Found.Rewrite, High);
    Rewritten Partly = rewrite(Extracted, Pass, Middle);
    int64_t Length = length(Partly.Text);
    bool IsPast = Length > Half;
    (IsPast ? High : Found.Rewrite) = Middle;
    (IsPast ? Found.After : Found.Before) = Length;
    (IsPast ? Long : Short) = std::move(Partly);
  }
  for (const std::string &Rule : drop_begin(Long.Fired, Short.Fired.size()))
    if (!is_contained(Found.Rules, Rule))
      Found.Rules.push_back(Rule);

  auto GetsLonger = [&](StringRef Candidate) {
    Rewritten Result = rewrite(Candidate, Pass);
    return (Found.Rules.empty() ||
            is_contained(Result.Fired, Found.Rules[0])) &&
           length(Result.Text) > length(Candidate);
  };
  Found.Reproducer =
      reduce(GetsLonger(Short.Text) ? Short.Text : Extracted.str(), GetsLonger);
  return Found;
}

} // namespace lanefold
