"""Putting the record right: players' names, struck games, and the tally that two players already had.

Each change is stored whole or not at all, and bad input is a RefusedEdit. On a running board, make it on
the journal's own thread, through `board.edit` or `board.reseat`. `store/who.py` says who is one player.
"""

from collections.abc import Sequence
from sqlite3 import Connection
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pegboard.common.errors import PegboardError
from pegboard.common.i18n import _
from pegboard.common.names import MAX_CHARACTERS, MAX_LETTERS, clean_name, visible
from pegboard.store import games, history, tallies
from pegboard.store.format import Game
from pegboard.store.journal import Journal
from pegboard.store.labels import seat_label
from pegboard.store.tallies import MAX_WINS, Tally
from pegboard.store.who import Who, apart, called, in_seats, is_unnamed

WhichTally = Literal["old", "new", "both"]
"""Where two who become one each have a tally against the same player: whose stands, or both added up."""


class RefusedEdit(PegboardError):
    """Only the page makes these changes, so the reason is in the language being spoken."""


class Clash(Struct):
    """Each result that two tallies against one player may have, as the wins for and against."""

    against: str
    results: dict[WhichTally, tuple[int, int]]


class Renaming(Struct):
    """What a rename would do."""

    old_games: int
    new_games: int
    merges: bool
    """Whether the new name has games or a tally already."""
    unnamed: bool
    clashes: list[Clash]


class _Rename:
    """All that a rename would change, worked out before any of it is stored."""

    def __init__(self, db: Connection, old: str, new: str) -> None:
        self.old, self.new = _name(old), _name(new)
        self.who, self.onto = called(self.old), called(self.new)
        self.head, every = games.head(db), list(games.every(db))
        self.tallies = tallies.current(self.head.tallies)
        latest = games.load(db, self.head.latest)
        playing = latest.game.uuid if latest and latest.game.play().in_progress else None
        self.games = [own.game for own in every if self.who in _whos(own.game)]
        self.counted = [_whos(own.game) for own in every if own.result or own.game.uuid == playing]
        together = [*self.counted, *map(list, self.tallies)]
        if any(map(self.are_two, together)):
            raise RefusedEdit(
                _(
                    "{old} and {new} have played in the same game, so they cannot become one player. "
                    "Choose another name, or name the seats of that game first."
                ).format(old=self.old, new=self.new)
            )
        self.merges = self.who != self.onto and any(self.onto in whos for whos in together)

    def are_two(self, whos: Sequence[Who]) -> bool:
        return self.who != self.onto and self.who in whos and self.onto in whos

    def seats(self, names: Sequence[str], board: object = None) -> tuple[str, ...]:
        """If the new name has a seat already, the old one's is left with no name."""
        whos = apart(names, board)
        name = "" if self.are_two(whos) else self.new
        return _plain([name if who == self.who else was for who, was in zip(whos, names, strict=True)])

    def rivals(self, who: Who) -> dict[Who, Tally]:
        """A player's tallies, each with that player first, by whom it is against."""
        own = (tally.seen_by(who) for pair, tally in self.tallies.items() if who in pair)
        return {called(tally.names[1]): tally for tally in own}

    def clashes(self) -> dict[Who, Clash]:
        theirs, found = self.rivals(self.onto) if self.who != self.onto else {}, {}
        for rival, old in self.rivals(self.who).items():
            if new := theirs.get(rival):
                won, lost = (min(MAX_WINS, a + b) for a, b in zip(old.wins, new.wins, strict=True))
                label = seat_label("" if rival[1] else new.names[1], rival[1])
                found[rival] = Clash(label, {"new": new.wins, "old": old.wins, "both": (won, lost)})
        return found

    def new_tallies(self, which: WhichTally | None) -> list[Tally]:
        clashes, notes = self.clashes(), []
        for rival, tally in self.rivals(self.who).items():
            wins = tally.wins
            if clash := clashes.get(rival):
                # The same figures under two spellings are one tally, entered twice.
                wins = clash.results[which or ("new" if clash.results["new"] == wins else "both")]
            notes += [tally.removed, Tally((self.new, tally.names[1]), wins)]
        return notes


def renaming(db: Connection, old: str, new: str) -> Renaming:
    """What `rename` would do, so that a player can be asked first."""
    change = _Rename(db, old, new)
    old_games, new_games = (sum(who in whos for whos in change.counted) for who in (change.who, change.onto))
    return Renaming(
        old_games, new_games, change.merges, is_unnamed(change.who), list(change.clashes().values())
    )


def rename(
    journal: Journal, old: str, new: str, seated: Sequence[str] | None = None, tally: WhichTally | None = None
) -> tuple[str, ...]:
    """Rename a player in every game, past or in progress, in the tallies and in the seats of the next game.

    If `new` is a player already, the two become one, unless they have played in the same game.
    `seated` is the `names` setting in force, which may not be the board's own choice. It is returned renamed.
    """

    def edit(db: Connection) -> tuple[str, ...]:
        change = _Rename(db, old, new)
        head, known = change.head, change.head.players
        chosen = tuple(head.choices.get("names", ()))
        now = tuple(chosen if seated is None else seated)
        # An unnamed seat is one of the next game's even where the list stops short of it.
        seats = now + ("",) * (change.who[1] - len(now))
        if not (change.games or change.rivals(change.who) or change.who in in_seats(seats) + in_seats(known)):
            raise RefusedEdit(
                _("There is no player called {name}. Check the spelling.").format(name=change.old)
            )
        for game in change.games:
            _name_seats(db, game, change.seats(game.seats, game.start.board))
        if change.seats(seats) != seats:
            now = change.seats(seats)
            head = head.choosing("names", now)
        elif change.seats(chosen) != chosen:
            head = head.choosing("names", change.seats(chosen))
        renamed = [change.new if called(name) == change.who else name for name in known]
        head = replace(head, players=[], tallies=head.tallies + change.new_tallies(tally))
        games.put_head(db, head.remembering(_real([*renamed, change.new])))
        return now

    return journal.edit(edit)


def name_seats(journal: Journal, game_id: str, names: Sequence[str | None]) -> None:
    """Say who sat where in a game that has ended: for each seat a name, "" for none, or None to leave it."""

    def edit(db: Connection) -> None:
        game = history.find(db, game_id).game
        count = len(game.seats)
        typed = [*names, None] if game.start.board and len(names) == count - 1 else names
        if len(typed) != count:
            raise RefusedEdit(
                _("That game had {count} seats: give a name, or a blank, for each.").format(count=count)
            )
        if game.start.board and (typed[-1] or "").strip():
            raise RefusedEdit(_("The board played the last seat, which takes no name."))
        if (cleaned := checked_names(typed, game.seats, game.start.board)) != game.seats:
            _name_seats(db, game, cleaned)
            head = games.head(db).remembering((), _real(cleaned))
            moved = tallies.following(head.tallies, game.seats, cleaned, lambda: games.players(db))
            games.put_head(db, replace(head, tallies=moved))

    journal.edit(edit)


def strike(journal: Journal, game_id: str, struck: bool = True) -> None:
    """Leave an ended game out of the statistics, or with `struck=False` restore it. It stays in history."""

    def edit(db: Connection) -> None:
        game = history.find(db, game_id).game
        if game.is_struck != struck:
            games.amend(db, game.uuid, struck=[*game.struck, struck])

    journal.edit(edit)


def set_tally(journal: Journal, names: Sequence[str], wins: Sequence[int]) -> None:
    """Note the games of cribbage that two players had each won before, in place of any earlier tally."""
    if len(names) != 2 or len(wins) != 2:
        raise RefusedEdit(_("A tally is between two players: give two names and two numbers."))
    first, second = map(_name, names)
    if not all(type(number) is int and 0 <= number <= MAX_WINS for number in wins):
        raise RefusedEdit(
            _("A tally counts games won: give whole numbers from 0 to {most}.").format(most=MAX_WINS)
        )
    tally = Tally((first, second), (wins[0], wins[1]))
    if len(tally.pair) == 1:
        raise _twice(second)

    def edit(db: Connection) -> None:
        head = games.head(db).remembering((), _real(tally.names) if any(wins) else ())
        games.put_head(db, replace(head, tallies=[*head.tallies, tally]))

    journal.edit(edit)


def checked_names(
    typed: Sequence[str | None], now: Sequence[str] = (), board: object = None
) -> tuple[str, ...]:
    """A table's names as they are kept. A seat given as None keeps the name that it has `now`."""
    names = _plain([now[seat] if name is None else _cleaned(name) for seat, name in enumerate(typed)])
    whos = in_seats(names, board)
    for name, who in zip(names, whos, strict=True):
        if name and whos.count(who) > 1:
            raise _twice(name)
    return names


def _twice(name: str) -> RefusedEdit:
    return RefusedEdit(_("{name} is there twice: add a letter to tell the players apart.").format(name=name))


def _cleaned(text: str) -> str:
    try:
        return clean_name(text)
    except PegboardError as error:
        name = " ".join(text.split())
        if len(name) > MAX_CHARACTERS or len(visible(name)) > MAX_LETTERS:
            reason = _("{name} is too long: a name has {most} letters at most.")
        else:
            reason = _("{name} has a character that cannot be shown: type it again.")
        shown = "".join(filter(str.isprintable, name[: 2 * MAX_LETTERS]))
        raise RefusedEdit(reason.format(name=shown, most=MAX_LETTERS)) from error


def _name(text: str) -> str:
    name = _cleaned(text)
    if not name:
        raise RefusedEdit(_("A name is missing: type one."))
    return name


def _plain(names: Sequence[str]) -> tuple[str, ...]:
    """In seat 1, "Player 1" counts as having no name."""
    return tuple("" if called(name) == ("", seat) else name for seat, name in enumerate(names, 1))


def _real(names: Sequence[str]) -> list[str]:
    return [name for name in names if not is_unnamed(called(name))]


def _whos(game: Game) -> list[Who]:
    return apart(game.seats, game.start.board)


def _name_seats(db: Connection, game: Game, names: tuple[str, ...]) -> None:
    if names != game.seats:
        games.amend(db, game.uuid, names=[*game.names, names])
