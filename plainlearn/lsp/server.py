"""The protocol: which buffers are ours, when their diagnostics go out, and who answers each request."""

import asyncio
import logging
import os
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.protocol import LanguageServerProtocol, lsp_method
from pygls.uris import to_fs_path

from plainlearn import __version__, history
from plainlearn.lsp import commands, completion, showing
from plainlearn.lsp.actions import FIX, REWRITE, code_actions
from plainlearn.lsp.buffer import Buffer
from plainlearn.lsp.diagnostics import Diagnoser, diagnostic
from plainlearn.lsp.open_workspace import OpenWorkspace
from plainlearn.workspace.errors import LearnError, cause_of
from plainlearn.workspace.media import media_type
from plainlearn.workspace.paths import PRIVATE_FOLDER, SETTINGS_FILE, Workspace

# In seconds: the wait for more changes of one burst; the pause in typing after which closed files get their turn;
# and the time between two looks at what other programs have changed.
_BURST, _PAUSE, _POLL = 0.002, 0.4, 3.0
_log = logging.getLogger(__name__)


class _Protocol(LanguageServerProtocol):
    @lsp_method(types.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: types.DidChangeTextDocumentParams) -> Iterator[Any]:
        """Without pygls's copy of the text, which `Buffer` replaces."""
        yield self.fm.features[types.TEXT_DOCUMENT_DID_CHANGE], (params,), None


class _Served:
    """A workspace, and what the editor has yet to hear about it."""

    def __init__(self, root: Path) -> None:
        self.opened = OpenWorkspace(root)
        self.diagnoser = Diagnoser(self.opened)
        # The buffers that were changed, and whether files on disk may have been.
        self.waiting: set[str] = set()
        self.has_new_files = True
        # What is left to do in pauses, and the state of the index and the day that it started from.
        self.chores: Iterator[None] | None = None
        self.revision: object = None
        self.published: dict[str, list[types.Diagnostic]] = {}


class Server:
    """`usual` is the workspace that `learn` would use here, which needs no settings file to be known as one."""

    def __init__(self, usual: Path) -> None:
        self._usual = Workspace(usual)
        self._served: dict[Path, _Served] = {}
        self._open: dict[str, tuple[_Served, str]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._last_change = 0.0
        self._told: set[str] = set()
        self._editor = LanguageServer("plainlearn", __version__, protocol_cls=_Protocol)
        on = self._on
        on(types.TEXT_DOCUMENT_DID_OPEN, self._did_open)
        on(types.TEXT_DOCUMENT_DID_CHANGE, self._did_change)
        on(types.TEXT_DOCUMENT_DID_SAVE, self._did_save)
        on(types.TEXT_DOCUMENT_DID_CLOSE, self._did_close)
        on(types.WORKSPACE_DID_CHANGE_WATCHED_FILES, self._files_changed)
        on(types.WORKSPACE_SYMBOL, self._workspace_symbols)
        on(types.TEXT_DOCUMENT_HOVER, self._asking(showing.hover, "position"))
        on(types.TEXT_DOCUMENT_INLAY_HINT, self._asking(showing.inlay_hints, "range"))
        on(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, self._asking(showing.symbols_in))
        kinds, triggers = types.CodeActionOptions([FIX, REWRITE]), types.CompletionOptions(completion.TRIGGERS)
        on(types.TEXT_DOCUMENT_CODE_ACTION, self._code_actions, kinds)
        on(types.TEXT_DOCUMENT_COMPLETION, self._asking(completion.completions, "position"), triggers)
        for name in commands.NAMES:
            self._editor.command(name)(self._command(name))

    def serve(self) -> int:
        signal.signal(signal.SIGTERM, lambda *_given: self._stop())
        # The protocol has the output to itself, whatever a library prints.
        output = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        try:
            self._editor.start_io(stdout=output)
        finally:
            for served in self._served.values():
                served.opened.close()
        return 0

    def _stop(self) -> None:
        """An ordinary exit would wait for the thread that reads the input."""
        for served in self._served.values():
            served.opened.files.close()
        os._exit(0)

    def _on(self, method: str, handler: Callable[[Any], Any], options: object = None) -> None:
        def guarded(params: Any) -> Any:
            with self._guard():
                return handler(params)

        self._editor.feature(method, options)(guarded)

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """A failure is told once, and the server goes on."""
        try:
            yield
        except Exception as error:
            if not isinstance(error, LearnError | OSError):
                _log.exception("while serving the editor")
            if (cause := cause_of(error)) not in self._told:
                self._told.add(cause)
                self._tell(cause, types.MessageType.Error)

    def _tell(self, message: str, type_: types.MessageType) -> None:
        self._editor.window_show_message(types.ShowMessageParams(type_, str(message)))

    def _workspace_of(self, folder: Path) -> _Served | None:
        for root in (folder, *folder.parents):
            if root == self._usual.root or os.path.isfile(root / SETTINGS_FILE):
                self._served[root] = self._served.get(root) or _Served(root)
                return self._served[root]
        return None

    def _did_open(self, params: types.DidOpenTextDocumentParams) -> None:
        document = params.text_document
        if not document.uri.startswith("file:") or not (given := to_fs_path(document.uri)) or media_type(given):
            return
        path = Path(os.path.realpath(given))
        if not (served := self._workspace_of(path.parent)):
            return
        name = served.opened.name_of(path)
        if not {PRIVATE_FOLDER, ".git"}.isdisjoint(name.split("/")) or name.startswith(f"{history.FOLDER}/"):
            return
        codec = self._editor.workspace.position_codec
        served.opened.buffers[name] = Buffer(document.uri, name, document.text, document.version, codec)
        self._open[document.uri] = served, name
        self._changed(served, name, on_disk=True)

    def _did_change(self, params: types.DidChangeTextDocumentParams) -> None:
        if found := self._open.get(params.text_document.uri):
            served, name = found
            for change in params.content_changes:
                served.opened.buffers[name] = served.opened.buffers[name].changed(change, params.text_document.version)
            served.opened.touched.add(name)
            self._changed(served, name)

    def _did_save(self, params: types.DidSaveTextDocumentParams) -> None:
        if found := self._open.get(params.text_document.uri):
            found[0].opened.touched.discard(found[1])
            found[0].diagnoser.forget_media()
            self._changed(*found, on_disk=True)

    def _did_close(self, params: types.DidCloseTextDocumentParams) -> None:
        if found := self._open.pop(uri := params.text_document.uri, None):
            served, name = found
            self._open = {other: place for other, place in self._open.items() if place != found}
            served.opened.forget(name)
            self._publish(served, uri, [])
            self._changed(served, on_disk=True)

    def _files_changed(self, _params: object) -> None:
        for served in self._served.values():
            served.diagnoser.forget_media()
            self._changed(served, *served.opened.buffers, on_disk=True)

    def _changed(self, served: _Served, *names: str, on_disk: bool = False) -> None:
        served.waiting.update(names)
        served.has_new_files |= on_disk
        served.chores, self._last_change = self._chores(served), time.monotonic()
        self._wake_in(_BURST)

    def _wake_in(self, seconds: float) -> None:
        loop = asyncio.get_running_loop()
        if not self._timer or self._timer.when() > loop.time() + seconds:
            if self._timer:
                self._timer.cancel()
            self._timer = loop.call_later(seconds, self._work)

    def _work(self) -> None:
        """One short piece of it, so that a message never waits long."""
        self._timer, pause = None, self._last_change + _PAUSE - time.monotonic()
        for served in self._served.values():
            with self._guard():
                if served.waiting:
                    names, served.waiting = served.waiting, set()
                    self._diagnose(served, names)
                elif pause <= 0 and served.chores:
                    chores, served.chores = served.chores, None
                    served.chores = chores if next(chores, False) is None else None
                elif pause <= 0 and served.opened.buffers:
                    self._poll(served)
        is_busy = any(served.chores for served in self._served.values())
        self._wake_in(max(pause, _BURST) if is_busy else _POLL)

    def _refresh(self, served: _Served) -> bool:
        """False if the workspace cannot be read at all, as when it has a later format. Its buffers then say why."""
        try:
            served.opened.refresh()
        except LearnError as error:
            for name, buffer in served.opened.buffers.items():
                problem = error.as_problem(name)
                problem = problem if problem.file == name else problem._replace(line=1, message=str(error))
                self._publish(served, buffer.uri, [diagnostic(problem, buffer)], buffer.version, always=True)
            return False
        return True

    def _diagnose(self, served: _Served, names: set[str], always: bool = True) -> bool:
        if is_readable := self._refresh(served):
            buffers = [buffer for name, buffer in served.opened.buffers.items() if name in names]
            for buffer, found in served.diagnoser.of_buffers(buffers):
                self._publish(served, buffer.uri, found, buffer.version, always)
        return is_readable

    def _chores(self, served: _Served) -> Iterator[None]:
        """What one change means for the other files, open or not."""
        opened = served.opened
        if not self._diagnose(served, set(opened.buffers), always=False):
            return
        served.revision = self._revision(served)
        if served.has_new_files:
            self._refresh_hints()
        yield
        yield from served.diagnoser.sweep(anew=served.has_new_files)
        served.has_new_files = False
        closed = {opened.uri_of(name): found for name, found in served.diagnoser.closed_files.items()}
        for uri in {*closed, *served.published} - {buffer.uri for buffer in opened.buffers.values()}:
            self._publish(served, uri, closed.get(uri, []))

    def _revision(self, served: _Served) -> object:
        return served.opened.preview.index.revision(), served.opened.preview.today()

    def _poll(self, served: _Served) -> None:
        with suppress(LearnError):
            served.opened.refresh()
            if self._revision(served) != served.revision or served.diagnoser.has_new_media():
                served.diagnoser.forget_media()
                self._changed(served, on_disk=True)

    def _refresh_hints(self) -> None:
        offered = self._editor.client_capabilities.workspace
        if offered and offered.inlay_hint and offered.inlay_hint.refresh_support:
            self._editor.workspace_inlay_hint_refresh(None)

    def _publish(
        self, served: _Served, uri: str, found: list[types.Diagnostic], version: int | None = None, always: bool = False
    ) -> None:
        if always or served.published.get(uri, []) != found:
            served.published[uri] = found
            self._editor.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, version))

    def _current(self, uri: str) -> tuple[OpenWorkspace, Buffer] | None:
        if not (found := self._open.get(uri)):
            return None
        try:
            found[0].opened.refresh()
        except LearnError:
            return None
        return found[0].opened, found[0].opened.buffers[found[1]]

    def _asking(self, answer: Callable[..., Any], *fields: str) -> Callable[[Any], Any]:
        def handler(params: Any) -> Any:
            current = self._current(params.text_document.uri)
            return current and answer(*current, *(getattr(params, field) for field in fields))

        return handler

    def _code_actions(self, params: types.CodeActionParams) -> list[types.CodeAction] | None:
        if not (current := self._current(params.text_document.uri)):
            return None
        only = tuple(f"{getattr(kind, 'value', kind)}." for kind in params.context.only or ())
        found = code_actions(*current, params.range)
        return [each for each in found if not only or f"{getattr(each.kind, 'value', '')}.".startswith(only)]

    def _workspace_symbols(self, params: types.WorkspaceSymbolParams) -> list[types.SymbolInformation]:
        editor = self._editor.workspace
        for folder in filter(None, (editor.root_path, *map(to_fs_path, editor.folders))):
            self._workspace_of(Path(os.path.realpath(folder)))
        readable = (served.opened for served in self._served.values() if self._refresh(served))
        return [symbol for opened in readable for symbol in showing.symbols_like(opened, params.query)]

    def _command(self, name: str) -> Callable[..., None]:
        def handler(*arguments: Any) -> None:
            if not (arguments and (current := self._current(arguments[0]))):
                return
            try:
                self._tell(commands.run(*current, name, list(arguments[1:])), types.MessageType.Info)
            except (LearnError, OSError) as error:
                self._tell(cause_of(error), types.MessageType.Error)
            self._changed(*self._open[arguments[0]], on_disk=True)

        return handler
