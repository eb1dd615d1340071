"""A seat's page in a browser, played by touch and read from its canvases."""

from facedown_sim.reading import read_text
from facedown_testing.studio import STILL_S

_READ_CANVAS = """canvas => {
  const small = new OffscreenCanvas(128, 64).getContext("2d");
  small.imageSmoothingEnabled = false;
  small.drawImage(canvas, 0, 0, 128, 64);
  const pixels = small.getImageData(0, 0, 128, 64).data;
  const frame = new Array(1024).fill(0);
  for (let at = 0; at < 128 * 64; at++) {
    if (pixels[4 * at + 3]) frame[(at >> 10) * 128 + (at & 127)] |= 1 << ((at >> 7) & 7);
  }
  return frame;
}"""


class BrowserPhone:
    def __init__(self, page):
        self.page = page
        page.wait_for_selector("body[data-state=online]")

    def frame(self, display="shared"):
        return bytes(self.page.locator(f".{display} canvas").evaluate(_READ_CANVAS))

    def text(self, display="shared"):
        return read_text(self.frame(display))

    def until_still(self):
        frame = None
        while frame != (frame := self.frame()):
            self.page.wait_for_timeout(1000 * STILL_S)

    def tap(self, keys):
        for key in keys:
            self.page.tap(f".keys button[value='{key}']")
            self.page.wait_for_timeout(350)  # quicker taps than this are taken for one run
