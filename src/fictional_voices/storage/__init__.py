"""Files written whole or not at all: spreadsheets, shards, the cache."""
