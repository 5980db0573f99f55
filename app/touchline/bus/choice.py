"""Which bus the settings ask for."""

from types import ModuleType

from touchline.bus.local import Bus, WorkerBus
from touchline.errors import Refused
from touchline.settings import Settings

_SETTING = "TOUCHLINE_REDIS_URL"


def server_bus(settings: Settings) -> Bus:
    bus: Bus = _on_redis().RedisBus(settings.redis_url) if settings.redis_url else Bus()
    return bus


def worker_bus(settings: Settings) -> WorkerBus:
    if not settings.redis_url:
        raise Refused(_SETTING, "a worker needs it; without Redis, the server scores frames itself")
    bus: WorkerBus = _on_redis().RedisWorkerBus(settings.redis_url)
    return bus


def _on_redis() -> ModuleType:
    try:
        from touchline.bus import on_redis
    except ImportError:
        raise Refused(_SETTING, "Redis needs Touchline's `redis` extra") from None
    return on_redis
