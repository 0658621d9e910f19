// Proves claims in the background. Each is first given a moment, and if that is
// not enough it starts again in a slower tier. Every tier has its own threads,
// so no number of slow proofs keeps a quick one waiting for long.

#ifndef LANEFOLD_CLI_LSP_SCHEDULER_H
#define LANEFOLD_CLI_LSP_SCHEDULER_H

#include "verify/Cache.h"

#include <array>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>

namespace lanefold {

struct Job {
  /// Keeps alive the text that it points into, until Done has run.
  std::shared_ptr<const Transform> Claim;
  /// Called on a proving thread, unless the job was cancelled.
  std::function<void(Verdict)> Done;
  std::atomic<bool> Cancelled = false;
};

/// Its threads never end, since a query cannot be interrupted. So it must last
/// as long as the process.
class Scheduler {
public:
  /// Threads is 0 for one on each core.
  Scheduler(ProofCache Cache, std::chrono::milliseconds TimeLimit,
            unsigned Threads);

  /// Ahead of all that wait: the latest edit is the one being looked at.
  void add(llvm::ArrayRef<std::shared_ptr<Job>> Jobs);

private:
  struct Tier {
    std::chrono::milliseconds TimeLimit;
    std::deque<std::shared_ptr<Job>> Waiting;
    std::condition_variable Changed;
  };

  void add(Tier &To, llvm::ArrayRef<std::shared_ptr<Job>> Jobs);
  [[noreturn]] void work(Tier &On);

  ProofCache Cache;
  std::mutex Queues;
  /// The quickest first.
  std::array<Tier, 3> Tiers;
};

} // namespace lanefold

#endif
