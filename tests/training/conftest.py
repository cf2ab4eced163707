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
    """GUM's list, in a folder that has one for each corpus."""
    folder, corpora = tmp_path_factory.mktemp("checksums"), tiny_corpus.parent
    for corpus in [*corpora.glob("[!oR]*"), *corpora.glob("openstax/*")]:
        lines = (
            f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.relative_to(corpus)}\n"
            for file in corpus.rglob("*")
            if file.is_file()
        )
        name = ".".join(corpus.relative_to(corpora).parts)
        (folder / f"{name}.sha256").write_text("".join(lines))
    return folder / "gum.sha256"


@pytest.fixture(scope="session")
def tiny_encoder(read_gold, blank, tmp_path_factory):
    """A BERT with random weights, and the tiny corpus as its vocabulary."""
    folder = tmp_path_factory.mktemp("encoder")
    text = " ".join(read_gold(blank.vocab, f"GUM_news_{n}").text for n in ("harbour", "report"))
    words = sorted(set(re.findall(r"\w+|\S", text.lower())))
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
    shutil.copytree(root / "docs", folder / "docs")
    shutil.copytree(checksums.parent, folder / "assets")
    # The texts are so short that the usual batch would hold all of them.
    config = folder / "configs" / "gum.cfg"
    config.write_text(re.sub(r"min_tokens = \d+", "min_tokens = 0", config.read_text()))
    variables = {"corpora": tiny_corpus.parent, "encoder": tiny_encoder, "layers": 1, "steps": 500}
    options = [f"--vars.{name}={value}" for name, value in variables.items()]
    subprocess.run(
        [sys.executable, "-m", "spacy", "project", "run", "all", folder, *options], check=True
    )
    return folder
