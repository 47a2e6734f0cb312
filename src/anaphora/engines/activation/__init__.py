"""The activation resolver of Popescu-Belis (2003). Private: choose it by its name, `activation`.

`expressions` works out once all that no setting changes. `resolution` then takes the mentions in
order, and asks each knowledge source in its own module.
"""
