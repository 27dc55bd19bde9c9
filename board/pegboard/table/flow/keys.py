"""What a key means on every screen: undo, redo, the menu and a notice's pages. The rest go to the prompt."""

from pegboard.common.keys import Key
from pegboard.common.value import replace
from pegboard.table.flow.keeper import Keeper
from pegboard.table.flow.moment import Moment
from pegboard.table.flow.outcomes import act, answer
from pegboard.table.menu.main import main_menu
from pegboard.table.prompts.prompt import Notice, Prompt, Refused, Ruled
from pegboard.table.screen.cue import Cue
from pegboard_engine.game import Game


def take(keeper: Keeper, key: Key) -> None:
    """Raises Refused or IllegalEntry."""
    before, prompt = keeper.now, keeper.prompt
    keeper.now = replace(before.uncovered(), entry_ended=before.entry_ended or key.lane is None)
    if key is Key.UNDO and not prompt.takes_undo:
        _undo(keeper, before, prompt)
        return
    if key is Key.UP and keeper.redo:
        keeper.go_to(keeper.redo[-1])
        keeper.redo, keeper.cue = keeper.redo[:-1], Cue.PEG
        return
    if keeper.redo and prompt.uses_up():
        # UP has two meanings here. Any other key drops the redo, and GO does nothing else.
        keeper.redo = ()
        if key is Key.GO:
            return
    if before.notice and _read(keeper, key, before, before.notice):
        pass
    elif key is Key.MENU:
        now = keeper.now
        keeper.now = now.without_menu() if prompt.in_menu else now.asking(main_menu(keeper.games))
        _say_if_unsaved(keeper, before)
    else:
        keeper.cue = prompt.cue
        answer(keeper, key)
    # Only now, so that a refused key keeps the redo.
    keeper.redo = ()


def refuse(keeper: Keeper, refused: Refused, before: Moment) -> None:
    """Show why a key was not taken, and clear any number that it was part of."""
    prompt = keeper.prompt
    refused.number_cleared = prompt.typing and not prompt.in_menu and not isinstance(refused, Ruled)
    keeper.now = replace(keeper.now.without_number(), entry_ended=before.entry_ended)
    keeper.refused, keeper.cue = refused, Cue.REFUSED


def _undo(keeper: Keeper, before: Moment, prompt: Prompt[Game]) -> None:
    keeper.go_to(keeper.now.undone())
    while (node := keeper.now.took_back) and keeper.sight.is_unasked(node):
        keeper.go_to(keeper.now.undone())
    if (node := keeper.now.took_back) and keeper.controls.joins_last(node):
        keeper.go_to(replace(keeper.now.undone(), took_back=node))
    # The board would only make its move again, so go back to the player's own.
    while keeper.pause is not None and not prompt.in_menu:
        keeper.go_to(keeper.now.undone())
    while keeper.now.latest and keeper.sight.is_implied(keeper.now.latest.head) and not before.trail:
        keeper.go_to(keeper.now.undone())
    if not prompt.in_menu:
        keeper.redo, keeper.cue = (*keeper.redo, before), Cue.UNDONE
    _say_if_unsaved(keeper, before)


def _say_if_unsaved(keeper: Keeper, before: Moment) -> None:
    for page in before.trail[len(keeper.now.trail) :]:
        if unsaved := page.unsaved(keeper.context()):
            keeper.refused, keeper.cue = unsaved, Cue.REFUSED


def _read(keeper: Keeper, key: Key, before: Moment, notice: Notice[Game]) -> bool:
    """Turn the notice's page, answer it or put it away. False if the key is for the prompt behind it."""
    if key in (Key.UP, Key.DOWN):
        pages = len([*notice.pages(keeper.settings.display.large_print)])
        keeper.now = replace(before, page=(before.page + (1 if key is Key.DOWN else -1)) % pages)
    elif key is Key.CHECK and (again := notice.again()):
        act(keeper, again)
    elif key is not Key.OK:
        return False
    elif keeper.context().game.winners:
        keeper.cue = Cue.WIN
    return True
