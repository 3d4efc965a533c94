"""All that a browser sees before it is let in. These pages run no script, and hold nothing of the workspace."""

from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl

from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response

from plainlearn.web.access import Access
from plainlearn.web.language import choose_language
from plainlearn.web.pairing import CODE_MINUTES, LONGEST_NAME, Device, name_for, new_secret
from plainlearn.web.rendering import STATIC, render
from plainlearn.workspace.messages import _, deferred
from plainlearn.workspace.paths import Workspace

if TYPE_CHECKING:
    from plainlearn.web.certificates import Authority

# By this, the pages that keep cards on a phone learn that they must forget them.
ACCESS_HEADER = "Plainlearn-Access"
_LONGEST_FORM = 4000


class Entrance:
    TRUST = ("/trust", "/trust/plainlearn.cer", "/trust/plainlearn.crt")

    def __init__(self, workspace: Workspace, access: Access) -> None:
        self._workspace, self._access = workspace, access

    def refusal(self, request: Request, template: str, status: int = 403) -> Response:
        choose_language(self._workspace, request)
        return _page(request, "refusal.html", status, message=_(template))

    def ask_for_code(self, request: Request, was_paired: bool, token_is_spent: bool = False) -> Response:
        choose_language(self._workspace, request)
        if token_is_spent:
            message = _(
                "A device that came in by this link was revoked, so the link no longer works. Pair with a code."
            )
        elif was_paired:
            message = _("This device was revoked. To use it again, pair it with a new code.")
        else:
            message = _("This device is not paired. Pair it with a code, or open the link that `learn serve` printed.")
        response = _pairing_page(request, 403, message)
        response.headers[ACCESS_HEADER] = "revoked" if was_paired else "unpaired"
        return response

    async def pair(self, request: Request, device: Device | None, cookies: list[str]) -> Response:
        """Opening the link uses nothing up, since scanners and chat programs open links by themselves."""
        if device:
            return RedirectResponse("/", 303)
        choose_language(self._workspace, request)
        devices, is_post = self._access.devices, request.method == "POST"
        given = await _small_form(request) if is_post else dict(request.query_params)
        code, name = given.get("code", "")[:40], given.get("name", "").strip()
        if not is_post and (not code or devices.is_waiting(code)):
            return _pairing_page(request, 200, "", code, is_scanned=bool(code))
        name = name or name_for(request.headers.get("user-agent", ""))
        if is_post and (secret := await run_in_threadpool(devices.pair, code, name, given.get("attempt", ""))):
            cookies.append(self._access.cookie(request, secret))
            return RedirectResponse("/", 303)
        message = _("That code is mistyped, used, or over {n} minutes old. Check it, or get a new one.", n=CODE_MINUTES)
        return _pairing_page(request, 403, message, code if is_post else "", name)

    def to_https(self, request: Request) -> Response:
        """Nothing of the address is passed on, as a token in it has crossed the network in the clear."""
        if request.method != "GET":
            return self.refusal(request, deferred("This server now uses HTTPS. Open the link that it printed."))
        return RedirectResponse("/trust" if self._access.authority else f"{self._access.address.origins()[0]}/", 303)

    def trust(self, request: Request, authority: "Authority") -> Response:
        path = request.scope["path"]
        if path.endswith(".cer"):
            # Safari offers to install what has this type. Android only refuses it, and must get a file to keep.
            return Response(authority.for_download(), media_type="application/x-x509-ca-cert")
        if path.endswith(".crt"):
            saved = {"Content-Disposition": 'attachment; filename="plainlearn.crt"'}
            return Response(authority.for_download(), headers=saved, media_type="application/octet-stream")
        choose_language(self._workspace, request)
        agent = request.headers.get("user-agent", "")
        # An iPad says that it is a Mac.
        system = "android" if "Android" in agent else "ios" if "Mac OS X" in agent else ""
        onward = f"https://{request.headers['host']}/pair"
        return _page(request, "trust.html", 200, authority=authority, system=system, onward=onward)


async def _small_form(request: Request) -> dict[str, str]:
    body = b""
    try:
        async for chunk in request.stream():
            if len(body := body + chunk) > _LONGEST_FORM:
                return {}
    except ClientDisconnect:
        return {}
    return dict(parse_qsl(body.decode(errors="replace")))


def _pairing_page(
    request: Request, status: int, message: str, code: str = "", name: str = "", is_scanned: bool = False
) -> Response:
    agent = request.headers.get("user-agent", "")
    values = {"code": code, "name": name or name_for(agent), "longest": LONGEST_NAME, "is_scanned": is_scanned}
    values |= {"in_wechat": "MicroMessenger" in agent, "attempt": new_secret()}
    return _page(request, "pair.html", status, message=message, **values)


def _page(request: Request, template: str, status: int, **values: object) -> Response:
    unkept = {"Cache-Control": "no-store"}
    if request.headers.get("sec-fetch-dest") in ("image", "audio", "video", "style", "script", "font"):
        return PlainTextResponse(values.get("message", ""), status, unkept)
    return HTMLResponse(render(template, {"styles": _styles(), **values}), status, unkept)


@cache
def _styles() -> Markup:
    return Markup("\n".join((STATIC / f"{name}.css").read_text("utf-8") for name in ("base", "pages", "devices")))
