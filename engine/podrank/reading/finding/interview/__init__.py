"""From a doubt to a question. What the cells suggest becomes an option, never a silent decision."""
