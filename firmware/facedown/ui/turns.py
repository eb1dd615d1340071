"""The last resort, for words too long for any layout: they are shown a page at a time."""

from facedown.draw.pane import LEFT, WIDTH, Pane
from facedown.draw.wrap import paginate
from facedown.ui.blocks import Block
from facedown.ui.scene import Scene


class Turns(Block):
    """Its pages turn by themselves while the scene is on show."""

    width = WIDTH

    def __init__(self, scene: Scene, own: int, text: str, rows: int) -> None:
        self.scene, self.own, self.text = scene, own, text
        self.height = 8 * rows

    def fit(self, width: int) -> int:
        return self.height

    def draw(self, pane: Pane) -> None:
        place = self.scene.live(pane, 0, 0, pane.width, 0)
        pages = paginate(self.text, pane.columns, pane.rows)
        self.scene.paged.append((self.own, place, pages, LEFT))
