"""UDPipe 1's tagger as a posbench plugin."""

from __future__ import annotations

import posbench


@posbench.hookimpl
def posbench_taggers() -> dict[str, type[posbench.Tagger]]:
    from posbench_taggers.udpipe.tagger import UdpipeTagger

    return {"udpipe": UdpipeTagger}
