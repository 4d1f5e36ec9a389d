"""A local imitation of Discord's API and gateway, to which the real bot connects.

It refuses what Discord's documentation says that Discord refuses.
"""
