"""Reading a hand-made table or a form's responses.

`cells` and `headings` tell what one piece of text says. `columns` finds the header and profiles
each column, `layout` gives the columns their roles, `votes` collects who said what of which title,
and `scales` turns that into stars. Each step writes what it took and left out in one `Report`, and
raises an `Ambiguity` where the sheet could be read in two ways.
"""
