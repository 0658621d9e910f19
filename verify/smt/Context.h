// A Z3 context that keeps to a deadline. Z3 does not look at its own timer in
// every loop, so long work runs on another thread, and is left behind with the
// context if it does not stop when asked.

#ifndef LANEFOLD_VERIFY_SMT_CONTEXT_H
#define LANEFOLD_VERIFY_SMT_CONTEXT_H

#include "verify/smt/Smt.h"

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>

namespace lanefold {

struct Deadline {
  /// Cancelled, if given, ends the time once it is true.
  Deadline(std::chrono::milliseconds Limit, const std::atomic<bool> *Cancelled)
      : Limit(Limit), When(std::chrono::steady_clock::now() + Limit),
        Cancelled(Cancelled) {}

  bool isCancelled() const { return Cancelled && *Cancelled; }
  bool hasPassed() const {
    return isCancelled() || std::chrono::steady_clock::now() >= When;
  }

  std::chrono::milliseconds Limit;
  std::chrono::steady_clock::time_point When;
  const std::atomic<bool> *Cancelled;
};

class SmtContext : public std::enable_shared_from_this<SmtContext> {
public:
  explicit SmtContext(Deadline Until);
  ~SmtContext();
  SmtContext(const SmtContext &) = delete;
  SmtContext &operator=(const SmtContext &) = delete;

  Z3_context raw() const { return Raw; }

  /// Takes a counted reference to one of Z3's objects.
  template <typename Object>
  std::shared_ptr<Object> own(Object *Made,
                              void (*Retain)(Z3_context, Object *),
                              void (*Release)(Z3_context, Object *)) {
    Retain(Raw, Made);
    return {Made, [Release, Self = shared_from_this()](Object *Owned) {
              if (!Self->Abandoned)
                Release(Self->Raw, Owned);
            }};
  }

  /// Throws GaveUp once the time is up.
  void checkClock() const;
  /// Runs Query until the time is up. It may outlive the call, so it must
  /// capture nothing but Z3's own objects.
  Z3_lbool supervise(std::function<Z3_lbool()> Query);

  Deadline Until;

private:
  Z3_context Raw;
  /// Another thread may still be at work in it.
  bool Abandoned = false;
};

} // namespace lanefold

#endif
