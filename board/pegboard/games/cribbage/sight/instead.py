"""A screen of the camera's, in place of the usual prompt's."""

from collections.abc import Callable, Mapping

from pegboard.common.keys import Key
from pegboard.common.value import field, replace
from pegboard.table.prompts.prompt import Context, Outcome, Prompt, Refused
from pegboard.table.screen.scene import Scene, Touch
from pegboard.table.screen.text import Text
from pegboard_engine.cribbage.game import Game


class Instead(Prompt[Game]):
    shows: Scene
    otherwise: Callable[[Key, Context[Game]], Outcome[Game]]
    """Takes any key that is not one of the answers."""
    answers: Mapping[Key, Outcome[Game] | Refused] = field(default_factory=dict)

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        outcome = self.answers.get(key) or self.otherwise(key, context)
        if isinstance(outcome, Refused):
            raise outcome
        return outcome

    def scene(self, context: Context[Game]) -> Scene:
        return self.shows


def asking(ask: Text, scene: Scene) -> Scene:
    """The scene with another question, on a touch screen too."""
    return replace(scene, ask=ask, touch=scene.touch and Touch(scene.touch.takes))
