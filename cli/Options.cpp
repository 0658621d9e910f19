// The options that several commands share.

#include "cli/Pipeline.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace lanefold {

InputOptions::InputOptions(Command &Owner)
    : Files(Owner, "", "FILE...", cl::Positional, cl::OneOrMore),
      ImportFolders(Owner, "I", "Also look for imports here", cl::Prefix,
                    cl::value_desc("folder")) {}

ProverOptions::ProverOptions(Command &Owner)
    : Jobs(Owner, "j", "Proofs to run at once (default: all cores)",
           cl::Prefix),
      Timeout(Owner, "timeout", "Time for one proof (default: 60)",
              cl::init(60), cl::value_desc("seconds")),
      CacheFolder(Owner, "cache",
                  "Where to keep proofs (default: ~/.cache/lanefold)",
                  cl::value_desc("folder")),
      NoCache(Owner, "no-cache", "Prove everything again, and keep nothing") {}

std::string ProverOptions::cacheFolder() const {
  SmallString<128> Folder(CacheFolder);
  if (Folder.empty() && sys::path::cache_directory(Folder))
    sys::path::append(Folder, "lanefold");
  return NoCache ? "" : Folder.str().str();
}

Status ProverOptions::run(Proofs &Claims,
                          function_ref<void()> Meanwhile) const {
  auto Show = [&](size_t Done, size_t Total) {
    progress() << ("\rproving: " + Twine(Done) + " of " + Twine(Total)).str();
  };
  Claims.prove(ProofCache(cacheFolder()), {std::chrono::seconds(Timeout)}, Jobs,
               Show, Meanwhile);
  progress() << EraseLine;
  constexpr Status ByVerdict[] = {Success, Wrong, Wrong, Undecided};
  Status Worst = Success;
  for (const Subject &Judged : Claims.subjects())
    Worst = worse(Worst, ByVerdict[Judged.outcome()]);
  return Worst;
}

} // namespace lanefold
