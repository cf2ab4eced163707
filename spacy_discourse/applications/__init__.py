"""Tools that put the analysis to work. They read it through the public attributes."""
