"""Why a question has no answer."""


class GrundyError(Exception):
    """Any error of this package. `known` is what had been found out by then, if anything."""

    def __init__(self, message: str, known: str | None = None) -> None:
        super().__init__(message if known is None else f"{message}\nKnown so far: {known}")
        self.known = known


class InputError(GrundyError, ValueError):
    """The game, the position or an argument is wrong."""


class OutOfReachError(GrundyError):
    """The question is sound, but was not answered."""


class TimeLimitError(OutOfReachError):
    """It needs a greater `time_limit`."""


class MemoryLimitError(OutOfReachError):
    """It needs a greater `memory_limit`."""


class NoMethodError(OutOfReachError):
    """No exact method reaches it."""
