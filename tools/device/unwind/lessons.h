/* SPDX-License-Identifier: GPL-2.0 */
/* Remembers which rules the module has been given lately, so that they are not given again. */
#ifndef OPROFILE_DEVICE_LESSONS_H
#define OPROFILE_DEVICE_LESSONS_H

#include <stdbool.h>
#include <stdint.h>

/* The answer to one sample for which the module had no rule. */
struct lesson {
	uint32_t pid, epoch;
	uint64_t missed;	/* when it lacked the current frame's rule; 0 in outer frames */
};

enum lesson_subject { LESSON_INTERRUPTED, LESSON_RETURN, LESSON_FUNCTION, LESSON_PROCESS };

/* Counts a miss. Returns false for a process's first few, since most processes end soon. */
bool lesson_pays(const struct lesson *lesson);
/* Whether the module may lack the rules for @address. If so, the caller must give them. */
bool lesson_is_due(const struct lesson *lesson, enum lesson_subject subject, uint64_t address);
void lessons_end_batch(void);

#endif /* OPROFILE_DEVICE_LESSONS_H */
