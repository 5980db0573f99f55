"""Makes, checks and revokes tokens. The database holds only their digests."""

import hashlib
import os
import secrets
import time
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import insert, select, update

from touchline.access.roles import Role
from touchline.errors import Refused
from touchline.settings import Settings
from touchline.store.database import Database
from touchline.store.tables import tokens

IN_FORCE = tokens.c.revoked_at.is_(None)
TRUSTED_S = 0.25  # how long a server goes on trusting a token that it has looked up


def _new_secret() -> str:
    # Without the prefix a token could start with a dash, which a command would take for a flag.
    return "tl_" + secrets.token_urlsafe(32)


def digest(secret: str) -> str:
    # Tokens are random and long, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def create_token(database: Database, role: Role, label: str) -> tuple[str, str]:
    """The token's id, and the token, which cannot be had again."""
    token_id, secret = secrets.token_hex(4), _new_secret()
    row = {"id": token_id, "digest": digest(secret), "role": role, "label": label}
    with database.write() as connection:
        connection.execute(insert(tokens).values(**row, created_at=datetime.now(UTC)))
    return token_id, secret


def list_tokens(database: Database) -> list[dict[str, Any]]:
    shown = (column for column in tokens.c if column.name != "digest")
    with database.read() as connection:
        rows = connection.execute(select(*shown).order_by(tokens.c.created_at.desc()))
        return [dict(row) for row in rows.mappings()]


def revoke_token(database: Database, id_or_token: str) -> None:
    named = (tokens.c.id == id_or_token) | (tokens.c.digest == digest(id_or_token))
    with database.write() as connection:
        revoke = update(tokens).where(named, IN_FORCE).values(revoked_at=datetime.now(UTC))
        if not id_or_token.isprintable() or not connection.execute(revoke).rowcount:
            raise Refused("token", "no token in force has that id", 404)
    time.sleep(TRUSTED_S)  # once this returns, no server takes it


def admin_token(settings: Settings) -> str:
    """The setting, or else a token kept in the data directory for this user alone."""
    if settings.admin_token:
        return settings.admin_token
    path = settings.private_data_dir() / "admin-token"
    with open(path, "a+", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.seek(0)
        if not (secret := file.read().strip()):
            file.write((secret := _new_secret()) + "\n")
    return secret
