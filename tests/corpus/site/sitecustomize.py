"""With this folder on its path, every new Python resolves with the toy engine."""

from anaphora.engines import registry
from tests.corpus.toy import Toy

registry.build = Toy
