#include "cli/lsp/Connection.h"

#include <thread>

using namespace llvm;
using lsp::ErrorCode;

namespace lanefold {

Error protocolError(ErrorCode Code, const Twine &Message) {
  return make_error<lsp::LSPError>(Message.str(), Code);
}

bool Connection::run() {
  lsp::JSONTransportInputOverFile Input(stdin);
  for (std::string Text; !Input.isEndOfInput() && !Input.hasError();)
    if (succeeded(Input.readMessage(Text)) && !receive(Text))
      break;
  return Phase == ShutDown;
}

bool Connection::receive(StringRef Text) {
  std::scoped_lock Held(Lock);
  Expected<json::Value> Parsed = json::parse(Text);
  if (!Parsed) {
    Transport.reply(nullptr, protocolError(ErrorCode::ParseError,
                                           toString(Parsed.takeError())));
    return true;
  }
  json::Object Message;
  if (json::Object *Fields = Parsed->getAsObject())
    Message = std::move(*Fields);
  json::Value Params = std::move(Message["params"]);
  const json::Value *Id = Message.get("id");
  std::optional<StringRef> Method = Message.getString("method");
  if (!Method) {
    if (!Message.get("result") && !Message.get("error"))
      Transport.reply(Id ? *Id : nullptr,
                      protocolError(ErrorCode::InvalidRequest,
                                    "the message names no method"));
    return true;
  }
  if (Id)
    reply(*Id, answer(*Method, Params));
  else if (Phase == Serving && Notifications.contains(*Method))
    logAllUnhandledErrors(Notifications[*Method](Params).takeError(), errs(),
                          *Method + ": ");
  return Id || *Method != "exit";
}

void Connection::reply(const json::Value &Id, Answer Found) {
  if (!Found || !Later)
    return Transport.reply(Id, std::move(Found));
  std::thread([this, Id, Work = std::exchange(Later, nullptr)] {
    json::Value Result = Work();
    std::scoped_lock Held(Lock);
    Transport.reply(Id, std::move(Result));
  }).detach();
}

Connection::Answer Connection::answer(StringRef Method,
                                      const json::Value &Params) {
  if (Phase == ShutDown)
    return protocolError(ErrorCode::InvalidRequest,
                         "the server has been shut down");
  if (Method == "initialize") {
    if (std::exchange(Phase, Serving) == Serving)
      return protocolError(ErrorCode::InvalidRequest,
                           "the server is initialized already");
  } else if (Phase == Uninitialized) {
    return protocolError(ErrorCode::ServerNotInitialized,
                         "the first request must be 'initialize'");
  } else if (Method == "shutdown") {
    Phase = ShutDown;
  }
  if (!Requests.contains(Method))
    return protocolError(ErrorCode::MethodNotFound,
                         "no method is named '" + Method + "'");
  return Requests[Method](Params);
}

void Connection::notify(StringRef Method, json::Value Params) {
  Transport.notify(Method, std::move(Params));
}

void Connection::request(StringRef Method) {
  Transport.call(Method, nullptr, ++RequestsSent);
}

} // namespace lanefold
