"""`learn devices`, and showing a pairing code, which `learn serve` does too."""

import sys
from typing import TYPE_CHECKING

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.workspace.errors import LearnError, MissingExtraError, UsageError
from plainlearn.workspace.messages import _

if TYPE_CHECKING:
    from plainlearn.web.addresses import Address
    from plainlearn.web.pairing import Devices


def _devices() -> "Devices":
    collection = options.collection(quiet=True)
    try:
        from plainlearn.web.pairing import Devices
    except ModuleNotFoundError:
        raise MissingExtraError("web") from None
    return Devices(collection.workspace.root)


@click.group(invoke_without_command=True)
@options.json_option
@click.pass_context
def devices(context: click.Context, as_json: bool) -> None:
    """Pair, list and revoke the phones and browsers that may use `learn serve`. Without a command, list them.

    \b
      learn devices
      learn devices pair
    """
    if context.invoked_subcommand is None:
        context.invoke(list_devices, as_json=as_json)


@devices.command("list")
@options.json_option
def list_devices(as_json: bool) -> None:
    """List the paired devices.

    \b
      learn devices list
    """
    paired = _devices().paired()
    if as_json:
        emit([each.as_json() for each in paired])
        return
    for each in paired:
        times = _("Paired on {paired}, last used on {seen}", paired=each.paired.date(), seen=each.seen.date())
        say(f"{each.id}  {each.name}  ({times})")
    if not paired:
        say(_("No device is paired. While `learn serve` lets phones in, `learn devices pair` shows a code."))


@devices.command()
@options.json_option
def pair(as_json: bool) -> None:
    """Show a code that lets one more device in, to scan or to type. The server can stay running.

    \b
      learn devices pair
    """
    known = _devices()
    if (address := known.address()) is None:
        raise LearnError(_("no server has let phones in yet; run: learn serve --host 0.0.0.0 --https"))
    if as_json:
        emit(invitation(known, address))
    else:
        show_invitation(known, address, with_trust=True)


@devices.command()
@click.argument("names", metavar="[DEVICE]...", nargs=-1)
@click.option("--all", "everyone", is_flag=True, help="Revoke every device.")
@options.json_option
def revoke(names: tuple[str, ...], everyone: bool, as_json: bool) -> None:
    """Shut devices out, by id or name. A running server refuses them at once.

    \b
      learn devices revoke "iPhone Safari"
      learn devices revoke --all
    """
    known = _devices()
    if bool(names) == everyone:
        raise UsageError(_("name a device or give --all; `learn devices` lists them"))
    chosen = known.paired() if everyone else list({each.id: each for each in map(known.named, names)}.values())
    known.revoke(chosen)
    if as_json:
        emit([each.as_json() for each in chosen])
        return
    say("\n".join(_("Revoked {name}.", name=each.name) for each in chosen) or _("No device is paired."))
    if any(each.token for each in chosen):
        say(_("The link by which it came in stops working too."))


def invitation(known: "Devices", address: "Address") -> dict[str, str | None]:
    code, fingerprint = known.new_code(), None
    if address.has_authority:
        from plainlearn.web.certificates import Authority

        fingerprint = Authority().fingerprint
    return {
        "code": code.text,
        "url": address.pairing_link(code.text),
        "expires": code.expires.isoformat(),
        "trust_url": address.trust_link(),
        "fingerprint": fingerprint,
    }


def show_invitation(known: "Devices", address: "Address", with_trust: bool) -> None:
    from plainlearn.web.pairing import CODE_MINUTES

    given = invitation(known, address)
    if with_trust and (fingerprint := given["fingerprint"]):
        say(_("First, once for each phone: trust this computer"))
        _show_link(str(given["trust_url"]))
        say(_("The phone's Settings must show this SHA-256 fingerprint:"))
        say(f"  {fingerprint[:47]}\n  {fingerprint[48:]}\n")
    say(_("To pair a phone, scan this, or type the code {code} on it.", code=given["code"]))
    _show_link(str(given["url"]))
    say(_("It works once, within {n} minutes.", n=CODE_MINUTES))
    if address.is_only_here:
        warn(_("No phone can reach this address. Join a home network, and serve with --host 0.0.0.0."))
    elif given["trust_url"]:
        say(_("If the phone warns of the certificate, open {url} on it first.", url=given["trust_url"]))


def _show_link(link: str) -> None:
    if sys.stdout.isatty():
        import segno

        segno.make_qr(link).terminal(compact=True, border=2)
    say(f"  {link}")
