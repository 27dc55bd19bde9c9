"""A usual prompt with some of its lines changed."""

from pegboard.common.keys import Key
from pegboard.common.value import replace
from pegboard.table.prompts.prompt import Context, Outcome, Prompt
from pegboard.table.screen.scene import Hint, Scene, Touch
from pegboard.table.screen.text import Text
from pegboard_engine.cribbage.game import Game


class Reworded(Prompt[Game]):
    usual: Prompt[Game]
    news: Text | None = None
    ask: Text = ""
    hint: Text = ""
    line: tuple[Text, Text] | None = None
    """A line, and what takes its place."""

    def press(self, key: Key, context: Context[Game]) -> Outcome[Game]:
        return self.usual.press(key, context)

    def scene(self, context: Context[Game]) -> Scene:
        scene = self.usual.scene(context)
        if scene.typed:
            return scene
        hints = (Hint(self.hint),) if self.hint else scene.hints
        lines = tuple(self.line[1] if self.line and line == self.line[0] else line for line in scene.lines)
        touch = Touch(scene.touch.takes) if scene.touch and self.ask else scene.touch
        return replace(
            scene,
            lines=lines,
            news=self.news or scene.news,
            ask=self.ask or scene.ask,
            hints=hints,
            touch=touch,
        )
