"""The steps for LangChain, LlamaIndex and Haystack, against the libraries themselves."""

import asyncio
import json
import pickle

import pytest

from anaphora import AnaphoraWarning, InputError
from anaphora.integrations import steps

PIECES = ["Helen Marsh opened a bakery.", "She loves her work."]
NAMED = ["Helen Marsh opened a bakery.", "Helen Marsh loves her work."]
TEXT = "\n\n".join(PIECES)
ASKED, TOLD = "Tell me about basalt.", "The lava cools quickly."


def assert_traced(text, metadata):
    (edit,) = json.loads(metadata["anaphora_edits"])
    assert metadata["anaphora_original"][edit["start"] : edit["end"]] == "She"
    assert text[edit["new_start"] : edit["new_end"]] == "Helen Marsh"
    assert metadata["shelf"] == 3


def test_chunks_out_of_order_are_named_and_changed_ones_are_left():
    pieces = [TEXT, *PIECES, "She was summarised."]
    with pytest.warns(AnaphoraWarning, match="1 chunk"):
        chunks = steps.named_chunks(steps.resolver(None, None), TEXT, pieces, None, None)
    assert [chunk.text for chunk in chunks[1:]] == [*NAMED, "She was summarised."]


def test_a_document_in_another_language_is_split_as_it_is():
    pieces = ["Giulia Neri ha aperto un forno nel centro della città.", "Il pane è molto buono."]
    with pytest.warns(AnaphoraWarning, match="no edits"):
        chunks = steps.named_chunks(
            steps.resolver(None, None), " ".join(pieces * 3), pieces, None, None
        )
    assert [chunk.text for chunk in chunks] == pieces


def test_langchain_splits_and_names():
    from langchain_core.documents import Document
    from langchain_text_splitters import RecursiveCharacterTextSplitter

    from anaphora.integrations.langchain import CoreferenceSplitter

    inner = RecursiveCharacterTextSplitter(chunk_size=30, chunk_overlap=0, add_start_index=True)
    step = pickle.loads(pickle.dumps(CoreferenceSplitter(inner)))
    documents = [Document(TEXT, metadata={"shelf": 3}), Document("")]
    chunks = step.transform_documents(documents)
    assert [chunk.page_content for chunk in chunks] == NAMED
    assert_traced(chunks[1].page_content, chunks[1].metadata)
    assert chunks[1].metadata["start_index"] == TEXT.index("She")
    assert step.split_text(TEXT) == NAMED
    assert documents[0].metadata == {"shelf": 3}
    assert asyncio.run(step.atransform_documents(documents)) == chunks


def test_langchain_s_markdown_splitter_keeps_its_spacing_and_its_code():
    from langchain_core.documents import Document
    from langchain_text_splitters import MarkdownHeaderTextSplitter

    from anaphora.integrations.langchain import CoreferenceSplitter

    code = "```\nprint('She left')\n```"
    page = f"# Start\n\n{PIECES[0]}\n\n# Today\n\nTrade is good.\n\n  {PIECES[1]}\n\n{code}\n"
    step = CoreferenceSplitter(MarkdownHeaderTextSplitter([("#", "section")]))
    _, chunk = step.split_documents([Document(page, metadata={"shelf": 3})])
    assert chunk.page_content == f"Trade is good.  \n{NAMED[1]}  \n{code}"
    assert chunk.metadata["section"] == "Today"
    assert_traced(chunk.page_content, chunk.metadata)


@pytest.mark.filterwarnings("ignore:.*beta")
def test_langchain_query():
    from langchain_core.load import dumpd, load
    from langchain_core.messages import AIMessage, HumanMessage, SystemMessage

    from anaphora.integrations.langchain import StandaloneQuery

    history = [SystemMessage("Be brief."), HumanMessage(ASKED), AIMessage(TOLD)]
    asked = {"chat_history": history, "input": "How is it formed?"}
    assert (StandaloneQuery() | str.upper).invoke(asked) == "HOW IS BASALT FORMED?"
    assert asyncio.run(StandaloneQuery().ainvoke({**asked, "input": "Why?"})) == "Why? basalt"
    step = StandaloneQuery(input_key="question")
    assert (
        load(dumpd(step), allowed_objects=[StandaloneQuery], valid_namespaces=["anaphora"]) == step
    )
    with pytest.raises(InputError, match="no entry 'question'"):
        step.invoke(asked)


def test_llama_index_splits_and_names():
    from llama_index.core import Document
    from llama_index.core.ingestion import IngestionPipeline
    from llama_index.core.node_parser import TokenTextSplitter

    from anaphora.integrations.llama_index import CoreferenceSplitter

    inner = TokenTextSplitter(chunk_size=14, chunk_overlap=0, separator="\n\n")
    step = CoreferenceSplitter(splitter=inner)
    document = Document(text=TEXT, metadata={"shelf": 3})
    nodes = IngestionPipeline(transformations=[step]).run(documents=[document])
    assert [node.text for node in nodes] == NAMED
    assert_traced(nodes[1].text, nodes[1].metadata)
    cited = TEXT[nodes[1].start_char_idx : nodes[1].end_char_idx]
    assert cited == nodes[1].metadata["anaphora_original"]
    assert nodes[1].ref_doc_id == document.doc_id
    assert "She" not in nodes[1].get_content("embed") + nodes[1].get_content("llm")
    assert (document.metadata, document.excluded_llm_metadata_keys) == ({"shelf": 3}, [])
    copy = CoreferenceSplitter.from_json(step.to_json())
    assert [node.text for node in asyncio.run(copy.acall([document]))] == NAMED


def test_llama_index_query():
    from llama_index.core.llms import ChatMessage
    from llama_index.core.memory import ChatMemoryBuffer

    from anaphora.integrations.llama_index import StandaloneQuery

    history = [ChatMessage(role="user", content=ASKED), ChatMessage(role="assistant", content=TOLD)]
    bundle = StandaloneQuery().run("How is it formed?", {"chat_history": history})
    assert bundle.embedding_strs == [bundle.query_str] == ["How is basalt formed?"]
    memory = ChatMemoryBuffer.from_defaults()
    step = StandaloneQuery(memory)
    assert step("Why?").query_str == "Why?"
    memory.set(history)
    assert step("Why?").query_str == "Why? basalt"


def test_haystack_splits_names_and_queries_after_being_saved():
    from haystack import Document, Pipeline
    from haystack.components.preprocessors import DocumentSplitter
    from haystack.dataclasses import ChatMessage

    from anaphora.integrations.haystack import CoreferenceSplitter, StandaloneQuery

    pipeline = Pipeline()
    pipeline.add_component("split", CoreferenceSplitter(DocumentSplitter("passage", 1)))
    pipeline.add_component("ask", StandaloneQuery(language="en"))
    pipeline = Pipeline.loads(pipeline.dumps(), allowed_modules=["anaphora"])
    document = Document(content=TEXT, meta={"shelf": 3})
    history = [ChatMessage.from_user(ASKED), ChatMessage.from_assistant(TOLD)]
    given = {"split": {"documents": [document]}, "ask": {"query": "Why?", "chat_history": history}}
    done = pipeline.run(given)
    chunks = done["split"]["documents"]
    assert [chunk.content.strip() for chunk in chunks] == NAMED
    assert_traced(chunks[1].content, chunks[1].meta)
    assert chunks[1].meta["source_id"] == document.id
    assert done["ask"] == {"query": "Why? basalt", "question": "Why?", "topic": "basalt"}
    assert asyncio.run(pipeline.run_async(given)) == done


@pytest.mark.parametrize("overlap", [0, 1])
def test_haystack_merges_rewritten_chunks_whole(overlap):
    from haystack import Document
    from haystack.components.preprocessors import DocumentSplitter
    from haystack.components.retrievers import SentenceWindowRetriever

    from anaphora.integrations.haystack import CoreferenceSplitter

    text = "\n\n".join([PIECES[0], "She sells bread.", "She hires often.", "She sings."])
    step = CoreferenceSplitter(DocumentSplitter("passage", 1 + overlap, overlap), min_confidence=0)
    chunks = step.run([Document(content=text)])["documents"]
    merged = SentenceWindowRetriever.merge_documents_text(chunks)
    assert merged.count("Helen Marsh") > 2
    assert merged.replace("Helen Marsh", "She") == text.replace("Helen Marsh", "She")
    by_id = {chunk.id: chunk for chunk in chunks}
    for chunk in chunks:
        assert text.startswith(chunk.meta["anaphora_original"], chunk.meta["anaphora_start"])
        for note in chunk.meta.get("_split_overlap", ()):
            shared = by_id[note["doc_id"]].content[slice(*note["range"])]
            assert shared.strip().endswith(".")
            assert chunk.content.startswith(shared) or chunk.content.endswith(shared)
