import re

import pytest

from pegboard.common.i18n import LANGUAGES, speaking
from pegboard.web.files import STATIC
from pegboard.web.words import words

SCRIPTS = "".join(path.read_text(encoding="utf-8") for path in STATIC.rglob("*.js"))


def test_every_word_that_a_script_asks_for_is_there():
    asked = set(re.findall(r'say\("([\w-]+)"', SCRIPTS))

    assert len(asked) > 50
    assert asked - words().keys() == set()


def test_no_word_is_left_over():
    kinds_from_the_store = {"fifteen", "pair", "run", "flush", "nobs", "thirty-one", "go"}

    unused = {name for name in words() if f'"{name}"' not in SCRIPTS and f" {name}: " not in SCRIPTS}

    assert unused <= kinds_from_the_store


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_has_the_fields_that_the_page_fills_in(language):
    def fields():
        return {name: sorted(re.findall(r"{(\w+)}", text)) for name, text in words().items()}

    with speaking(language):
        translated = fields()

    assert translated == fields()


def test_the_page_takes_nothing_from_the_network():
    text = "".join(path.read_text(encoding="utf-8") for path in STATIC.rglob("*.*") if path.suffix != ".webp")

    assert set(re.findall(r"https?://[^\s\"')]+", text)) == {"http://www.w3.org/2000/svg"}
