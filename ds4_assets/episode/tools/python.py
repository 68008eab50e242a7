"""Python that the model writes, run in the sandbox."""

from ds4_assets.episode.sandbox import run_script
from ds4_assets.episode.tool import Result, ToolError, param, tool
from ds4_assets.episode.world import World


@tool(
    "Run a Python 3 program and return what it prints. Each call starts a fresh interpreter in the"
    " workspace, where it can read and write files. Standard library only; no input, network,"
    " threads or subprocesses. Limits: 2 s of CPU time, 512 MB of memory, 16,000 bytes of output.",
    volatile=True,
    code=param("string", "The whole program"),
)
def run_python(world: World, code: str) -> Result:
    run = run_script(code, world.folder)
    if run.failure:
        printed = f"\n\nPrinted before that:\n{run.output}" if run.output else ""
        raise ToolError(run.failure, run.message + printed)
    return {"stdout": run.output}
