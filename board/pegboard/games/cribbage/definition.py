"""Cribbage: where to find each thing that the board needs of it."""

from hashlib import sha256

from pegboard.common.i18n import _
from pegboard.common.records import GameRecord
from pegboard.common.value import replace
from pegboard.games.cribbage import menu, options, presenter
from pegboard.games.cribbage.claims.check import check
from pegboard.games.cribbage.next_prompt import notice_on, prompt_for
from pegboard.games.cribbage.play.on_trust import joins_last
from pegboard.games.cribbage.records import stored
from pegboard.games.cribbage.statistics import figures, report
from pegboard.games.cribbage.words import entries as words
from pegboard.games.cribbage.words.refusals import refusal
from pegboard.games.definition import Definition
from pegboard.store.course import Course, Line
from pegboard.store.game_type import Reports
from pegboard.store.stats.per_game import Figures
from pegboard.table.cards_in_view import Sight, Watching
from pegboard.table.game_type import Controls, Presenter, RuleChoices
from pegboard.table.prompts.prompt import Context
from pegboard.table.state.codec import Codec
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.rules import Rules


def _title() -> str:
    return _("Cribbage")


def _seeded(rules: Rules, uuid: str, withdrawn: Rules | None) -> Rules:
    """Fix the board's deals. A start that is undone keeps its seed, so nobody can undo a poor hand."""
    if not rules.against_board or rules.seed is not None:
        return rules
    if withdrawn and withdrawn.against_board:
        return replace(rules, seed=withdrawn.seed)
    return replace(rules, seed=int.from_bytes(sha256(uuid.encode()).digest()[:6]))


def _loser(last: Game) -> int | None:
    # Side 0 has seat 0, and so on, so the side's number will do as a seat.
    worst = max(last.scores) if last.rules.lowball else min(last.scores)
    return last.scores.index(worst) if len(last.winners) == 1 else None


# These three import their packages when first called, so that a board which needs none starts sooner.
def _follow(sight: Sight[Game], context: Context[Game], stored: object) -> Sight[Game]:
    from pegboard.games.cribbage.sight.watcher import follow

    return follow(sight, context, stored)


def _course(start: GameRecord, line: Line) -> Course:
    from pegboard.games.cribbage.review.report import course

    return course(start, line)


def _study(start: GameRecord, line: Line) -> list[Figures]:
    from pegboard.games.cribbage.review.report import study

    return study(start, line)


_WATCHING = Watching(_follow, {"cribbage.check": "challenge"})

CRIBBAGE = Definition(
    _title,
    Codec(
        "cribbage",
        Rules,
        Game.begin,
        stored.SCHEMA,
        stored.encode,
        stored.FORMS.entry_of,
        pinned=lambda rules: replace(rules, target=rules.goal),
        facts=stored.facts,
        seeded=_seeded,
        board_level=lambda rules: rules.opponent if rules.against_board else None,
    ),
    RuleChoices(
        options.summary,
        options.options,
        options.players,
        options.start_option,
        options.with_dependents,
        options.sets,
        options.same_match,
        kept_by_sets=("players", "teams", "check", "opponent", "seed", "learners"),
        first_deal=lambda rules: _("P2: the board deals") if rules.against_board else None,
    ),
    Controls(
        prompt_for, refusal, check, notice_on, menu.menu_items, _loser, menu.chooses, _WATCHING, joins_last
    ),
    Presenter(
        words.describe,
        words.noun,
        presenter.result,
        presenter.track,
        presenter.state,
        presenter.panels,
        words.stage,
        words.announce,
    ),
    Reports(
        _title,
        stored.SCHEMA,
        report.player,
        figures.figures,
        report.sections,
        _course,
        takes_tallies=True,
        game_points=report.game_points,
        skunks=report.skunks,
        study=_study,
    ),
)
