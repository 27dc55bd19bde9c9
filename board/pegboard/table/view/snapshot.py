"""The board at one moment, for programs, the page and the voice."""

from functools import cached_property

from pegboard.common.signals import Speech
from pegboard.common.value import Value, replace
from pegboard.settings.schema import Settings
from pegboard.table.state.for_programs import Details, OptionShown, Panels, State
from pegboard.table.view import page
from pegboard.table.view.narration import Step
from pegboard.table.view.view import View


class Snapshot(Value, dict=True, eq=False):
    """Any thread may read it. Each part is worked out when it is first asked for, so a key never waits."""

    view: View
    step: Step | None
    screen: tuple[str, ...]
    keys_taken: int
    own_move: bool

    @property
    def settings(self) -> Settings:
        return self.view.context.settings

    @cached_property
    def state(self) -> State:
        return replace(self.view.state, screen=self.screen, said=self.speech.text or None)

    @cached_property
    def speech(self) -> Speech:
        said, settings = self.step.said() if self.step else "", self.settings
        return Speech(said, settings.language, settings.voice.volume, not self.own_move, self.keys_taken)

    def told(self, *, by_touch: bool) -> dict[str, str]:
        """What the voice says of the last key, and all that it led to, for a screen reader."""
        step = self.step and replace(self.step, by_touch=by_touch)
        return {"said": step.said() if step else "", "announced": step.told() if step else ""}

    def scenes(self) -> dict[str, object]:
        return page.scenes(self.view)

    def details(self) -> Details:
        return page.details(self.view)

    def options(self) -> list[OptionShown]:
        return page.options(self.view)

    def panels(self) -> Panels:
        return page.panels(self.view)
