"""The sandbox in agent frameworks. Each module needs its framework installed, and none is imported from here."""
