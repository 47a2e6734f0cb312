"""The roles of a chat's messages, as the common model APIs and data sets name them."""

import re

ASKERS = frozenset(["user", "human", "customer"])
ANSWERERS = frozenset(["assistant", "ai", "model", "bot", "chatbot", "agent", "gpt", "chatgpt"])

_MACHINERY = re.compile(
    r"system|developer|observation|ipython|reasoning|thinking"
    r"|(?:tool|function)(?:[-_]\w+)?|\w+_(?:call|call_output|tool_use|tool_result)"
)


def is_machinery(role: str) -> bool:
    """Whether a role or type marks what no user sees: instructions, tool calls, their output."""
    return bool(_MACHINERY.fullmatch(role.lower()))
