"""One work's characters: who is distinct, who sounds like whom, and in what words."""
