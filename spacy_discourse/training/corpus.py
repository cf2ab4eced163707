"""Fetch GUM's files, check them against their hashes, and convert them to DocBins."""

import hashlib
import re
import tarfile
from collections.abc import Callable
from pathlib import Path

import requests
import spacy
import srsly
from spacy.tokens import DocBin
from tqdm import tqdm

from ..formats.gum import read_gum
from .terms import NON_COMMERCIAL_GENRES, gum_terms

SPLITS = ("train", "dev", "test")


def fetch(checksums: Path, destination: Path, url: str, local: Path | None) -> None:
    """Get each file that `checksums` lists, unless it is there already and intact.

    `local` replaces `url`. It is a copy of the corpus, or holds one as gum/ or gum.tar.xz.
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
    read = _downloader(url) if local is None else _local_reader(local, missing)
    for name in tqdm(missing, desc="Fetching", unit="file"):
        data = read(name)
        if _sha256(data) != wanted[name]:
            raise ValueError(f"{name} from {local or url} does not have the hash in {checksums}.")
        (destination / name).parent.mkdir(parents=True, exist_ok=True)
        (destination / name).write_bytes(data)


def _downloader(url: str) -> Callable[[str], bytes]:
    session = requests.Session()

    def download(name: str) -> bytes:
        response = session.get(f"{url}/{name}", timeout=60)
        response.raise_for_status()
        return response.content

    return download


def _local_reader(local: Path, names: list[str]) -> Callable[[str], bytes]:
    if not (local / "gum.tar.xz").exists():
        root = local / "gum" if (local / "gum").is_dir() else local
        return lambda name: (root / name).read_bytes()
    files = dict.fromkeys(names, b"")
    with tarfile.open(local / "gum.tar.xz") as archive:
        for member in archive:
            name = member.name.removeprefix("gum/")
            if name in files and (file := archive.extractfile(member)):
                files[name] = file.read()
    return files.__getitem__


def _sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def convert(source: Path, destination: Path, *, commercial: bool) -> None:
    """Write a DocBin for each split. `commercial` keeps the non-commercial texts out of train."""
    vocab = spacy.blank("en").vocab
    destination.mkdir(parents=True, exist_ok=True)
    for split, names in _read_splits(source / "splits.md").items():
        if commercial and split == "train":
            names = [name for name in names if name.split("_")[1] not in NON_COMMERCIAL_GENRES]
        docs = DocBin(store_user_data=True)
        for name in tqdm(names, desc=f"Converting {split}", unit="document"):
            paths = source / "dep" / f"{name}.conllu", source / "rst/lisp_nary" / f"{name}.dis"
            docs.add(read_gum(vocab, *paths))
        docs.to_disk(destination / f"{split}.spacy")
    srsly.write_json(destination / "terms.json", gum_terms(commercial=commercial))


def _read_splits(path: Path) -> dict[str, list[str]]:
    """Reddit's documents are left out: the corpus does not hold their text."""
    _, *parts = re.split(r"^## (\w+)\s*$", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    sections = dict(zip(parts[::2], parts[1::2], strict=True))
    return {split: re.findall(r"\* (GUM_(?!reddit)\w+)", sections[split]) for split in SPLITS}
