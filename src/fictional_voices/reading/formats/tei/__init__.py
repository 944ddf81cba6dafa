"""Read TEI: the speeches of a play (`sp`) or the direct speech of a novel (`said`)."""
