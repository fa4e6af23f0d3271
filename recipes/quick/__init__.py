"""A trainer for the recipes alone, twice as fast as `han train` on a CPU."""
