#include "cli/impact/Workers.h"

#include "cli/Command.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/Threading.h"

#include <cstring>
#include <list>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace lanefold {
namespace {

constexpr unsigned SecondsForTask = 600;

/// Reads the number of a task, and answers with a line of JSON, until the
/// parent hangs up. Last words are a line that starts with `!`.
[[noreturn]] void serve(int Socket, function_ref<json::Value(size_t)> Work) {
  // LLVM's handlers would print a stack, and remove the parent's files.
  sys::unregisterHandlers();
  raw_fd_ostream Parent(Socket, false);
  install_fatal_error_handler(
      [](void *Stream, const char *Reason, bool) {
        auto &Out = *static_cast<raw_fd_ostream *>(Stream);
        Out << "!" << StringRef(Reason).trim().split('\n').first << "\n";
        Out.flush();
        std::_Exit(1);
      },
      &Parent);
  for (size_t Task; read(Socket, &Task, sizeof Task) == sizeof Task;) {
    alarm(SecondsForTask);
    Parent << Work(Task) << "\n";
    Parent.flush();
    alarm(0);
  }
  std::_Exit(0);
}

class Worker {
public:
  explicit Worker(function_ref<json::Value(size_t)> Work) {
    int Ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, Ends) || (Process = fork()) < 0)
      reportFatalUsageError("cannot start a process: " +
                            Twine(sys::StrError()));
    close(Ends[Process ? 1 : 0]);
    if (!Process)
      serve(Ends[1], Work);
    Socket = Ends[0];
  }
  Worker(const Worker &) = delete;
  ~Worker() {
    // Later workers hold copies of the socket, so closing would not end it.
    shutdown(Socket, SHUT_RDWR);
    close(Socket);
    if (Process)
      waitpid(Process, nullptr, 0);
  }

  void assign(size_t Next) {
    Task = Next;
    send(Socket, &Task, sizeof Task, MSG_NOSIGNAL);
  }

  /// Waits for the whole answer. After an error the worker is gone.
  TaskResult answer() {
    std::string Line;
    while (!StringRef(Line).ends_with("\n")) {
      char Bytes[sys::fs::DefaultReadChunkSize];
      ssize_t Size =
          sys::RetryAfterSignal(-1, read, Socket, &Bytes[0], sizeof Bytes);
      if (Size <= 0)
        return createStringError(causeOfDeath());
      Line.append(Bytes, Size);
    }
    if (Line[0] == '!')
      return createStringError(StringRef(Line).drop_front().drop_back());
    return json::parse(Line);
  }

  int Socket;
  size_t Task = 0;

private:
  std::string causeOfDeath() {
    int Exit = 0;
    waitpid(std::exchange(Process, 0), &Exit, 0);
    if (!WIFSIGNALED(Exit))
      return "exit status " + std::to_string(WEXITSTATUS(Exit));
    if (WTERMSIG(Exit) == SIGALRM)
      return "no result in " + std::to_string(SecondsForTask) + " s";
    return strsignal(WTERMSIG(Exit));
  }

  pid_t Process = 0;
};

} // namespace

void runInWorkers(StringRef Activity, size_t Count, unsigned Jobs,
                  function_ref<json::Value(size_t)> Work,
                  function_ref<void(size_t, TaskResult)> Done) {
  unsigned Cores = hardware_concurrency(Jobs).compute_thread_count();
  std::list<Worker> Busy;
  for (size_t Next = 0; Next < Count || !Busy.empty();) {
    while (Next < Count && Busy.size() < Cores)
      Busy.emplace_back(Work).assign(Next++);
    std::vector<pollfd> Sockets;
    for (const Worker &Running : Busy)
      Sockets.push_back({Running.Socket, POLLIN, 0});
    progress() << Activity << ": " << Next - Busy.size() << " of " << Count;
    poll(Sockets.data(), Sockets.size(), -1);
    progress() << EraseLine;

    auto Running = Busy.begin();
    for (const pollfd &Polled : Sockets) {
      auto Ready = Running++;
      if (!Polled.revents)
        continue;
      size_t Task = Ready->Task;
      TaskResult Result = Ready->answer();
      if (Result && Next < Count)
        Ready->assign(Next++);
      else
        Busy.erase(Ready);
      Done(Task, std::move(Result));
    }
  }
}

} // namespace lanefold
