#include "verify/smt/Context.h"

#include "verify/smt/Heap.h"

#include <future>
#include <thread>

using namespace std::chrono_literals;

namespace lanefold {

static Z3_context newContext() {
  [[maybe_unused]] static const bool Configured = [] {
    Z3_global_param_set("memory_max_size", "3000");
    return true;
  }();
  [[maybe_unused]] thread_local const bool Prepared = (prepareHeap(), true);
  Z3_config Config = Z3_mk_config();
  Z3_context Context = Z3_mk_context(Config);
  Z3_del_config(Config);
  Z3_set_error_handler(Context, [](Z3_context Failed, Z3_error_code Code) {
    throw GaveUp{std::string("the solver failed: ") +
                 Z3_get_error_msg(Failed, Code)};
  });
  return Context;
}

SmtContext::SmtContext(Deadline Until) : Until(Until), Raw(newContext()) {}

SmtContext::~SmtContext() { Z3_del_context(Raw); }

void SmtContext::checkClock() const {
  if (Until.isCancelled())
    throw GaveUp{"the proof was cancelled"};
  if (Until.hasPassed())
    throw GaveUp{"the solver ran out of time after " +
                 std::to_string(Until.Limit.count()) + " ms"};
}

Z3_lbool SmtContext::supervise(std::function<Z3_lbool()> Query) {
  constexpr auto PollInterval = 20ms, TimeToStop = 100ms;
  std::packaged_task<Z3_lbool()> Task(std::move(Query));
  std::future<Z3_lbool> Result = Task.get_future();
  std::thread Worker([Task = std::move(Task),
                      KeptAlive = shared_from_this()]() mutable { Task(); });
  while (Result.wait_for(PollInterval) == std::future_status::timeout) {
    if (!Until.hasPassed())
      continue;
    Z3_interrupt(Raw);
    if (Result.wait_for(TimeToStop) == std::future_status::timeout) {
      Abandoned = true;
      Worker.detach();
    } else {
      Worker.join();
    }
    checkClock();
  }
  Worker.join();
  return Result.get();
}

} // namespace lanefold
