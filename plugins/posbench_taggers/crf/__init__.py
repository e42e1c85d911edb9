"""Conditional random fields: our own, and CRFsuite's on the same features."""

import posbench


@posbench.hookimpl
def posbench_taggers() -> "dict[str, type[posbench.Tagger]]":
    from posbench_taggers.crf.crfsuite import CrfSuite
    from posbench_taggers.crf.taggers import Crf, Joint

    return {"crf": Crf, "crfsuite": CrfSuite, "joint": Joint}
