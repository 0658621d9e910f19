#include "cli/NeedlessGuards.h"

#include "grammar/analysis/Lint.h"
#include "verify/Cache.h"
#include "verify/Screen.h"

#include "llvm/Support/FileSystem.h"

#include <fstream>

using namespace llvm;

namespace lanefold {

/// Nearly every guard is needed, so that answer is the one made cheap: it takes
/// one small query, and an empty file beside the proofs remembers it.
static bool hold(ArrayRef<std::unique_ptr<Rule>> Instances,
                 const ProverOptions &Options) {
  std::string Folder = Options.cacheFolder();
  constexpr unsigned MostSeconds = 2;
  std::chrono::seconds TimeLimit(
      std::min<unsigned>(Options.Timeout, MostSeconds));
  auto Note = [&](const Rule &Of, const char *Kind) {
    return Folder + "/" + fingerprint(Of) + Kind;
  };
  auto IsNoted = [&](const Rule &Of, const char *Kind) {
    return !Folder.empty() && sys::fs::exists(Note(Of, Kind));
  };
  auto Remember = [&](const Rule &Of, const char *Kind) {
    if (!Folder.empty() && !sys::fs::create_directories(Folder))
      std::ofstream Touched(Note(Of, Kind));
  };
  if (any_of(Instances,
             [&](const auto &Each) { return IsNoted(*Each, ".unproved"); }))
    return false;
  const Rule *Unproved = IsNoted(*Instances[0], ".screened")
                             ? nullptr
                             : firstSuspect(Instances, TimeLimit);
  bool Applies = false;
  for (const std::unique_ptr<Rule> &Each : Instances) {
    if (Unproved)
      break;
    Verdict::Kind Found = ProofCache(Folder).prove(*Each, {TimeLimit}).Is;
    Applies |= Found == Verdict::Proved;
    if (Found == Verdict::Wrong || Found == Verdict::Undecided)
      Unproved = Each.get();
  }
  Remember(Unproved ? *Unproved : *Instances[0],
           Unproved ? ".unproved" : ".screened");
  return Applies && !Unproved;
}

void findNeedlessGuards(Inputs &Loaded, ArrayRef<std::string> Files,
                        const ProverOptions &Options) {
  for (const RuleDeclaration &Declared : Loaded.Rules.rules())
    if (is_contained(Files, Declared.File->Path))
      lintGuards(
          Declared, Loaded.Rules,
          [&](ArrayRef<std::unique_ptr<Rule>> Instances) {
            return hold(Instances, Options);
          },
          Loaded.Errors);
}

} // namespace lanefold
