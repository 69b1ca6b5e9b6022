"""Reaches a Dask scheduler, however the user has named it."""

import json
import os
import time
from pathlib import Path
from typing import Any

from distributed import Client

from checker.base.errors import UserError

CONNECT_SECONDS = 10
TLS_ADVICE = (
    "For TLS, set DASK_DISTRIBUTED__COMM__TLS__CA_FILE, DASK_DISTRIBUTED__COMM__TLS__CLIENT__CERT and "
    "DASK_DISTRIBUTED__COMM__TLS__CLIENT__KEY to the files that the scheduler accepts."
)


def connect(cluster: Any) -> Any:
    """A client of our own, so that closing it ends our runs and leaves the user's client and cluster open.

    `cluster` is an address, the path of a scheduler file, a client, or a cluster such as `SLURMCluster`.
    """
    address: str
    security = None
    if isinstance(cluster, Client):
        if cluster.status != "running":
            raise UserError(f"The Dask client is {cluster.status}. Pass one that is connected.")
        address, security = str(cluster.scheduler.address), cluster.security  # type: ignore[union-attr]
    elif hasattr(cluster, "scheduler_address"):
        address, security = cluster.scheduler_address, getattr(cluster, "security", None)
    elif not isinstance(cluster, str | os.PathLike) or not cluster:
        raise UserError(
            f"The cluster must be an address, a scheduler file, or a Dask client or cluster, not {cluster!r}."
        )
    elif _names_a_file(os.fspath(cluster)):
        address = _address_in(Path(cluster))
    else:
        address = os.fspath(cluster)
    try:
        return Client(address, security=security, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except Exception as error:  # Dask raises many kinds, such as a TypeError for TLS without certificates
        cause = str(error).rstrip(".")
        if error.__cause__:
            cause += f" ({error.__cause__})"
        advice = TLS_ADVICE if address.startswith("tls://") else "Start one with `dask scheduler`."
        raise UserError(f"Cannot reach a Dask scheduler at {address}: {cause}. {advice}") from error


def _names_a_file(text: str) -> bool:
    """An address has a protocol or a port, or is a bare host's name."""
    return "://" not in text and (os.path.isfile(text) or text.endswith(".json") or os.sep in text)


def _address_in(file: Path) -> str:
    """A scheduler that was started a moment ago may not have written its file yet."""
    deadline = time.monotonic() + CONNECT_SECONDS
    while True:
        try:
            return str(json.loads(file.read_bytes())["address"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            if time.monotonic() > deadline:
                cause = error.strerror if isinstance(error, OSError) else "it holds no address"
                raise UserError(
                    f"Cannot use the scheduler file {file}: {cause}. "
                    "`dask scheduler --scheduler-file FILE` writes one."
                ) from error
        time.sleep(0.1)
