"""The page's words. Its scripts have them in English, and are sent each in the board's language.

The page fills in `{fields}` itself, so no sentence may need a plural form.
"""

import re
from functools import cache

from pegboard.common.i18n import _, pgettext
from pegboard.web.files import STATIC

_SAID = re.compile(r'\b(?:say\(|sayAs\(\s*"([^"]+)",)\s*"([^"]+)"')


@cache
def messages() -> dict[str, list[tuple[str, str]]]:
    """For each script, the context and the message of each `say` and `sayAs`. The first has no context."""
    scripts = sorted(STATIC.rglob("*.js"))
    return {path.relative_to(STATIC).as_posix(): _SAID.findall(path.read_text("utf-8")) for path in scripts}


def words() -> dict[str, str]:
    """By the key that words.js looks for."""
    said = [one for script in messages().values() for one in script]
    plain = {text: _(text) for context, text in said if not context}
    return plain | {f"{context}|{text}": pgettext(context, text) for context, text in said if context}
