"""SVG building blocks. One unit is a millimetre of a real card."""
