"""Who may do what."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["admin", "analyst", "coach", "feed"]
Right = Literal["read", "write", "feed", "manage"]

RIGHTS: dict[Role, tuple[Right, ...]] = {
    "admin": ("read", "write", "feed", "manage"),
    "analyst": ("read", "write"),
    "coach": ("read",),
    "feed": ("feed",),
}


@dataclass(frozen=True)
class Caller:
    token_id: str
    role: Role

    def may(self, right: Right) -> bool:
        return right in RIGHTS[self.role]
