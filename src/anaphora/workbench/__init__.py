"""The workbench's server and page. Private: import from `anaphora` instead."""
