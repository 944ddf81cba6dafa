"""The `voices` command. Each command imports its libraries only when it runs."""
