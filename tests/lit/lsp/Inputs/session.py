"""Editing sessions: `session.py NAME FOLDER` runs one."""

import itertools
import re
import signal
import sys
from pathlib import Path

from lsp_client import Client

RULES = """\
# Wraps around.
fn wrapped(k, n) = k >= n ? k - n : k

rule same_operand {
  shuffle(a, a, m)
  => shuffle(a, poison, [wrapped(k, len(a)) for k in m])
}

rule sink for op in {add, sub} {
  op(shuffle(a, poison, m), shuffle(b, poison, m))
  => shuffle(op(a, b), poison, m)
}
"""
WRONG = RULES.replace("op(a, b)", "op(b, a)")
folder = Path(sys.argv[2])


def start(text, *options, uri=(folder / "mine é.rules").as_uri()):
    return Client(["lanefold", "lsp", "--no-cache", *options]).start(uri, text)


def place(text, mark):
    """The position of the `|` in mark, in UTF-16 units."""
    lines = re.split("\r\n|\r|\n", text[: text.index(mark.replace("|", "")) + mark.index("|")])
    return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}


def verdicts(client):
    return [lens["command"]["title"] for lens in client.ask("codeLens")]


def edit(client, text):
    client.change(text)
    client.wait()
    return client.diagnostics


def break_and_mend():
    client = start(RULES)
    client.wait()
    assert (client.diagnostics, client.proofs) == ([], 3)
    assert verdicts(client) == ["proved", "proved"]

    [error] = edit(client, WRONG)
    assert error["message"].startswith("rule 'sink' with op = sub is wrong"), error
    assert "\n  pattern " in error["message"] and "@tgt(" in error["message"], error
    assert error["range"]["start"] == place(WRONG, "|=> shuffle(op")
    assert client.proofs == 2
    assert verdicts(client) == ["proved", "wrong"]

    # The error moves with its rule, and nothing is proved again.
    [moved] = edit(client, "\n\n" + WRONG)
    assert moved["range"]["start"]["line"] == error["range"]["start"]["line"] + 2
    assert client.proofs == 0

    assert edit(client, RULES) == []
    assert verdicts(client) == ["proved", "proved"]

    # Editing a function proves the rules that call it.
    [error] = edit(client, RULES.replace("k - n :", "n - 1 :"))
    assert "rule 'same_operand' is wrong" in error["message"] and client.proofs == 1, error
    assert client.close() == 0


def quick_fixes():
    text = RULES + "\nrule both {\n  select(c: <_ x i1>, a, false) => and(c, a)\n}\n"
    client = start(text)
    client.wait()

    def actions(mark):
        cursor = place(text, mark)
        return client.ask("codeAction", range={"start": cursor, "end": cursor})

    assert actions("rule |sink") == []
    fixes = actions("|=> and")
    assert [fix["title"] for fix in fixes] == ["Add 'if never_poison(a)'", "Freeze 'a'"], fixes
    for fix in fixes:
        [[change]] = fix["edit"]["changes"].values()
        lines = text.split("\n")
        first, last = change["range"]["start"], change["range"]["end"]
        line = lines[first["line"]]
        lines[first["line"]] = (
            line[: first["character"]] + change["newText"] + line[last["character"] :]
        )
        assert edit(client, "\n".join(lines)) == []
        assert verdicts(client) == ["proved"] * 3


def errors():
    text = RULES.replace("a, a, m)", "a, a, m") + 'rule r { abs(a) if has_feature("é😀") and nope => a }'
    client = start(text)
    client.wait()
    syntax, name = client.errors()
    assert syntax["range"]["start"] == place(text, "|=> shuffle(a, poison, ["), syntax
    assert name["range"] == {"start": place(text, "|nope"), "end": place(text, "nope|")}, name
    assert verdicts(client) == ["proved"]

    [lint] = edit(client, "rule idle { sub(a, b) => sub(a, b) }")
    assert lint["severity"] == 2 and "changes nothing" in lint["message"], lint
    [unreadable] = edit(client, "\0")
    assert "is not UTF-8 text" in unreadable["message"]
    assert client.ask("hover", position={"line": 9, "character": 9}) is None
    assert client.close() == 0


def imports():
    other = folder / "other.rules"
    other.write_text("\nfn same(k) = nope(k)\n")
    text = 'import "other.rules"\nrule r { shuffle(a, a, m) => shuffle(a, a, [same(k) for k in m]) }'
    client = start(text)
    client.wait()
    assert "other.rules:2: no operation or function is named 'nope'" in client.errors()[0]["message"]

    other.write_text("\nfn same(k) = k\n")
    client.proofs = None
    client.notify("textDocument/didSave", textDocument={"uri": other.as_uri()})
    client.wait()
    assert client.errors() == []
    for mark, line in ("|same(k)", 1), ("oth|er.rules", 0):
        [found] = client.ask("definition", position=place(text, mark))
        assert (found["uri"], found["range"]["start"]["line"]) == (other.as_uri(), line), found
    assert client.close() == 0


def lookups():
    client = start(RULES)
    client.wait()
    for mark, expected in {
        "shuffle(|a, a": "a: <n2 x T1>",
        "poison, [wrapped(k, len(|a": "a: <n2 x T1>",
        "for k in |m": "m: mask of a <n1 x T1>",
        "[wrapped(|k": "k: integer",
        "[wrap|ped": "fn wrapped(k, n) = k >= n ? k - n : k\n```\nWraps around.",
        "|shuffle(a, a": "shuffle(<n2 x T1>, <n2 x T1>, mask) -> <n1 x T1>",
        "=> |shuffle": "lane i = m[i] == -1 ? poison",
        "shuffle(|op": "for op in {add, sub}",
        "{add, |sub": "value = a - b",
        "|len(a)": "The number of lanes",
        "rule |sink": "`sink`: proved",
    }.items():
        shown = client.ask("hover", position=place(RULES, mark))
        assert shown and expected in shown["contents"]["value"], (mark, shown)
    assert client.ask("hover", position=place(RULES, "# Wr|aps")) is None

    for mark, target in {
        "op(a, |b)": "shuffle(|b",
        "[wrapped(|k": "for |k in",
        "[|wrapped": "fn |wrapped",
        "k - |n": "(k, |n)",
        "shuffle(|op": "for |op",
    }.items():
        [found] = client.ask("definition", position=place(RULES, mark))
        assert found["range"]["start"] == place(RULES, target), (mark, found)
    [found] = client.ask("definition", position=place(RULES, "|shuffle(a, a"))
    lines = Path(found["uri"].removeprefix("file://")).read_text().splitlines()
    assert lines[found["range"]["start"]["line"]].startswith("op shuffle("), found

    unfinished = RULES + "rule new { insert(vector, _, const where_to) if "
    edit(client, unfinished)
    items = client.ask("completion", position=place(unfinished, "where_to) if |"))["items"]
    labels = {item["label"] for item in items}
    assert {"vector", "where_to", "wrapped", "pshufb", "len", "nsw", "float_binary"} <= labels
    assert not {"b", "new"} & labels
    assert client.ask("formatting", options={}) == []

    edit(client, RULES.replace("\n  ", "\n"))
    assert [each["newText"] for each in client.ask("formatting", options={})] == [RULES]
    assert client.close() == 0


def other_schemes():
    for uri in "untitled:Untitled-1", "git:/a/b.rules?%7B%22ref%22%7D", "vscode-vfs://host/b.rules":
        client = start('import "lanefold/common.rules"\n\n' + WRONG, uri=uri)
        client.wait()
        [error] = client.errors()
        assert error["message"].startswith("rule 'sink' with op = sub is wrong"), error
        assert edit(client, RULES) == []
        [found] = client.ask("definition", position=place(RULES, "[|wrapped"))
        assert (found["uri"], found["range"]["start"]) == (uri, place(RULES, "fn |wrapped")), found
        assert client.close() == 0


def line_ends():
    def ending_in(ends, text):
        cycle = itertools.cycle(ends)
        return re.sub("\n", lambda _: next(cycle), text)

    (folder / "old.rules").write_bytes(b"\r\rfn same(k) = (\r")
    client = start("")
    for mark, ends in ("", ["\r"]), ("", ["\r\n"]), ("\ufeff", ["\r", "\r\n", "\n"]):
        text = mark + ending_in(ends, WRONG)
        [error] = edit(client, text)
        assert error["range"]["start"] == place(text, "|=> shuffle(op"), error
        [found] = client.ask("definition", position=place(text, "op(|b, a)"))
        assert found["range"]["start"] == place(text, "shuffle(|b"), found
        shown = client.ask("hover", position=place(text, "[wrap|ped"))
        assert shown["contents"]["value"].endswith("Wraps around.\n"), shown
        [change] = client.ask("formatting", options={})
        whole = {"start": {"line": 0, "character": len(mark)}, "end": {"line": 12, "character": 0}}
        assert change == {"range": whole, "newText": WRONG}, change

        client.change("a, b", range={"start": place(text, "op(|b, a)"), "end": place(text, "op(b, a|)")})
        client.wait()
        assert client.diagnostics == []

        # A syntax error costs only its own declaration.
        edit(client, mark + ending_in(ends, RULES.replace("a, a, m)", "a, a, m")))
        assert len(client.errors()) == 1 and verdicts(client) == ["proved"]
    [error] = edit(client, 'import "old.rules"')
    assert "old.rules:3: expected an expression" in error["message"], error
    assert client.close() == 0


def life_cycle():
    def refusals():
        """The next message is each refusal, so the notification had no effect."""
        client.open("untitled:dropped", "nonsense")
        for method in "textDocument/codeLens", "shutdown", "no/such":
            client.send(id=0, method=method, params={"textDocument": client.document})
            yield client.receive()["error"]["code"]

    not_initialized, invalid_request, no_method, invalid_params = -32002, -32600, -32601, -32602
    client = Client(["lanefold", "lsp", "--no-cache"])
    assert set(refusals()) == {not_initialized}
    client.request("initialize", capabilities={})
    error = client.response("textDocument/codeLens", textDocument=client.document)["error"]
    assert error == {"code": invalid_params, "message": "'untitled:dropped' is not open"}
    assert client.response("textDocument/hover")["error"]["code"] == invalid_params
    assert client.response("initialize", capabilities={})["error"]["code"] == invalid_request
    assert client.response("no/such")["error"]["code"] == no_method
    assert client.request("shutdown") is None
    assert set(refusals()) == {invalid_request}
    client.notify("exit")
    assert client.server.wait() == 0

    client = Client(["lanefold", "lsp", "--no-cache"])
    client.notify("exit")
    assert client.server.wait() == 1


def slow_proofs():
    """More slow proofs than threads, and still an edit is answered and the server ends."""
    slow = "".join(
        f"rule slow{n} {{ add(mul(and(a: i{n}, b), or(a, b)), mul(sub(a, and(a, b)), sub(b, and(a, b)))) => mul(a, b) }}\n"
        for n in (62, 63, 64)
    )
    client = start(slow + RULES, "-j1", "--timeout=600")
    client.change(slow + WRONG)
    client.wait(client.errors)
    assert "rule 'sink' with op = sub is wrong" in client.errors()[0]["message"]
    assert verdicts(client)[:3] == ["proving..."] * 3
    assert client.close() == 0


signal.alarm(120)
globals()[sys.argv[1]]()
