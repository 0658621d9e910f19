"""A small editor: it drives `lanefold lsp` over the real protocol."""

import json
import subprocess
from collections.abc import Callable
from typing import Any


class Client:
    """Has one file open."""

    def __init__(self, command: list[str]) -> None:
        self.server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.document = {"uri": ""}
        self.version = 1
        self.requests = 0
        self.diagnostics: list[Any] = []
        self.proofs: int | None = None

    def start(self, uri: str, text: str) -> "Client":
        self.request("initialize", capabilities={})
        self.notify("initialized")
        self.open(uri, text)
        return self

    def open(self, uri: str, text: str) -> None:
        self.document = {"uri": uri}
        opened = {**self.document, "languageId": "lanefold", "version": 1, "text": text}
        self.notify("textDocument/didOpen", textDocument=opened)

    def send(self, **message: Any) -> None:
        assert self.server.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def receive(self) -> Any:
        assert self.server.stdout
        header = self.server.stdout.readline()
        if not header:
            raise EOFError("the server has ended")
        self.server.stdout.readline()
        message = json.loads(self.server.stdout.read(int(header.split(b":")[1])))
        params = message.get("params") or {}
        if (params.get("uri"), params.get("version")) == (self.document["uri"], self.version):
            self.diagnostics = params.get("diagnostics", self.diagnostics)
            self.proofs = params.get("proofs")
        return message

    def notify(self, method: str, **params: Any) -> None:
        self.send(method=method, params=params)

    def request(self, method: str, **params: Any) -> Any:
        return self.response(method, **params)["result"]

    def response(self, method: str, **params: Any) -> Any:
        self.requests += 1
        self.send(id=self.requests, method=method, params=params)
        while (message := self.receive()).get("id") != self.requests or "method" in message:
            pass
        return message

    def ask(self, feature: str, **params: Any) -> Any:
        return self.request(f"textDocument/{feature}", textDocument=self.document, **params)

    def change(self, text: str, **where: Any) -> None:
        self.version += 1
        self.diagnostics, self.proofs = [], None
        self.notify(
            "textDocument/didChange",
            textDocument={**self.document, "version": self.version},
            contentChanges=[{"text": text, **where}],
        )

    def wait(self, done: Callable[[], bool] = lambda: False) -> None:
        """Returns when `done` holds, or when every verdict is in."""
        while self.proofs is None and not done():
            self.receive()

    def errors(self) -> list[Any]:
        return [each for each in self.diagnostics if each["severity"] == 1]

    def close(self) -> int:
        self.request("shutdown")
        self.notify("exit")
        self.server.communicate()
        return self.server.returncode
