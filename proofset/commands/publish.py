"""`proofset publish`: audit a release, then upload it to the Hugging Face Hub."""

from collections.abc import Sequence
from pathlib import Path

from proofset.commands.audit import audit
from resources import hub
from resources.errors import ProofsetError, UsageError
from resources.releases.manifest import NAME, read_manifest

# What an earlier upload may have left. Anything else in the repository stays.
_OWN_FOLDERS = ("data", "raw", "gym", "jev", "notices", "families")


def publish(release: Path, repo: str, originals: Sequence[Path], *, public: bool) -> str:
    """Return the dataset's address."""
    if repo.count("/") != 1:
        raise UsageError(f"{repo!r} must be OWNER/NAME")
    manifest = read_manifest(release)
    if failed := [str(outcome) for outcome in audit(release, originals) if not outcome.passed]:
        raise ProofsetError("\n".join(["The audit failed, so nothing was uploaded.", *failed]))
    api = hub.api()
    with hub.explained(f"{repo} cannot be published to"):
        url = api.create_repo(repo, repo_type="dataset", private=not public, exist_ok=True)
        # An existing repository keeps its own visibility, whatever is asked of `create_repo`.
        if bool(api.dataset_info(repo).private) == public:
            state, fix = (
                ("private", "Change that on the Hub") if public else ("public", "Add --public")
            )
            raise UsageError(
                f"{repo} exists and is {state}, so nothing was uploaded. {fix} to go on."
            )
        api.upload_folder(
            repo_id=repo,
            repo_type="dataset",
            folder_path=release,
            # Only what was audited: no hidden or stray file goes with it.
            allow_patterns=[NAME, *manifest["files"]],
            delete_patterns=[f"{folder}/*" for folder in _OWN_FOLDERS],
            commit_message=f"Release of {manifest['created_at']}",
        )
    return str(url)
