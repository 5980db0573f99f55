"""Input that we will not take, and why."""

from collections.abc import Mapping, Sequence
from typing import Any


class Refused(Exception):
    """Shown to the user as it stands, on the command line and over HTTP."""

    def __init__(self, field: str, cause: str, status: int = 422) -> None:
        super().__init__(f"{field}: {cause}")
        self.field, self.cause, self.status = field, cause, status

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.field, self.cause, self.status)

    @classmethod
    def invalid(cls, errors: Sequence[Mapping[str, Any]], whole: str) -> "Refused":
        """From pydantic's errors about the input named `whole`."""
        first = errors[0]
        path = "".join(
            f"[{part}]" if isinstance(part, int) else f".{part}" for part in first["loc"]
        )
        cause = first["msg"].removeprefix("Value error, ")
        if len(errors) > 1:
            cause += f" (and {len(errors) - 1} more)"
        return cls(path[1:] if path.startswith(".") else whole + path, cause)

    def of_file(self, name: str) -> "Refused":
        """The same refusal, naming the file in which it arose."""
        return Refused(name, self.cause if self.field == "file" else str(self))

    def body(self) -> dict[str, str]:
        return {"field": self.field, "cause": self.cause}
