import pytest
from langchain_core.documents import Document
from llama_index.core import Document as LlamaDocument
from llama_index.core.ingestion import IngestionPipeline
from llama_index.core.schema import MetadataMode

from spacy_discourse.integrations.langchain import DiscourseTextSplitter
from spacy_discourse.integrations.llama_index import DiscourseNodeParser

REPEATED = "Check the valve. " * 60


def test_langchain(manual):
    splitter = DiscourseTextSplitter(chunk_size=250, add_start_index=True)
    sources = [Document(text, metadata={"n": n}) for n, text in enumerate((manual, REPEATED))]
    documents = splitter.split_documents(sources)
    for found in documents:
        source = sources[found.metadata["n"]].page_content
        assert source.startswith(found.page_content, found.metadata["start_index"])
        assert len(found.page_content) <= 250
    assert "Pump manual" in documents[1].metadata["context"]
    assert "".join(splitter.split_text(REPEATED)) == REPEATED


def test_an_overlap_is_refused():
    with pytest.raises(ValueError, match="do not overlap"):
        DiscourseTextSplitter(chunk_overlap=10)


def test_llama_index(manual):
    parser = DiscourseNodeParser(chunk_size=60, tokenizer=str.split)
    sources = [LlamaDocument(text=text, metadata={"by": "Ida"}) for text in (manual, REPEATED)]
    nodes = IngestionPipeline(transformations=[parser]).run(documents=sources)
    for source in sources:
        own = [node for node in nodes if node.ref_doc_id == source.id_]
        assert "".join(source.text[n.start_char_idx : n.end_char_idx] for n in own) == source.text
        assert [n.start_char_idx for n in own[1:]] == [n.end_char_idx for n in own[:-1]]
    assert all(len(node.get_content(MetadataMode.ALL).split()) <= 60 for node in nodes)
    assert nodes[1].metadata["by"] == "Ida"
    assert "Pump manual" in nodes[1].metadata["context"]
