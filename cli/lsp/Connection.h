// JSON-RPC on the standard streams, and the protocol's life cycle. LLVM's
// MessageHandler knows no life cycle, and its parameters allow only the URIs
// of files.

#ifndef LANEFOLD_CLI_LSP_CONNECTION_H
#define LANEFOLD_CLI_LSP_CONNECTION_H

#include "llvm/Support/LSP/Transport.h"

#include <mutex>

namespace lanefold {

class Connection {
public:
  using Answer = llvm::Expected<llvm::json::Value>;
  using Handler = std::function<Answer(const llvm::json::Value &Params)>;

  /// Serves until `exit` or the end of the input. Returns whether the client
  /// had asked for a shutdown.
  bool run();

  void notify(llvm::StringRef Method, llvm::json::Value Params);
  /// The client's response is ignored.
  void request(llvm::StringRef Method);

  /// For the handler of a request: its answer comes from Work, which runs on a
  /// thread of its own and without the lock.
  void answerLater(std::function<llvm::json::Value()> Work) {
    Later = std::move(Work);
  }

  /// By method. A notification's answer goes nowhere.
  llvm::StringMap<Handler> Requests, Notifications;
  /// Held while a handler runs. Any other thread must hold it to send.
  std::mutex Lock;

private:
  void reply(const llvm::json::Value &Id, Answer Found);
  /// Returns false for `exit`.
  bool receive(llvm::StringRef Text);
  Answer answer(llvm::StringRef Method, const llvm::json::Value &Params);

  enum : uint8_t { Uninitialized, Serving, ShutDown } Phase = Uninitialized;
  llvm::lsp::JSONTransport Transport{stdin, llvm::outs()};
  int64_t RequestsSent = 0;
  std::function<llvm::json::Value()> Later;
};

llvm::Error protocolError(llvm::lsp::ErrorCode Code,
                          const llvm::Twine &Message);

} // namespace lanefold

#endif
