#include "cli/NeedlessGuards.h"

#include "grammar/Lint.h"
#include "verify/Cache.h"
#include "verify/Screen.h"

#include "llvm/Support/FileSystem.h"

#include <fstream>

using namespace llvm;

namespace lanefold {

/// Nearly every guard is needed, so that answer is the one made cheap: it takes
/// one small query, and an empty file beside the proofs remembers it.
static bool hold(ArrayRef<std::unique_ptr<Rule>> Instances,
                 const std::string &Folder) {
  auto Marker = [&](const Rule &Of) {
    return Folder + "/" + fingerprint(Of) + ".unproved";
  };
  if (!Folder.empty() && any_of(Instances, [&](const auto &Each) {
        return sys::fs::exists(Marker(*Each));
      }))
    return false;
  const Rule *Unproved = firstSuspect(Instances);
  for (const std::unique_ptr<Rule> &Each : Instances)
    if (!Unproved &&
        !is_contained(
            {Verdict::Proved, Verdict::NeverApplies},
            ProofCache(Folder).prove(*Each, {std::chrono::seconds(2)}).Is))
      Unproved = Each.get();
  if (Unproved && !Folder.empty())
    std::ofstream Touched(Marker(*Unproved));
  return !Unproved;
}

void findNeedlessGuards(Inputs &Loaded, ArrayRef<std::string> Files,
                        const Proofs &Done, const ProverOptions &Options) {
  auto OfRules = make_filter_range(Done.subjects(), [](const Subject &Each) {
    return Each.Is == Subject::OfRule;
  });
  for (auto [Declared, Proved] : zip(Loaded.Rules.rules(), OfRules))
    if (Proved.outcome() == Verdict::Proved &&
        is_contained(Files, Declared.File->Path))
      lintGuards(
          Declared, Loaded.Rules,
          [&](ArrayRef<std::unique_ptr<Rule>> Instances) {
            return hold(Instances, Options.cacheFolder());
          },
          Loaded.Errors);
}

} // namespace lanefold
