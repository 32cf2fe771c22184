# SPDX-License-Identifier: GPL-2.0
"""What earlier releases stored and offered, kept so that tests can hold later ones to it."""
