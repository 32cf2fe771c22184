# SPDX-License-Identifier: GPL-2.0
$(OUT)/obj/tools/host/opreport/page/assets.o: $(wildcard $(ROOT)/tools/host/opreport/page/browser/*)
