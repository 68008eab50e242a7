"""Downloads from the Hugging Face Hub, with failures as one clear message."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import httpx2
from huggingface_hub import HfApi
from huggingface_hub.errors import HfHubHTTPError

from resources.errors import ProofsetError

_TIMEOUT_S = 30


class Listing(NamedTuple):
    commit: str
    committed_at: str | None
    # SHA-256 by path; the hub knows it only for large files.
    files: dict[str, str | None]


def api() -> HfApi:
    # The library reads this variable only once, when it is first imported.
    return HfApi(endpoint=os.environ.get("HF_ENDPOINT"))


def list_dataset(repo: str, revision: str | None) -> Listing:
    with explained(f"{repo} cannot be listed"):
        info = api().dataset_info(repo, revision=revision, files_metadata=True, timeout=_TIMEOUT_S)
    files = {item.rfilename: item.lfs.sha256 if item.lfs else None for item in info.siblings or ()}
    date = info.last_modified.date().isoformat() if info.last_modified else None
    return Listing(info.sha or "", date, files)


def download(repo: str, commit: str, name: str, folder: Path) -> Path:
    with explained(f"{name} of {repo} cannot be downloaded"):
        return Path(
            api().hf_hub_download(
                repo, name, repo_type="dataset", revision=commit, local_dir=folder
            )
        )


@contextmanager
def explained(what: str) -> Iterator[None]:
    try:
        yield
    except HfHubHTTPError as error:
        raise ProofsetError(f"{what}: the hub answered HTTP {error.response.status_code}") from None
    except httpx2.HTTPError as error:
        raise ProofsetError(f"{what}: the hub cannot be reached, or broke off ({error})") from None
    except (OSError, ValueError) as error:
        raise ProofsetError(f"{what}: {str(error).partition(chr(10))[0]}") from None
