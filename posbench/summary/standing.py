"""The overall figures of one pool of test corpora, indexed for display."""

from collections.abc import Sequence

from posbench.report.records import Overall, OverallPair, Pool, Setting


class Standing:
    def __init__(
        self,
        pool: Pool,
        settings: Sequence[Setting],
        metric: str,
        rows: Sequence[Overall],
        pairs: Sequence[OverallPair],
    ) -> None:
        self.pool, self.settings, self.every_metric = pool, settings, rows
        self.rows = {row.tagger: row for row in rows if row.metric == metric}
        self.corpora = next((row.corpora for row in self.rows.values()), [])
        self.pairs = {(p.with_adapted, frozenset((p.tagger, p.baseline))): p for p in pairs}
        self.has_adapted = any(row.adapted for row in self.rows.values())
        train = f"trained on {pool.train}" if pool.train else ""
        self.label = ", ".join(filter(None, [train, pool.condition, pool.layer]))

    def ranks(self, with_adapted: bool) -> dict[str, float]:
        """Each tagger's mean rank, the best first."""
        ranks = (
            (row.mean_rank_with_adapted if with_adapted else row.mean_rank, tagger)
            for tagger, row in self.rows.items()
        )
        return {tagger: rank for rank, tagger in sorted(each for each in ranks if each[0]) if rank}

    def by_mean(self, with_adapted: bool) -> list[str]:
        return sorted(self.ranks(with_adapted), key=lambda tagger: -self.rows[tagger].mean)

    def winner(self, one: str, other: str, with_adapted: bool, by_rank: bool, alpha: float) -> str:
        """Which of the two is significantly better, or nothing."""
        if (pair := self.pairs.get((with_adapted, frozenset((one, other))))) is None:
            return ""
        p = pair.rank_p_adjusted if by_rank else pair.p_adjusted
        lead = pair.signed_ranks if by_rank else pair.difference
        return "" if p > alpha else pair.tagger if lead > 0 else pair.baseline
