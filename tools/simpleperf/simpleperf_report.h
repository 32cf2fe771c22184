/* SPDX-License-Identifier: GPL-2.0 */
/*
 * libsimpleperf_report.so: the samples of a perf.data, with their symbols. It has the
 * functions and structure layouts of the library in Android NDK r17. The scripts of
 * later NDKs need functions that it lacks.
 *
 * The library owns all that it returns. A sample and its event, symbols and mappings
 * are valid until the next GetNextSample(); the strings in them are valid until
 * DestroyReportLib(). Handles share nothing; use each from one thread at a time.
 */
#ifndef SIMPLEPERF_REPORT_H
#define SIMPLEPERF_REPORT_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

struct ReportLib;

struct Sample {
	uint64_t ip;
	uint32_t pid, tid;
	const char *thread_comm;
	uint64_t time;			/* in nanoseconds */
	uint32_t in_kernel;
	uint32_t cpu;			/* 0 if it was not recorded */
	uint64_t period;		/* the events that the sample stands for */
};

struct Event {
	const char *name;
	/* Always zero. Wrappers newer than r17's read a tracepoint's format here. */
	uint32_t tracing_data_size, field_count;
	const void *fields;
};

struct Mapping {
	uint64_t start, end;		/* the end is exclusive */
	uint64_t pgoff;
};

struct SymbolEntry {
	const char *dso_name;		/* "unknown" where nothing was mapped */
	uint64_t vaddr_in_file;
	const char *symbol_name;	/* without a symbol: "unknown", at 0, of length 2^64-1 */
	uint64_t symbol_addr, symbol_len;
	const struct Mapping *mapping;	/* never NULL */
};

struct CallChainEntry {
	uint64_t ip;
	struct SymbolEntry symbol;
};

/* The callers, innermost first, without the sample's own function. */
struct CallChain {
	uint32_t nr;
	const struct CallChainEntry *entries;
};

struct FeatureSection {
	const char *data;
	uint32_t data_size;
};

struct ReportLib *CreateReportLib(void);
void DestroyReportLib(struct ReportLib *lib);

/* The four setters return 1, or 0 if they refuse the value. */

/*
 * The least severity logged to standard error: verbose, debug, info, warning, error or
 * fatal.
 */
int SetLogSeverity(struct ReportLib *lib, const char *level);
/*
 * A directory with a copy of the target's root, and optionally a build_id_list. ""
 * clears it.
 */
int SetSymfs(struct ReportLib *lib, const char *folder);
/*
 * The recording: "perf.data" by default, "-" for standard input. Ignored once reading
 * has begun.
 */
int SetRecordFile(struct ReportLib *lib, const char *path);
/* A copy of the target's /proc/kallsyms. It is read at once, and may then be deleted. */
int SetKallsymsFile(struct ReportLib *lib, const char *path);

/* Names an address that no symbol holds as "file[+address]". */
void ShowIpForUnknownSymbol(struct ReportLib *lib);
/* The frames of Android's Java interpreter are hidden by default. */
void ShowArtFrames(struct ReportLib *lib, bool show);

/*
 * Returns NULL at the end and on an error. After an error, GetFeatureSection() has a
 * section "oprofile_error".
 */
const struct Sample *GetNextSample(struct ReportLib *lib);
/* These three give NULL unless the last GetNextSample() gave a sample. */
const struct Event *GetEventOfCurrentSample(struct ReportLib *lib);
const struct SymbolEntry *GetSymbolOfCurrentSample(struct ReportLib *lib);
const struct CallChain *GetCallChainOfCurrentSample(struct ReportLib *lib);

/* "0x" and 40 hexadecimal digits, or "" if there is no id. It is valid until the next call. */
const char *GetBuildIdForPath(struct ReportLib *lib, const char *path);

/*
 * Returns a feature by perf's name for it, or NULL. It is valid until the next call.
 * In cmdline, arch and meta_info, bytes beyond ASCII are written as \xNN, unless @name
 * starts with "raw_".
 *
 * Two more sections hold NUL-terminated strings: "oprofile_error" has the reason for
 * the last failure, and "oprofile_notices" lists what was lost, substituted or not
 * found so far.
 */
const struct FeatureSection *GetFeatureSection(struct ReportLib *lib, const char *name);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif /* SIMPLEPERF_REPORT_H */
