"""Labels that are sets of morphological features, such as `Case=Nom|Number=Sing`."""

from collections.abc import Collection

NO_FEATURES = "_"
# Those that the CoNLL 2018 shared task scores (Zeman et al. 2018), and udeval after it.
UNIVERSAL_FEATURES = frozenset(
    {
        *("Abbr", "Animacy", "Aspect", "Case", "Definite", "Degree", "Evident", "Foreign"),
        *("Gender", "Mood", "Number", "NumType", "Person", "Polarity", "Polite", "Poss"),
        *("PronType", "Reflex", "Tense", "VerbForm", "Voice"),
    }
)


def are_features(tags: Collection[str]) -> bool:
    """Whether most of these distinct tags are of the form Name=Value."""
    return 2 * sum("=" in tag[1:-1] for tag in tags) > sum(tag != NO_FEATURES for tag in tags)


def features_of(tag: str) -> dict[str, str]:
    """Each feature's value, by its name."""
    return dict(part.partition("=")[::2] for part in tag.split("|") if part not in ("", "_"))


def in_order(tag: str, universal_only: bool) -> str:
    """One spelling for a set of features, whatever order they were written in."""
    kept = tag.split("|")
    if universal_only:
        kept = [part for part in kept if part.partition("=")[0] in UNIVERSAL_FEATURES]
    return "|".join(sorted(kept)) or NO_FEATURES
