"""The app in real Chromium, with the bundled checkpoints and some of the tests' own."""
