#include "verify/ProveAll.h"

#include "llvm/Support/Threading.h"

#include <mutex>
#include <thread>

using namespace llvm;

namespace lanefold {

std::vector<Verdict> proveAll(ArrayRef<const Transform *> Rules,
                              const ProofCache &Cache,
                              const ProofOptions &Options, unsigned Jobs,
                              function_ref<void(size_t)> Progress,
                              function_ref<void()> Meanwhile) {
  std::vector<Verdict> Verdicts(Rules.size());
  std::atomic<size_t> Next = 0;
  size_t Done = 0;
  std::mutex Reporting;
  auto Work = [&] {
    for (size_t Mine = Next++; Mine < Rules.size(); Mine = Next++) {
      Verdicts[Mine] = Cache.prove(*Rules[Mine], Options);
      std::scoped_lock Lock(Reporting);
      if (Progress)
        Progress(++Done);
    }
  };
  size_t Threads =
      std::min<size_t>(hardware_concurrency(Jobs).compute_thread_count(),
                       Rules.size() + static_cast<bool>(Meanwhile));
  std::vector<std::jthread> Helpers;
  while (Helpers.size() + 1 < Threads)
    Helpers.emplace_back(Work);
  if (Meanwhile)
    Meanwhile();
  Work();
  Helpers.clear();
  return Verdicts;
}

} // namespace lanefold
