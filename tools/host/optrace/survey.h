/* SPDX-License-Identifier: GPL-2.0 */
/* Fills a struct info from a recording or a bundle. */
#ifndef OPROFILE_HOST_OPTRACE_SURVEY_H
#define OPROFILE_HOST_OPTRACE_SURVEY_H

#include "tools/host/optrace/bundle_span.h"
#include "tools/host/optrace/filter.h"
#include "tools/host/optrace/info.h"

/* Reads the whole recording, and counts the items of every thread. */
void survey_recording(struct info *info, struct filter *filter);
/* Only lists the bundle's threads: decoding is slow, so it is done for those that are shown. */
void survey_bundle(struct info *info);
/* Decodes the trace of one thread of a bundle, and counts its items within the span. */
void survey_thread(const struct bundle_span *span, struct thread_info *thread);

#endif /* OPROFILE_HOST_OPTRACE_SURVEY_H */
