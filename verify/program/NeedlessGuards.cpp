#include "verify/program/NeedlessGuards.h"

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
                 const std::string &Folder, std::chrono::seconds TimeLimit) {
  auto Note = [&](const Rule &Instance, const char *Kind) {
    return Folder + "/" + cacheKey(Instance) + Kind;
  };
  auto IsNoted = [&](const Rule &Instance, const char *Kind) {
    return !Folder.empty() && sys::fs::exists(Note(Instance, Kind));
  };
  auto Remember = [&](const Rule &Instance, const char *Kind) {
    if (!Folder.empty() && !sys::fs::create_directories(Folder))
      std::ofstream Touched(Note(Instance, Kind));
  };
  for (const std::unique_ptr<Rule> &Instance : Instances)
    if (IsNoted(*Instance, ".unproved"))
      return false;
  const Rule *Unproved = IsNoted(*Instances[0], ".screened")
                             ? nullptr
                             : firstSuspect(Instances, TimeLimit);
  bool Applies = false;
  for (const std::unique_ptr<Rule> &Instance : Instances) {
    if (Unproved)
      break;
    Verdict::Form Found = ProofCache(Folder).prove(*Instance, {TimeLimit}).Kind;
    Applies |= Found == Verdict::Proved;
    if (Found == Verdict::Wrong || Found == Verdict::Undecided)
      Unproved = Instance.get();
  }
  Remember(Unproved ? *Unproved : *Instances[0],
           Unproved ? ".unproved" : ".screened");
  return Applies && !Unproved;
}

void findNeedlessGuards(Program &Rules, ArrayRef<std::string> Files,
                        const std::string &CacheFolder,
                        std::chrono::seconds TimeLimit, Diagnostics &Warnings) {
  constexpr std::chrono::seconds LongestWait(2);
  for (const RuleDeclaration &Declared : Rules.rules())
    if (is_contained(Files, Declared.File->Path))
      lintGuards(
          Declared, Rules,
          [&](ArrayRef<std::unique_ptr<Rule>> Instances) {
            return hold(Instances, CacheFolder,
                        std::min(TimeLimit, LongestWait));
          },
          Warnings);
}

} // namespace lanefold
