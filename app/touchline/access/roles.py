"""Who may do what."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["admin", "analyst", "coach", "feed"]
Right = Literal["read", "write", "feed", "set up feeds", "manage"]

RIGHTS: dict[Role, tuple[Right, ...]] = {
    "admin": ("read", "write", "feed", "set up feeds", "manage"),
    "analyst": ("read", "write", "set up feeds"),
    "coach": ("read",),
    "feed": ("feed", "set up feeds"),
}


@dataclass(frozen=True)
class Caller:
    token_id: str
    role: Role

    def may(self, right: Right) -> bool:
        return right in RIGHTS[self.role]
