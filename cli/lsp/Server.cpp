// `lsp`: what each message does. Messages are answered on the main thread, and
// verdicts arrive on the scheduler's.

#include "cli/lsp/Connection.h"
#include "cli/lsp/Document.h"
#include "cli/lsp/Lookup.h"
#include "cli/lsp/QuickFix.h"
#include "grammar/syntax/Format.h"

#include <functional>
#include <map>

using namespace llvm;

namespace lanefold {
namespace {

Status serve();
Command Serve("lsp", "Serve an editor on standard input and output", serve);
ProverOptions Prover(Serve);
ListOption ImportFolders(Serve, "I", "Also look for imports here", cl::Prefix,
                         cl::value_desc("folder"));

/// What any of our messages about a document may hold. A URI is only a name,
/// which goes back to the client as it came.
struct DocumentParams {
  std::string URI, Text;
  int64_t Version = 0;
  lsp::Position Cursor;
  lsp::Range Selection;
  std::vector<lsp::TextDocumentContentChangeEvent> Changes;
};

bool fromJSON(const json::Value &From, DocumentParams &Into, json::Path At) {
  json::ObjectMapper Params(From, At);
  if (!Params)
    return false;
  const json::Value *Named = From.getAsObject()->get("textDocument");
  if (!Named) {
    At.field("textDocument").report("missing value");
    return false;
  }
  json::ObjectMapper File(*Named, At.field("textDocument"));
  return File && File.map("uri", Into.URI) &&
         File.mapOptional("text", Into.Text) &&
         File.mapOptional("version", Into.Version) &&
         Params.mapOptional("position", Into.Cursor) &&
         Params.mapOptional("range", Into.Selection) &&
         Params.mapOptional("contentChanges", Into.Changes);
}

json::Value hover(const Document &Open, lsp::Position Cursor) {
  Lookup Here(Open.snapshot(), Cursor);
  lsp::Hover Shown(Open.snapshot().rangeOf(Here.word()));
  std::string &Text = Shown.contents.value = Here.describe();
  for (auto [Position, Declared] : enumerate(Open.snapshot().Subjects))
    if (Declared.Claims[0]->Name.data() == Here.word().data())
      Text += ("`" + Here.word() + "`: " + Open.status(Position)).str();
  return Text.empty() ? nullptr : json::Value(Shown);
}

json::Value definitions(const Document &Open, lsp::Position Cursor) {
  json::Array Places;
  for (StringRef Name : Lookup(Open.snapshot(), Cursor).definitions())
    if (std::optional<std::string> URI = Open.snapshot().uriOf(Name))
      Places.push_back(json::Object{{"uri", *URI},
                                    {"range", Open.snapshot().rangeOf(Name)}});
  return Places;
}

json::Value completions(const Document &Open, lsp::Position Cursor) {
  return lsp::CompletionList{false,
                             Lookup(Open.snapshot(), Cursor).completions()};
}

json::Value verdicts(const Document &Open, lsp::Position) {
  json::Array Lenses;
  for (auto [Position, Declared] : enumerate(Open.snapshot().Subjects))
    Lenses.push_back(json::Object{
        {"range", Open.snapshot().rangeOf(Declared.Claims[0]->Name)},
        {"command",
         json::Object{{"title", Open.status(Position)}, {"command", ""}}}});
  return Lenses;
}

json::Value formatting(const Document &Open, lsp::Position) {
  StringRef Text = Open.snapshot().File->Text;
  // Errors of type do not matter here, so the snapshot's will not do.
  Diagnostics Errors;
  std::vector<Syntax> Declarations = parse(Text, Errors);
  json::Array Edits;
  if (Errors.errorCount())
    return Edits;
  // The snapshot's text may have other line ends than the editor's.
  if (std::string Tidy = formatRules(Text, Declarations);
      Tidy != StringRef(Open.Text).take_back(Text.size()))
    Edits.push_back(lsp::TextEdit{Open.snapshot().rangeOf(Text), Tidy});
  return Edits;
}

class Server {
public:
  explicit Server(Connection &Client)
      : Client(Client),
        Proving(ProofCache(Prover.cacheFolder()),
                std::chrono::seconds(Prover.Timeout), Prover.Jobs) {
    Client.Requests["initialize"] = std::bind_front(&Server::initialize, this);
    Client.Requests["shutdown"] = [this](const json::Value &) {
      Documents.clear();
      return json::Value(nullptr);
    };
    onNotification("textDocument/didOpen", &Server::open);
    onNotification("textDocument/didChange", &Server::change);
    onNotification("textDocument/didSave", &Server::save);
    onNotification("textDocument/didClose", &Server::close);
    onRequest("textDocument/hover", hover);
    onRequest("textDocument/definition", definitions);
    onRequest("textDocument/completion", completions);
    onRequest("textDocument/codeLens", verdicts);
    onRequest("textDocument/formatting", formatting);
    Client.Requests["textDocument/codeAction"] = decoding(
        "textDocument/codeAction", std::bind_front(&Server::codeActions, this));
  }

private:
  static Connection::Handler
  decoding(StringRef Method,
           std::function<Connection::Answer(const DocumentParams &)> Work) {
    return [Method, Work = std::move(Work)](
               const json::Value &Params) -> Connection::Answer {
      auto Given = lsp::MessageHandler::parse<DocumentParams>(Params, Method,
                                                              "parameters");
      return Given ? Work(*Given) : Given.takeError();
    };
  }

  void onNotification(StringRef Method,
                      void (Server::*Work)(const DocumentParams &)) {
    Client.Notifications[Method] =
        decoding(Method, [this, Work](const DocumentParams &Given) {
          (this->*Work)(Given);
          return json::Value(nullptr);
        });
  }

  void onRequest(StringRef Method,
                 json::Value (*Work)(const Document &, lsp::Position)) {
    Client.Requests[Method] = decoding(
        Method,
        [this, Work](const DocumentParams &Given) -> Connection::Answer {
          if (auto Found = Documents.find(Given.URI); Found != Documents.end())
            return Work(Found->second, Given.Cursor);
          return notOpen(Given.URI);
        });
  }

  static Error notOpen(const std::string &URI) {
    return protocolError(lsp::ErrorCode::InvalidParams,
                         "'" + URI + "' is not open");
  }

  /// The search starts only when it is asked for, and holds nothing up.
  Connection::Answer codeActions(const DocumentParams &Given) {
    auto Found = Documents.find(Given.URI);
    if (Found == Documents.end())
      return notOpen(Given.URI);
    Document &Open = Found->second;
    for (auto [Position, Declared] : enumerate(Open.snapshot().Subjects)) {
      lsp::Range Whole = Open.snapshot().rangeOf(Declared.Claims[0]->Where);
      std::optional<size_t> Claim = Open.wrongClaim(Position);
      if (!Claim || Whole.end.line < Given.Selection.start.line ||
          Given.Selection.end.line < Whole.start.line)
        continue;
      std::shared_future<json::Array> &Fixes = Open.QuickFixes[Position];
      if (!Fixes.valid())
        Fixes = std::async(
            std::launch::deferred,
            [URI = Given.URI, Text = Open.Text, Position = Position, Claim] {
              Snapshot Own(URI, Text, *&ImportFolders);
              return quickFixes(Own, URI, Position, *Claim);
            });
      Client.answerLater([Fixes] { return json::Array(Fixes.get()); });
      break;
    }
    return json::Array();
  }

  json::Value initialize(const json::Value &Params) {
    const json::Object *Part = Params.getAsObject();
    for (StringRef Key : {"capabilities", "workspace", "codeLens"})
      Part = Part ? Part->getObject(Key) : nullptr;
    CanRefresh = Part && Part->getBoolean("refreshSupport") == true;
    return json::Object{
        {"serverInfo", json::Object{{"name", "lanefold"}}},
        {"capabilities",
         json::Object{
             {"textDocumentSync",
              json::Object{
                  {"openClose", true},
                  {"change", static_cast<int>(lsp::TextDocumentSyncKind::Full)},
                  {"save", true}}},
             {"hoverProvider", true},
             {"definitionProvider", true},
             {"completionProvider", json::Object{}},
             {"codeLensProvider", json::Object{}},
             {"codeActionProvider",
              json::Object{{"codeActionKinds", json::Array{"quickfix"}}}},
             {"documentFormattingProvider", true}}}};
  }

  void publish(const std::string &URI, const Document &Open) {
    Client.notify("textDocument/publishDiagnostics",
                  json::Object{{"uri", URI},
                               {"version", Open.Version},
                               {"diagnostics", Open.diagnostics()}});
    if (CanRefresh)
      Client.request("workspace/codeLens/refresh");
    if (Open.isSettled())
      Client.notify("$/lanefold/settled",
                    json::Object{{"uri", URI},
                                 {"version", Open.Version},
                                 {"proofs", Open.NewClaims}});
  }

  void analyze(const std::string &URI, Document &Open) {
    auto Notify = [this, URI](StringRef Key, Verdict Found) {
      std::scoped_lock Held(Client.Lock);
      if (auto Still = Documents.find(URI);
          Still != Documents.end() &&
          Still->second.record(Key, std::move(Found)))
        publish(URI, Still->second);
    };
    Proving.add(Open.update(
        std::make_shared<Snapshot>(URI, Open.Text, *&ImportFolders), Notify));
    publish(URI, Open);
  }

  void open(const DocumentParams &Given) {
    Document &Open = Documents[Given.URI];
    Open.Text = Given.Text;
    Open.Version = Given.Version;
    analyze(Given.URI, Open);
  }

  void change(const DocumentParams &Given) {
    auto Found = Documents.find(Given.URI);
    if (Found == Documents.end())
      return;
    Document &Open = Found->second;
    for (const lsp::TextDocumentContentChangeEvent &Change : Given.Changes) {
      size_t Start = 0, End = Open.Text.size();
      if (Change.range) {
        Start = offsetOf(Open.Text, Change.range->start);
        End = std::max(Start, offsetOf(Open.Text, Change.range->end));
      }
      Open.Text.replace(Start, End - Start, Change.text);
    }
    Open.Version = Given.Version;
    analyze(Given.URI, Open);
  }

  /// The other open files may import the one that was saved.
  void save(const DocumentParams &Given) {
    for (auto &[URI, Open] : Documents)
      if (URI != Given.URI)
        analyze(URI, Open);
  }

  void close(const DocumentParams &Given) {
    Documents.erase(Given.URI);
    Client.notify(
        "textDocument/publishDiagnostics",
        json::Object{{"uri", Given.URI}, {"diagnostics", json::Array{}}});
  }

  Connection &Client;
  bool CanRefresh = false;
  /// By URI.
  std::map<std::string, Document> Documents;
  Scheduler Proving;
};

Status serve() {
  // A file that has not been saved yet may have a path all the same.
  lsp::URIForFile::registerSupportedScheme("untitled");
  Connection Client;
  Server Serving(Client);
  bool WasShutDown = Client.run();
  // Proofs may still be running, and nobody wants them any more.
  std::scoped_lock Held(Client.Lock);
  std::_Exit(WasShutDown ? 0 : 1);
}

} // namespace
} // namespace lanefold
