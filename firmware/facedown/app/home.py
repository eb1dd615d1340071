"""From power-on to the menu. All else is imported when it is first needed, so boot is quick."""

from facedown.draw.font import badge
from facedown.draw.pane import CENTRE, HEIGHT, WIDTH
from facedown.drivers.pads import CLEAR
from facedown.drivers.signals import CLICK
from facedown.store.files import DONE, MATCH, OPEN, PLAY
from facedown.ui.lists import EXTRA, Picker
from facedown.ui.reading import notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.ui.console import Console, Flow


def home(console: "Console") -> "Flow":
    manifest, board = console.manifest, console.board
    if manifest.header and console.settings["confirmed"] != board.profile["id"]:
        from facedown.service.wizard import wizard

        yield from wizard(console)
    elif board.presses[0].stuck or board.presses[1].stuck:
        from facedown.service.options import safe_mode

        yield from safe_mode(console)
    while console.notices:
        yield notice(console, console.notices.pop(0))

    if console.files.first_byte(MATCH) == OPEN:
        from facedown.app.match import resume_match

        yield from resume_match(console)
    elif console.files.first_byte(PLAY) not in (b"", DONE):
        from facedown.app.resume import offer_resume

        yield from offer_resume(console)
    if manifest.header.get("study"):
        from facedown.app.study import run_study

        yield from run_study(console, manifest.header["study"])

    title = console.settings["name"] or "Pick a game"

    def label(place: int) -> str:
        entry = manifest.entry(place)
        return entry.title + "\t" + entry.hint

    menu = _GameList(console, title, len(manifest.lines), label, "setup")
    while True:
        console.close_game()
        place = yield menu
        if place == EXTRA:
            from facedown.service.options import change_settings

            yield from change_settings(console)
        elif place == MATCH:
            from facedown.app.match import new_match

            yield from new_match(console)
        else:
            from facedown.app.lobby import lobby

            yield from lobby(console, manifest.entry(place))


class _GameList(Picker):
    """On the first page there is no way back, so the clear key is free to offer a match."""

    def draw(self) -> None:
        super().draw()
        if len(self.starts) == 1:
            pane = self.console.wholes[self.console.reader]
            pane.text(WIDTH // 2 + 2, HEIGHT - 7, badge(CLEAR) + "a match", CENTRE)

    def press(self, seat: int, key: int) -> None:
        if key == CLEAR and len(self.starts) == 1:
            self.console.finish(MATCH, CLICK)
        else:
            super().press(seat, key)
