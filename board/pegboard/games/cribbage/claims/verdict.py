"""The verdict on a claim, and the pages that count it aloud."""

from collections.abc import Iterator

from msgspec import Struct

from pegboard.common.card_text import Face
from pegboard.common.i18n import _
from pegboard.common.keys import Key
from pegboard.games.cribbage.claims.cards import Hand, Pile
from pegboard.games.cribbage.claims.draft import Draft
from pegboard.games.cribbage.corrections.past import standing_in
from pegboard.games.cribbage.words.count import count_aloud, name_of
from pegboard.games.cribbage.words.entries import cards_of, claimant, heels_reminder, pegs
from pegboard.games.cribbage.words.spoken_count import spoken_count
from pegboard.table.prompts.prompt import Notice, Prompt
from pegboard.table.screen.cue import Cue
from pegboard.table.screen.names import Names
from pegboard.table.screen.scene import UNKNOWN, Row, Scene, go_on, offer
from pegboard.table.screen.speech import phrases_of
from pegboard.table.screen.text import Text, beside, joined, message, team, written
from pegboard.table.state.for_programs import Figures
from pegboard.table.state.session import Node
from pegboard_engine.cards import JACK
from pegboard_engine.cribbage.claims import count_claim, nobs_open, scoring_flushes
from pegboard_engine.cribbage.combinations import Score, total
from pegboard_engine.cribbage.entries import Claim, Peg
from pegboard_engine.cribbage.game import Game


class CountLine(Struct):
    say: str
    cards: tuple[str, ...]


class VerdictPanel(Struct):
    title: str
    text: str
    starter: str | None
    cards: tuple[str, ...]
    count: list[CountLine]


def verdict_on(node: Node[Game]) -> "Verdict | None":
    claim = node.entry
    if not (isinstance(claim, Claim) and claim.ranks is not None and node.base):
        return None
    scores = tuple(count_claim(claim))
    missed = 0 if claim.claimed is None else total(scores) - claim.claimed
    return Verdict(claim, node.base, node.base.game, node.game, scores, total(scores), missed)


class Verdict(Notice[Game]):
    claim: Claim
    base: Node[Game]
    before: Game
    after: Game
    scores: tuple[Score, ...]
    actual: int
    missed: int
    """Below zero for a claim that is over."""

    @property
    def _enough(self) -> bool:
        """A player who has counted enough to win stops there, and has missed nothing."""
        return self.missed > 0 and self.before.is_enough(self.claim)

    @property
    def _nobs_unasked(self) -> bool:
        return not self.claim.suits_known and nobs_open(self.claim.ranks or (), self.claim.starter or 0)

    @property
    def figures(self) -> Figures:
        return Figures(self.claim.claimed, self.actual)

    @property
    def cue(self) -> Cue:
        return Cue.RIGHT if self.missed == 0 or self._enough else Cue.SHORT if self.missed > 0 else Cue.OVER

    @property
    def is_boards(self) -> bool:
        """Whether the board counted its own hand or crib."""
        return self.before.rules.against_board and self.claim.side == 1

    def again(self) -> Prompt[Game] | None:
        claim = self.claim
        if self.before.rules.against_board:
            return None  # The board cannot be wrong about cards that it dealt.
        # A learner's second try answered a clue about the wrong cards.
        claimed = claim.claimed if claim.first_try is None else claim.first_try
        checked = claim.recounts if claim.late else ()
        draft = Draft(self.base, Claim(claim.side, claim.part, claimed, last=claim.last, recounts=checked), 1)
        return Pile(draft) if claim.part == "play" else Hand(draft)

    def scenes(self) -> Iterator[Scene]:
        rekey = () if self.before.rules.against_board else (offer(Key.CHECK, _("wrong card?")),)
        turn = (offer(Key.DOWN, _("the count")),) if self.actual else ()
        title, lines = self.title(), tuple(self.outcome())
        # The first page has the count of the board's hand, and of a learner's that stayed wrong.
        counts_out = self.is_boards or (self.missed and self.claim.first_try is not None)
        if counts_out and self.actual and len(lines) == 1:
            title, lines = pegs(claimant(self.before, self.claim), self.actual), (self._brief_count(),)
        elif len(lines) == 1 and not (self.claim.suits_known or self.after.winners):
            lines += (self._unasked(),)
        yield Scene(title=title, cards=cards_of(self.claim), lines=lines, hints=(*rekey, *turn, go_on()))
        rows = tuple(Row(words, joined(Face(card.rank) for card in cards)) for words, cards in self._count())
        if rows := rows if self.claim.suits_known else (*rows, Row(self._unasked())):
            yield Scene(rows=rows, hints=(*rekey, go_on()))

    def aloud(self, page: int, everything: bool) -> list[Text]:
        claim, count = self.claim, spoken_count(self.scores)
        if page:
            return [count, self._unasked() if not claim.suits_known and (everything or not count) else ""]
        # The result comes first, so that a player who has heard enough can cut off the rest.
        counted = everything or self.missed or claim.claimed is None
        told = [self.title(), *self.outcome(), count if counted else ""]
        if not everything:
            return told
        if not (claim.suits_known or self.after.winners):
            told.append(self._unasked())
        cards = [phrase.text for phrase in phrases_of(Scene(cards=cards_of(claim)))]
        return [Draft(self.base, claim).heading, *cards, *told] if self.is_boards else [*told, *cards]

    def details(self, names: Names) -> VerdictPanel:
        cards = cards_of(self.claim)
        return VerdictPanel(
            written(self.title(), names),
            written(joined(self.outcome(), ". "), names),
            cards.starter and str(cards.starter),
            tuple(map(str, cards.hand)),
            [CountLine(words, tuple(map(str, used))) for words, used in self._count()],
        )

    def title(self) -> Text:
        if self.claim.claimed is None:
            return message(_("It is {points}"), points=self.actual)
        if self._enough:
            return _("Enough!")
        if self.missed == 0:
            # One jack in four is nobs, which is too many to call the claim right.
            return message(_("At least {points}"), points=self.actual) if self._nobs_unasked else _("Right!")
        text = _("{points} short") if self.missed > 0 else _("{points} over")
        return message(text, points=abs(self.missed))

    def outcome(self) -> list[Text]:
        """Who pegs what, in a line or two."""
        own, *others = self.after.pegged
        who = claimant(self.before, self.claim)
        lines: list[Text] = [pegs(who, own.points)]
        if self.missed:
            text, full = _("It is {actual}. {name} pegs {points}"), _("It is {actual}. {pegs}")
            lines = [message(text, full=full, actual=self.actual, name=who, points=own.points, pegs=lines[0])]
        if others:
            lines += self._forfeits(others)
        elif self.claim.muggins and self.claim.muggins.points > max(self.missed, 0):
            lines.append(_("The muggins call fails"))
        elif self.claim.recounts and not self.claim.late:
            *earlier, last = self.claim.recounts
            mended = beside(team(self.before, last.side), last.points)
            lines.append(message(_("Recount: {hands}") + "…" * bool(earlier), hands=mended))
        elif reminder := heels_reminder(self.after):
            lines.append(reminder)
        elif self._heels_was_wrong():
            full = _("Heels was pegged, but the starter is no jack. Strike it in MENU, Entries.")
            lines.append(message(_("Heels, but no jack: MENU"), full=full))
        return lines

    def _forfeits(self, others: list[Peg]) -> list[Text]:
        """What the opponents pegged by muggins or as a penalty, until someone reached the goal."""
        back, sides = -others[-1].points, [peg.side for peg in self.after.pegged]
        if self.after.pegs.out in sides:
            others = others[: sides.index(self.after.pegs.out)]
        if not (others := [peg for peg in others if peg.points > 0]):
            return []
        who, points = team(self.before, *(peg.side for peg in others)), others[0].points
        if back > 0:
            text, full = _("Back {back}. {name} +{points}"), _("A false claim of game: back {back}. {pegs}")
        elif self.missed < 0:
            text, full = _("Penalty: {name} {points}"), _("Penalty: {pegs}")
        elif len(others) == 1:
            text, full = _("Muggins: {name} pegs {points}"), _("Muggins: {pegs}")
        else:
            calls = (beside(team(self.before, peg.side), peg.points) for peg in others)
            return [message(_("Muggins: {pegs}"), pegs=joined(calls, ", "))]
        return [message(text, full=full, name=who, points=points, back=back, pegs=pegs(who, points))]

    def _heels_was_wrong(self) -> bool:
        deal, starter = self.before.deal, self.claim.starter
        if not (deal.heels and self.before.call_of(self.claim)) or starter in (JACK, deal.starter):
            return False
        return any(past.reason == "heels" for past in standing_in(deal.number, self.base))

    def _unasked(self) -> str:
        ranks, starter = self.claim.ranks or (), self.claim.starter or 0
        if not scoring_flushes(ranks, starter, crib=self.claim.part == "crib"):
            return _("Nobs would be more")
        return _("Flush, nobs would be more") if self._nobs_unasked else _("A flush would be more")

    def _brief_count(self) -> Text:
        """The running total after each kind of combination."""
        said = zip(self.scores, count_aloud(self.scores), strict=True)
        return joined({name_of(score): words for score, words in said}.values(), ", ")

    def _count(self) -> list[tuple[str, tuple[Face, ...]]]:
        """Each combination's words, and its cards."""
        shown = cards_of(self.claim)
        cards = (*shown.hand, shown.starter or UNKNOWN)
        used = (tuple(cards[index] for index in score.indices) for score in self.scores)
        return list(zip(count_aloud(self.scores), used, strict=True))
