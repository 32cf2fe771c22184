/* SPDX-License-Identifier: GPL-2.0 */
/* Reads a stream in a guest, checks its form and counts its samples. */
#ifndef OPROFILE_GUEST_TALLY_H
#define OPROFILE_GUEST_TALLY_H

#include <stdbool.h>

struct tally {
	unsigned long long samples, lost;
};

/* Reads to end of file, in pieces of random size. Returns false if the stream is malformed. */
bool read_stream(int fd, struct tally *tally);

/* Returns whether the samples received, as stats/ has them, equal those stored plus those lost. */
bool is_balanced(const struct tally *tally);

#endif /* OPROFILE_GUEST_TALLY_H */
