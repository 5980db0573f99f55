"""The servers that Touchline is timed beside.

python -m benchmarks.peers litserve MODEL WORKERS --port P
python -m benchmarks.peers bare --port P
"""

import sys
from pathlib import Path

import litserve
import uvicorn
from fastapi import FastAPI

from benchmarks import stock
from touchline.opportunity.runtimes import onnx_runtime


class StockPipeline(litserve.LitAPI):
    """With no batching, which on a CPU adds delay and no speed."""

    def __init__(self, model: Path) -> None:
        super().__init__()
        self.model = model

    def setup(self, device: str) -> None:
        self.network = onnx_runtime(self.model)

    def decode_request(self, request: dict) -> object:
        return stock.as_input(request)

    def predict(self, image: object) -> list:
        return self.network(image).tolist()


def serve_with_litserve(model: str, workers: str, port: int) -> None:
    server = litserve.LitServer(
        StockPipeline(Path(model)),
        accelerator="cpu",
        workers_per_device=int(workers),
        healthcheck_path="/healthz",
    )
    server.run("127.0.0.1", port, 1, log_level="error", generate_client_file=False)


def serve_a_constant(port: int) -> None:
    app = FastAPI()

    @app.get("/healthz")
    async def constant() -> dict[str, str]:
        return {"status": "ok"}

    uvicorn.run(app, port=port, access_log=False)


if __name__ == "__main__":
    name, *words, _, port = sys.argv[1:]
    {"litserve": serve_with_litserve, "bare": serve_a_constant}[name](*words, port=int(port))
