"""From findings to what people read: summaries, cards, tables, pages, notebooks and the paper."""
