import pytest

import anaphora

TEXTS = [
    "Helen Okonkwo opened a bakery in Leeds.\n\nShe loves the work of baking.",
    "Nothing has happened all day.\n\nThe bakery of Helen Okonkwo in Leeds.",
]


def langchain(index):
    from langchain_core.documents import Document
    from langchain_text_splitters import CharacterTextSplitter

    from anaphora.integrations.langchain import CoreferenceSplitter

    step = CoreferenceSplitter(CharacterTextSplitter(chunk_size=45, chunk_overlap=0), index=index)
    return [chunk.metadata for chunk in step.split_documents(map(Document, TEXTS))]


def llama_index(index):
    from llama_index.core import Document
    from llama_index.core.node_parser import SentenceWindowNodeParser

    from anaphora.integrations.llama_index import CoreferenceSplitter

    inner = SentenceWindowNodeParser.from_defaults(lambda text: text.split("\n\n"))
    step = CoreferenceSplitter(splitter=inner, index=str(index))
    return [node.metadata for node in step([Document(text=text) for text in TEXTS])]


def haystack(index):
    from haystack import Document
    from haystack.components.preprocessors import DocumentSplitter

    from anaphora.integrations.haystack import CoreferenceSplitter

    step = CoreferenceSplitter(DocumentSplitter(split_by="passage", split_length=1), index=index)
    step = CoreferenceSplitter.from_dict(step.to_dict())
    return [chunk.meta for chunk in step.run([Document(content=t) for t in TEXTS])["documents"]]


@pytest.mark.parametrize("split", [langchain, llama_index, haystack])
def test_chunks_list_their_entities(split, tmp_path):
    first, again = ([m["anaphora_entities"] for m in split(tmp_path / "n.db")] for _ in range(2))
    with anaphora.Index(tmp_path / "n.db") as index:
        helen, leeds = (index.find(name)[0].id for name in ("Helen Okonkwo", "Leeds"))
        assert len(index.documents) == 2
    assert first == again == [[helen, leeds], [helen], [], [helen, leeds]]
