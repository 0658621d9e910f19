#include "cli/lsp/Scheduler.h"

#include "llvm/Support/Threading.h"

#include <thread>

using namespace llvm;

namespace lanefold {

constexpr std::chrono::milliseconds Moment(300);

Scheduler::Scheduler(ProofCache Cache, std::chrono::milliseconds TimeLimit,
                     unsigned Threads)
    : Cache(std::move(Cache)), Quick{std::min(Moment, TimeLimit)},
      Slow{TimeLimit} {
  unsigned Count = hardware_concurrency(Threads).compute_thread_count();
  for (unsigned Started = 0; Started < Count; ++Started)
    for (Lane *Each : {&Quick, &Slow})
      std::thread([this, Each] { work(*Each); }).detach();
}

void Scheduler::add(ArrayRef<std::shared_ptr<Job>> Jobs) { add(Quick, Jobs); }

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
    if (&On == &Quick && Found.Is == Verdict::Undecided &&
        std::chrono::steady_clock::now() - Start >= On.TimeLimit)
      add(Slow, Next);
    else
      Next->Done(std::move(Found));
  }
}

} // namespace lanefold
