#include "cli/lsp/Scheduler.h"

#include "llvm/Support/Threading.h"

#include <thread>

using namespace llvm;

namespace lanefold {

constexpr std::chrono::milliseconds Moment(300), While(5000);

Scheduler::Scheduler(ProofCache Cache, std::chrono::milliseconds TimeLimit,
                     unsigned Threads)
    : Cache(std::move(Cache)), Lanes{{{std::min(Moment, TimeLimit)},
                                      {std::min(While, TimeLimit)},
                                      {TimeLimit}}} {
  unsigned Count = hardware_concurrency(Threads).compute_thread_count();
  for (unsigned Started = 0; Started < Count; ++Started)
    for (Lane &Each : Lanes)
      std::thread([this, &Each] { work(Each); }).detach();
}

void Scheduler::add(ArrayRef<std::shared_ptr<Job>> Jobs) {
  add(Lanes[0], Jobs);
}

void Scheduler::add(Lane &To, ArrayRef<std::shared_ptr<Job>> Jobs) {
  std::scoped_lock Lock(Queues);
  std::erase_if(To.Waiting,
                [](const auto &Each) -> bool { return Each->Cancelled; });
  To.Waiting.insert(To.Waiting.begin(), Jobs.begin(), Jobs.end());
  To.Changed.notify_all();
}

std::shared_ptr<Job> Scheduler::take(Lane &From) {
  std::unique_lock Lock(Queues);
  From.Changed.wait(Lock, [&] { return !From.Waiting.empty(); });
  std::shared_ptr<Job> Next = std::move(From.Waiting.front());
  From.Waiting.pop_front();
  return Next;
}

void Scheduler::work(Lane &On) {
  while (true) {
    std::shared_ptr<Job> Next = take(On);
    if (Next->Cancelled)
      continue;
    auto Start = std::chrono::steady_clock::now();
    Verdict Found = Cache.prove(*Next->Claim, {On.TimeLimit, &Next->Cancelled});
    if (Next->Cancelled)
      continue;
    if (On.TimeLimit < Lanes.back().TimeLimit &&
        Found.Is == Verdict::Undecided &&
        std::chrono::steady_clock::now() - Start >= On.TimeLimit)
      add(*std::next(&On), Next);
    else
      Next->Done(std::move(Found));
  }
}

} // namespace lanefold
