"""Read TEI: a play's speeches (`sp`), a novel's (`said`), or a novel with none as a book."""
