"""The page that pairs, lists and revokes devices."""

import segno
from markupsafe import Markup
from starlette.responses import Response

from plainlearn.web.access import Access
from plainlearn.web.pairing import CODE_MINUTES, Code
from plainlearn.web.rendering import Notice, Rendered
from plainlearn.web.request import PageRequest, Pages, see_other
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _


def show(request: PageRequest, code: Code | None = None) -> Rendered:
    access, visitor = _access(request), request.visitor
    if request.query.get("revoked"):
        request.notices.append(Notice(_("The device is revoked. It is refused from its next request on.")))
    paired = [each for each in access.devices.paired() if visitor.is_at_the_computer or each == visitor.device]
    values = {"access": access, "visitor": visitor, "paired": paired, "code": code, "minutes": CODE_MINUTES}
    return Rendered("devices.html", {**values, "qr": _qr, "is_encrypted": request.http.url.scheme == "https"})


def offer_code(request: PageRequest) -> Rendered:
    if _access(request).is_open or not request.visitor.is_at_the_computer:
        raise UsageError(_("a code is made on the computer, while `learn serve` lets phones in"))
    return show(request, _access(request).devices.new_code())


def is_waiting(request: PageRequest) -> Response:
    """The page that shows a code asks this, to say when the phone is in."""
    waits = request.visitor.is_at_the_computer and _access(request).devices.is_waiting(request.form.get("code", ""))
    return Response(status_code=204 if waits else 205)


def revoke(request: PageRequest) -> Response:
    """A phone can revoke only itself, so that whoever finds one cannot shut the owner out."""
    devices, visitor, chosen = _access(request).devices, request.visitor, request.form.get("device")
    if not visitor.is_at_the_computer and not (visitor.device and visitor.device.id == chosen):
        raise UsageError(_("other devices are revoked on the computer"))
    if found := [each for each in devices.paired() if each.id == chosen]:
        devices.revoke(found)
    return see_other("/devices?revoked=1")


def _access(request: PageRequest) -> Access:
    access: Access = request.http.app.state.access
    return access


def _qr(link: str) -> Markup:
    """Dark on light in either theme, as scanners need."""
    return Markup(segno.make_qr(link).svg_inline(omitsize=True, light="#fff", border=4, svgclass=None, lineclass=None))


PAGES: Pages = (
    ("GET", "/devices", show),
    ("POST", "/devices", offer_code),
    ("POST", "/devices/waiting", is_waiting),
    ("POST", "/devices/revoke", revoke),
)
