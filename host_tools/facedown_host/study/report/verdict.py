"""What a contrast comes to, in plain sentences."""

from facedown_host.common.wording import count
from facedown_host.study.report.compare import Contrast
from facedown_host.study.report.study import PLAIN, Revision

ANSWERS = {"yes": "Yes", "no": "No", "unsure": "Too early to say"}


def percent(share: float) -> str:
    return f"{share + 1e-9:.0%}"  # a half rounds up, as it does at school


def points(gap: float) -> str:
    size = percent(abs(gap)).removesuffix("%")
    return size if size == "0" else ("+" if gap > 0 else "-") + size


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.{3 if p < 0.1 else 2}f}"


def choice_name(revision: Revision, choice: str) -> str:
    """Its label, and its id too where the label does not tell it."""
    label = revision.label(choice)
    is_clear = label.casefold().split()[:1] == [choice.casefold()]
    return f'"{label}"' if is_clear else f'"{label}" ({choice})'


def called(revision: Revision) -> str:
    return "the plain game" if revision.name == PLAIN else revision.name


def verdict(contrast: Contrast, where: str) -> list[str]:
    """Whether and by how much; how sure; and what would settle it. `where` names the question."""
    best, x, y = contrast.headline, called(contrast.x), called(contrast.y)
    gap = best.difference
    size = abs(int(points(gap.value)))
    shares = (
        f"{choice_name(contrast.y, best.choice)} was chosen{where and f' ({where})'}"
        f" {percent(best.y.value)} of the time with {y}, against {percent(best.x.value)} with {x}"
    )
    if size:
        shares += f": {count(size, 'point')} {'more' if gap.value > 0 else 'less'}"
    interval = f"95% interval {points(gap.low)} to {points(gap.high)} points"
    pairs = f"{count(len(best.y_pairs), 'pair')} against {len(best.x_pairs):,}"
    sure = f"({pairs}; {interval}; adjusted {p_value(best.p)})."
    if contrast.answer == "yes":
        rough = ", but so few pairs say little about its size" if gap.low < 0 < gap.high else ""
        return [
            f"Yes, the labels changed behaviour. {shares}.",
            f"Luck alone would seldom give such a gap{rough} {sure}",
            "No more pairs are needed to show a change.",
        ]
    if contrast.answer == "no":
        return [
            f"No, the labels made little or no difference. {shares}.",
            f"Any true change is probably under {round(contrast.largest_possible * 100)} points"
            f" {sure}",
            "No more pairs are needed: try bolder labels.",
        ]
    more_x, more_y = contrast.more_pairs()
    shares_out = " and ".join(f"{n:,} with {who}" for n, who in ((more_y, y), (more_x, x)) if n)
    aim = "if the gap is as large as it looks" if size >= 20 else "for a change of 20 points"
    return [
        f"Too early to say whether the labels changed behaviour. {shares}.",
        f"Luck alone could give that {sure}",
        f"About {count(more_x + more_y, 'more pair')} would settle it, {aim}: {shares_out}.",
    ]
