"""A game of cribbage on the win screen, on the track, in the state and on the page."""

from pegboard.common.i18n import _
from pegboard.common.layout import HOLES
from pegboard.games.cribbage.claims.verdict import verdict_on
from pegboard.games.cribbage.words.entries import standings
from pegboard.table.prompts.prompt import Context
from pegboard.table.screen.scene import Scene, pad_tip
from pegboard.table.screen.text import joined, message
from pegboard.table.screen.track import Runner, Track
from pegboard.table.state.for_programs import Panels, State
from pegboard_engine.cribbage.game import Game
from pegboard_engine.cribbage.match import match_winner, skunk_lines


def result(game: Game) -> Scene:
    rules, won = game.rules, match_winner(game.rules, game.match_points) is not None
    if rules.in_legs:
        text = _("And the match, legs {points}!") if won else _("Legs {points}, first to {match}")
    elif rules.match:
        text = _("And the match, {points}!") if won else _("Match to {match}: {points}")
    else:
        text = _("Game points: {points}")
    match = message(text, match=rules.match, points=joined(game.match_points, "-"))
    margin, full = (
        (_("Spread: {points}"), ""),
        (_("A skunk! Spread {points}"), ""),
        (_("A double skunk! +{points}"), _("A double skunk! Spread {points}")),
        (_("A triple skunk! +{points}"), _("A triple skunk! Spread {points}")),
    )[0 if rules.in_legs else game.skunk]
    # The page has a button for the review, so only the pad needs telling.
    hints = (pad_tip(_("The page tells you why")),) if rules.against_board and game.winners == (1,) else ()
    lines = message(margin, full=full, points=game.spread), match
    return Scene(standings=standings(game), lines=lines, hints=hints)


def track(game: Game) -> Track:
    pegs, turn = zip(game.pegs.front, game.pegs.back, strict=True), game.deal.turn
    runners = tuple(Runner(side, side, front, back) for side, (front, back) in enumerate(pegs))
    return Track(runners, lamps=() if turn is None else (game.rules.side_of(turn),))


def state(game: Game) -> State:
    deal = game.deal
    shown = State(
        phase=deal.phase,
        dealer=deal.dealer + 1,
        turn=None if deal.turn is None else deal.turn + 1,
        back_pegs=game.pegs.back,
        count=deal.laying.count if deal.laying else 0 if deal.check == "cards" else None,
        game_points=game.match_points,
    )
    if game.rules.against_board and not game.winners:
        from pegboard.games.cribbage.opponent.prompts import add_to_state

        add_to_state(game, shown)
    return shown


def panels(context: Context[Game]) -> Panels:
    from pegboard.games.cribbage.coach.odds import coach_for  # Only the page asks for these.

    rules, coach = context.game.rules, coach_for(context.game, context.on_table)
    verdict = next(filter(None, map(verdict_on, context.head.in_force())), None)
    shown = Panels(verdict=verdict.details(context.names) if verdict else None, coach=coach, goal=rules.goal)
    shown.way = "board" if rules.against_board else context.game.deal.check
    if rules.against_board and context.on_table:
        from pegboard.games.cribbage.opponent.prompts import card_table

        shown.dealt = card_table(context.head)
    if context.game.winners and rules.has_review:
        shown.review = context.session.start.uuid
    if rules.goal < HOLES:
        shown.finish, shown.skunk_lines = rules.goal, tuple(sorted(skunk_lines(rules)))
    return shown
