"""What `facedown analyse` prints and draws."""

from facedown_host.analysis.budget import THOROUGH
from facedown_host.analysis.explain.chips import ChipFindings
from facedown_host.analysis.explain.findings import Findings
from facedown_host.analysis.explain.trilemma import TrilemmaFindings
from facedown_host.analysis.theory import TrilemmaTheory, theory_of
from facedown_host.model.game import Game


def findings_of(game: Game, plays: int) -> Findings:
    """Analyse a game as far as can be done. Any simulation that it needs runs `plays` games."""
    theory = theory_of(game, THOROUGH)
    if isinstance(theory, TrilemmaTheory):
        return TrilemmaFindings(theory, plays)
    return ChipFindings(theory) if theory.solution else Findings(theory)
