"""The contract of an analysis: figures and sections that only some reports need."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from posbench.core.registry import installed
from posbench.report.records import Cell, ExperimentInfo

if TYPE_CHECKING:
    from posbench.scoring.outcome import Outcome
    from posbench.summary.blocks import Block, Statement
    from posbench.summary.view import View


class Analysis:
    """Subclass this, and override the methods that you need."""

    def figures(
        self,
        cell: Cell,
        experiment: ExperimentInfo,
        outcomes: Sequence["Outcome"],
        is_public: Callable[[str], bool],
    ) -> Mapping[str, Any]:
        """Fields to store in the cell. `is_public` says if a tagger's text may be published."""
        return {}

    def caveat(self, experiment: ExperimentInfo) -> "Statement | None":
        """A warning that must go wherever the experiment's figures go."""
        return None

    def answers(self, view: "View") -> Iterable["Statement"]:
        """Sentences to follow the experiment's answer."""
        return ()

    def revise(self, view: "View", sections: dict[str, list["Block"]]) -> None:
        """Add to the experiment's sections, which are by title, or change them."""


def analyses() -> Iterable[Analysis]:
    return installed().all("analyses", Analysis).values()


def caveats(experiment: ExperimentInfo) -> list["Statement"]:
    return [caveat for analysis in analyses() if (caveat := analysis.caveat(experiment))]


def with_caveats(name: str, experiment: ExperimentInfo) -> str:
    """The experiment's name or title, as in `table4 (oracle)`."""
    return name + "".join(f" ({caveat.subject.lower()})" for caveat in caveats(experiment))
