"""Every chart that Facedown shows. Each is drawn as SVG, so that its words stay text."""

from pathlib import Path

# For pictures and PDFs, which cannot count on the reader's fonts.
FONTS = Path(__file__).with_name("fonts")
