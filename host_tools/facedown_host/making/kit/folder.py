"""A board's whole kit, as files."""

import io

from facedown_host.common.errors import UserError
from facedown_host.common.profiles import Profile
from facedown_host.making.kit.card import card_case
from facedown_host.making.kit.checks import faults
from facedown_host.making.kit.diagram import wiring_svg
from facedown_host.making.kit.picture import case_picture
from facedown_host.making.kit.printed import printed_case, printed_pieces, stl
from facedown_host.making.kit.sheet import sheet_html
from facedown_host.making.kit.size import Size
from facedown_host.making.kit.template import template_pdf
from facedown_host.making.kit.wiring import wired_parts


def kit_files(profile: Profile, size: Size, paper: str) -> dict[str, tuple[bytes, str]]:
    """Each file's contents and purpose, by name. A case that fails a check is refused."""
    printed = printed_case(size)
    if found := dict.fromkeys(faults(card_case(size)) + faults(printed)):
        raise UserError("\n  ".join(["a case of this size would not work:", *found]))
    picture = io.BytesIO()
    case_picture(printed).save(picture, "PNG")
    wiring = wiring_svg(profile["title"], wired_parts(profile))
    sheet = sheet_html(profile, "wiring.svg", size.display)
    files = {
        "build.html": (sheet.encode(), "parts and pins: start here"),
        "wiring.svg": (wiring.encode(), "the wiring picture"),
        "card.pdf": (template_pdf(size, paper), f"the card case: print on {paper.title()} at 100%"),
        "case.png": (picture.getvalue(), "the 3D-printed case, assembled"),
    }
    for name, (count, solid) in printed_pieces(size).items():
        extent = " x ".join(f"{length:.0f}" for length in solid.bounding_box()[3:])
        files[f"{name}.stl"] = stl(solid), f"print {count}, {extent} mm"
    return files
