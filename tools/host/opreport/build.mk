# SPDX-License-Identifier: GPL-2.0
$(OUT)/obj/tools/host/opreport/formats/html.o: $(wildcard $(ROOT)/tools/host/opreport/formats/page.*)
