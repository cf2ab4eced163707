"""Fetch a corpus's files, and check them against their hashes."""

import hashlib
import tarfile
from collections.abc import Callable
from pathlib import Path

import requests
from tqdm import tqdm


def fetch(checksums: Path, destination: Path, url: str, local: Path | None) -> None:
    """Get each file that `checksums` lists, unless it is there already and intact.

    `local` replaces `url` if it is a copy of the corpus, or holds one. The corpus whose list is
    NAME.sha256 is held as NAME/ or NAME.tar.xz; that of NAME.PART.sha256 is PART/ inside those.
    """
    lines = checksums.read_text(encoding="utf-8").splitlines()
    wanted = {name: digest for digest, name in map(str.split, lines)}
    missing = [
        name
        for name, digest in wanted.items()
        if not (destination / name).exists() or _sha256((destination / name).read_bytes()) != digest
    ]
    if not missing:
        return
    copy = local and _local_reader(local, checksums.stem.split("."), missing)
    read = copy or _downloader(url)
    for name in tqdm(missing, desc=f"Fetching {checksums.stem}", unit="file"):
        data = read(name)
        if _sha256(data) != wanted[name]:
            raise ValueError(
                f"{name} from {local if copy else url} does not have the hash in {checksums}."
            )
        (destination / name).parent.mkdir(parents=True, exist_ok=True)
        (destination / name).write_bytes(data)


def _downloader(url: str) -> Callable[[str], bytes]:
    session = requests.Session()

    def download(name: str) -> bytes:
        response = session.get(f"{url}/{name}", timeout=60)
        response.raise_for_status()
        return response.content

    return download


def _local_reader(
    local: Path, corpus: list[str], names: list[str]
) -> Callable[[str], bytes] | None:
    if not local.is_dir():
        raise ValueError(f"There is no folder {local}.")
    packed = local / f"{corpus[0]}.tar.xz"
    if not packed.exists():
        roots = (root for root in (local.joinpath(*corpus), local) if (root / names[0]).exists())
        root = next(roots, None)
        return None if root is None else lambda name: (root / name).read_bytes()
    files = dict.fromkeys(names, b"")
    with tarfile.open(packed) as archive:
        for member in archive:
            name = member.name.removeprefix(f"{'/'.join(corpus)}/")
            if name in files and (file := archive.extractfile(member)):
                files[name] = file.read()
    return files.__getitem__


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
