"""What Stanza's models were trained on, by their names and the scripts that prepare their data."""

from posbench_taggers.adapting.treebanks import splits_of

# EWT's dev split picks the checkpoint.
_EWT = ("ewt:train", "ewt:dev", *splits_of("English-EWT", "train", "dev"))
_GUM = ("gum:train", "gum-2016:train", *splits_of("English-GUM English-GUMReddit", "train"))
ENGLISH = (*_EWT, *_GUM, *splits_of("English-PUD English-Pronouns", "test"))
_OF_ENGLISH = {"combined": ENGLISH, "ewt": _EWT, "gum": (*_GUM, "gum:dev")}

_COMBINED = {
    "Albanian": "STAF TSA",
    "Dutch": "Alpino LassySmall",
    "Finnish": "TDT",
    "French": "GSD ParisStories Rhapsodie Sequoia",
    "German": "GSD",
    "Greek": "GDT",
    "Hebrew": "HTB IAHLTwiki IAHLTknesset",
    "Italian": "ISDT VIT TWITTIRO PoSTWITA",
    "Japanese": "GSD",
    "Slovenian": "SSJ SST",
    "Spanish": "AnCora GSD",
}
# With next to no training split, these are trained on their test split.
_TRAINED_ON_TEST = (
    "Albanian-TSA Buryat-BDT Kazakh-KTB Ligurian-GLT Livvi-KKPP Northern_Kurdish-MG "
    "Upper_Sorbian-UFAL"
)
_LANGUAGES = {
    **dict.fromkeys(("Simplified_Chinese", "Traditional_Chinese"), "Chinese"),
    **dict.fromkeys(("Norwegian_Bokmaal", "Norwegian_Nynorsk"), "Norwegian"),
}
# Stanza's names are in lower case. A treebank that is not among these is written in capitals.
_MIXED_CASE = (
    "AbNC Adolphe AfriBooms Alpino AnCora Arabizi ArmTDP Atis Autogramm Bokmaal Bosque Cadhan "
    "CAVaL CompLin FarPaHC FicTree Giella GSDSimp IcePaHC Kaist Kyoto LassySmall Lattice LinES "
    "MarkIT Modern Nonstandard Nynorsk ParisStories ParTUT Penn Perseus PetroGold Philotis "
    "Porttinari PoSTWITA Rhapsodie Scriptorium Sequoia SiMoNERo Seraji PerDT SynTagRus Szeged "
    "Taiga Talbanken TreeGal UDante UzUDT Vedic"
)
_SPELLINGS = {name.lower(): name for name in _MIXED_CASE.split()}


def trained_on(language: str, data: str) -> tuple[str, ...]:
    """From Stanza's name for a language, and a model's name up to its first underscore."""
    if language == "English" and data in _OF_ENGLISH:
        return _OF_ENGLISH[data]
    language = _LANGUAGES.get(language, language)
    names = (
        _COMBINED.get(language, "") if data == "combined" else _SPELLINGS.get(data, data.upper())
    )
    treebanks = (f"{language}-{name}" for name in names.split())
    return tuple(
        f"UD_{each}" if each in _TRAINED_ON_TEST.split() else f"UD_{each}:train"
        for each in treebanks
    )
