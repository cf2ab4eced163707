import hashlib
import re
import shutil
import subprocess
import sys

import pytest
import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast


@pytest.fixture(scope="session")
def checksums(tiny_corpus, tmp_path_factory):
    path = tmp_path_factory.mktemp("checksums") / "gum.sha256"
    path.write_text(
        "".join(
            f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.relative_to(tiny_corpus)}\n"
            for file in tiny_corpus.rglob("*.*")
        )
    )
    return path


@pytest.fixture(scope="session")
def tiny_encoder(read_gold, blank, tmp_path_factory):
    """A BERT with random weights, and the tiny corpus as its vocabulary."""
    folder = tmp_path_factory.mktemp("encoder")
    words = sorted(set(re.findall(r"\w+|\S", read_gold(blank.vocab).text.lower())))
    vocab = {word: i for i, word in enumerate(["[PAD]", "[UNK]", "[CLS]", "[SEP]", *words])}
    tokenizer = Tokenizer(models.WordPiece(vocab, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    special = {"unk_token": "[UNK]", "pad_token": "[PAD]"}
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, **special).save_pretrained(folder)
    sizes = {"hidden_size": 64, "intermediate_size": 64, "num_attention_heads": 2}
    torch.manual_seed(0)
    BertModel(BertConfig(vocab_size=len(vocab), num_hidden_layers=1, **sizes)).save_pretrained(
        folder
    )
    return folder


@pytest.fixture(scope="session")
def project(root, tiny_corpus, tiny_encoder, checksums, tmp_path_factory):
    """A folder in which `spacy project run all` has run on the tiny corpus."""
    folder = tmp_path_factory.mktemp("project")
    shutil.copy(root / "project.yml", folder)
    shutil.copytree(root / "configs", folder / "configs")
    (folder / "assets").mkdir()
    shutil.copy(checksums, folder / "assets")
    variables = {"corpora": tiny_corpus, "encoder": tiny_encoder, "layers": 1, "steps": 250}
    options = [f"--vars.{name}={value}" for name, value in variables.items()]
    subprocess.run(
        [sys.executable, "-m", "spacy", "project", "run", "all", folder, *options], check=True
    )
    return folder
