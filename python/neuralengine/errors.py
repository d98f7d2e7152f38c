"""What the package raises. Each message names the place, and then the cause."""

import operator
from collections.abc import Collection, Iterable
from typing import SupportsIndex


class Error(Exception):
    """Any failure of this package's own."""


class InvalidError(Error, ValueError):
    """A value, a name, an argument or the content of a file is wrong."""


class FileError(Error, OSError):
    """A file cannot be read or written, or may not be replaced."""


class UnsupportedError(Error, RuntimeError):
    """This build, machine or game cannot do what is asked."""


def from_code(code: int, message: bytes) -> Error:
    """For the compiled module, whose codes are those of the C interface."""
    kind = {10: FileError, 11: UnsupportedError, 13: UnsupportedError}.get(code, InvalidError)
    return kind(message.decode(errors="replace"))


def unknown(kind: str, name: object, known: Iterable[str]) -> InvalidError:
    names = [repr(one) for one in known]
    more = f" and {len(names) - 64} more" if len(names) > 64 else ""
    return InvalidError(f"unknown {kind} {name!r}; known: {', '.join(names[:64]) or 'none'}{more}")


def require_known(kind: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise unknown(kind, name, known)


def whole(name: str, value: SupportsIndex, least: int = 1, most: int = 2**31 - 1) -> int:
    """The value, if it is a whole number in that range."""
    if not isinstance(value, SupportsIndex) or not least <= operator.index(value) <= most:
        raise InvalidError(f"{name} must be a whole number from {least} to {most}, not {value!r}")
    return operator.index(value)
