"""The settings of `holecard serve`: flags first, then `HOLECARD_*` variables, then the file."""

import os
import re
import sys
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, ValidationError
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    NoDecode,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from holecard.cli.serving.setting_types import LimitChanges, LogLevel, Networks, Origins, PublicUrl
from holecard.cli.serving.settings_file import BadFile, read_settings_file
from holecard.cli.serving.site_settings import KindSettings, SiteSettings, kinds_of, name_the_kinds
from holecard.cli.terminal import printable
from holecard.node.services import Tuning
from holecard.node.site import Site
from holecard.store.interface import StoreSetupError
from holecard.store.urls import parse_store_url
from holecard.web.limits import Limits

_DEFAULT_TUNING = Tuning()
_DEFAULT_PORT = 8021


class BadSetting(Exception):
    """The message is one line for the operator."""


class FileSettings(BaseModel):
    host: str | None = None
    port: int = Field(default=_DEFAULT_PORT, ge=0, le=65535)
    store: str | None = Field(default=None, repr=False)
    wait_replicas: int = Field(default=0, ge=0)
    workers: int = Field(default=1, ge=1, le=256)
    lan: bool = False
    public_url: PublicUrl | None = None
    allow_origin: Origins = []
    allow_frame: Origins = []
    trust_proxy: Networks = []
    no_limits: bool = False
    limit: LimitChanges = Limits()
    history_rounds: int = Field(default=_DEFAULT_TUNING.history_rounds, ge=1, le=1_000_000)
    house_tables: int = Field(default=_DEFAULT_TUNING.house_tables, ge=0, le=1000)
    log_level: LogLevel = "info"
    log_json: bool = False
    site: Annotated[SiteSettings, NoDecode] = SiteSettings()
    house: Annotated[dict[str, KindSettings] | None, NoDecode, BeforeValidator(name_the_kinds)] = (
        None
    )


class _Variables(EnvSettingsSource):
    def __call__(self) -> dict[str, Any]:
        values = super().__call__()
        # Kubernetes sets this for a Service named holecard, and Docker for a link of that name.
        if re.match("(tcp|udp|sctp)://", values.get("port", "")):
            del values["port"]
        return values


class _FileSource(PydanticBaseSettingsSource):
    """The file that a flag or a variable has named."""

    def __call__(self) -> dict[str, Any]:
        if not (path := self.current_state.get("config")):
            return {}
        try:
            values = read_settings_file(Path(path), FileSettings.model_fields)
            # On its own, so that a mistake is found even where a flag hides it.
            checked = FileSettings.model_validate(values, strict=True)
            parse_store_url(checked.store)
        except BadFile as error:
            raise BadSetting(printable(f"{path}: {error}.")) from None
        except StoreSetupError as error:
            raise BadSetting(printable(f"{path}: store: {error}")) from None
        except ValidationError as error:
            where, problem = _first_fault(error)
            key = ".".join(part for part in where if isinstance(part, str))
            raise BadSetting(printable(f"{path}: {key}: {problem}.")) from None
        return values

    def get_field_value(self, field: object, field_name: str) -> tuple[Any, str, bool]:
        return None, field_name, False


class ServeSettings(BaseSettings, FileSettings):
    model_config = SettingsConfigDict(env_prefix="HOLECARD_", env_ignore_empty=True, frozen=True)

    config: str | None = None

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, _Variables(settings_cls), _FileSource(settings_cls)

    @property
    def bind_host(self) -> str:
        return self.host or ("0.0.0.0" if self.lan else "127.0.0.1")

    @property
    def is_on_sqlite(self) -> bool:
        """Raises `StoreSetupError`."""
        return isinstance(parse_store_url(self.store), Path)

    @property
    def limits(self) -> Limits:
        return self.limit.without_rates() if self.no_limits else self.limit

    @property
    def tuning(self) -> Tuning:
        return Tuning(history_rounds=self.history_rounds, house_tables=self.house_tables)

    @property
    def resolved_site(self) -> Site:
        return self.site.resolve(kinds_of(self.house if self.house_tables else {}))


def merge_settings(flags: dict[str, Any]) -> ServeSettings:
    """`flags` holds None, False or nothing for those that were not given."""
    given = {name: value for name, value in flags.items() if value}
    try:
        return ServeSettings(**given)
    except ValidationError as error:
        where, problem = _first_fault(error)
        raise BadSetting(f"{_source(str(where[0]), flags)}: {printable(problem)}.") from None


def read_settings(flags: dict[str, Any]) -> ServeSettings:
    """As `merge_settings`, and they must be able to serve together."""
    settings = merge_settings(flags)
    if settings.workers > 1:
        workers = _source("workers", flags, settings.config)
        if settings.is_on_sqlite:
            raise BadSetting(
                f"{workers}: SQLite serves one process. "
                "To run several, give them one Redis: --store redis://HOST:PORT."
            )
        if sys.platform == "win32":
            raise BadSetting(f"{workers}: on Windows, run one server for each port behind a proxy.")
    return settings


def _first_fault(error: ValidationError) -> tuple[tuple[int | str, ...], str]:
    fault = error.errors(include_input=False)[0]
    if fault["type"] in ("model_type", "dict_type"):
        return fault["loc"], "it should be a [heading] in the settings file, with keys under it"
    problem = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
    return fault["loc"], problem


def _source(name: str, flags: dict[str, Any], file: str | None = None) -> str:
    if flags.get(name):
        return f"--{name.replace('_', '-')}"
    variable = f"HOLECARD_{name.upper()}"
    return printable(f"{file}: {name}") if file and not os.environ.get(variable) else variable
