"""Who is who and who speaks: the stage that runs after any engine. Private.

`stage.py` has the ways in. It rests on `names/` (one `Name`, one comparison, one grouping of
aliases) and `speech/` (turns, quotations, one attributor), which the engines may consult too.
"""
