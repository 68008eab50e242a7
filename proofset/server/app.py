"""The HTTP interface. Its OpenAPI schema is at /openapi.json."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from ds4_assets.episode import ContractError
from ds4_assets.scoring import TranscriptError, environment, score
from proofset.server.episodes import Episodes, FullError, UnknownEpisodeError
from proofset.server.guard import Guard

MAX_REQUEST_BYTES = 16 << 20
_STATUS = {ContractError: 422, TranscriptError: 422, UnknownEpisodeError: 404, FullError: 503}


class Reset(BaseModel):
    reward_contract_json: str | dict[str, Any] = Field(description="As text, or as an object")


class Score(Reset):
    messages: list[dict[str, Any]] = Field(description="In OpenAI's chat shape")


class Started(BaseModel):
    episode_id: str


class Step(Started):
    message: dict[str, Any] = Field(description="The assistant's next turn")


class Verdict(BaseModel):
    passed: bool
    reason: str
    reward: float
    detail: str
    extracted: str | None
    parts: dict[str, bool]


class Stepped(BaseModel):
    messages: list[dict[str, Any]] = Field(description="Tool results, or the user's next turn")
    done: bool
    verdict: Verdict | None


def create_app(episodes: Episodes, token: str | None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        episodes.expire(idle_s=0)

    # The documentation pages would load scripts from other hosts.
    app = FastAPI(
        title="Proofset",
        version=version("proofset"),
        lifespan=lifespan,
        max_body_size=MAX_REQUEST_BYTES,
        docs_url=None,
        redoc_url=None,
    )
    app.add_middleware(Guard, token=token)
    for kind in (*_STATUS, RequestValidationError):
        app.add_exception_handler(kind, _explain)

    @app.post("/reset")
    def reset(body: Reset) -> Started:
        """Start an episode. The prompt and tools are in the row that the contract came from."""
        return Started(episode_id=episodes.add(environment(body.reward_contract_json)))

    @app.post("/step")
    def step(body: Step) -> Stepped:
        """Take one assistant turn. The episode is removed when it is done."""
        with episodes.using(body.episode_id) as episode:
            following = episode.step(body.message)
            verdict = Verdict(**episode.verdict().as_dict()) if episode.done else None
            return Stepped(messages=following, done=episode.done, verdict=verdict)

    @app.delete("/episodes/{episode_id}", status_code=204)
    def abandon(episode_id: str) -> None:
        """Give an episode up, without waiting for it to expire."""
        episodes.remove(episode_id)

    @app.post("/score")
    def score_transcript(body: Score) -> Verdict:
        """Replay a whole transcript in a fresh world, and judge it."""
        return Verdict(**score(body.reward_contract_json, body.messages).as_dict())

    @app.get("/health")
    async def health() -> dict[str, int]:
        return {"live_episodes": len(episodes)}

    return app


def _explain(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, RequestValidationError):
        return JSONResponse({"detail": _first_fault(error)}, 422)
    status = next(code for kind, code in _STATUS.items() if isinstance(error, kind))
    return JSONResponse({"detail": str(error).encode(errors="replace").decode()}, status)


def _first_fault(error: RequestValidationError) -> str:
    """The default answer would echo the whole input."""
    first = error.errors()[0]
    if isinstance(error.body, bytes):
        return "send the body with `Content-Type: application/json`"
    if first["type"] == "json_invalid":
        return f"the body is not JSON: {first['ctx']['error']}, at character {first['loc'][-1]}"
    return f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
