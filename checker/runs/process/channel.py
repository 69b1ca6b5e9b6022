"""Messages between the processes of one `verify`, as JSON. Pickles would need our modules by name in a run."""

import json
import socket
import struct
from typing import Any

from checker.runs.job import Outcome, Reply, Seen

LENGTH = struct.Struct("Q")


def encode(message: object) -> bytes:
    return json.dumps(message, default=vars).encode()


def as_reply(fields: dict[str, Any]) -> Reply:
    return Reply(**{**fields, "outcome": Outcome(**fields["outcome"]), "seen": Seen(**fields["seen"])})


def send(connection: socket.socket, message: object) -> None:
    body = encode(message)
    connection.sendall(LENGTH.pack(len(body)) + body)


def receive(connection: socket.socket) -> Any:
    """Raises EOFError if the other end has gone."""
    (length,) = LENGTH.unpack(_exactly(connection, LENGTH.size))
    return json.loads(_exactly(connection, length))


def _exactly(connection: socket.socket, length: int) -> bytearray:
    data = bytearray()
    while len(data) < length:
        if not (part := connection.recv(min(length - len(data), 1 << 20))):
            raise EOFError
        data += part
    return data
