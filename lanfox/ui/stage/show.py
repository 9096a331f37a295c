"""What the stage knows of the evening, and which of its pages is up."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from lanfox.events import Event, Result, Said, Started
from lanfox.ui.kit.canvas import Canvas
from lanfox.ui.sitting import Sitting
from lanfox.ui.stage.caption import Caption, story_rows
from lanfox.ui.stage.chicken import ChickenScene
from lanfox.ui.stage.evening import draw_score
from lanfox.ui.stage.forest import ForestScene
from lanfox.ui.stage.lobby import draw_lobby
from lanfox.ui.stage.outfoxed import OutfoxedScene
from lanfox.ui.stage.scene import Scene, Slide
from lanfox.ui.stage.teller import Teller

SLIDE_SECONDS = 12

SCENES: dict[str, Callable[[Started, Sitting], Scene]] = {
    "chicken": ChickenScene,
    "forest": ForestScene,
    "outfoxed": OutfoxedScene,
}


class Show:
    def __init__(self, teller: Teller) -> None:
        self.sitting = Sitting(lambda _: None)
        self.table_closed = False
        self._teller = teller
        self._scene: Scene | None = None
        self._caption = Caption()
        self._slide, self._turned_at = 0, monotonic()

    def see(self, event: Event, arrived: float) -> float:
        """Returns the seconds for which the room should see this before the next thing."""
        self.sitting.see(event, arrived)
        if isinstance(event, Started):
            self._scene, self._caption = SCENES.get(event.game, Scene)(event, self.sitting), Caption()
        elif isinstance(event, Result):
            self._slide, self._turned_at = 0, monotonic()
        elif isinstance(event, Said):
            self._caption.hear(event)
        self._caption.tell(self._teller.tell(event))
        seconds = self._scene.see(event) if self._scene else 0
        return seconds if self._teller.live else 0

    def slides(self) -> list[Slide]:
        """One during a game. Between games, they take turns."""
        scene, lobby = self._scene, self.sitting.lobby
        slides = [Slide("The end", partial(self._draw_scene, scene))] if scene else []
        if self.sitting.playing:
            return slides
        slides += scene.epilogue() if scene else []
        if score := self.sitting.score:
            slides.append(Slide("The evening", partial(draw_score, score=score)))
        if lobby and not self.table_closed:
            slides.append(Slide("The next game", partial(draw_lobby, lobby=lobby)))
        return slides

    def turn(self, step: int) -> None:
        self._slide, self._turned_at = (self._slide + step) % max(1, len(self.slides())), monotonic()

    def next_turn(self) -> float | None:
        """Seconds until the slide changes by itself."""
        return self._turned_at + SLIDE_SECONDS - monotonic() if len(self.slides()) > 1 else None

    def slide(self) -> tuple[Slide, str] | None:
        """The one that is up, and where it stands among the others."""
        if (left := self.next_turn()) is not None and left <= 0:
            self.turn(1)
        if not (slides := self.slides()):
            return None
        index = self._slide % len(slides)
        dots = " ".join("●" if number == index else "○" for number in range(len(slides)))
        return slides[index], f"{slides[index].title}  {dots}" * (len(slides) > 1)

    def status(self) -> str:
        return self._scene.status() if self._scene and self.sitting.playing else ""

    def _draw_scene(self, scene: Scene, canvas: Canvas) -> None:
        self._caption.draw(scene.draw(canvas, story_rows(canvas)))
