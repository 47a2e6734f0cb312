from tests.language.stored import stored_parses  # noqa: F401
