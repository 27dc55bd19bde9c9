"""Every message has a sound translation, and the board and the commands speak it."""

import gettext
import re
from contextlib import closing
from functools import cache
from string import Formatter

import pytest
from babel.messages.catalog import Catalog

from pegboard.common.i18n import _, speaking
from tests.support.card_commands import report, run
from tests.support.play import BareTable, Board
from tools import catalogs
from tools.catalogs import forms, untranslated

each_language = pytest.mark.parametrize("language", catalogs.TRANSLATED)

# The messages that send a player to the menu, and the items that they name.
SIGNPOSTS = {
    "This game is for {least}. MENU, New game has the others.": ["New game"],
    "{name} counts now. Wrong dealer? See MENU, The deal.": ["The deal"],
    "New names are typed on the page. See Board, Pair a phone.": ["Board", "Pair a phone"],
    "The tricks made {total}, not {cards}. Mend two players in MENU, Entries.": ["Entries"],
    "On the board, press MENU, choose Board, then Pair a phone. Scan the QR code.": ["Board", "Pair a phone"],
}
# Keys, commands, flags and settings.
AS_TYPED = r"\b(?:GO|CHECK|OK|MENU|UNDO|P[123])\b|[↑↓▼]|`.*?`|--\w+|\b[a-z]+\.[a-z_]+\b"


@pytest.fixture(scope="module")
def source():
    return catalogs.extract()


@cache
def messages_of(language):
    return [message for message in catalogs.read(catalogs.catalog_path(language)) if message.id]


def names_of(messages):
    return {(message.context, forms(message.id)) for message in messages if message.id}


def fields_of(text):
    return {(name, form) for _text, name, form, _conversion in Formatter().parse(text) if name is not None}


def losing(language, parts_of, kept):
    """The translations whose parts fail `kept(english, translated)`."""
    return [
        text
        for message in messages_of(language)
        for english, text in zip(forms(message.id), forms(message.string), strict=True)
        if not kept(parts_of(english), parts_of(text))
    ]


@each_language
def test_the_catalog_has_the_messages_of_the_source_and_no_others(language, source):
    assert names_of(messages_of(language)) == names_of(source), "run `make catalogs`"
    assert not catalogs.read(catalogs.catalog_path(language)).obsolete


@each_language
def test_every_message_is_translated_and_none_is_fuzzy(language):
    assert [message.id for message in untranslated(catalogs.read(catalogs.catalog_path(language)))] == []


@each_language
def test_a_translation_has_the_fields_of_its_source(language):
    assert losing(language, fields_of, set.__eq__) == []


@each_language
def test_keys_commands_and_settings_keep_their_names(language):
    assert losing(language, lambda text: set(re.findall(AS_TYPED, text)), set.issubset) == []


@each_language
def test_a_message_calls_a_menu_item_what_the_menu_calls_it(language, source):
    with speaking(language):
        for message, items in SIGNPOSTS.items():
            assert message in source
            assert [item for item in items if _(item) not in _(message)] == []


def test_french_punctuation_cannot_wrap_away_from_its_word():
    texts = [text for message in messages_of("fr") for text in forms(message.string)]
    assert [text for text in texts if re.search(r" [?!:;%]", text)] == []


@each_language
def test_the_compiled_catalog_is_up_to_date(language):
    with catalogs.catalog_path(language).with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)

    def looked_up(message):
        if message.pluralizable:
            return tuple(compiled.ngettext(*message.id, number) for number in (1, 2))
        if message.context:
            return compiled.pgettext(message.context, message.id)
        return compiled.gettext(message.id)

    stale = [
        message.id for message in messages_of(language) if forms(looked_up(message)) != forms(message.string)
    ]
    assert stale == [], "run `make catalogs`"


def test_an_update_keeps_what_is_translated_adds_what_is_new_and_drops_what_is_gone(tmp_path):
    path, before, after = tmp_path / "de" / "pegboard.po", Catalog(), Catalog()
    before.add("Pair")
    before.add("Gone")
    after.add("Pair")
    after.add(("{n} card", "{n} cards"))
    started = catalogs.update(path, "de", before)
    started["Pair"].string, started["Gone"].string = "Paar", "Weg"
    catalogs.write(path, started)

    catalogs.update(path, "de", after)

    updated = catalogs.read(path)
    assert (names_of(updated), updated["Pair"].string) == (names_of(after), "Paar")
    assert [message.id for message in untranslated(updated)] == [("{n} card", "{n} cards")]
    assert not updated.obsolete


@pytest.mark.parametrize(
    ("language", "cards", "words"),
    [
        ("fr", "VD DD RC 2S", "Main VD DD RC 2S, retourne 7D Suite → 3 VD DD RC Bon Valet → 4 VD 4 points"),
        (
            "nl",
            "BD VD HC 2S",
            "Hand BD VD HC 2S, startkaart 7D Straat is 3 BD VD HC Goede Boer is 4 BD 4 punten",
        ),
    ],
)
def test_score_counts_in_the_language_and_reads_its_court_letters_as_well_as_j_q_k(language, cards, words):
    rest = f"--starter 7D --set language={language}"

    for typed in (cards, "JD QD KC 2S"):
        assert run(f"score {typed} {rest}").out.split() == words.split()
    assert report(f"score {cards} {rest}") == report("score JD QD KC 2S --starter 7D")


@pytest.mark.parametrize(("language", "nothing"), [("fr", "0 point"), ("nl", "0 punten")])
def test_zero_is_singular_in_french_and_plural_in_dutch(language, nothing):
    assert run(f"peg 2 K --set language={language}").out.splitlines()[-1] == nothing


@pytest.mark.parametrize(
    ("language", "asked", "verdict", "count"),
    [
        ("fr", "V : le bon Valet", ["Il manque 1", "[7] V D R 2"], "Suite → 3 V D R"),
        ("nl", "B: de goede Boer", ["1 te weinig", "[7] B V H 2"], "Straat is 3 B V H"),
    ],
)
def test_the_screen_judges_a_hand_in_the_language_with_its_court_letters(language, asked, verdict, count):
    table = BareTable(language=language, missed="given")

    assert table.press("P1 1 P1 OK 3 P2 7 J Q K 2").says(asked)
    assert table.press("J OK").screen[:2] == verdict
    assert table.press("DOWN").says(count)


@each_language
def test_the_statistics_fit_eighty_columns_with_twelve_letter_names(language, tmp_path):
    with closing(Board(tmp_path, names=["Marie-Hélène", "Maximiliënne"], head_start=[110, 0])) as board:
        board.press("P1 1 P1 OK 8 P2 5 4 6 9 K 20 P1 7 7 8 8 OK")

    lines = run(f"stats --data '{tmp_path}' --set language={language}").out.splitlines()

    with speaking(language):
        assert _("Claims") in lines
    assert [line for line in lines if len(line) > 80] == []


def test_no_sentence_is_the_same_in_french_and_dutch():
    french, dutch = (
        {(each.context, each.id): each.string for each in messages_of(code)} for code in ("fr", "nl")
    )
    same = [text for key, text in dutch.items() if text == french[key] and text != key[1]]
    assert [text for text in same if len(re.findall(r"(?<![{\w])[^\W\d]{2,}", text)) > 1] == []
