"""The routes about the game in progress."""

from typing import Any

from aiohttp import web

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import LANGUAGES, _
from pegboard.games.registry import GAMES
from pegboard.service.daemon import Daemon
from pegboard.settings.change import SettingsError
from pegboard.table.menu.new_game import next_game_options, objection
from pegboard.table.menu.rule_sets import HOME, RULE_SET
from pegboard.table.screen.names import Names
from pegboard.table.screen.text import written
from pegboard.table.view.snapshot import Snapshot
from pegboard.web.replies import Routes, done, read_body
from pegboard_engine.cribbage.rules import Rules
from pegboard_engine.errors import RulesError


def _rules(snapshot: Snapshot) -> dict[tuple[str, str], str]:
    """Each rule in words, so that one that gives way to another can be told of."""
    return {
        (option.name, option.label): f"{option.label} ({choice['label']})"
        for option in snapshot.options()
        for choice in option.choices
        if "." in option.name and choice["value"] == option.value
    }


def add_routes(routes: Routes, board: Daemon) -> None:
    def names() -> Names:
        return Names(board.snapshot().settings.language)

    @routes.get("/api/state")
    async def state() -> object:
        return board.snapshot().state

    @routes.post("/page/choose", reads_body=True)
    async def choose(request: web.Request) -> object:
        changes = await read_body(request, dict[str, Any])
        # Only what the page offers: a phone must not reach the pins, the port or who is let in.
        for name in changes.keys() - {option.name for option in board.snapshot().options()}:
            raise PegboardError(f"The page cannot set {name[:60]!r}: use the settings file.")
        if str(changes.get(RULE_SET)).strip().lower() == HOME:
            changes[RULE_SET] = board.snapshot().settings.game
        return await change(changes)

    @routes.post("/page/number")
    async def choose_number(name: str, label: str, number: int) -> object:
        """The label tells apart the options that share a setting, such as each lane's head start."""
        for option in next_game_options(GAMES, board.snapshot().settings):
            if (option.name, written(option.label, names())) == (name, label) and option.from_number:
                return await change({name: option.from_number(number)})
        raise PegboardError(_("The game has changed meanwhile. Choose the rule again."))

    @routes.post("/page/start")
    async def start(game: str, alone: bool = False) -> None:
        await done(board.choose({"game": game}))
        settings = board.snapshot().settings
        if isinstance(rules := settings.rules[settings.game], Rules):
            if alone != rules.against_board:
                await change({"cribbage.opponent": "fair" if alone else "none"})
            # People with real cards peg as on wood, unless they have said otherwise.
            if not alone and "cribbage.check" not in settings.given:
                await done(board.choose({"cribbage.check": "challenge"}))

    @routes.post("/page/language")
    async def follow_browser(languages: list[str]) -> None:
        wanted = next((code for tag in languages if (code := tag[:2].lower()) in LANGUAGES), None)
        settings, phase = board.snapshot().settings, board.snapshot().state.phase
        # A guest's phone must not change the language of a game on a built board.
        free = "language" not in settings.given and (board.virtual or phase == "start")
        if free and wanted not in (None, settings.language):
            await done(board.choose({"language": wanted}, as_defaults=True))

    async def change(changes: dict[str, Any]) -> object:
        before = _rules(board.snapshot())
        try:
            await done(board.choose(changes))
        except SettingsError as error:
            cause = error.__cause__
            # Anything else is a value that the page does not offer.
            if not (isinstance(cause, RulesError) and (cause.allowed or len(cause.blamed) > 1)):
                raise
            why = objection(GAMES, board.snapshot().settings, changes, error)
            raise PegboardError(why.in_words(names())) from error
        # A set of rules is meant to change others, and a language changes only their words.
        moved = (
            ()
            if changes.keys() & {RULE_SET, "language"}
            else _rules(board.snapshot()).items() - before.items()
        )
        also = [text for (name, label), text in moved if (name, label) in before and name not in changes]
        return {"also": sorted(also)}
