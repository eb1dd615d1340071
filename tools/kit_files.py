"""The kit's committed files. Run this to write them again, with the manual's pictures."""

from pathlib import Path

from PIL import Image, ImageOps

from facedown_host.common.paths import BOARDS
from facedown_host.common.profiles import built_in_boards, load_profile
from facedown_host.making.kit.card import card_case
from facedown_host.making.kit.diagram import wiring_svg
from facedown_host.making.kit.picture import case_picture
from facedown_host.making.kit.printed import printed_case
from facedown_host.making.kit.sheet import sheet_markdown
from facedown_host.making.kit.size import size_for
from facedown_host.making.kit.template import template_pdf
from facedown_host.making.kit.wiring import wired_parts
from facedown_testing.pdf import page_picture

PICTURES = Path(__file__).parents[1] / "docs" / "img"


def board_files(board):
    profile = load_profile(board)
    return {
        BOARDS / f"{board}.md": sheet_markdown(profile, f"{board}.svg"),
        BOARDS / f"{board}.svg": wiring_svg(profile["title"], wired_parts(profile)),
    }


def main():
    for board in built_in_boards():
        for path, text in board_files(board).items():
            path.write_text(text, "utf-8", newline="\n")
    keypad, private = (size_for(load_profile(board), []) for board in ("keypad", "private"))
    case_picture(card_case(keypad)).save(PICTURES / "case-card.png")
    case_picture(printed_case(private)).save(PICTURES / "case-printed.png")
    pdf = template_pdf(keypad, "a4")
    pages = [ImageOps.expand(page_picture(pdf, number, 50), 1, "grey") for number in (1, 2, 5, 7)]
    strip = Image.new("L", (sum(page.width + 8 for page in pages), pages[0].height), "white")
    for index, page in enumerate(pages):
        strip.paste(page, (index * (page.width + 8), 0))
    strip.save(PICTURES / "case-template.png")


if __name__ == "__main__":
    main()
