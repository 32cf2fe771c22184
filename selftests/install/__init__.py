# SPDX-License-Identifier: GPL-2.0
"""Tests of the README and the getting-started pages, on new Debian systems."""
