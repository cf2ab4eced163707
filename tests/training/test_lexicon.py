from spacy.tokens import DocBin

from spacy_discourse.rules.lexicon import Lexicon
from spacy_discourse.training.lexicon import derive_lexicon, write_lexicon


def test_the_lexicon_holds_what_the_treebank_shows(host, gold, report, tmp_path):
    DocBin(docs=[gold, report] * 6, store_user_data=True).to_disk(tmp_path / "train.spacy")
    write_lexicon(derive_lexicon(host, tmp_path / "train.spacy", []), tmp_path / "en.json")
    lexicon = Lexicon.from_bytes((tmp_path / "en.json").read_bytes())
    assert lexicon.connectives["because"]["opens-adjunct"] == (1, "Contingency.Cause.Reason")
    assert lexicon.backward_cues["because"] == [("NS", "causal-cause", 1)]
    assert lexicon.forward_cues["if"] == [("SN", "contingency-condition", 1)]
    assert (lexicon.correlatives, lexicon.reporting_verbs) == ([["if", "then"]], {"say"})
