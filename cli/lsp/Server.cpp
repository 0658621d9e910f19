// `lsp`: the protocol. Messages are read and answered on the main thread, and
// verdicts arrive on the scheduler's.

#include "cli/lsp/Document.h"
#include "cli/lsp/Lookup.h"
#include "grammar/syntax/Format.h"

#include "llvm/Support/LSP/Transport.h"

#include <map>

using namespace llvm;

namespace lanefold {
namespace {

Status serve();
Command Serve("lsp", "Serve an editor on standard input and output", serve);
ProverOptions Prover(Serve);
cl::list<std::string> ImportFolders("I", cl::Prefix, cl::value_desc("folder"),
                                    cl::desc("Also look for imports here"),
                                    cl::sub(Serve), cl::cat(optionCategory()));

/// For parameters that LLVM's library has no type for, or leaves parts out of.
struct Raw {
  json::Value Is = nullptr;
};
bool fromJSON(const json::Value &From, Raw &Into, json::Path) {
  Into.Is = From;
  return true;
}

/// Any parameters that name a document.
using DocumentParams = lsp::DocumentSymbolParams;
using Reply = lsp::Callback<json::Value>;

class Server {
public:
  explicit Server(lsp::MessageHandler &Client)
      : Publish(Client.outgoingNotification<lsp::PublishDiagnosticsParams>(
            "textDocument/publishDiagnostics")),
        Settle(Client.outgoingNotification<json::Value>("$/lanefold/settled")),
        Refresh(Client.outgoingRequest<json::Value, lsp::NoParams>(
            "workspace/codeLens/refresh",
            [](const json::Value &, Expected<lsp::NoParams> Answer) {
              consumeError(Answer.takeError());
            })),
        Proving(ProofCache(Prover.cacheFolder()),
                std::chrono::seconds(Prover.Timeout), Prover.Jobs) {
    Client.method("initialize", this, &Server::initialize);
    Client.method("shutdown", this, &Server::shutdown);
    Client.notification("textDocument/didOpen", this, &Server::open);
    Client.notification("textDocument/didChange", this, &Server::change);
    Client.notification("textDocument/didSave", this, &Server::save);
    Client.notification("textDocument/didClose", this, &Server::close);
    Client.method("textDocument/hover", this, &Server::hover);
    Client.method("textDocument/definition", this, &Server::define);
    Client.method("textDocument/completion", this, &Server::complete);
    Client.method("textDocument/codeLens", this, &Server::listVerdicts);
    Client.method("textDocument/formatting", this, &Server::format);
  }

  /// Guards all below.
  std::mutex State;
  bool WasShutDown = false;

private:
  void initialize(const Raw &Given, Reply Answer) {
    const json::Object *Part = Given.Is.getAsObject();
    for (StringRef Key : {"capabilities", "workspace", "codeLens"})
      Part = Part ? Part->getObject(Key) : nullptr;
    CanRefresh = Part && Part->getBoolean("refreshSupport") == true;
    Answer(json::Object{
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
             {"documentFormattingProvider", true}}}});
  }

  void shutdown(const lsp::NoParams &, Reply Answer) {
    std::scoped_lock Lock(State);
    WasShutDown = true;
    Documents.clear();
    Answer(nullptr);
  }

  void publish(const lsp::URIForFile &URI, const Document &Open) {
    lsp::PublishDiagnosticsParams Found(URI, Open.Version);
    Found.diagnostics = Open.diagnostics();
    Publish(Found);
    if (CanRefresh)
      Refresh(nullptr, ++Requests);
    if (Open.isSettled())
      Settle(json::Object{
          {"uri", URI}, {"version", Open.Version}, {"proofs", Open.NewClaims}});
  }

  void analyze(const lsp::URIForFile &URI, Document &Open) {
    auto Heard = [this, URI](StringRef Key, Verdict Found) {
      std::scoped_lock Lock(State);
      if (auto Still = Documents.find(URI);
          Still != Documents.end() &&
          Still->second.record(Key, std::move(Found)))
        publish(URI, Still->second);
    };
    Proving.add(Open.update(
        std::make_shared<Snapshot>(URI.file(), Open.Text, *&ImportFolders),
        Heard));
    publish(URI, Open);
  }

  void open(const lsp::DidOpenTextDocumentParams &Given) {
    std::scoped_lock Lock(State);
    Document &Open = Documents[Given.textDocument.uri];
    Open.Text = Given.textDocument.text;
    Open.Version = Given.textDocument.version;
    analyze(Given.textDocument.uri, Open);
  }

  void change(const lsp::DidChangeTextDocumentParams &Given) {
    std::scoped_lock Lock(State);
    auto Found = Documents.find(Given.textDocument.uri);
    if (Found == Documents.end() ||
        failed(lsp::TextDocumentContentChangeEvent::applyTo(
            Given.contentChanges, Found->second.Text)))
      return;
    Found->second.Version = Given.textDocument.version;
    analyze(Found->first, Found->second);
  }

  /// The other open files may import the one that was saved.
  void save(const DocumentParams &Given) {
    std::scoped_lock Lock(State);
    for (auto &[URI, Open] : Documents)
      if (URI != Given.textDocument.uri)
        analyze(URI, Open);
  }

  void close(const DocumentParams &Given) {
    std::scoped_lock Lock(State);
    Documents.erase(Given.textDocument.uri);
    Publish({Given.textDocument.uri, 0});
  }

  void answer(const lsp::TextDocumentIdentifier &About, Reply &Answer,
              function_ref<json::Value(const Document &)> Work) {
    std::scoped_lock Lock(State);
    if (auto Found = Documents.find(About.uri); Found != Documents.end())
      Answer(Work(Found->second));
    else
      Answer(make_error<lsp::LSPError>(
          ("'" + About.uri.file() + "' is not open").str(),
          lsp::ErrorCode::InvalidParams));
  }

  void hover(const lsp::TextDocumentPositionParams &Given, Reply Answer) {
    answer(
        Given.textDocument, Answer, [&](const Document &Open) -> json::Value {
          Lookup Here(Open.snapshot(), Given.position);
          lsp::Hover Shown(Open.snapshot().rangeOf(Here.word()));
          std::string &Text = Shown.contents.value = Here.describe();
          for (auto [Position, Each] : enumerate(Open.snapshot().Subjects))
            if (Each.Claims[0]->Name.data() == Here.word().data())
              Text += ("`" + Here.word() + "`: " + Open.status(Position)).str();
          return Text.empty() ? nullptr : json::Value(Shown);
        });
  }

  void define(const lsp::TextDocumentPositionParams &Given, Reply Answer) {
    answer(Given.textDocument, Answer, [&](const Document &Open) {
      json::Array Places;
      for (StringRef Name :
           Lookup(Open.snapshot(), Given.position).definitions())
        if (std::optional<lsp::Location> Place = Open.snapshot().locate(Name))
          // LLVM's JSON for a Location would only refer to its URI.
          Places.push_back(json::Object{{"uri", Place->uri.uri().str()},
                                        {"range", Place->range}});
      return Places;
    });
  }

  void complete(const lsp::TextDocumentPositionParams &Given, Reply Answer) {
    answer(Given.textDocument, Answer, [&](const Document &Open) {
      return lsp::CompletionList{
          false, Lookup(Open.snapshot(), Given.position).completions()};
    });
  }

  void listVerdicts(const DocumentParams &Given, Reply Answer) {
    answer(Given.textDocument, Answer, [](const Document &Open) {
      json::Array Lenses;
      for (auto [Position, Each] : enumerate(Open.snapshot().Subjects))
        Lenses.push_back(json::Object{
            {"range", Open.snapshot().rangeOf(Each.Claims[0]->Name)},
            {"command",
             json::Object{{"title", Open.status(Position)}, {"command", ""}}}});
      return Lenses;
    });
  }

  void format(const DocumentParams &Given, Reply Answer) {
    answer(Given.textDocument, Answer, [](const Document &Open) {
      StringRef Text = Open.snapshot().File->Text;
      // Errors of type do not matter here, so the snapshot's will not do.
      Diagnostics Errors;
      std::vector<Syntax> Declarations = parse(Text, Errors);
      json::Array Edits;
      if (Errors.errorCount())
        return Edits;
      if (std::string Tidy = formatRules(Text, Declarations); Tidy != Text)
        Edits.push_back(lsp::TextEdit{Open.snapshot().rangeOf(Text), Tidy});
      return Edits;
    });
  }

  lsp::OutgoingNotification<lsp::PublishDiagnosticsParams> Publish;
  lsp::OutgoingNotification<json::Value> Settle;
  lsp::OutgoingRequest<json::Value> Refresh;
  bool CanRefresh = false;
  int64_t Requests = 0;
  std::map<lsp::URIForFile, Document> Documents;
  Scheduler Proving;
};

Status serve() {
  // An editor's name for a file that has not been saved yet.
  lsp::URIForFile::registerSupportedScheme("untitled");
  lsp::JSONTransport Transport(stdin, outs());
  lsp::MessageHandler Client(Transport);
  Server Serving(Client);
  consumeError(Transport.run(Client));
  // Proofs may still be running, and nobody wants them any more.
  std::scoped_lock Lock(Serving.State);
  std::_Exit(Serving.WasShutDown ? 0 : 1);
}

} // namespace
} // namespace lanefold
