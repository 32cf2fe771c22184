/* SPDX-License-Identifier: GPL-2.0 */
/* The parts of the HTML page that are the same in every report. */
#ifndef OPROFILE_HOST_OPREPORT_PAGE_ASSETS_H
#define OPROFILE_HOST_OPREPORT_PAGE_ASSETS_H

extern const char page_markup[], page_style[], page_script[];

#endif /* OPROFILE_HOST_OPREPORT_PAGE_ASSETS_H */
