"""The workbench: a page for trying engines, annotating, comparing and adjudicating.

`server.serve` starts it, and `app.create_app` gives its application. The routes call `layers`
for a project's layers, `runs` for Try, `comparison` for Evaluate, and `importing` and `exporting`.
"""
