"""From power-on to the menu. All else is imported when it is first needed, so boot is quick."""

from facedown.store.files import DONE, PLAY
from facedown.ui.lists import EXTRA, Picker
from facedown.ui.reading import notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.app.app import App
    from facedown.ui.screen import Flow


def home(app: "App") -> "Flow":
    manifest, board = app.manifest, app.board
    if manifest.header and app.settings["confirmed"] != board.profile["id"]:
        from facedown.service.wizard import wizard

        yield from wizard(app)
    elif board.presses[0].stuck or board.presses[1].stuck:
        from facedown.service.safe import safe_mode

        yield from safe_mode(app)
    while app.notices:
        yield notice(app, app.notices.pop(0))

    if app.files.read(PLAY)[:1] not in (b"", DONE):
        from facedown.play.resume import offer_resume

        yield from offer_resume(app)
    if manifest.header.get("study"):
        from facedown.play.study import run_study

        yield from run_study(app, manifest.header["study"])

    title = app.settings["name"] or "Pick a game"
    menu = Picker(app, title, len(manifest.lines), lambda at: manifest.entry(at).title, "settings")
    while True:
        place = yield menu
        if place == EXTRA:
            from facedown.service.options import change_settings

            yield from change_settings(app)
        else:
            from facedown.play.lobby import lobby

            yield from lobby(app, manifest.entry(place))
