"""What the routes share: reading a request, waiting for the board, and answering in JSON."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

import msgspec
from aiohttp import web

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard.web.limits import BODY_SECONDS

T = TypeVar("T")
Action = Callable[..., Awaitable[object]]
FILE_TYPE = "application/octet-stream"


class Refused(PegboardError):
    """A refusal with a status of its own. Any other PegboardError is answered with 400."""

    def __init__(self, status: int, reason: str) -> None:
        super().__init__(reason)
        self.status = status


class Routes(list[web.RouteDef]):
    """Its decorators make a route of a function, whose parameters are checked against their annotations.

    One named `request` is given the request. The result is sent as JSON, unless it is a response already.
    """

    def get(self, path: str, *, allow_head: bool = True) -> Callable[[Action], None]:
        """The parameters are the fields of the query."""
        return partial(self._add, partial(web.get, allow_head=allow_head), path, False)

    def post(self, path: str, *, reads_body: bool = False) -> Callable[[Action], None]:
        """The parameters are the fields of the JSON body, or of the query if the function reads the body."""
        return partial(self._add, web.post, path, not reads_body)

    def _add(self, route: Callable[..., web.RouteDef], path: str, in_body: bool, action: Action) -> None:
        parameters = inspect.signature(action).parameters
        fields = [
            (name, it.annotation, msgspec.NODEFAULT if it.default is it.empty else it.default)
            for name, it in parameters.items()
            if name != "request"
        ]
        shape = msgspec.defstruct("Fields", fields)

        async def handle(request: web.Request) -> web.StreamResponse:
            asked = await read_body(request, shape) if in_body else read_query(request, shape)
            given = {name: request if name == "request" else getattr(asked, name) for name in parameters}
            result = await action(**given)
            if isinstance(result, web.StreamResponse):
                return result
            return reply({} if result is None else result)

        self.append(route(path, handle))


def reply(value: object, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), status=status, content_type="application/json")


def refusal(status: int, reason: str) -> web.Response:
    return reply({"error": reason}, status)


async def read_bytes(request: web.Request, content_type: str, seconds: float) -> bytes:
    # A form on another site cannot send our types without asking first, whatever it says of its Origin.
    if request.content_type != content_type:
        raise PegboardError(f"The request is of the wrong kind: send it with Content-Type: {content_type}.")
    try:
        async with asyncio.timeout(seconds):
            return await request.read()
    except (TimeoutError, web.RequestPayloadError) as error:
        raise PegboardError(_("The request did not arrive whole: send it again.")) from error


async def read_body(request: web.Request, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(await read_bytes(request, "application/json", BODY_SECONDS), type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise PegboardError(f"The request cannot be read: {error}.") from error


def read_query(request: web.Request, shape: type[T]) -> T:
    try:
        return msgspec.convert(dict(request.query), shape, strict=False)
    except msgspec.ValidationError as error:
        raise PegboardError(f"The request cannot be read: {error}.") from error


async def done(future: Future[T]) -> T:
    """Wait for the board. A client who hangs up does not cancel what the board was asked to do."""
    return await asyncio.shield(asyncio.wrap_future(future))
