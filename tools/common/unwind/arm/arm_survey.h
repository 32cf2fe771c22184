/* SPDX-License-Identifier: GPL-2.0 */
/* Finds the frame at every instruction of a function, by following it from its prologue. */
#ifndef OPROFILE_COMMON_UNWIND_ARM_SURVEY_H
#define OPROFILE_COMMON_UNWIND_ARM_SURVEY_H

#include "tools/common/unwind/arm/arm_marks.h"

/*
 * Surveys the function whose prologue seems to be at @place. If the code contradicts that, the
 * result has no marks. The marks are valid until this thread's next survey.
 */
void op_arm_survey(const struct op_code *code, uint32_t place, struct op_arm_survey *result);

#endif /* OPROFILE_COMMON_UNWIND_ARM_SURVEY_H */
