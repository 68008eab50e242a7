"""An OpenAI-compatible teacher on loopback that knows each task's reference solution."""

import asyncio
import json
import socket
import threading
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from aiohttp import web

from ds4_assets import families
from ds4_assets.episode.messages import prompt_digest

WRONG = {"role": "assistant", "content": "I cannot work this one out."}
KNOWN_SEEDS = 1500


@dataclass
class Asked:
    """One request, as a test's `behave` sees it."""

    body: dict
    headers: dict
    task: object
    turn: int
    # How many requests there have been for this turn of this task, this one included.
    times: int
    # What the teacher will answer. `behave` may change these, or return a response of its own.
    message: dict
    finish_reason: str = "stop"
    delay: float = 0.0
    extra: dict = field(default_factory=dict)

    @property
    def closing(self):
        return self.turn == len(self.task.solution) - 1

    def answer_wrongly(self):
        self.message = WRONG | {"reasoning_content": "This is beyond me."}


def error(status, message="It went wrong.", **headers):
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return web.json_response({"error": {"message": message}}, status=status, headers=named)


@cache
def _tasks(family, count):
    made = (families.get(family).make(seed) for seed in reversed(range(count)))
    return {task.contract["prompt_digest"]: task for task in made}


class FakeTeacher:
    def __init__(self):
        self.behave = lambda asked: None
        self.known = {}
        self.requests = []
        # By (family, seed, turn).
        self.billed = Counter()
        self.usage = Counter()
        self.in_flight = self.peak = 0
        self._times = Counter()
        self._socket = socket.create_server(("127.0.0.1", 0), backlog=2048)
        self.url = f"http://127.0.0.1:{self._socket.getsockname()[1]}/v1"

    def learn(self, family, seeds=KNOWN_SEEDS):
        self.known |= _tasks(family, seeds)

    def forget_history(self):
        for record in (self.requests, self.billed, self.usage, self._times):
            record.clear()

    def __enter__(self):
        app = web.Application(client_max_size=2**26)
        app.router.add_post("/v1/chat/completions", self._chat)
        self._loop = asyncio.new_event_loop()
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        self._loop.run_until_complete(self._runner.setup())
        self._loop.run_until_complete(
            web.SockSite(self._runner, self._socket, backlog=2048).start()
        )
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _chat(self, request):
        raw = await request.read()
        asked = self._read(json.loads(raw), dict(request.headers))
        self.requests.append(asked)
        self.in_flight += 1
        self.peak = max(self.peak, self.in_flight)
        try:
            response = self.behave(asked)
            if response is None:
                response = self._answer(asked, len(raw))
            await asyncio.sleep(asked.delay)
            return response
        finally:
            self.in_flight -= 1

    def _read(self, body, headers):
        task = self.known[prompt_digest(body["messages"])]
        turn = sum(message["role"] == "assistant" for message in body["messages"])
        self._times[task.family, task.seed, turn] += 1
        message = task.solution[turn] if turn < len(task.solution) else WRONG
        thought = {"reasoning_content": f"Thinking about seed {task.seed}, turn {turn}."}
        times = self._times[task.family, task.seed, turn]
        finish = "tool_calls" if message.get("tool_calls") else "stop"
        return Asked(body, headers, task, turn, times, message | thought, finish)

    def _answer(self, asked, request_bytes):
        """Billed at once: a provider charges whether or not the client lives to hear it."""
        sent, made = request_bytes // 4, len(json.dumps(asked.message)) // 4
        self.billed[asked.task.family, asked.task.seed, asked.turn] += 1
        self.usage.update(input=sent, cached=sent // 2, output=made)
        usage = {
            "prompt_tokens": sent,
            "completion_tokens": made,
            "total_tokens": sent + made,
            "prompt_cache_hit_tokens": sent // 2,
            "completion_tokens_details": {"reasoning_tokens": made // 3},
        }
        choice = {"index": 0, "message": asked.message, "finish_reason": asked.finish_reason}
        head = {"model": "fake-0813", "system_fingerprint": "fp_test", "usage": usage}
        head |= {"id": "chatcmpl-fake", "object": "chat.completion", "created": 0}
        return web.json_response(head | {"choices": [choice]} | asked.extra)
