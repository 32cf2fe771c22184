# SPDX-License-Identifier: GPL-2.0

TEST_PROGS := clusters.sh no_pmu.sh

include ../../kselftest.mk
