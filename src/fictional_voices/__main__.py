"""`python -m fictional_voices` is `voices`."""

from fictional_voices.cli.app import main

if __name__ == "__main__":
    main()
