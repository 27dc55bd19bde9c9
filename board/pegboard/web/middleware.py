"""What every request passes before any route sees it, and the headers that every answer carries."""

import html
import logging
import re

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _, speaking, spoken
from pegboard.service.address import LOOPBACK
from pegboard.service.daemon import Daemon
from pegboard.web import limits
from pegboard.web.replies import Refused, refusal
from pegboard_engine import EngineError

log = logging.getLogger(__name__)

COOKIE = "pegboard"
PAIRING_ROUTE = "pairing"
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_HOST = re.compile(r"([a-z0-9.]{1,15})(:[0-9]{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Server": "pegboard",
    "X-Content-Type-Options": "nosniff",
}


def protect(app: web.Application, board: Daemon) -> None:
    allowances = limits.Allowances()

    def secret_of(request: web.Request) -> str | None:
        """The client's secret, if it is that of a paired phone."""
        secret = request.cookies.get(COOKIE, "")
        return secret if board.pairings.knows(secret) else None

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        secret = secret_of(request)
        with speaking(board.snapshot().settings.language):
            refused = _refuse(request, allowances, paired=secret is not None)
            response = await _answer(request, handler) if refused is None else refused
        # Each visit renews the cookie, so a phone in use never has to pair again.
        return _keep_paired(response, secret) if secret and request.path == "/" else response

    async def pair(request: web.Request) -> web.StreamResponse:
        secret = secret_of(request) or board.pairings.accept(request.match_info["token"])
        # The redirect takes the token out of the address bar.
        redirect = web.Response(status=303, headers={hdrs.LOCATION: "/"})
        return _keep_paired(redirect, secret) if secret else _not_paired(request)

    app.middlewares.append(check)
    app.on_response_prepare.append(_add_headers)
    # Some scanners lower the code's capitals.
    app.router.add_get("/{p:[Pp]}/{token}", pair, name=PAIRING_ROUTE, allow_head=False)


def _refuse(request: web.Request, allowances: limits.Allowances, *, paired: bool) -> web.Response | None:
    local, pairing = is_local(request), request.match_info.route.name == PAIRING_ROUTE
    cost = limits.LOCAL_COST if local else limits.PAIRED_COST if paired else limits.STRANGER_COST
    if not allowances.spend("" if local else request.remote or "gone", cost):
        response = refusal(429, _("Too many requests: wait a moment, then try again."))
        response.headers[hdrs.RETRY_AFTER] = "1"
        return response
    if (host := _own_host(request)) is None:
        return refusal(403, "That Host is not this board: use the address that the board gave.")
    if _from_another_site(request, host, opens_page=pairing or request.path == "/"):
        return refusal(403, "That request came from another site: open the board's own page.")
    if not (local or paired or pairing):
        return _not_paired(request)
    if (request.content_length or 0) > limits.MAX_BODY_BYTES and request.path not in limits.FILE_ROUTES:
        return refusal(413, _("That is far too long. Shorten it, and try again."))
    return None


def _keep_paired(response: web.StreamResponse, secret: str) -> web.StreamResponse:
    # Not Strict: a browser opened from the camera would then leave the cookie out of its first request.
    response.set_cookie(COOKIE, secret, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


def is_local(request: web.Request) -> bool:
    """Only this machine can reach the loopback address."""
    return _connected_to(request) == LOOPBACK


def _connected_to(request: web.Request) -> str:
    return str(request.get_extra_info("sockname", ("",))[0])


def _own_host(request: web.Request) -> str | None:
    """The Host header, if it names this board. Any other name may be another site's, pointed here."""
    host, own = request.headers.get(hdrs.HOST, "").lower(), _connected_to(request)
    match = _HOST.fullmatch(host)
    return host if match and match[1] in (own, "localhost" if own == LOOPBACK else own) else None


def _from_another_site(request: web.Request, host: str, *, opens_page: bool) -> bool:
    headers = request.headers
    if any(origin.lower() != f"{request.scheme}://{host}" for origin in headers.getall(hdrs.ORIGIN, ())):
        return True
    # An image or a script on another site sends no Origin. A link from one may still open the page.
    elsewhere = headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    return elsewhere and not (opens_page and headers.get("Sec-Fetch-Dest") == "document")


def _not_paired(request: web.Request) -> web.Response:
    if "text/html" not in request.headers.get(hdrs.ACCEPT, ""):
        return refusal(403, _("This device is not paired: scan the QR code in the board's menu."))
    title = html.escape(_("This phone is not paired"))
    cure = html.escape(_("On the board, press MENU, choose Board, then Pair a phone. Scan the QR code."))
    page = (
        f'<!doctype html><html lang="{spoken()}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>Pegboard</title><h1>{title}</h1><p>{cure}</p>"
    )
    return web.Response(status=403, text=page, content_type="text/html")


async def _answer(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        return await handler(request)
    except (PegboardError, EngineError) as error:
        return refusal(error.status if isinstance(error, Refused) else 400, str(error))
    except web.HTTPException:
        raise
    except ConnectionError:
        return refusal(400, "The connection was lost.")
    except Exception:
        # The route's pattern, never the path, which may hold a token.
        resource = request.match_info.route.resource
        log.exception("The page's route %s failed", resource.canonical if resource else "?")
        return refusal(500, _("The board could not do that. Try again, or restart the board."))


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Older Safari does not count a WebSocket to the same host as 'self'.
    host, scheme = _own_host(request), "wss" if request.secure else "ws"
    connect = f"connect-src 'self' {scheme}://{host}" if host else "connect-src 'none'"
    response.headers.update({**_HEADERS, "Content-Security-Policy": f"{_POLICY}; {connect}"})
    response.headers.setdefault(hdrs.CACHE_CONTROL, "no-store")
