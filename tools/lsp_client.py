"""An editor without a screen: pygls's client with a real `learn lsp`, for the tests and the benchmark."""

import asyncio
import re
import sys
from pathlib import Path
from typing import Union

from lsprotocol import types
from pygls.lsp.client import LanguageClient

_UNITS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}


class Editor:
    """It works out positions by encoding the text, and so shares no code with the server."""

    def __init__(self, encoding: str = "utf-16", patience: float = 120, **process: object) -> None:
        self._loop, self._client = asyncio.new_event_loop(), LanguageClient("test", "1")
        # lsprotocol takes a code action that has a command for a bare command.
        converter = self._client.protocol._converter
        converter.register_structure_hook(
            Union[types.Command, types.CodeAction],  # noqa: UP007
            lambda found, _type: converter.structure(found, types.CodeAction),
        )
        self._encoding, self._patience, self._arrived = encoding, patience, asyncio.Event()
        self.texts: dict[Path, str] = {}
        self._versions: dict[str, int] = {}
        self.published: dict[str, types.PublishDiagnosticsParams] = {}
        self.messages: list[types.ShowMessageParams] = []

        @self._client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def _published(params: types.PublishDiagnosticsParams) -> None:
            self.published[params.uri] = params
            self._arrived.set()

        @self._client.feature(types.WINDOW_SHOW_MESSAGE)
        def _shown(params: types.ShowMessageParams) -> None:
            self.messages.append(params)

        self._loop.run_until_complete(self._client.start_io(sys.executable, "-m", "plainlearn", "lsp", **process))
        general = types.GeneralClientCapabilities(position_encodings=[encoding])
        self.ask(types.INITIALIZE, types.InitializeParams(types.ClientCapabilities(general=general)))
        self._client.initialized(types.InitializedParams())

    def quit(self) -> None:
        self.ask(types.SHUTDOWN, None)
        self._client.exit(None)
        self._loop.run_until_complete(self._client.stop())
        self._loop.close()

    def traceback(self) -> str:
        """What the server has logged, after it has told of a failure."""
        return self._loop.run_until_complete(asyncio.wait_for(self._client._server.stderr.read(1 << 16), 5)).decode()

    def ask(self, method: str, params: object):
        async def request():
            return await asyncio.wait_for(self._client.protocol.send_request_async(method, params), self._patience)

        return self._loop.run_until_complete(request())

    def until(self, holds) -> None:
        async def wait() -> None:
            while not holds():
                self._arrived.clear()
                await self._arrived.wait()

        self._loop.run_until_complete(asyncio.wait_for(wait(), self._patience))

    def diagnostics(self, path: Path) -> list[types.Diagnostic]:
        """Those for the latest text."""
        uri = path.as_uri()
        self.until(lambda: uri in self.published and self.published[uri].version == self._versions[uri])
        return list(self.published[uri].diagnostics)

    def _next_version(self, path: Path) -> int:
        self._versions[path.as_uri()] = self._versions.get(path.as_uri(), 0) + 1
        return self._versions[path.as_uri()]

    def open(self, path: Path, text: str | None = None) -> Path:
        self.texts[path] = path.read_bytes().decode() if text is None else text
        item = types.TextDocumentItem(path.as_uri(), "markdown", self._next_version(path), self.texts[path])
        self._client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        return path

    def splice(self, path: Path, start: int, end: int, text: str) -> None:
        change = types.TextDocumentContentChangePartial(self.range(path, start, end), text)
        self.texts[path] = self.texts[path][:start] + text + self.texts[path][end:]
        document = types.VersionedTextDocumentIdentifier(self._next_version(path), path.as_uri())
        self._client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def replace(self, path: Path, old: str, new: str) -> None:
        self.splice(path, start := self.texts[path].index(old), start + len(old), new)

    def save(self, path: Path) -> None:
        path.write_bytes(self.texts[path].encode())
        self.published.pop(path.as_uri(), None)
        self._client.text_document_did_save(types.DidSaveTextDocumentParams(_named(path)))

    def close(self, path: Path) -> None:
        del self.texts[path]
        self._client.text_document_did_close(types.DidCloseTextDocumentParams(_named(path)))

    def _length(self, text: str) -> int:
        codec, size = _UNITS[self._encoding]
        return len(text.encode(codec)) // size

    def position(self, path: Path, offset: int) -> types.Position:
        lines = re.split(r"\r\n?|\n", self.texts[path][:offset])
        return types.Position(len(lines) - 1, self._length(lines[-1]))

    def range(self, path: Path, start: int, end: int) -> types.Range:
        return types.Range(self.position(path, start), self.position(path, end))

    def offset(self, path: Path, position: types.Position) -> int:
        start = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", self.texts[path]))][position.line]
        codec, size = _UNITS[self._encoding]
        return start + len(self.texts[path][start:].encode(codec)[: position.character * size].decode(codec))

    def text_in(self, path: Path, range_: types.Range) -> str:
        return self.texts[path][self.offset(path, range_.start) : self.offset(path, range_.end)]

    def hover(self, path: Path, at: str) -> str | None:
        position = self.position(path, self.texts[path].index(at))
        found = self.ask(types.TEXT_DOCUMENT_HOVER, types.HoverParams(_named(path), position))
        return found and found.contents.value

    def hints(self, path: Path) -> list[types.InlayHint]:
        whole = self.range(path, 0, len(self.texts[path]))
        return list(self.ask(types.TEXT_DOCUMENT_INLAY_HINT, types.InlayHintParams(_named(path), whole)) or ())

    def symbols(self, path: Path) -> list[types.DocumentSymbol]:
        return list(self.ask(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, types.DocumentSymbolParams(_named(path))) or ())

    def completions(self, path: Path, after: str) -> dict[str, types.TextEdit]:
        position = self.position(path, self.texts[path].index(after) + len(after))
        found = self.ask(types.TEXT_DOCUMENT_COMPLETION, types.CompletionParams(_named(path), position))
        return {item.label: item.text_edit for item in found.items} if found else {}

    def actions(self, path: Path, selected: str) -> list[types.CodeAction]:
        range_ = self.range(path, start := self.texts[path].index(selected), start + len(selected))
        params = types.CodeActionParams(_named(path), range_, types.CodeActionContext([]))
        return list(self.ask(types.TEXT_DOCUMENT_CODE_ACTION, params) or ())

    def do(self, path: Path, selected: str, title: str) -> None:
        """Take the first code action whose title starts so."""
        offered = self.actions(path, selected)
        action = next((each for each in offered if each.title.startswith(title)), None)
        assert action, [each.title for each in offered]
        for edit in reversed(action.edit.changes[path.as_uri()]) if action.edit else ():
            self.splice(path, self.offset(path, edit.range.start), self.offset(path, edit.range.end), edit.new_text)
        if command := action.command:
            # The new diagnostics may arrive together with the reply, so the old ones go first.
            self.diagnostics(path)
            del self.published[path.as_uri()]
            self.ask(types.WORKSPACE_EXECUTE_COMMAND, types.ExecuteCommandParams(command.command, command.arguments))


def _named(path: Path) -> types.TextDocumentIdentifier:
    return types.TextDocumentIdentifier(path.as_uri())
