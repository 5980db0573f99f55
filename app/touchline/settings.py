"""Settings, each read from the environment variable `TOUCHLINE_` + its name."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import Field, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from touchline.errors import Refused
from touchline.resources import MODELS


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TOUCHLINE_", env_ignore_empty=True)

    data_dir: Path = user_data_path("touchline", appauthor=False)
    database_url: str | None = Field(default=None, repr=False)
    redis_url: Annotated[str, Field(pattern="^(rediss?|unix)://")] | None = Field(
        default=None, repr=False
    )
    admin_token: str | None = Field(default=None, repr=False)
    cookie_name: str = "touchline"
    device: Literal["auto", "cpu", "cuda"] = "auto"
    workers: int = Field(default=1, ge=1, le=64)
    model_dir: Path = MODELS / "opportunity"

    def private_data_dir(self) -> Path:
        """The data directory, made for this user alone if it is new."""
        folder = self.data_dir.expanduser()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return folder


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        refusal = Refused.invalid(error.errors(), "settings")
        raise Refused(f"TOUCHLINE_{refusal.field.upper()}", refusal.cause) from None
