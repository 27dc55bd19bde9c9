"""The page's own files. aiohttp's static routes would wait their turn behind the statistics."""

import zlib
from pathlib import Path

from aiohttp import hdrs, web

STATIC = Path(__file__).parent / "static"
# Not the mimetypes module: on Windows it asks the registry, which may call a script plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_TYPES[".webp"] = "image/webp"


def routes() -> list[web.RouteDef]:
    # A request only ever picks from this list, so no path can lead out of the folder.
    files = {path.relative_to(STATIC).as_posix(): path for path in STATIC.rglob("*") if path.suffix in _TYPES}

    async def file(request: web.Request) -> web.Response:
        if (path := files.get(request.match_info.get("name", "index.html"))) is None:
            raise web.HTTPNotFound
        body = path.read_bytes()
        headers = {hdrs.ETAG: f'"{zlib.crc32(body):08x}"', hdrs.CACHE_CONTROL: "private, no-cache"}
        if request.headers.get(hdrs.IF_NONE_MATCH) == headers[hdrs.ETAG]:
            return web.Response(status=304, headers=headers)
        return web.Response(body=body, headers=headers, content_type=_TYPES[path.suffix], charset="utf-8")

    return [web.get("/", file), web.get("/static/{name:.+}", file)]
