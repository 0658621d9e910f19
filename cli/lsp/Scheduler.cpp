#include "cli/lsp/Scheduler.h"

#include "llvm/Support/Threading.h"

#include <thread>

using namespace llvm;

namespace lanefold {

constexpr std::chrono::milliseconds FirstLimit(300), SecondLimit(5000);

Scheduler::Scheduler(ProofCache Cache, std::chrono::milliseconds TimeLimit,
                     unsigned Threads)
    : Cache(std::move(Cache)), Tiers{{{std::min(FirstLimit, TimeLimit)},
                                      {std::min(SecondLimit, TimeLimit)},
                                      {TimeLimit}}} {
  unsigned Count = hardware_concurrency(Threads).compute_thread_count();
  for (unsigned Started = 0; Started < Count; ++Started)
    for (Tier &Served : Tiers)
      std::thread([this, &Served] { work(Served); }).detach();
}

void Scheduler::add(ArrayRef<std::shared_ptr<Job>> Jobs) {
  add(Tiers[0], Jobs);
}

void Scheduler::add(Tier &To, ArrayRef<std::shared_ptr<Job>> Jobs) {
  std::scoped_lock Lock(Queues);
  std::erase_if(To.Waiting,
                [](const auto &Queued) -> bool { return Queued->Cancelled; });
  To.Waiting.insert(To.Waiting.begin(), Jobs.begin(), Jobs.end());
  To.Changed.notify_all();
}

void Scheduler::work(Tier &On) {
  while (true) {
    std::unique_lock Lock(Queues);
    On.Changed.wait(Lock, [&] { return !On.Waiting.empty(); });
    std::shared_ptr<Job> Next = std::move(On.Waiting.front());
    On.Waiting.pop_front();
    Lock.unlock();
    if (Next->Cancelled)
      continue;
    auto Start = std::chrono::steady_clock::now();
    Verdict Found = Cache.prove(*Next->Claim, {On.TimeLimit, &Next->Cancelled});
    if (Next->Cancelled)
      continue;
    if (On.TimeLimit < Tiers.back().TimeLimit &&
        Found.Kind == Verdict::Undecided &&
        std::chrono::steady_clock::now() - Start >= On.TimeLimit)
      add(*std::next(&On), Next);
    else
      Next->Done(std::move(Found));
  }
}

} // namespace lanefold
