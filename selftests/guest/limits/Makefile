# SPDX-License-Identifier: GPL-2.0

TEST_PROGS := advice.sh deep.sh loss.sh rate.sh slowed.sh storm.sh

include ../../kselftest.mk
