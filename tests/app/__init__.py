"""The app in real browsers, with the bundled checkpoints and some of the tests' own."""
