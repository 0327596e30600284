"""Sphinx settings. Build the manual with `make docs`."""

import qwirkle_rules

project = "qwirkle-rules"
release = qwirkle_rules.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.viewcode"]
html_theme = "furo"
html_show_copyright = False
myst_heading_anchors = 3

# Docstrings put code between single backticks, as Markdown does.
default_role = "literal"
autodoc_default_options = {"members": True}
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
python_use_unqualified_type_names = True
