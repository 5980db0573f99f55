import os

# Multiplies the kills, and the examples of property tests.
EFFORT = int(os.environ.get("TOUCHLINE_TEST_EFFORT", "1"))
