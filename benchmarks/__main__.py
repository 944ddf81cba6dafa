"""Every timing, in one run: `python -m benchmarks`. Leave the machine idle."""

from benchmarks import encoding, interfaces

encoding.main()
interfaces.main()
