"""Bring each language's catalog up to date with the messages in the source, and say what it lacks."""

from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from pegboard.common.i18n import LANGUAGES
from pegboard.web import words

PACKAGE = Path(__file__).parent.parent / "board" / "pegboard"
TRANSLATED = tuple(language for language in LANGUAGES if language != "en")

# Babel's own header is full of placeholders for people, addresses and dates.
_HEADER = r"""{comment}
msgid ""
msgstr ""
"Project-Id-Version: Pegboard\n"
"Language: {language}\n"
"Plural-Forms: {plural_forms}\n"
"MIME-Version: 1.0\n"
"Content-Type: text/plain; charset=utf-8\n"
"Content-Transfer-Encoding: 8bit\n"

"""


def catalog_path(language: str) -> Path:
    return PACKAGE / "locale" / language / "LC_MESSAGES" / "pegboard.po"


def extract(folder: Path = PACKAGE) -> Catalog:
    template = Catalog(project="Pegboard")
    for file, _line, message, _comments, context in extract_from_dir(folder):
        template.add(message, locations=[(Path(file).as_posix(), 0)], context=context)
    if folder == PACKAGE:
        for script, said in words.messages().items():
            for kind, text in said:
                template.add(text, locations=[(f"web/static/{script}", 0)], context=kind or None)
    return template


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(path: Path, catalog: Catalog) -> None:
    header = _HEADER.format(
        comment=catalog.header_comment, language=catalog.locale, plural_forms=catalog.plural_forms
    )
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(header.encode())
        write_po(file, catalog, width=0, omit_header=True, ignore_obsolete=True, include_lineno=False)


def update(path: Path, language: str, template: Catalog) -> Catalog:
    """Add the new messages and drop those that are gone. A new language gets an empty catalog."""
    if path.exists():
        catalog = read(path)
    else:
        catalog = Catalog(locale=language, header_comment=f"# Pegboard: {language}")
    catalog.update(template, no_fuzzy_matching=True)
    write(path, catalog)
    return catalog


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """A message or its translation, as one text for each plural form."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def untranslated(catalog: Catalog) -> list[Message]:
    return [
        message for message in catalog if message.id and (message.fuzzy or not all(forms(message.string)))
    ]


if __name__ == "__main__":
    messages = extract()
    for code in TRANSLATED:
        lacking = untranslated(update(catalog_path(code), code, messages))
        print(f"{code}: {len(lacking)} of {len(messages)} messages to translate")
