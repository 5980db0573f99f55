"""Knows who a token belongs to, quickly, and slows down guessing."""

import hmac
from time import monotonic

from sqlalchemy import bindparam, select
from starlette.concurrency import run_in_threadpool

from touchline.access.roles import Caller
from touchline.access.tokens import IN_FORCE, TRUSTED_S, admin_token, digest
from touchline.errors import Refused
from touchline.settings import Settings
from touchline.store.database import Database
from touchline.store.tables import tokens

MAX_WRONG_TOKENS = 100  # different ones, from one address
WRONG_WITHIN_S = 60.0

_FIND = select(tokens.c.id, tokens.c.role).where(tokens.c.digest == bindparam("digest"), IN_FORCE)


class Keyring:
    """Used on the event loop only."""

    def __init__(self, database: Database, settings: Settings) -> None:
        self.cookie_name = settings.cookie_name
        self._database = database
        self._admin_digest = digest(admin_token(settings))
        self._known: dict[str, tuple[Caller, float]] = {}  # by digest, with when it was looked up
        self._wrong: dict[str, set[str]] = {}
        self._counting_since = monotonic()

    async def identify(self, secret: str, address: str) -> Caller:
        """Past the limit, only tokens that have worked here before are tried."""
        key, now = digest(secret), monotonic()
        caller, checked_at = self._known.get(key, (None, 0.0))
        if caller and now - checked_at < TRUSTED_S:
            return caller
        if now - self._counting_since > WRONG_WITHIN_S:
            self._wrong, self._counting_since = {}, now
        if not caller and len(self._wrong.get(address, ())) >= MAX_WRONG_TOKENS:
            raise Refused("token", "too many wrong ones came from here; wait a minute", 429)
        is_admin = hmac.compare_digest(key, self._admin_digest)
        caller = Caller("admin", "admin") if is_admin else await run_in_threadpool(self._find, key)
        if caller is None:
            self._known.pop(key, None)
            self._wrong.setdefault(address, set()).add(key)
            raise Refused("token", "it is unknown or was revoked; ask the admin for a new one", 401)
        self._known[key] = caller, now
        return caller

    def _find(self, key: str) -> Caller | None:
        with self._database.read() as connection:
            row = connection.execute(_FIND, {"digest": key}).first()
        return Caller(*row) if row else None
